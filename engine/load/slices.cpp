#include "engine/load/slices.h"

namespace starwright {

QList<Slice> slicesOf(const LoadContext &context, const Delta &delta, const std::optional<Window> &window)
{
    // A test writes to a copy, if at all, where commits mean nothing.
    if (!window || window->sliceDays == 0 || context.isTest())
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

} // namespace starwright
