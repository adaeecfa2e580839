#include "engine/load/publish.h"

#include "engine/deploy/records.h"
#include "engine/load/history.h"
#include "engine/load/vault.h"
#include "model/tr.h"

namespace starwright {
namespace {

/// Fails the load unless a write touched as many rows as the Delta says.
void insistOnCount(const LoadContext &context, qint64 expected, std::optional<qint64> written)
{
    if (written && *written != expected) {
        throw context.failure(
            {}, Tr::tr("The load was to write %1 rows of %2, and the database wrote %3. Either the table "
                       "has rows without a key or with the same one, or something else is changing it.")
                    .arg(grouped(expected), context.table.name.text(), grouped(*written)));
    }
}

/// The columns by which the Delta's rows are found in the table, and their values in the Delta's row `d`.
std::pair<QString, QString> rowIdentity(const LoadContext &context)
{
    if (context.table.isKeyed())
        return {"t.surrogate_key", "d.sw_key"};
    QStringList columns;
    for (const Field &key : context.shape.keys())
        columns.append("t." + context.dialect.quoted(key.column.name));
    return {commas(columns), commas(stagedNames(context.shape.keys(), "d."))};
}

Names plainKey(const LoadContext &context)
{
    Names key;
    for (const Field &field : context.table.isKeyed() ? QList<Field>() : context.shape.keys())
        key.append(field.column.name);
    return key;
}

void writeDeletes(const LoadContext &context, const Delta &delta, qint64 count)
{
    if (count == 0)
        return;
    const auto [columns, values] = rowIdentity(context);
    const QString where = sql("(%1) IN (SELECT %2 FROM %3 AS d WHERE %4)", columns, values, delta.relation,
                              hasMark(Mark::Delete));
    insistOnCount(context, count, context.space.tables.remove(context.stored, {where, plainKey(context)}));
}

/// In a Dimension it writes the Deletes too, whose staged values are their old ones, so that no page is
/// written twice.
void writeUpdates(const LoadContext &context, const Delta &delta, qint64 count)
{
    if (count == 0)
        return;
    const auto [columns, values] = rowIdentity(context);
    RowUpdate update{.from = delta.relation + " AS d",
                     .where = sql("(%1) = (%2) AND %3 AND %4", columns, values,
                                  context.table.kind == TableKind::Dimension ? "NOT " + hasMark(Mark::Insert)
                                                                             : hasMark(Mark::Update),
                                  isWritten(context)),
                     .key = plainKey(context)};
    for (const Field &field : context.shape.fields) {
        if (!field.isKey)
            update.assignments.append({field.column.name, "d." + field.staged});
    }
    if (context.table.kind == TableKind::Dimension && !context.shape.field("delete_flag"))
        update.assignments.append(RowUpdate::Assignment{"delete_flag", hasMark(Mark::Delete)});
    if (context.table.isKeyed())
        update.assignments.append({"update_process_ids", context.updatedProcessIds()});
    insistOnCount(context, count, context.space.tables.update(context.stored, update));
    if (delta.fills > 0) {
        context.space.tables.remove(
            placeholderRecords(),
            {sql("table_name = %1 AND surrogate_key IN (SELECT d.sw_key FROM %2 AS d WHERE d.sw_placeholder)",
                 recordKey(context.table.name), delta.relation)});
    }
}

RowInsert insertOf(const LoadContext &context, const Delta &delta)
{
    QHash<Name, QString> own;
    if (context.table.isKeyed()) {
        own = {{"surrogate_key", "d.sw_key"},
               {"source_system_id", literal(context.load.sourceSystem)},
               {"insert_process_id", QString::number(context.processId)},
               {"update_process_ids", "'[]'"}};
    }
    if (context.table.kind == TableKind::Dimension)
        own.insert("delete_flag", "FALSE");
    Names columns;
    QStringList values;
    for (const Column &column : context.stored.columns) {
        const Field *field = context.shape.field(column.name);
        const QString value = field                  ? "d." + field->staged
                              : column.isReference() ? QString("0")
                                                     : own.value(column.name);
        if (!value.isEmpty()) {
            columns.append(column.name);
            values.append(value);
        }
    }

    return {columns,
            {sql("SELECT %1\nFROM %2 AS d WHERE %3", commas(values), delta.relation, hasMark(Mark::Insert))},
            plainKey(context)};
}

/// Building an index once beats adding to it row by row: on a server always, and elsewhere where the rows
/// come in random order, as they do with derived keys.
Database::Swap indexesToRebuild(const LoadContext &context, const Counts &counts)
{
    Database::Swap indexes;
    const bool pays = context.table.isKeyed() && (context.stored.isScattered || !context.database.native());
    if (!pays || context.isTest() || counts.inserted < 10'000
        || context.database.hasRows(context.target(), "surrogate_key <> 0"))
        return indexes;
    for (const StoredTable &stored : storedTables(context.table)) {
        const Database::Swap swap = context.database.withoutIndexes(stored.name);
        indexes.before += swap.before;
        indexes.after += swap.after;
    }
    return indexes;
}

} // namespace

Counts countsOf(const LoadContext &context, const Delta &delta)
{
    Counts counts{.unchanged = delta.unchanged};
    counts.inserted = context.writes(Mark::Insert) ? delta.inserts : 0;
    counts.updated = context.writes(Mark::Update)   ? delta.updates
                     : context.writes(Mark::Insert) ? delta.fills
                                                    : 0;
    counts.deleted = context.writes(Mark::Delete) ? delta.deletes : 0;
    counts.ignored = delta.inserts + delta.updates - counts.inserted - counts.updated;
    return counts;
}

void publish(const LoadContext &context, const Delta &delta)
{
    const Counts counts = countsOf(context, delta);
    if (counts.inserted + counts.updated + counts.deleted == 0)
        return;
    if (!context.isTest())
        context.job.beginStep(Tr::tr("Writing %1").arg(context.table.name.text()));
    if (context.load.pattern == Pattern::Full) {
        context.space.tables.replace(context.stored, context.load.replacement, insertOf(context, delta));
        return;
    }
    if (context.table.isVault()) {
        insistOnCount(context, counts.inserted + counts.updated + counts.deleted,
                      context.space.tables.insert(context.stored, vaultInsert(context, delta)));
        return;
    }
    const Database::Swap indexes = indexesToRebuild(context, counts);
    for (const QString &statement : indexes.before)
        context.space.tables.writeForGood(context.stored, {statement});
    if (context.table.hasHistory() && context.shape.versions != Versions::All)
        writeHistory(context, delta);
    const qint64 flagged = context.table.kind == TableKind::Dimension ? counts.deleted : 0;
    writeDeletes(context, delta, counts.deleted - flagged);
    writeUpdates(context, delta, counts.updated + flagged);
    if (counts.inserted > 0)
        insistOnCount(context, counts.inserted,
                      context.space.tables.insert(context.stored, insertOf(context, delta)));
    for (const QString &statement : indexes.after)
        context.space.tables.writeForGood(context.stored, {statement});
    if (context.table.kind == TableKind::Dimension) {
        for (const StoredTable &stored : storedTables(context.table))
            context.space.tables.noteLastKey(stored);
    }
}

} // namespace starwright
