#include "engine/values/conversion.h"

#include "engine/values/ascii.h"
#include "engine/values/decimal.h"
#include "engine/values/moment.h"

#include <charconv>
#include <cmath>

namespace starwright {

namespace {

bool isOfKind(std::optional<Type> type, TypeKind kind)
{
    return type && type->kind == kind;
}

/// Whether a `double` is the nearest one to a number of so many digits, `scale` of them decimals. It spares
/// most values the way through their digits, and may say no wrongly.
bool isPlainlyWithin(double value, int precision, int scale)
{
    if (scale >= int(exactPowersOfTen.size()))
        return false;
    const double digits = std::rint(value * exactPowersOfTen[scale]);
    return std::abs(digits) < exactPowersOfTen[std::min(precision, Decimal::doubleDigits)]
           && digits / exactPowersOfTen[scale] == value;
}

std::optional<Value> convertedToText(const Value &value, std::optional<Type> from, std::string &buffer)
{
    if (std::holds_alternative<Bytes>(value))
        return {};
    const auto *text = std::get_if<std::string_view>(&value);
    if (text && !isOfKind(from, TypeKind::Text)
        && (text->find('\0') != std::string_view::npos || !QByteArrayView(*text).isValidUtf8())) {
        return {};
    }
    return spelling(value, from, buffer);
}

std::optional<Value> convertedToInteger(const Value &value)
{
    if (std::holds_alternative<int64_t>(value))
        return value;
    if (const auto *text = std::get_if<std::string_view>(&value)) {
        int64_t integer = 0;
        const char *end = text->data() + text->size();
        if (const auto read = std::from_chars(text->data(), end, integer);
            read.ec == std::errc() && read.ptr == end)
            return integer;
    }
    const auto number = Decimal::of(value);
    return number ? number->toInteger() : std::nullopt;
}

std::optional<Value> convertedToDecimal(const Value &value, const Conversion &conversion, std::string &buffer)
{
    const Type type = conversion.to;
    const bool isKeptAsDouble = conversion.rules.decimals == DecimalForm::Double;
    if (const auto *real = std::get_if<double>(&value)) {
        // Adding zero turns -0 into 0.
        if (isKeptAsDouble && isPlainlyWithin(*real, type.precision, type.scale))
            return *real + 0.0;
    }

    auto number = Decimal::of(value);
    const int mostWholeDigits = type.precision - type.scale;
    if (!number || number->wholeDigits() > mostWholeDigits)
        return {};
    if (conversion.loss == Loss::Rounding)
        number->round(type.scale);
    if (number->decimals() > type.scale || number->wholeDigits() > mostWholeDigits)
        return {};
    if (!isKeptAsDouble)
        return number->write(buffer, type.scale);
    if (number->significantDigits() > Decimal::doubleDigits)
        return {};
    return number->toDouble();
}

std::optional<Value> convertedToReal(const Value &value)
{
    double real = 0;
    if (const auto *given = std::get_if<double>(&value)) {
        real = *given;
    } else if (const auto *integer = std::get_if<int64_t>(&value)) {
        real = double(*integer);
        if (real >= 0x1p63 || int64_t(real) != *integer)
            return {};
    } else if (const auto *text = std::get_if<std::string_view>(&value)) {
        std::string_view digits = withoutOuterBlanks(*text);
        if (takePrefix(digits, "+") && digits.starts_with('-'))
            return {};
        const char *end = digits.data() + digits.size();
        if (const auto read = std::from_chars(digits.data(), end, real);
            read.ec != std::errc() || read.ptr != end)
            return {};
    } else {
        return {};
    }
    return std::isfinite(real) ? std::optional<Value>(real + 0.0) : std::nullopt;
}

std::optional<Value> convertedToBoolean(const Value &value)
{
    if (const auto *text = std::get_if<std::string_view>(&value)) {
        const std::string_view word = withoutOuterBlanks(*text);
        if (word == "1" || equalsIgnoringCase(word, "true"))
            return int64_t(1);
        if (word == "0" || equalsIgnoringCase(word, "false"))
            return int64_t(0);
        return {};
    }
    const auto integer = convertedToInteger(value);
    return integer == Value(int64_t(0)) || integer == Value(int64_t(1)) ? integer : std::nullopt;
}

std::optional<Value> convertedToTemporal(const Value &value, const Conversion &conversion,
                                         std::string &buffer)
{
    const auto *text = std::get_if<std::string_view>(&value);
    auto moment = text ? parseIsoMoment(withoutOuterBlanks(*text)) : std::nullopt;
    if (!moment)
        return {};
    if (conversion.to.kind == TypeKind::Date && text->size() == std::string_view("YYYY-MM-DD").size())
        return value;
    if (!moment->offset && isOfKind(conversion.from, TypeKind::TimestampTz))
        moment->offset = std::chrono::seconds(0);
    return conversion.stored(*moment, buffer);
}

std::optional<Value> convertedToBinary(const Value &value, std::string &buffer)
{
    if (std::holds_alternative<Bytes>(value))
        return value;
    const auto *text = std::get_if<std::string_view>(&value);
    if (!text)
        return {};
    std::string_view digits = withoutOuterBlanks(*text);
    if (!takePrefix(digits, "\\x"))
        takePrefix(digits, "0x");
    if (digits.size() % 2 != 0)
        return {};
    buffer.clear();
    for (; !digits.empty(); digits.remove_prefix(2)) {
        uint8_t byte = 0;
        if (std::from_chars(digits.data(), digits.data() + 2, byte, 16).ptr != digits.data() + 2)
            return {};
        buffer += char(byte);
    }
    return Bytes{buffer};
}

std::string_view hexadecimalSpelling(Bytes bytes, std::string &buffer)
{
    constexpr std::string_view digits = "0123456789abcdef";
    buffer.clear();
    for (const char byte : bytes.data) {
        buffer += digits[uint8_t(byte) / 16];
        buffer += digits[uint8_t(byte) % 16];
    }
    return buffer;
}

} // namespace

std::optional<Value> Conversion::operator()(const Value &value, std::string &buffer) const
{
    if (std::holds_alternative<Null>(value))
        return value;
    switch (to.kind) {
    case TypeKind::Text: return convertedToText(value, from, buffer);
    case TypeKind::Integer: return convertedToInteger(value);
    case TypeKind::Decimal: return convertedToDecimal(value, *this, buffer);
    case TypeKind::Real: return convertedToReal(value);
    case TypeKind::Boolean: return convertedToBoolean(value);
    case TypeKind::Date:
    case TypeKind::Timestamp:
    case TypeKind::TimestampTz: return convertedToTemporal(value, *this, buffer);
    case TypeKind::Binary: return convertedToBinary(value, buffer);
    }
    return {};
}

std::optional<Value> Conversion::stored(const Moment &moment, std::string &buffer) const
{
    if (to.kind == TypeKind::TimestampTz) {
        const auto utc = moment.offset ? moment.time - *moment.offset : utcAt(moment.time, rules.zone);
        return utc ? writeTimestamp(*utc, buffer) : std::nullopt;
    }
    const ClockTime time =
        moment.offset ? wallClockAt(moment.time - *moment.offset, rules.zone) : moment.time;
    if (to.kind == TypeKind::Timestamp)
        return writeTimestamp(time, buffer);
    return isMidnight(time) || loss == Loss::TimeOfDay ? writeDate(time, buffer) : std::nullopt;
}

bool hasMoreDecimals(const Value &value, int scale)
{
    const auto *real = std::get_if<double>(&value);
    if (std::holds_alternative<int64_t>(value)
        || (real && isPlainlyWithin(*real, Decimal::doubleDigits, scale)))
        return false;
    const auto number = Decimal::of(value);
    return number && number->decimals() > scale;
}

std::string_view spelling(const Value &value, std::optional<Type> type, std::string &buffer)
{
    if (const auto *text = std::get_if<std::string_view>(&value)) {
        const auto number = type && type->isNumber() ? Decimal::of(value) : std::nullopt;
        return number && number->isComplete() ? number->write(buffer) : *text;
    }
    if (const auto *integer = std::get_if<int64_t>(&value)) {
        if (isOfKind(type, TypeKind::Boolean))
            return *integer != 0 ? "true" : "false";
        std::array<char, 20> digits{};
        buffer.assign(digits.data(),
                      std::to_chars(digits.data(), digits.data() + digits.size(), *integer).ptr);
        return buffer;
    }
    if (const auto *real = std::get_if<double>(&value)) {
        if (const auto number =
                isOfKind(type, TypeKind::Real) ? Decimal::shortest(*real) : Decimal::of(value))
            return number->write(buffer);
        if (std::isnan(*real))
            return "NaN";
        return *real > 0 ? "Infinity" : "-Infinity";
    }
    if (const auto *bytes = std::get_if<Bytes>(&value))
        return hexadecimalSpelling(*bytes, buffer);
    return "";
}

} // namespace starwright
