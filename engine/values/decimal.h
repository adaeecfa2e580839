#pragma once

#include "engine/values/value.h"

#include <array>
#include <optional>
#include <string>

namespace starwright {

/// A number as decimal digits, so that it can be judged and rounded without binary error.
class Decimal
{
public:
    /// How many significant digits survive the way through a `double`.
    static constexpr int doubleDigits = 15;

    /// Digits with perhaps a sign, a point and an exponent, and nothing else.
    static std::optional<Decimal> parse(std::string_view text);
    /// A `double` counts as its 15 significant digits, unless that would change its whole part.
    static std::optional<Decimal> of(const Value &value);
    /// The fewest digits that tell a `double` from its neighbours.
    static std::optional<Decimal> shortest(double value);

    int significantDigits() const { return m_count; }
    int wholeDigits() const { return std::max(m_point, 0); }
    /// Without trailing zeros.
    int decimals() const { return std::max(m_count - m_point, 0); }
    /// False for a number with more significant digits than any column holds, which cannot be written.
    bool isComplete() const { return m_count <= capacity; }

    /// Half away from zero. The digits that remain must fit a decimal column.
    void round(int scale);
    std::optional<int64_t> toInteger() const;
    /// Only for a number that fits a decimal column.
    double toDouble() const;
    /// Plain digits, filled up to `scale` decimals.
    std::string_view write(std::string &buffer, int scale = 0) const;

    bool operator==(const Decimal &) const = default;

private:
    static constexpr int capacity = 40;

    void append(std::string_view digits);
    void dropTrailingZeros();
    char digitAt(int index) const { return index >= 0 && index < m_count ? m_digits[index] : '0'; }

    /// The number is 0.digits × 10^point. Neither end of the digits is a zero, and 0 has none.
    std::array<char, capacity> m_digits{};
    int m_count = 0;
    int m_point = 0;
    bool m_isNegative = false;
};

/// 10^0 to 10^22, the powers that a `double` holds exactly.
inline constexpr std::array exactPowersOfTen{1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                             1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                             1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

} // namespace starwright
