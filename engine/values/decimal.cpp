#include "engine/values/decimal.h"

#include "engine/values/ascii.h"

#include <charconv>
#include <cmath>

namespace starwright {

namespace {

template<class Number, class... Format>
std::optional<Decimal> printedDigits(Number value, Format... format)
{
    std::array<char, 32> text{};
    const char *end = std::to_chars(text.data(), text.data() + text.size(), value, format...).ptr;
    return Decimal::parse({text.data(), end});
}

/// True for a minus.
bool takeSign(std::string_view &text)
{
    return !takePrefix(text, "+") && takePrefix(text, "-");
}

} // namespace

std::optional<Decimal> Decimal::parse(std::string_view text)
{
    const bool isNegative = takeSign(text);
    std::string_view whole = takeDigits(text);
    std::string_view fraction = takePrefix(text, ".") ? takeDigits(text) : std::string_view();
    if (whole.empty() && fraction.empty())
        return {};

    int exponent = 0;
    if (takePrefix(text, "e") || takePrefix(text, "E")) {
        const int sign = takeSign(text) ? -1 : 1;
        const std::string_view digits = takeDigits(text, 4);
        if (digits.empty())
            return {};
        exponent = sign * valueOfDigits(digits);
    }
    if (!text.empty())
        return {};

    while (whole.starts_with('0'))
        whole.remove_prefix(1);
    int point = int(whole.size()) + exponent;
    while (whole.empty() && takePrefix(fraction, "0"))
        --point;
    while (fraction.ends_with('0'))
        fraction.remove_suffix(1);
    while (fraction.empty() && whole.ends_with('0'))
        whole.remove_suffix(1);

    Decimal number;
    number.append(whole);
    number.append(fraction);
    if (number.m_count > 0) {
        number.m_point = point;
        number.m_isNegative = isNegative;
    }
    return number;
}

std::optional<Decimal> Decimal::of(const Value &value)
{
    if (const auto *text = std::get_if<std::string_view>(&value))
        return parse(withoutOuterBlanks(*text));
    if (const auto *integer = std::get_if<int64_t>(&value))
        return printedDigits(*integer);
    if (const auto *real = std::get_if<double>(&value)) {
        if (std::abs(*real) >= exactPowersOfTen[doubleDigits])
            return shortest(*real);
        return printedDigits(*real, std::chars_format::scientific, doubleDigits - 1);
    }
    return {};
}

std::optional<Decimal> Decimal::shortest(double value)
{
    return printedDigits(value, std::chars_format::scientific);
}

void Decimal::round(int scale)
{
    const int kept = m_point + scale;
    if (kept >= m_count)
        return;
    const bool roundsUp = digitAt(kept) >= '5';
    m_count = std::max(kept, 0);
    if (roundsUp) {
        while (m_count > 0 && m_digits[m_count - 1] == '9')
            --m_count;
        if (m_count > 0) {
            ++m_digits[m_count - 1];
        } else {
            append("1");
            ++m_point;
        }
    }
    dropTrailingZeros();
}

std::optional<int64_t> Decimal::toInteger() const
{
    if (decimals() > 0 || m_point > std::numeric_limits<int64_t>::digits10 + 1)
        return {};
    uint64_t magnitude = 0;
    for (int i = 0; i < m_point; ++i)
        magnitude = magnitude * 10 + (digitAt(i) - '0');
    if (magnitude > uint64_t(std::numeric_limits<int64_t>::max()) + (m_isNegative ? 1 : 0))
        return {};
    return int64_t(m_isNegative ? -magnitude : magnitude);
}

double Decimal::toDouble() const
{
    const int exponent = m_point - m_count;
    double value = 0;
    if (m_count <= doubleDigits && std::abs(exponent) < int(exactPowersOfTen.size())) {
        // One operation on two exact numbers gives the nearest double.
        int64_t digits = 0;
        for (int i = 0; i < m_count; ++i)
            digits = digits * 10 + (m_digits[i] - '0');
        value = exponent < 0 ? double(digits) / exactPowersOfTen[-exponent]
                             : double(digits) * exactPowersOfTen[exponent];
        return m_isNegative ? -value : value;
    }
    std::string buffer;
    const std::string_view text = write(buffer);
    std::from_chars(text.data(), text.data() + text.size(), value);
    return value;
}

std::string_view Decimal::write(std::string &buffer, int scale) const
{
    buffer.clear();
    if (m_isNegative)
        buffer += '-';
    if (m_point <= 0)
        buffer += '0';
    for (int i = 0; i < m_point; ++i)
        buffer += digitAt(i);
    scale = std::max(scale, decimals());
    if (scale > 0)
        buffer += '.';
    for (int i = 0; i < scale; ++i)
        buffer += digitAt(m_point + i);
    return buffer;
}

void Decimal::append(std::string_view digits)
{
    for (const char digit : digits) {
        if (m_count < capacity)
            m_digits[m_count] = digit;
        ++m_count;
    }
}

void Decimal::dropTrailingZeros()
{
    while (m_count > 0 && m_digits[m_count - 1] == '0')
        --m_count;
    std::fill(m_digits.begin() + m_count, m_digits.end(), '\0');
    if (m_count == 0)
        *this = {};
}

} // namespace starwright
