#include "engine/sql/calendardays.h"

#include <QLocale>

namespace starwright {
namespace {

using DayRange = std::pair<QDate, QDate>;

/// In order, and not overlapping.
QList<DayRange> rangesOf(const Calendar &calendar, const std::set<int> &years)
{
    constexpr int longestFilledGap = 25;
    QList<DayRange> ranges;
    for (const int year : years)
        ranges.append({QDate(year, 1, 1), QDate(year, 12, 31)});
    if (calendar.first.isValid())
        ranges.append({calendar.first, calendar.last});
    std::ranges::sort(ranges);

    QList<DayRange> merged;
    for (const DayRange &range : std::as_const(ranges)) {
        if (!merged.isEmpty() && range.first.year() - merged.last().second.year() <= longestFilledGap)
            merged.last().second = std::max(merged.last().second, range.second);
        else
            merged.append(range);
    }
    return merged;
}

class CalendarReader final : public RowReader
{
public:
    CalendarReader(const Calendar &calendar, QList<DayRange> ranges)
        : m_locale(calendar.language), m_fiscalStart(calendar.fiscalStartMonth), m_ranges(std::move(ranges))
    {}

    bool next() override;
    std::span<const Value> row() const override { return m_row; }
    qint64 line() const override { return m_line; }

private:
    QLocale m_locale;
    int m_fiscalStart;
    QList<DayRange> m_ranges;
    qint64 m_line = 0;
    QByteArrayList m_texts;
    std::vector<Value> m_row;
};

bool CalendarReader::next()
{
    if (m_ranges.isEmpty())
        return false;
    const QDate day = m_ranges.first().first;
    m_ranges.first().first = day.addDays(1);
    if (day == m_ranges.first().second)
        m_ranges.removeFirst();

    m_texts.clear();
    const auto text = [&](const QString &value) {
        const QByteArray &bytes = m_texts.emplace_back(value.toUtf8());
        return Value(std::string_view(bytes.constData(), bytes.size()));
    };
    const auto number = [](int value) { return Value(int64_t(value)); };
    int isoYear = 0;
    const int week = day.weekNumber(&isoYear);
    const int quarter = (day.month() + 2) / 3;
    const int fiscalMonth = (day.month() - m_fiscalStart + 12) % 12 + 1;
    const QString iso = day.toString(Qt::ISODate);
    m_row = {
        number(day.year() * 10'000 + day.month() * 100 + day.day()),
        text(iso),
        number(day.year()),
        number(quarter),
        text(iso.left(4) + "-Q" + QString::number(quarter)),
        number(day.month()),
        text(iso.left(7)),
        text(m_locale.standaloneMonthName(day.month())),
        number(day.day()),
        number(day.dayOfWeek()),
        text(m_locale.standaloneDayName(day.dayOfWeek())),
        number(day.dayOfWeek() >= Qt::Saturday),
        number(isoYear),
        number(week),
        text(QString::asprintf("%04d-W%02d", isoYear, week)),
        number(day.year() + int(m_fiscalStart > 1 && day.month() >= m_fiscalStart)),
        number((fiscalMonth + 2) / 3),
        number(fiscalMonth),
    };
    ++m_line;
    return true;
}

} // namespace

std::unique_ptr<RowReader> calendarDays(const Calendar &calendar, const std::set<int> &coveredYears)
{
    return std::make_unique<CalendarReader>(calendar, rangesOf(calendar, coveredYears));
}

} // namespace starwright
