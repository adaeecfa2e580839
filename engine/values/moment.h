#pragma once

#include <QTimeZone>

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace starwright {

/// What a calendar and a clock show, counted from 1970-01-01 00:00:00 on that same clock.
using ClockTime = std::chrono::sys_time<std::chrono::microseconds>;

/// A date or time as it was written.
struct Moment
{
    ClockTime time;
    /// How far the clock is ahead of UTC, if the text says so.
    std::optional<std::chrono::seconds> offset;

    bool operator==(const Moment &) const = default;
};

/// Nothing for a day that does not exist or lies outside the years 1 to 9999.
std::optional<ClockTime> startOfDay(int year, int month, int day);
bool isMidnight(ClockTime time);

/// An ISO date, perhaps with a time and an offset.
std::optional<Moment> parseIsoMoment(std::string_view text);
/// Takes the digits of a fraction of a second off `text`. Nothing if they are finer than microseconds.
std::optional<std::chrono::microseconds> takeSecondFraction(std::string_view &text);
/// `Z`, `UTC`, `GMT`, `+01`, `+0100`, `+01:00` or `+00:53:28`.
std::optional<std::chrono::seconds> parseUtcOffset(std::string_view text);

ClockTime wallClockAt(ClockTime utc, const QTimeZone &zone);
/// The later moment where the zone repeats the time, and nothing where it skips it.
std::optional<ClockTime> utcAt(ClockTime wallClock, const QTimeZone &zone);

/// The stored forms; nothing outside the years 1 to 9999.
std::optional<std::string_view> writeDate(ClockTime time, std::string &buffer);
std::optional<std::string_view> writeTimestamp(ClockTime time, std::string &buffer);

} // namespace starwright
