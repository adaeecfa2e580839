#include "engine/load/keys.h"

#include "model/tr.h"

namespace starwright {
namespace {

bool findsStagedMembers(const LoadContext &context, const Field &field)
{
    return field.column.references == context.table.name
           && field.reference->sourceSystem == context.load.sourceSystem && context.writes(Mark::Insert);
}

/// A row stays in quarantine only if it has an orphan that is not staged, or references a row that stays.
void releaseHeldRows(const LoadContext &context, const Stage &stage, const QString &sourceId)
{
    QStringList isStuck;
    QStringList followsStuck;
    for (const Field &field : context.shape.references()) {
        if (field.reference->orphans != Orphans::Quarantine)
            continue;
        const QString unmatched = "s." + field.reference->unmatched;
        if (findsStagedMembers(context, field)) {
            isStuck.append(sql("%1 IS NOT NULL AND NOT EXISTS (SELECT 1 FROM %2 AS m WHERE m.%3 = %1)",
                               unmatched, stage.table, sourceId));
            followsStuck.append(unmatched + " = stuck.id");
        } else {
            isStuck.append(unmatched + " IS NOT NULL");
        }
    }
    if (followsStuck.isEmpty())
        return;
    context.database.execute(sql(
        "UPDATE %1 SET sw_held = NULL WHERE sw_held IS NOT NULL AND %2 NOT IN (WITH RECURSIVE stuck (id) AS ("
        "SELECT s.%2 FROM %1 AS s WHERE %3 UNION SELECT s.%2 FROM %1 AS s JOIN stuck ON %4) SELECT id FROM "
        "stuck)",
        stage.table, sourceId, anyOf(isStuck), anyOf(followsStuck)));
}

QString describedKeys(const QList<Record> &records)
{
    QStringList keys;
    for (const Record &record : records)
        keys.append(Tr::tr("%1 for Source ID %2").arg(record[0], quotedValue(record[1])));
    return keys.join(", ");
}

} // namespace

void resolveSelfReferences(LoadContext &context, const Stage &stage)
{
    if (!context.shape.stagesKeys)
        return;
    QList<Field> references = context.shape.references();
    references.removeIf([&](const Field &field) { return !findsStagedMembers(context, field); });
    const QString sourceId = context.shape.field("source_id")->staged;
    if (!references.isEmpty() || context.table.keys == Keys::Sequence)
        context.makeWritable(stage.table);
    if (!references.isEmpty()) {
        context.index(stage.table, {sourceId});
        for (const Field &field : references)
            context.index(stage.table, {field.reference->unmatched});
        releaseHeldRows(context, stage, sourceId);
    }

    if (context.table.keys == Keys::Sequence) {
        context.database.execute(
            sql("UPDATE %1 AS u SET sw_key = n.sw_key FROM (SELECT s.sw_position, %4 "
                "+ dense_rank() OVER (ORDER BY s.%5) AS sw_key FROM %1 AS s WHERE s.sw_held IS NULL "
                "AND NOT EXISTS "
                "(SELECT 1 FROM %2 AS t WHERE %3)) AS n WHERE n.sw_position = u.sw_position",
                stage.table, context.target(), context.sameKey("s"),
                context.space.tables.lastKey(context.stored), sourceId));
    }
    for (const Field &field : references) {
        context.database.execute(sql("UPDATE %1 AS s SET %2 = m.sw_key, %3 = NULL FROM %1 AS m WHERE m.%4 = "
                                     "s.%3 AND m.sw_held IS NULL",
                                     stage.table, field.staged, field.reference->unmatched, sourceId));
    }
}

void checkStagedKeys(const LoadContext &context, const Stage &stage, const Delta &delta)
{
    if (context.table.kind != TableKind::Dimension || context.table.keys == Keys::Sequence)
        return;
    const QString sourceId = context.shape.field("source_id")->staged;
    const QString table = context.table.name.text();
    if (context.table.keys == Keys::Mapped) {
        const QList<Record> changed =
            context.database.records(sql("SELECT s.sw_key, s.%1 FROM %2 AS s JOIN %3 AS t ON %4 WHERE "
                                         "s.sw_key <> t.surrogate_key ORDER BY 2 LIMIT 10",
                                         sourceId, stage.table, context.target(), context.sameKey("s")));
        if (!changed.isEmpty()) {
            throw context.failure(
                "mapping.surrogate_key",
                Tr::tr("A surrogate key never changes, and %1 has another one than %2. Correct the source.")
                    .arg(table, describedKeys(changed)));
        }
    }
    if (delta.inserts == 0 || !context.writes(Mark::Insert))
        return;
    const QList<Record> taken =
        context.database.records(sql("SELECT d.sw_key, d.%1 FROM %2 AS d WHERE %3 AND d.sw_key IN (SELECT "
                                     "sw_key FROM (SELECT d.sw_key FROM %2 AS d "
                                     "WHERE %3 UNION ALL SELECT t.surrogate_key FROM %2 AS d JOIN %4 AS t ON "
                                     "t.surrogate_key = d.sw_key WHERE %3) AS k "
                                     "GROUP BY sw_key HAVING count(*) > 1) ORDER BY 1, 2 LIMIT 10",
                                     sourceId, delta.relation, hasMark(Mark::Insert), context.target()));
    if (!taken.isEmpty()) {
        throw context.failure(
            "mapping.surrogate_key",
            Tr::tr("Two rows of %1 would have the same surrogate key: %2. Each needs a key of its "
                   "own, and 0 is the unknown member's.")
                .arg(table, describedKeys(taken)));
    }
}

} // namespace starwright
