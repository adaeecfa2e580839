#pragma once

#include "engine/values/moment.h"

#include <array>

namespace starwright {

enum class DayOrder { DayFirst, MonthFirst };

/// The order and width of a date's parts. Any of `-`, `/`, `.`, comma and blank may stand between them, a
/// month may have its English name, and a time may follow.
struct DateFormat
{
    /// `d`, `M` and `y`; without a day the last is 0.
    std::array<char, 3> parts{};
    /// The parts touch, as in `yyyyMMdd`.
    bool isCompact = false;
    /// The year may have two digits, which stand for 1969 to 2068.
    bool hasShortYear = false;

    /// From a column's `format`, such as `dd/MM/yyyy HH:mm`. Nothing if it lacks a month or a year.
    static std::optional<DateFormat> parse(const QString &format);
    static DateFormat of(DayOrder order);

    std::optional<Moment> read(std::string_view text) const;
};

/// The ways to read a date that has no format.
struct DateReadings
{
    /// Set where the spelling leaves no doubt: the year comes first, or the month has its name.
    std::optional<Moment> plain;
    std::optional<Moment> dayFirst;
    std::optional<Moment> monthFirst;

    bool isDate() const { return plain || dayFirst || monthFirst; }
    /// The order that this date proves, as 25/04/2026 does.
    std::optional<DayOrder> shownOrder() const;
    bool isAmbiguous() const { return dayFirst && monthFirst && dayFirst != monthFirst; }
    std::optional<Moment> in(DayOrder order) const;
};

DateReadings readDate(std::string_view text);

/// What stands between the first two parts of a date.
char separatorOfDate(std::string_view text);

} // namespace starwright
