#include "engine/load/otherdays.h"

#include "engine/load/inputvalues.h"
#include "model/graph.h"
#include "model/tr.h"

#include <QRegularExpression>

namespace starwright {
namespace {

constexpr qsizetype mostDaysNamed = 10;

/// The days on which a source has another number of rows than a table, in order. Loading from the first to
/// the last clears the days between that the source lacks. So where it lacks half of the table's days, and is
/// plainly no full extract, those do not count, and the list ends before the first of them.
QStringList differingDays(const DayCounts &source, const DayCounts &table)
{
    const auto lacked =
        std::ranges::count_if(table, [&](const auto &day) { return !source.contains(day.first); });
    const bool isFullExtract = 2 * size_t(lacked) < table.size();
    DayCounts surplus = source;
    for (const auto &[day, count] : table)
        surplus[day] -= count;

    QStringList days;
    for (const auto &[day, count] : surplus) {
        if (!isFullExtract && !source.contains(day) && !days.isEmpty())
            break;
        if (count != 0 && (isFullExtract || source.contains(day)))
            days.append(QString::fromStdString(day));
    }
    return days;
}

void subtract(DayCounts &counts, const DayCounts &less)
{
    for (const auto &[day, count] : less) {
        counts[day] -= count;
        if (counts[day] <= 0)
            counts.erase(day);
    }
}

QString shellWord(QString word)
{
    static const QRegularExpression plain(QRegularExpression::anchoredPattern(R"([\w./-]+)"));
    return plain.match(word).hasMatch() ? word : u'\'' + word.replace(u'\'', R"('\'')") + u'\'';
}

bool readsFile(const LoadContext &context)
{
    const Project &project = context.space.project;
    return std::ranges::any_of(readsOf(project, context.load.input()), [&](const Name &node) {
        return project.source(node) && !project.source(node)->file.isEmpty();
    });
}

DayCounts countByDay(const LoadContext &context, const QString &relation, const QString &day,
                     const QString &condition)
{
    DayCounts counts;
    for (const Record &record : context.database.records(
             sql("SELECT %1, count(*) FROM %2 AS t WHERE %3 GROUP BY 1", day, relation, condition)))
        counts.emplace(record[0].toStdString(), record[1].toLongLong());
    return counts;
}

void warnOfDaysLeftAlone(const LoadContext &context, const Window &window, const QString &stage)
{
    if (window.first == window.firstRegular)
        return;
    const DayCounts staged = countByDay(context, stage, context.shape.field("snapshot_date")->staged, "TRUE");
    QStringList days;
    for (QDate day = window.first; day < window.firstRegular; day = day.addDays(1)) {
        if (day >= window.gapFirst && day <= window.gapLast)
            continue;
        if (const QString text = day.toString(Qt::ISODate); !staged.contains(text.toStdString()))
            days.append(text);
    }
    if (!days.isEmpty()) {
        context.warn(
            Tr::tr("The run caught up on earlier days. The source has no rows for %1, which it left alone.")
                .arg(someOf(days.mid(0, mostDaysNamed), days.size())));
    }
}

} // namespace

void warnOfOtherDays(const LoadContext &context, const Reach &reach, const Input &input, const QString &stage)
{
    const QString day = InputValues(context, input).range();
    const QString high = reach.window()->last.toString(Qt::ISODate);
    warnOfDaysLeftAlone(context, *reach.window(), stage);
    if (!reach.isPartitionEmpty() && !readsFile(context))
        return;
    DayCounts outside = reach.passedOver()
                            ? *reach.passedOver()
                            : countByDay(context, input.relation, day, "NOT " + reach.holds(day));
    // Days before the start date were left out on purpose.
    if (const QDate start = context.load.fullReloadStartDate;
        start.isValid() && context.load.fullReloadWhenPartitionEmpty)
        outside.erase(outside.begin(), outside.lower_bound(start.toString(Qt::ISODate).toStdString()));
    // Rows that move between days tonight will be where the source has them.
    const bool movesRows = context.table.oneRowPerSourceId.value_or(false) && context.writes(Mark::Update);
    if (movesRows)
        subtract(outside, countByDay(context, stage, context.shape.field("snapshot_date")->staged, "TRUE"));
    if (outside.empty())
        return;

    // A file that reaches back before the window speaks for all the days from there to the window.
    const QString firstDay = QString::fromStdString(outside.begin()->first);
    const QString lastDay = std::max(QString::fromStdString(outside.rbegin()->first), high);
    DayCounts held = countByDay(context, context.target(), "t.snapshot_date",
                                sql("t.snapshot_date BETWEEN %1 AND %2 AND NOT %3 AND %4",
                                    literal(std::min(firstDay, high)), literal(lastDay),
                                    reach.holds("t.snapshot_date"), context.ownsRow()));
    if (movesRows) {
        subtract(held, countByDay(context, context.target(), "t.snapshot_date",
                                  sql("%1 AND t.source_id IN (SELECT %2 FROM %3)", context.ownsRow(),
                                      context.shape.field("source_id")->staged, stage)));
    }
    const QStringList days = differingDays(outside, held);
    if (days.isEmpty())
        return;
    qint64 rows = 0;
    for (const auto &[text, count] : outside)
        rows += count;
    const QDate from = periodStart(QDate::fromString(days.first(), Qt::ISODate), context.table.snapshot);
    const QDate to = periodEnd(QDate::fromString(days.last(), Qt::ISODate), context.table.snapshot);
    const QString environment = context.space.project.environment.text();
    const QString command =
        sql("starwright run %1 %2 --from %3 --to %4", shellWord(context.space.project.folder),
            shellWord(context.load.name.text())
                + (environment.isEmpty() ? "" : " --env " + shellWord(environment)),
            from.toString(Qt::ISODate), to.toString(Qt::ISODate));
    context.warn(
        reach.isPartitionEmpty()
            ? Tr::tr("%Ln row(s) outside the window were left out. To load them: %1", nullptr, int(rows))
                  .arg(command)
            : Tr::tr("Outside the window, the source and the table have different numbers of rows for %1. "
                     "To load those days: %2")
                  .arg(someOf(days.mid(0, mostDaysNamed), days.size()), command));
}

} // namespace starwright
