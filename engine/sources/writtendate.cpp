#include "engine/sources/writtendate.h"

#include "engine/values/ascii.h"

#include <QRegularExpression>

namespace starwright {

namespace {

constexpr std::string_view dateSeparators = "-/., ";

bool isAsciiLetter(char c)
{
    return lowerCase(c) >= 'a' && lowerCase(c) <= 'z';
}

/// Takes a month's name, or at least three letters of it. 0 if there is none.
int takeMonthName(std::string_view &text)
{
    constexpr std::array<std::string_view, 12> names{"january",   "february", "march",    "april",
                                                     "may",       "june",     "july",     "august",
                                                     "september", "october",  "november", "december"};
    const std::string_view word(text.begin(), std::ranges::find_if_not(text, isAsciiLetter));
    for (size_t i = 0; word.size() >= 3 && i < names.size(); ++i) {
        if (equalsIgnoringCase(word, names[i].substr(0, word.size()))) {
            text.remove_prefix(word.size());
            return int(i) + 1;
        }
    }
    return 0;
}

bool takeWord(std::string_view &text, std::string_view lowerCaseWord)
{
    text = withoutOuterBlanks(text);
    if (!equalsIgnoringCase(text.substr(0, lowerCaseWord.size()), lowerCaseWord))
        return false;
    text.remove_prefix(lowerCaseWord.size());
    return true;
}

int takeYear(std::string_view &text, const DateFormat &format)
{
    const std::string_view digits = takeDigits(text, format.isCompact && format.hasShortYear ? 2 : 4);
    const int year = valueOfDigits(digits);
    if (digits.size() == 2 && format.hasShortYear)
        return year + (year < 69 ? 2000 : 1900);
    return digits.size() == 4 ? year : 0;
}

/// `14:05`, `2:05:30.5 PM` or, after a compact date, `140530`.
std::optional<std::chrono::microseconds> takeWrittenTime(std::string_view &text, bool isCompact)
{
    const auto takeNext = [&] {
        return takePrefix(text, ":") || (isCompact && !text.empty() && isDigit(text.front()));
    };
    const std::string_view hours = takeDigits(text, 2);
    const std::string_view minutes = takeNext() ? takeDigits(text, 2) : "";
    const bool hasSeconds = takeNext();
    const std::string_view seconds = hasSeconds ? takeDigits(text, 2) : "00";
    const bool hasFraction = hasSeconds && (takePrefix(text, ".") || takePrefix(text, ","));
    const auto fraction = hasFraction ? takeSecondFraction(text) : std::chrono::microseconds(0);
    if (hours.empty() || minutes.size() != 2 || seconds.size() != 2 || !fraction)
        return {};

    int hour = valueOfDigits(hours);
    takePrefix(text, "\u202F");
    if (const bool isAfternoon = takeWord(text, "pm"); isAfternoon || takeWord(text, "am")) {
        if (hour < 1 || hour > 12)
            return {};
        hour = hour % 12 + (isAfternoon ? 12 : 0);
    }
    if (hour > 23 || valueOfDigits(minutes) > 59 || valueOfDigits(seconds) > 59)
        return {};
    return std::chrono::hours(hour) + std::chrono::minutes(valueOfDigits(minutes))
           + std::chrono::seconds(valueOfDigits(seconds)) + *fraction;
}

std::optional<Moment> withWrittenTime(ClockTime midnight, std::string_view text, bool isCompact)
{
    if (text.empty())
        return Moment{midnight};
    takePrefix(text, ",");
    if (!takePrefix(text, "T") && !takePrefix(text, " ") && !isCompact)
        return {};
    text = withoutOuterBlanks(text);
    const auto time = takeWrittenTime(text, isCompact);
    if (!time)
        return {};
    text = withoutOuterBlanks(text);
    const auto offset = parseUtcOffset(text);
    if (!text.empty() && !offset)
        return {};
    return Moment{midnight + *time, offset};
}

} // namespace

std::optional<DateFormat> DateFormat::parse(const QString &format)
{
    static const QRegularExpression pattern(
        R"(^(d{1,2}|m{1,4}|yyyy|yy)([-/., ]*)(d{1,2}|m{1,4}|yyyy|yy)(?:[-/., ]*(d{1,2}|m{1,4}|yyyy|yy))?([T', ]*h.*)?$)",
        QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = pattern.match(format.trimmed());
    DateFormat parsed{.isCompact = match.captured(2).isEmpty()};
    size_t count = 0;
    for (const int group : {1, 3, 4}) {
        const QString letters = match.captured(group).toLower();
        if (letters.isEmpty())
            break;
        parsed.parts[count++] = letters.startsWith('m') ? 'M' : letters.front().toLatin1();
        parsed.hasShortYear |= letters == "yy";
    }
    if (std::ranges::count(parsed.parts, 'M') != 1 || std::ranges::count(parsed.parts, 'y') != 1)
        return {};
    return parsed;
}

DateFormat DateFormat::of(DayOrder order)
{
    return order == DayOrder::DayFirst ? DateFormat{{'d', 'M', 'y'}} : DateFormat{{'M', 'd', 'y'}};
}

std::optional<Moment> DateFormat::read(std::string_view text) const
{
    int year = 0;
    int month = 0;
    int day = 1;
    for (size_t i = 0; i < parts.size() && parts[i] != 0; ++i) {
        if (i > 0 && !isCompact) {
            const size_t gap = text.find_first_not_of(dateSeparators);
            if (gap == 0 || gap > 2)
                return {};
            text.remove_prefix(gap);
        }
        if (parts[i] == 'y') {
            year = takeYear(text, *this);
        } else if (parts[i] == 'M' && !text.empty() && isAsciiLetter(text.front())) {
            month = takeMonthName(text);
        } else {
            const std::string_view digits = takeDigits(text, 2);
            if (isCompact && digits.size() != 2)
                return {};
            (parts[i] == 'M' ? month : day) = valueOfDigits(digits);
        }
    }
    const auto midnight = startOfDay(year, month, day);
    return midnight ? withWrittenTime(*midnight, text, isCompact) : std::nullopt;
}

std::optional<DayOrder> DateReadings::shownOrder() const
{
    if (dayFirst.has_value() == monthFirst.has_value())
        return {};
    return dayFirst ? DayOrder::DayFirst : DayOrder::MonthFirst;
}

std::optional<Moment> DateReadings::in(DayOrder order) const
{
    if (plain)
        return plain;
    return order == DayOrder::DayFirst ? dayFirst : monthFirst;
}

DateReadings readDate(std::string_view text)
{
    if (const auto iso = parseIsoMoment(text))
        return {iso};
    if (const auto yearFirst = DateFormat{{'y', 'M', 'd'}}.read(text))
        return {yearFirst};
    const auto dayFirst = DateFormat::of(DayOrder::DayFirst).read(text);
    const auto monthFirst = DateFormat::of(DayOrder::MonthFirst).read(text);
    const bool namesMonth =
        std::ranges::any_of(text.substr(0, std::string_view("dd. M").size()), isAsciiLetter);
    if (namesMonth)
        return {dayFirst ? dayFirst : monthFirst};
    return {{}, dayFirst, monthFirst};
}

char separatorOfDate(std::string_view text)
{
    const size_t position = text.find_first_of(dateSeparators);
    return position == std::string_view::npos ? '/' : text[position];
}

} // namespace starwright
