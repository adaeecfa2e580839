#include "engine/values/moment.h"

#include "engine/values/ascii.h"

#include <QDateTime>

namespace starwright {

namespace chrono = std::chrono;

namespace {

constexpr int lastStoredYear = 9999;

/// Asking a QTimeZone takes microseconds, so the offset at the start of each UTC day is remembered.
class ZoneOffsets
{
public:
    static ZoneOffsets &of(const QTimeZone &zone)
    {
        thread_local ZoneOffsets offsets;
        if (offsets.m_days.empty() || offsets.m_zone != zone) {
            offsets.m_zone = zone;
            offsets.m_days.assign(rememberedDays, {});
        }
        return offsets;
    }

    chrono::seconds at(ClockTime utc)
    {
        const chrono::sys_days day = chrono::floor<chrono::days>(utc);
        const chrono::seconds offset = atStartOf(day);
        return offset == atStartOf(day + chrono::days(1)) ? offset : ask(utc);
    }

private:
    static constexpr size_t rememberedDays = 1 << 15;

    struct Day
    {
        chrono::sys_days day = chrono::sys_days::min();
        chrono::seconds offset{};
    };

    chrono::seconds atStartOf(chrono::sys_days day)
    {
        Day &known = m_days[size_t(day.time_since_epoch().count()) % rememberedDays];
        if (known.day != day)
            known = {day, ask(day)};
        return known.offset;
    }

    chrono::seconds ask(ClockTime utc) const
    {
        const auto seconds = chrono::floor<chrono::seconds>(utc).time_since_epoch().count();
        return chrono::seconds(m_zone.offsetFromUtc(QDateTime::fromSecsSinceEpoch(seconds, Qt::UTC)));
    }

    QTimeZone m_zone;
    std::vector<Day> m_days;
};

/// Negative unless `text` starts with exactly that many digits.
[[gnu::always_inline]] inline int takeFixedDigits(std::string_view &text, size_t count)
{
    if (text.size() < count)
        return -1;
    int value = 0;
    bool areDigits = true;
    for (size_t i = 0; i < count; ++i) {
        areDigits &= isDigit(text[i]);
        value = value * 10 + (text[i] - '0');
    }
    text.remove_prefix(count);
    return areDigits ? value : -1;
}

std::optional<chrono::microseconds> takeIsoTimeOfDay(std::string_view &text)
{
    const int hour = takeFixedDigits(text, 2);
    const int minute = takePrefix(text, ":") ? takeFixedDigits(text, 2) : -1;
    const bool hasSeconds = takePrefix(text, ":");
    const int second = hasSeconds ? takeFixedDigits(text, 2) : 0;
    const auto fraction =
        hasSeconds && takePrefix(text, ".") ? takeSecondFraction(text) : chrono::microseconds(0);
    if (hour < 0 || hour > 23 || minute < 0 || minute > 59 || second < 0 || second > 59 || !fraction)
        return {};
    return chrono::hours(hour) + chrono::minutes(minute) + chrono::seconds(second) + *fraction;
}

void putDigits(std::string &buffer, size_t position, int count, int64_t value)
{
    for (; count > 0; --count, value /= 10)
        buffer[position + count - 1] = char('0' + value % 10);
}

} // namespace

std::optional<ClockTime> startOfDay(int year, int month, int day)
{
    if (year < 1 || year > lastStoredYear || month < 1 || month > 12 || day < 1 || day > 31)
        return {};
    const chrono::year_month_day date = chrono::year(year) / month / day;
    if (!date.ok())
        return {};
    return chrono::sys_days(date);
}

bool isMidnight(ClockTime time)
{
    return time == chrono::floor<chrono::days>(time);
}

std::optional<Moment> parseIsoMoment(std::string_view text)
{
    const int year = takeFixedDigits(text, 4);
    const int month = takePrefix(text, "-") ? takeFixedDigits(text, 2) : -1;
    const int day = takePrefix(text, "-") ? takeFixedDigits(text, 2) : -1;
    const auto midnight = startOfDay(year, month, day);
    if (!midnight)
        return {};
    if (text.empty())
        return Moment{*midnight};

    if (!takePrefix(text, " ") && !takePrefix(text, "T") && !takePrefix(text, "t"))
        return {};
    const auto timeOfDay = takeIsoTimeOfDay(text);
    if (!timeOfDay)
        return {};
    if (text.empty())
        return Moment{*midnight + *timeOfDay};
    const auto offset = parseUtcOffset(withoutOuterBlanks(text));
    if (!offset)
        return {};
    return Moment{*midnight + *timeOfDay, offset};
}

std::optional<chrono::microseconds> takeSecondFraction(std::string_view &text)
{
    const std::string_view digits = takeDigits(text, 6);
    if (digits.empty() || takeDigits(text).find_first_not_of('0') != std::string_view::npos)
        return {};
    chrono::microseconds fraction(valueOfDigits(digits));
    for (size_t i = digits.size(); i < 6; ++i)
        fraction *= 10;
    return fraction;
}

std::optional<chrono::seconds> parseUtcOffset(std::string_view text)
{
    if (text == "Z" || text == "z" || text == "UTC" || text == "GMT")
        return chrono::seconds(0);
    const bool isBehind = takePrefix(text, "-");
    if (!isBehind && !takePrefix(text, "+"))
        return {};
    const int hours = takeFixedDigits(text, 2);
    const int minutes = takePrefix(text, ":") || !text.empty() ? takeFixedDigits(text, 2) : 0;
    const int seconds = takePrefix(text, ":") ? takeFixedDigits(text, 2) : 0;
    if (!text.empty() || hours < 0 || hours > 15 || minutes < 0 || minutes > 59 || seconds < 0
        || seconds > 59)
        return {};
    const chrono::seconds offset = chrono::hours(hours) + chrono::minutes(minutes) + chrono::seconds(seconds);
    return isBehind ? -offset : offset;
}

ClockTime wallClockAt(ClockTime utc, const QTimeZone &zone)
{
    return utc + ZoneOffsets::of(zone).at(utc);
}

std::optional<ClockTime> utcAt(ClockTime wallClock, const QTimeZone &zone)
{
    ZoneOffsets &offsets = ZoneOffsets::of(zone);
    // The offset of the day after comes first, because it gives the later of two moments.
    for (const chrono::days away : {chrono::days(1), chrono::days(-1)}) {
        const chrono::seconds offset = offsets.at(wallClock + away);
        if (offsets.at(wallClock - offset) == offset)
            return wallClock - offset;
    }
    return {};
}

std::optional<std::string_view> writeDate(ClockTime time, std::string &buffer)
{
    const chrono::year_month_day date(chrono::floor<chrono::days>(time));
    const int year = int(date.year());
    if (year < 1 || year > lastStoredYear)
        return {};
    buffer = "YYYY-MM-DD";
    putDigits(buffer, 0, 4, year);
    putDigits(buffer, 5, 2, unsigned(date.month()));
    putDigits(buffer, 8, 2, unsigned(date.day()));
    return buffer;
}

std::optional<std::string_view> writeTimestamp(ClockTime time, std::string &buffer)
{
    if (!writeDate(time, buffer))
        return {};
    const chrono::hh_mm_ss clock(time - chrono::floor<chrono::days>(time));
    buffer += " HH:MM:SS";
    putDigits(buffer, 11, 2, clock.hours().count());
    putDigits(buffer, 14, 2, clock.minutes().count());
    putDigits(buffer, 17, 2, clock.seconds().count());
    if (clock.subseconds().count() != 0) {
        buffer += ".ffffff";
        putDigits(buffer, 20, 6, clock.subseconds().count());
    }
    return buffer;
}

} // namespace starwright
