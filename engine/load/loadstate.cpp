#include "engine/load/loadstate.h"

#include "engine/deploy/records.h"

#include <QJsonArray>
#include <QJsonDocument>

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
            .records(sql("SELECT last_night, unfinished_from, unfinished_to, watermark_column, "
                         "watermark, first_columns, source_id_columns FROM %1 AS t WHERE %2",
                         context.space.tables.read(stateRecords()), isOfLoad(context)))
            .value(0);
    const auto day = [&](qsizetype i) { return QDate::fromString(record.value(i), Qt::ISODate); };
    const QStringList columns = QJsonDocument::fromJson(record.value(5).toUtf8()).toVariant().toStringList();
    return {day(0),
            day(1),
            day(2),
            Name(record.value(3)) == context.load.incrementalColumn ? record.value(4) : QString(),
            Names(columns.begin(), columns.end()),
            record.value(6)};
}

void writeLoadState(const LoadContext &context, const LoadState &state)
{
    const QJsonDocument columns(QJsonArray::fromStringList(texts(state.firstColumns)));
    const auto day = [&](QDate date) {
        return context.dialect.typed(literalOrNull(date.toString(Qt::ISODate)), {TypeKind::Date});
    };
    const QStringList values = loadIdentity(context)
                               << day(state.lastNight) << day(state.unfinishedFrom) << day(state.unfinishedTo)
                               << literalOrNull(context.load.incrementalColumn.text())
                               << literalOrNull(state.watermark)
                               << literal(QString::fromUtf8(columns.toJson(QJsonDocument::Compact)))
                               << literalOrNull(state.sourceId);
    const QStringList names = texts(namesOf(stateRecords().columns));
    QStringList isSame;
    for (qsizetype i = 0; i < values.size(); ++i)
        isSame.append(sql("%1 IS NOT DISTINCT FROM %2", names[i], values[i]));
    // A run that changes nothing must leave nothing to undo.
    if (context.database.hasRows(context.space.tables.read(stateRecords()), allOf(isSame)))
        return;
    context.space.tables.remove(stateRecords(), {isOfLoad(context)});
    context.space.tables.insert(stateRecords(), {.select = {"SELECT " + commas(values)}});
}

} // namespace starwright
