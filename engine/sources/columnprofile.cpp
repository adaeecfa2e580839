#include "engine/sources/columnprofile.h"

#include "engine/values/ascii.h"
#include "engine/values/decimal.h"

#include <charconv>
#include <cmath>

namespace starwright {

namespace {

/// `007`, `+49301234` and `4E2` are codes, which a number would not give back as they were written.
bool looksLikeCode(std::string_view written, std::string_view plain)
{
    takePrefix(plain, "-");
    const bool hasLeadingZero = plain.size() > 1 && plain[0] == '0' && isDigit(plain[1]);
    const bool hasPoint = plain.find('.') != std::string_view::npos;
    const size_t exponent = written.find_first_of("eE");
    const bool hasBareExponent = exponent != std::string_view::npos && isDigit(written[exponent + 1]);
    return hasLeadingZero || plain.ends_with('.')
           || (!hasPoint && (written.starts_with('+') || hasBareExponent));
}

/// Whether a `double` gives these very digits back.
bool survivesAsDouble(const Decimal &number)
{
    constexpr int mostDigits = std::numeric_limits<double>::max_digits10;
    constexpr int widestRange = 300;
    if (number.significantDigits() > mostDigits || number.wholeDigits() > widestRange
        || number.decimals() > widestRange)
        return false;
    if (number.significantDigits() <= Decimal::doubleDigits)
        return true;
    std::array<char, 32> text{};
    const double real = number.toDouble();
    const char *end = std::to_chars(text.data(), text.data() + text.size(), real,
                                    std::chars_format::scientific, number.significantDigits() - 1)
                          .ptr;
    return Decimal::parse({text.data(), end}) == number || Decimal::shortest(real) == number;
}

/// `1.2.10` and `10-20-30` are more often codes than dates.
bool mayHaveShortYear(std::string_view text)
{
    const std::string_view date = text.substr(0, text.find(' '));
    return date.find('/') != std::string_view::npos || (date.size() == 8 && date[2] == '.' && date[5] == '.')
           || std::ranges::any_of(date, [](char c) { return lowerCase(c) >= 'a' && lowerCase(c) <= 'z'; });
}

} // namespace

void NumberProfile::addText(std::string_view text, DecimalMark mark)
{
    if (!m_isPossible)
        return;
    std::string buffer;
    const auto plain = plainNumber(text, mark, buffer);
    const auto number = plain && !looksLikeCode(text, *plain) ? Decimal::parse(*plain) : std::nullopt;
    const std::string_view currency = currencyOf(text);
    if (m_currency.empty())
        m_currency = currency;
    m_isPossible = number && (currency.empty() || currency == m_currency);
    if (!m_isPossible)
        return;
    m_hasFraction |= !currency.empty();
    m_isGroupedAlike = m_isGroupedAlike && text.size() > plain->size() + 1 && isDigit(text.front())
                       && (m_wholeDigits == 1 || m_wholeDigits == number->wholeDigits())
                       && text.find(',') == std::string_view::npos;
    const size_t point = plain->find('.');
    const bool hasExponent = plain->find('e') != std::string_view::npos;
    m_hasExponent |= hasExponent;
    m_hasFraction |= hasExponent || point != std::string_view::npos;
    addDigits(*number, hasExponent || point == std::string_view::npos ? 0 : int(plain->size() - point - 1));
}

void NumberProfile::addStored(const Value &value)
{
    const auto *real = std::get_if<double>(&value);
    const auto number = real ? Decimal::shortest(*real) : Decimal::of(value);
    m_isPossible = m_isPossible && number;
    if (!m_isPossible)
        return;
    m_hasFraction |= real != nullptr;
    m_isGroupedAlike = false;
    addDigits(*number, 0);
}

void NumberProfile::addCellNumber(const Value &value)
{
    const auto *real = std::get_if<double>(&value);
    const auto number = real && m_isPossible ? Decimal::of(value) : std::nullopt;
    if (!number) {
        addStored(value);
        return;
    }
    m_hasFraction = true;
    m_isGroupedAlike = false;
    // A quotient fills all its digits, and is no amount.
    m_hasExponent |= number->significantDigits() >= Decimal::doubleDigits - 1;
    addDigits(*number, 0);
}

bool NumberProfile::addsUpTo(const NumberProfile &total) const
{
    return m_isPossible && total.m_isPossible && m_sum != 0
           && std::abs(m_sum - total.m_sum) <= std::abs(m_sum) * 1e-9;
}

void NumberProfile::addDigits(const Decimal &number, int writtenDecimals)
{
    const auto integer = number.toInteger();
    m_fitsInteger = m_fitsInteger && integer;
    m_hasOtherThanBits |= integer != 0 && integer != 1;
    m_fitsReal = m_fitsReal && survivesAsDouble(number);
    m_sum += m_fitsReal ? number.toDouble() : 0;
    m_wholeDigits = std::max(m_wholeDigits, number.wholeDigits());
    m_decimals = std::max(m_decimals, number.decimals());
    m_writtenDecimals = std::max(m_writtenDecimals, writtenDecimals);
    m_significantDigits = std::max(m_significantDigits, number.significantDigits());
}

std::optional<Type> NumberProfile::type(DecimalForm decimals, Type declared) const
{
    if (!m_isPossible)
        return {};
    if (!m_hasFraction && declared.scale == 0)
        return m_fitsInteger && !m_isGroupedAlike ? std::optional(Type{TypeKind::Integer}) : std::nullopt;

    // Amounts that happen to end in zeros today will not tomorrow.
    constexpr int usualScale = 2;
    constexpr int widestPadding = 8;
    constexpr int usualPrecision = 12;
    constexpr int spareDigits = 3;
    const int scale =
        std::max({m_decimals, usualScale, declared.scale, std::min(m_writtenDecimals, widestPadding)});
    const int needed = m_wholeDigits + scale;
    const bool isLong = m_significantDigits > Decimal::doubleDigits;
    const bool isMeasurement =
        m_decimals > widestPadding && (isLong || m_hasExponent || needed > Decimal::doubleDigits);
    if (needed <= Type::maxPrecision && !(isLong && decimals == DecimalForm::Double)
        && !(isMeasurement && m_fitsReal)) {
        const int precision = std::max(needed + spareDigits, declared.precision - declared.scale + scale);
        return Type::decimal(std::clamp(precision, usualPrecision, Type::maxPrecision), scale);
    }
    return m_fitsReal ? std::optional(Type{TypeKind::Real}) : std::nullopt;
}

DateProfile::DateProfile()
{
    static const QList<Candidate> all = [] {
        QList<Candidate> candidates;
        for (const char *format : {"dd/MM/yyyy", "MM/dd/yyyy", "dd/MM/yy", "MM/dd/yy", "yy/MM/dd"})
            candidates.append({format, *DateFormat::parse(format)});
        return candidates;
    }();
    m_candidates = all;
}

void DateProfile::add(std::string_view text)
{
    if (!m_isPossible)
        return;
    const DateReadings readings = readDate(text);
    if (readings.plain) {
        addMoment(*readings.plain);
        return;
    }

    std::optional<Moment> first;
    bool hasRivals = false;
    m_candidates.removeIf([&](const Candidate &candidate) {
        const auto moment = candidate.format.read(text);
        if (moment && first && moment != first)
            hasRivals = true;
        if (!first)
            first = moment;
        return !moment;
    });
    m_isPossible = first && (readings.isDate() || mayHaveShortYear(text));
    if (!m_isPossible)
        return;
    addMoment(*first);
    if (m_example.empty() || (hasRivals && !m_hasRivalReadings))
        m_example = text;
    m_hasRivalReadings |= hasRivals;
}

void DateProfile::addMoment(const Moment &moment)
{
    m_hasTime |= !isMidnight(moment.time);
    (moment.offset ? m_hasOffset : m_lacksOffset) = true;
}

Type DateProfile::type() const
{
    if (m_hasOffset && !m_lacksOffset)
        return {TypeKind::TimestampTz};
    return {m_hasTime || m_hasOffset ? TypeKind::Timestamp : TypeKind::Date};
}

QStringList DateProfile::formats() const
{
    QStringList formats;
    for (const Candidate &candidate : m_candidates) {
        if (!m_example.empty() && candidate.format.hasShortYear == m_candidates.first().format.hasShortYear)
            formats.append(candidate.text);
    }
    return formats;
}

bool DateProfile::isAmbiguous() const
{
    return m_hasRivalReadings && formats().size() > 1;
}

QString DateProfile::asWritten(const QString &format) const
{
    return QString(format).replace('/', separatorOfDate(m_example));
}

void ColumnProfile::add(const Value &value)
{
    if (const auto *text = std::get_if<std::string_view>(&value)) {
        addText(withoutOuterBlanks(*text));
    } else if (!std::holds_alternative<Null>(value)) {
        hasValues = true;
        hasNonBoolean = true;
        hasBytes |= std::holds_alternative<Bytes>(value);
        withPoint.addStored(value);
        withComma.addStored(value);
        dates.add("");
    }
}

void ColumnProfile::addCell(const Value &cell)
{
    if (std::holds_alternative<Null>(cell)) {
        hasBlanks = true;
    } else if (!std::holds_alternative<double>(cell)) {
        add(cell);
    } else {
        hasValues = true;
        hasNonBoolean = true;
        withPoint.addCellNumber(cell);
        withComma.addCellNumber(cell);
        dates.add("");
    }
}

bool ColumnProfile::addsUpTo(const Value &cell) const
{
    ColumnProfile total;
    total.addCell(cell);
    return withPoint.addsUpTo(total.withPoint) || withComma.addsUpTo(total.withComma);
}

void ColumnProfile::addText(std::string_view text)
{
    if (text.empty()) {
        hasBlanks = true;
        return;
    }
    if (const auto *marker = std::ranges::find(usualNullMarkers, text); marker != usualNullMarkers.end()) {
        hasMarker[marker - usualNullMarkers.begin()] = true;
        return;
    }
    hasValues = true;
    dates.add(text);
    withPoint.addText(text, DecimalMark::Point);
    withComma.addText(text, DecimalMark::Comma);
    if ((withPoint.isPossible() || withComma.isPossible()) && !std::ranges::all_of(text, isDigit)) {
        marks.note(text);
        if (openNumber.empty() && (marks.hasOpenPoint || marks.hasOpenComma))
            openNumber = text;
    }
    if (hasNonBoolean)
        return;
    if (equalsIgnoringCase(text, "true") || equalsIgnoringCase(text, "false"))
        hasTrueOrFalse = true;
    else if (equalsIgnoringCase(text, "yes"))
        hasYes = true;
    else if (equalsIgnoringCase(text, "no"))
        hasNo = true;
    else
        hasNonBoolean = true;
}

bool ColumnProfile::isTyped() const
{
    return hasValues
           && (isBoolean() || dates.isPossible() || withPoint.type(DecimalForm::Text)
               || withComma.type(DecimalForm::Text));
}

} // namespace starwright
