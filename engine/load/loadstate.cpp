#include "engine/load/loadstate.h"

#include "engine/deploy/records.h"

namespace starwright {

QStringList loadIdentity(const LoadContext &context)
{
    return {recordKey(context.load.id.isEmpty() ? context.load.name : context.load.id),
            recordKey(context.table.name)};
}

QString isOfLoad(const LoadContext &context)
{
    return sql("(load_id, table_name) = (%1)", commas(loadIdentity(context)));
}

LoadState readLoadState(const LoadContext &context)
{
    const Record record =
        context.database
            .records(
                sql("SELECT last_night, unfinished_from, watermark_column, watermark FROM %1 AS t WHERE %2",
                    context.space.tables.read(stateRecords()), isOfLoad(context)))
            .value(0);
    return {QDate::fromString(record.value(0), Qt::ISODate), QDate::fromString(record.value(1), Qt::ISODate),
            Name(record.value(2)) == context.load.incrementalColumn ? record.value(3) : QString()};
}

void writeLoadState(const LoadContext &context, const LoadState &state)
{
    const QStringList values = loadIdentity(context)
                               << literalOrNull(state.lastNight.toString(Qt::ISODate))
                               << literalOrNull(state.unfinishedFrom.toString(Qt::ISODate))
                               << literalOrNull(context.load.incrementalColumn.text())
                               << literalOrNull(state.watermark);
    context.space.tables.write(stateRecords(), {"DELETE FROM ", " WHERE " + isOfLoad(context)});
    context.space.tables.write(stateRecords(), {"INSERT INTO ", sql(" VALUES (%1)", commas(values))});
}

} // namespace starwright
