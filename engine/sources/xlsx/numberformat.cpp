#include "engine/sources/xlsx/numberformat.h"

#include "engine/values/moment.h"

#include <QRegularExpression>

#include <cmath>

namespace starwright {

namespace {

void appendPadded(std::string &text, int64_t number, int digits)
{
    const std::string plain = std::to_string(number);
    text.append(std::max(digits - int(plain.size()), 0), '0').append(plain);
}

void appendDuration(std::string &text, std::chrono::milliseconds duration)
{
    const std::chrono::hh_mm_ss clock(duration);
    appendPadded(text, clock.hours().count(), 2);
    appendPadded(text += ':', clock.minutes().count(), 2);
    appendPadded(text += ':', clock.seconds().count(), 2);
    if (clock.subseconds().count() != 0)
        appendPadded(text += '.', clock.subseconds().count(), 3);
}

} // namespace

SheetNumberFormat SheetNumberFormat::builtIn(int id)
{
    const auto isIn = [id](int first, int last) { return id >= first && id <= last; };
    if (id == 22 || id == 77)
        return {Kind::DateTime};
    if (id == 46 || id == 79)
        return {Kind::Duration};
    // From 27 on they are East Asian, and from 71 on Thai.
    if (isIn(18, 21) || isIn(32, 35) || isIn(45, 47) || isIn(75, 80))
        return {Kind::TimeOfDay};
    if (isIn(14, 17) || isIn(27, 36) || isIn(50, 58) || isIn(71, 81))
        return {Kind::Date};
    return {};
}

SheetNumberFormat SheetNumberFormat::parse(const QString &code)
{
    static const QRegularExpression literals(R"("[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|general|am/pm|a/p)");
    static const QRegularExpression zeros("^0{2,20}(;@)?$");
    if (zeros.match(code).hasMatch())
        return {Kind::PaddedCode, int(code.count('0'))};
    const QString letters = code.toLower().remove(literals).section(';', 0, 0);
    const bool hasTime = letters.contains('h') || letters.contains('s');
    if (letters.contains('['))
        return {Kind::Duration};
    if (letters.contains('y') || letters.contains('d') || (letters.contains('m') && !hasTime))
        return {hasTime ? Kind::DateTime : Kind::Date};
    return {hasTime ? Kind::TimeOfDay : Kind::Number};
}

bool SheetNumberFormat::write(double number, DateSystem system, std::string &text) const
{
    using namespace std::chrono;
    if (kind == Kind::PaddedCode && number >= 0 && number < 1e15 && number == std::floor(number)) {
        appendPadded(text, int64_t(number), digits);
        return true;
    }
    constexpr double beyondLastDay = 2'958'466;
    if (kind == Kind::Number || kind == Kind::PaddedCode || std::abs(number) >= beyondLastDay)
        return false;

    // A spreadsheet's times are exact to the millisecond.
    const auto elapsed = round<milliseconds>(duration<double, days::period>(number));
    const bool isFrom1900 = system == DateSystem::From1900;
    const bool hasNoDay = number >= 0 && number < 1 && (kind == Kind::TimeOfDay || isFrom1900);
    if (kind == Kind::Duration || hasNoDay || (kind == Kind::TimeOfDay && number < 0)) {
        appendDuration(number < 0 ? text += '-' : text, abs(elapsed));
        return true;
    }
    // Days 1 to 60 of the 1900 system count a 29 February that never was.
    if (isFrom1900 && floor<days>(elapsed) == days(60)) {
        text += "1900-02-29";
        return true;
    }
    const sys_days origin = !isFrom1900                 ? 1904y / January / 1
                            : number > 0 && number < 60 ? 1899y / December / 31
                                                        : 1899y / December / 30;
    const ClockTime time = origin + elapsed;
    std::string buffer;
    const auto written =
        kind == Kind::Date && isMidnight(time) ? writeDate(time, buffer) : writeTimestamp(time, buffer);
    text += written.value_or("");
    return written.has_value();
}

} // namespace starwright
