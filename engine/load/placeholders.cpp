#include "engine/load/placeholders.h"

#include "engine/deploy/records.h"
#include "engine/load/hashing.h"

namespace starwright {
namespace {

/// Adds a row like the unknown member for each row `p` of `members`, with the values that `stated` gives.
void insertPlaceholders(const LoadContext &context, const StoredTable &stored,
                        const QHash<Name, QString> &stated, const QString &members)
{
    QStringList values;
    for (const Column &column : stored.columns)
        values.append(stated.value(column.name,
                                   context.dialect.typed(stored.firstRow.value(column.name), column.type)));
    context.space.tables.insert(
        stored, {namesOf(stored.columns), {sql("SELECT %1 FROM %2 AS p", commas(values), members)}});
}

void addPlaceholders(const LoadContext &context, const Reference &reference, const QString &members)
{
    const Table &dimension = *reference.dimension;
    const auto next = [&](const StoredTable &stored) {
        return sql("%1 + p.sw_position", context.space.tables.lastKey(stored));
    };
    QHash<Name, QString> stated = {
        {"surrogate_key", dimension.keys == Keys::Derived
                              ? derivedKey(context.dialect, reference.sourceSystem, "p.source_id")
                              : next(storedTable(dimension))},
        {"source_id", "p.source_id"},
        {"source_system_id", literal(reference.sourceSystem)},
        {"insert_process_id", QString::number(context.processId)},
    };
    if (const Column *key = reference.keyColumn)
        stated.insert(key->name,
                      key->pii ? QString("p.source_id")
                               : context.dialect.converted({"p.source_id", Type()}, key->type, Loss::None));
    if (dimension.hasHistory())
        stated.insert("version_key", next(storedHistory(dimension)));

    for (const StoredTable &stored : storedTables(dimension)) {
        insertPlaceholders(context, stored, stated, members);
        context.space.tables.noteLastKey(stored);
    }
    context.space.tables.insert(placeholderRecords(),
                                {.select = {sql("SELECT %1, %2 FROM %3 AS p", recordKey(dimension.name),
                                                stated["surrogate_key"], members)}});
}

} // namespace

QString placeholderCondition(const LoadContext &context)
{
    if (context.table.kind != TableKind::Dimension)
        return "FALSE";
    const QString records = context.space.tables.read(placeholderRecords());
    const QString isOfTable = "table_name = " + recordKey(context.table.name);
    if (!context.database.hasRows(records, isOfTable))
        return "FALSE";
    return sql("t.surrogate_key IN (SELECT p.surrogate_key FROM %1 AS p WHERE %2)", records, isOfTable);
}

void inferMembers(LoadContext &context, const Stage &stage, const Field &field)
{
    const Reference &reference = *field.reference;
    const StoredTable dimension = storedTable(*reference.dimension);
    const QString isMember = sql("t.source_id = s.%1 AND t.source_system_id = %2", reference.unmatched,
                                 literal(reference.sourceSystem));
    const auto [members, count] = context.materialise(
        "inferred", {{"source_id", Type()}},
        sql("SELECT DISTINCT s.%1 AS source_id FROM %2 AS s WHERE s.%1 IS NOT NULL AND s.sw_held IS NULL AND "
            "NOT EXISTS "
            "(SELECT 1 FROM %3 AS t WHERE %4)",
            reference.unmatched, stage.table, context.space.tables.read(dimension), isMember),
        {"source_id"});
    if (count > 0)
        addPlaceholders(context, reference, members);

    const QString key =
        reference.isToHistory
            ? sql("(SELECT min(h.version_key) FROM %1 AS h WHERE h.surrogate_key = t.surrogate_key)",
                  context.space.tables.read(storedHistory(*reference.dimension)))
            : QString("t.surrogate_key");
    context.makeWritable(stage.table);
    context.database.execute(sql("UPDATE %1 AS s SET %2 = %3, %4 = NULL FROM %5 AS t WHERE %6", stage.table,
                                 field.staged, key, reference.unmatched, context.space.tables.read(dimension),
                                 isMember));
}

} // namespace starwright
