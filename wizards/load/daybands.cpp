#include "wizards/load/daybands.h"

#include "model/tr.h"
#include "ui/document/figures.h"
#include "ui/forms/loadsections.h"

namespace starwright {

namespace {

using CountsByDay = QMap<QDate, MarkCounts>;

QString inputRowsText(const MarkCounts &counts)
{
    const qint64 rows = countOf(counts, Mark::Insert | Mark::Update | Mark::Unchanged);
    return rows > 0 ? rowsText(rows) : Tr::tr("Gone from the source");
}

QString laterDaysText(int n)
{
    return Tr::tr("%Ln later day(s)", nullptr, n);
}

QString otherDaysText(int n)
{
    return Tr::tr("%Ln other day(s)", nullptr, n);
}

QString olderDaysText(int n)
{
    return Tr::tr("%Ln older day(s)", nullptr, n);
}

DayBand bandOf(const CountsByDay &days, bool isInWindow, QString (*titleOfSeveral)(int))
{
    DayBand band{.isInWindow = isInWindow};
    for (const MarkCounts &counts : days) {
        for (const auto &[mark, count] : counts.asKeyValueRange())
            band.counts[mark] += count;
    }
    band.title = days.size() == 1 ? fullDayText(days.firstKey()) : titleOfSeveral(int(days.size()));
    band.note = inputRowsText(band.counts);
    return band;
}

/// A band each for `most` days, and one for the rest.
QList<DayBand> bandsOf(CountsByDay days, int most, bool isInWindow, QString (*titleOfRest)(int))
{
    QList<QDate> telling = days.keys();
    std::ranges::reverse(telling);
    std::ranges::stable_partition(telling,
                                  [&](QDate day) { return countOf(days[day], ~Marks(Mark::Unchanged)) > 0; });
    telling = telling.mid(0, most);
    std::ranges::sort(telling, std::greater());

    QList<DayBand> bands;
    for (const QDate day : std::as_const(telling))
        bands.append(bandOf({{day, days.take(day)}}, isInWindow, titleOfRest));
    if (!days.isEmpty())
        bands.append(bandOf(days, isInWindow, titleOfRest));
    return bands;
}

} // namespace

DayForecast::DayForecast(const LoadEffect &effect, const Load &load, Snapshot snapshot)
    : m_marked(effect.days->marked), m_usual(*windowOf(load, snapshot, {}, effect.today, {})),
      m_tonight(*windowOf(load, snapshot, {}, effect.today,
                          {.isPartitionEmpty = countOf(effect.counts, ~Marks(Mark::Insert)) == 0}))
{}

QList<DayBand> DayForecast::bands() const
{
    CountsByDay later, usual, filled, earlier;
    for (const MarkedDay &each : m_marked) {
        CountsByDay &days = each.day > m_usual.last     ? later
                            : each.day >= m_usual.first ? usual
                            : isInWindow(each.day)      ? filled
                                                        : earlier;
        days[each.day][each.mark] += each.rows;
    }
    QList<DayBand> bands = bandsOf(later, 0, false, laterDaysText) + bandsOf(usual, 2, true, otherDaysText);
    if (usual.isEmpty())
        bands.append({daySpanText(m_usual.first, m_usual.last), Tr::tr("No rows in the window"), {}, true});
    const int room = std::max(0, 3 - int(bands.size()));
    return bands + bandsOf(filled, room, true, otherDaysText)
           + bandsOf(earlier, filled.isEmpty() ? std::max(room, 1) : 0, false, olderDaysText);
}

MarkCounts DayForecast::reachedBy(Pattern pattern) const
{
    MarkCounts counts;
    for (const MarkedDay &each : m_marked) {
        if (traits(pattern).scope != Scope::Window || isInWindow(each.day) || isInWindow(each.formerDay))
            counts[each.mark] += each.rows;
    }
    return counts;
}

QDate DayForecast::latestDay() const
{
    QDate latest;
    for (const MarkedDay &each : m_marked) {
        if (each.mark != Mark::Delete)
            latest = std::max(latest, each.day);
    }
    return latest;
}

bool DayForecast::isInWindow(QDate day) const
{
    return (!m_tonight.first.isValid() || day >= m_tonight.first) && day <= m_tonight.last;
}

QString fullDayText(QDate day)
{
    return QLocale().toString(day, Tr::tr("d MMM yyyy"));
}

} // namespace starwright
