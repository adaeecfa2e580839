#include "engine/sources/fieldparser.h"

#include "engine/sources/rawrows.h"
#include "engine/values/ascii.h"
#include "engine/values/decimal.h"
#include "model/tr.h"

namespace starwright {

namespace {

/// A date may be stored as the number 20260304, so a number is judged by its spelling too.
std::string_view trimmedSpelling(const Value &raw, std::string &buffer)
{
    return withoutOuterBlanks(spelling(raw, {}, buffer));
}

} // namespace

std::optional<bool> writtenBoolean(std::string_view text)
{
    const auto isOneOf = [text](std::initializer_list<std::string_view> words) {
        return std::ranges::any_of(words,
                                   [text](std::string_view word) { return equalsIgnoringCase(text, word); });
    };
    if (isOneOf({"1", "true", "t", "yes", "y", "on", "wahr", "ja", "vrai", "oui", "verdadero", "si", "sí"}))
        return true;
    if (isOneOf({"0", "false", "f", "no", "n", "off", "falsch", "nein", "faux", "non", "falso"}))
        return false;
    return {};
}

FieldParser::FieldParser(const Source &source, qsizetype column, const ValueRules &rules, Origin origin)
    : m_column(column), m_origin(origin), m_conversion{.to = source.columns[column].type, .rules = rules},
      m_keepsText(origin == Origin::File && m_conversion.to.kind == TypeKind::Text),
      m_isMarkStated(!source.decimalSeparator.isEmpty()), m_formatText(source.columns[column].format)
{
    for (const QString &marker : source.nullValues) {
        if (origin == Origin::File || !marker.isEmpty() || m_conversion.to.kind != TypeKind::Text)
            m_nullValues.push_back(marker.toStdString());
    }
    if (source.decimalSeparator == "." || source.decimalSeparator == ",") {
        m_mark = DecimalMark(source.decimalSeparator.front().toLatin1());
    } else if (!source.decimalSeparator.isEmpty()) {
        throw sourceFailure(
            source, "decimalSeparator",
            Tr::tr("Set decimalSeparator to \".\" or \",\", not \"%1\".").arg(source.decimalSeparator));
    }
    if (m_formatText.isEmpty() || !m_conversion.to.isTemporal())
        return;
    m_format = DateFormat::parse(m_formatText);
    if (!m_format) {
        throw sourceFailure(
            source, columnField(column, "format"),
            Tr::tr("The format \"%1\" of column %2 does not describe a date. Write it like dd/MM/yyyy, "
                   "M/d/yy or yyyyMMdd HH:mm.")
                .arg(m_formatText, source.columns[column].name.text()));
    }
}

bool FieldParser::isAmbiguous(const Value &raw) const
{
    const auto *text = std::get_if<std::string_view>(&raw);
    if (text && m_conversion.to.isTemporal())
        return !m_format && !m_order && readDate(withoutOuterBlanks(*text)).isAmbiguous();
    MarkEvidence evidence;
    return text && m_conversion.to.isNumber() && !m_mark && evidence.note(withoutOuterBlanks(*text))
           && (evidence.hasOpenPoint || evidence.hasOpenComma);
}

bool FieldParser::parseInPlace(Value &value)
{
    const auto *text = std::get_if<std::string_view>(&value);
    if (text && parsePlainest(*text, value))
        return true;
    const auto stored = parseTyped(value);
    if (stored)
        value = *stored;
    return stored.has_value();
}

/// A short way for the spellings that most values have, which need no trimming and can be read in only one
/// way.
bool FieldParser::parsePlainest(std::string_view text, Value &value) const
{
    const Type type = m_conversion.to;
    if (type.kind == TypeKind::Date)
        return !m_format && text.size() == std::string_view("YYYY-MM-DD").size() && parseIsoMoment(text);
    const bool isDouble =
        type.kind == TypeKind::Decimal && m_conversion.rules.decimals == DecimalForm::Double;
    if ((!isDouble && type.kind != TypeKind::Integer) || text.empty() || text.size() > Decimal::doubleDigits)
        return false;
    int64_t digits = 0;
    size_t point = text.size();
    for (size_t i = 0; i < text.size(); ++i) {
        if (isDigit(text[i]))
            digits = digits * 10 + (text[i] - '0');
        else if (text[i] == '.' && isDouble && m_mark == DecimalMark::Point && point == text.size() && i > 0)
            point = i;
        else
            return false;
    }
    const size_t decimals = text.size() - std::min(point + 1, text.size());
    if (!isDouble)
        value.emplace<int64_t>(digits);
    else if (int(decimals) <= type.scale && int(point) <= type.precision - type.scale)
        value.emplace<double>(double(digits) / exactPowersOfTen[decimals]);
    else
        return false;
    return true;
}

std::optional<Value> FieldParser::parseTyped(const Value &raw)
{
    const Type type = m_conversion.to;
    const bool isWritten = std::holds_alternative<std::string_view>(raw)
                           || (type.isTemporal() && std::holds_alternative<int64_t>(raw));
    if (type.kind == TypeKind::Binary && m_origin == Origin::Database) {
        // SQLite lets text and numbers stand among a column's blobs.
        const bool isStored = std::holds_alternative<Null>(raw) || std::holds_alternative<Bytes>(raw);
        return isStored ? raw : Bytes{spelling(raw, {}, m_buffer)};
    }
    if (!isWritten || type.kind == TypeKind::Text)
        return m_conversion(raw, m_buffer);

    const std::string_view text = trimmedSpelling(raw, m_buffer);
    if (isNullMarker(text))
        return Null();
    if (type.isNumber())
        return parseNumber(text);
    if (type.isTemporal()) {
        if (const auto iso = m_format ? std::nullopt : m_conversion(text, m_buffer))
            return iso;
        const auto moment = parseMoment(text);
        return moment ? m_conversion.stored(*moment, m_buffer) : std::nullopt;
    }
    if (type.kind == TypeKind::Boolean) {
        const auto truth = writtenBoolean(text);
        return truth ? std::optional<Value>(int64_t(*truth)) : std::nullopt;
    }
    return m_conversion(text, m_buffer);
}

std::optional<Value> FieldParser::parseNumber(std::string_view text)
{
    const auto isPlain = [this](char c) { return isDigit(c) || (c == '.' && m_mark == DecimalMark::Point); };
    if (std::ranges::all_of(text, isPlain))
        return m_conversion(text, m_buffer);
    if (!m_mark && text.find_first_of(".,") != std::string_view::npos) {
        MarkEvidence evidence;
        evidence.note(text);
        m_mark = evidence.shownMark();
        if (!m_mark)
            return {};
    }
    const auto plain = plainNumber(text, m_mark.value_or(DecimalMark::Point), m_plainNumber);
    if (plain && m_currency.empty())
        m_currency = currencyOf(text);
    return plain && !isInOtherCurrency(text) ? m_conversion(*plain, m_buffer) : std::nullopt;
}

bool FieldParser::isInOtherCurrency(std::string_view text) const
{
    const std::string_view currency = m_currency.empty() ? m_currency : currencyOf(text);
    return !currency.empty() && currency != m_currency;
}

std::optional<Moment> FieldParser::parseMoment(std::string_view text)
{
    const DateReadings readings = readDate(text);
    if (!m_order)
        m_order = readings.shownOrder();
    return momentOf(text, readings);
}

std::optional<Moment> FieldParser::momentOf(std::string_view text, const DateReadings &readings) const
{
    if (m_format) {
        const auto moment = m_format->read(text);
        return moment ? moment : readings.plain;
    }
    if (!readings.isDate())
        return DateFormat{.parts = {'y', 'M', 'd'}, .isCompact = true}.read(text);
    if (!m_order && readings.isAmbiguous())
        return {};
    return readings.in(m_order.value_or(DayOrder::DayFirst));
}

FieldParser::Complaint FieldParser::complaintAbout(const Value &raw) const
{
    const Type type = m_conversion.to;
    if (std::holds_alternative<Bytes>(raw))
        return typeComplaint(Tr::tr("This is binary data. Change the column's type to binary."));
    if (type.isNumber())
        return numberComplaint(raw);
    if (type.isTemporal())
        return dateComplaint(raw);
    if (type.kind == TypeKind::Boolean)
        return typeComplaint(
            Tr::tr("This is neither true nor false. Correct it, or change the column's type."));
    if (type.kind == TypeKind::Binary)
        return typeComplaint(Tr::tr("This is not hexadecimal. Correct it, or change the column's type."));
    return typeComplaint(
        Tr::tr("Text must be valid UTF-8 without NUL characters. Correct the value, or read it as "
               "binary with a query."));
}

FieldParser::Complaint FieldParser::numberComplaint(const Value &raw) const
{
    if (isAmbiguous(raw)) {
        return {"decimalSeparator",
                Tr::tr("This is ambiguous: the mark could set off decimals or thousands. Set the "
                       "Source's decimalSeparator to \".\" or \",\"."),
                true};
    }
    std::optional<Decimal> number = Decimal::of(raw);
    if (const auto *text = std::get_if<std::string_view>(&raw)) {
        std::string buffer;
        const auto plain =
            plainNumber(withoutOuterBlanks(*text), m_mark.value_or(DecimalMark::Point), buffer);
        if (!plain && MarkEvidence().note(withoutOuterBlanks(*text))) {
            return {"decimalSeparator",
                    Tr::tr("This is not a number with the decimal mark \"%1\" that the column is "
                           "read with. Correct it, or set the Source's decimalSeparator.")
                        .arg(char(m_mark.value_or(DecimalMark::Point))),
                    !m_isMarkStated};
        }
        if (plain && isInOtherCurrency(*text)) {
            return {
                columnField(m_column, "type"),
                Tr::tr(
                    "Other amounts in the column are in another currency. Change the column's type to text, "
                    "so that the currency is kept."),
                true};
        }
        number = plain ? Decimal::parse(*plain) : std::nullopt;
    }

    const Type type = m_conversion.to;
    if (!number) {
        return typeComplaint(
            Tr::tr("This is not a number. Correct it, add it to nullValues if it means NULL, or "
                   "change the column's type to text."));
    }
    if (type.kind == TypeKind::Integer && number->decimals() > 0)
        return typeComplaint(
            Tr::tr("This is not a whole number. Correct it, or change the column's type to a decimal."));
    if (type.kind != TypeKind::Decimal) {
        return typeComplaint(Tr::tr("The type %1 cannot hold this number. Change the column's type to text.")
                                 .arg(type.toString()));
    }
    if (number->decimals() > type.scale)
        return typeComplaint(
            Tr::tr("This has more decimals than %1 holds. Widen the column.").arg(type.toString()));
    if (number->wholeDigits() > type.precision - type.scale)
        return typeComplaint(Tr::tr("This is too large for %1. Widen the column.").arg(type.toString()));
    return typeComplaint(
        Tr::tr("SQLite keeps only 15 significant digits of a decimal. Change the column's type to "
               "text, or use a PostgreSQL warehouse."));
}

FieldParser::Complaint FieldParser::dateComplaint(const Value &raw) const
{
    std::string buffer;
    const std::string_view text = trimmedSpelling(raw, buffer);
    const QString formatField = columnField(m_column, "format");
    if (isAmbiguous(raw)) {
        return {formatField,
                Tr::tr("This is ambiguous: the day or the month could come first. Set the column's "
                       "format to %1 or %2.")
                    .arg(QString("dd%1MM%1yyyy").arg(separatorOfDate(text)),
                         QString("MM%1dd%1yyyy").arg(separatorOfDate(text))),
                true};
    }
    const DateReadings readings = readDate(text);
    const bool isMoment = !std::holds_alternative<double>(raw) && momentOf(text, readings);
    if (isMoment && m_conversion.to.kind == TypeKind::Date)
        return typeComplaint(
            Tr::tr("A date would lose the time of day. Change the column's type to timestamp."));
    if (isMoment) {
        return typeComplaint(
            Tr::tr("This time does not exist in the time zone %1. Correct it, or give its offset.")
                .arg(QString::fromUtf8(m_conversion.rules.zone.id())));
    }
    if (m_format) {
        return {formatField,
                Tr::tr("This is not a date in the format %1. Correct it, or change the column's format.")
                    .arg(m_formatText)};
    }
    if (readings.isDate()) {
        return {formatField,
                Tr::tr("Other dates in the column have day and month in the opposite order. Correct the "
                       "dates that are wrong, and set the column's format."),
                true};
    }
    return {formatField,
            Tr::tr("This is not a date, or a time to at most a microsecond. Correct it, set the column's "
                   "format, or add it to nullValues if it means NULL.")};
}

FieldParser::Complaint FieldParser::typeComplaint(const QString &reason) const
{
    return {columnField(m_column, "type"), reason};
}

} // namespace starwright
