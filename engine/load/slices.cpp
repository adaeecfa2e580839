#include "engine/load/slices.h"

#include "engine/load/publish.h"

namespace starwright {
namespace {

/// The part of a Delta that one commit writes.
struct Slice
{
    Delta delta;
    /// Of a window that is cut: the first day on which this slice has a change.
    QDate firstDay;
};

/// Oldest first, and without those that hold no change. There is always at least one.
QList<Slice> slicesOf(const LoadContext &context, const Delta &delta, const std::optional<Window> &window)
{
    // A test writes to a copy, if at all, where commits mean nothing. A failed check takes back all.
    const bool mayFailAfterwards = std::ranges::any_of(context.load.checks, [](const Check &check) {
        return check.when == CheckTime::After && check.action == CheckAction::Fail;
    });
    if (!window || window->sliceDays == 0 || context.isTest() || mayFailAfterwards)
        return {{delta, {}}};

    const QString dayColumn = context.shape.field("snapshot_date")->staged;
    context.index(delta.table, {dayColumn});
    const QList<Record> days = context.database.records(
        sql("SELECT %1, count(*) FILTER (WHERE %3), count(*) FILTER (WHERE %4), count(*) FILTER (WHERE %5) "
            "FROM %2 AS d "
            "GROUP BY 1 ORDER BY 1",
            dayColumn, delta.relation, hasMark(Mark::Insert), hasMark(Mark::Update), hasMark(Mark::Delete)));

    QList<Slice> slices;
    QDate origin = window->first;
    QDate sliceEnd;
    for (const Record &record : days) {
        const QDate day = QDate::fromString(record[0], Qt::ISODate);
        if (!origin.isValid() || day < origin)
            origin = day;
        if (slices.isEmpty() || day >= sliceEnd) {
            sliceEnd = origin.addDays((origin.daysTo(day) / window->sliceDays + 1) * window->sliceDays);
            slices.append({.firstDay = day});
        }
        Delta &part = slices.last().delta;
        part.relation = sql("(SELECT * FROM %1 AS d WHERE %2 BETWEEN %3 AND %4)", delta.relation, dayColumn,
                            literal(slices.last().firstDay.toString(Qt::ISODate)), literal(record[0]));
        part.inserts += record[1].toLongLong();
        part.updates += record[2].toLongLong();
        part.deletes += record[3].toLongLong();
    }
    return slices.isEmpty() ? QList<Slice>{{delta, {}}} : slices;
}

} // namespace

void publishInSlices(LoadContext &context, const Delta &delta, const Reach &reach)
{
    const QList<Slice> slices = slicesOf(context, delta, reach.window());
    Counts &kept = context.kept;
    for (qsizetype i = 0; i < slices.size(); ++i) {
        publish(context, slices[i].delta);
        if (i + 1 == slices.size())
            break;
        writeLoadState(context, reach.stateBefore(slices[i + 1].firstDay));
        context.space.tables.commit();

        const Counts written = countsOf(context, slices[i].delta);
        kept.inserted += written.inserted;
        kept.updated += written.updated;
        kept.deleted += written.deleted;
        context.keptUntil = slices[i + 1].firstDay;
        context.job.reportRows(kept.inserted + kept.updated + kept.deleted,
                               double(i + 1) / double(slices.size()));
    }
}

} // namespace starwright
