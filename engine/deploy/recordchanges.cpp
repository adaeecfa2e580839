#include "engine/deploy/recordchanges.h"

#include "engine/deploy/records.h"
#include "engine/deploy/recordwrites.h"
#include "engine/deploy/stakes.h"
#include "engine/load/personalkey.h"
#include "engine/undo/undorecords.h"
#include "model/choices.h"
#include "model/tr.h"

namespace starwright {
namespace {

/// What may quote a value that is personal from now on.
void withholdClearValues(PlanDraft &draft)
{
    const Dialect &dialect = draft.dialect;
    const QString log = dialect.table(loadRecords().name);
    const QString withheld = Tr::tr("The message is withheld, since it may quote personal data.");
    for (const Migration &migration : draft.migrations.all) {
        if (!migration.tokenises())
            continue;
        const QString isOfTable =
            sql("lower(table_name) = lower(%1)", literal(migration.was->table.name.text()));
        draft.run(Phase::Records,
                  {sql("UPDATE %1 SET error = %2 WHERE error <> '' AND process_id IN (SELECT process_id FROM "
                       "%3 WHERE %4)",
                       dialect.table(runRecords().name), literal(withheld), log, isOfTable),
                   sql("UPDATE %1 SET error = %2, error_details = NULL WHERE %3 AND error <> ''", log,
                       literal(withheld), isOfTable),
                   sql("UPDATE %1 SET warnings = %2 WHERE %3 AND warnings <> '[]'", log,
                       literal(compactJson({withheld})), isOfTable)});
        qint64 waiting = 0;
        for (const StoredTable *records : {&orphanRecords(), &quarantineRecords()})
            waiting += migration.way == Migration::Way::Keep
                           ? draft.database.count(dialect.table(records->name), isOfDeployed(migration))
                           : 0;
        if (waiting == 0)
            continue;
        draft.tokenised.append(migration.name());
        draft.add({migration.name(),
                   Tr::tr("Tokenise the orphans and quarantined rows of %1").arg(migration.name().text()),
                   {},
                   Plan::Risk::Loss,
                   Tr::tr("%Ln waiting row(s) would keep their personal values only as tokens.", nullptr,
                          plural(waiting)),
                   waiting,
                   Plan::Stake::ClearValues});
    }
    const QString records = dialect.table(modelRecords().name);
    QStringList statements;
    for (const Record &work :
         draft.database.records(sql("SELECT table_name FROM %1 WHERE kind = 'work' ORDER BY 1", records)))
        statements += "DROP TABLE IF EXISTS " + dialect.table(work[0]);
    if (!statements.isEmpty()) {
        draft.run(
            Phase::Prepare, statements << sql("DELETE FROM %1 WHERE kind = 'work'", records),
            {draft.add({.summary = Tr::tr("Drop the kept work tables"),
                        .consequence = Tr::tr("They may hold clear values. The next run keeps new ones.")})});
    }
}

void recordDefinitions(PlanDraft &draft)
{
    const Dialect &dialect = draft.dialect;
    const QString definitions = dialect.table(definitionRecords().name);
    const QString model = dialect.table(modelRecords().name);
    QStringList removals;
    QStringList statements;
    Renames renames;
    for (const Migration &migration : draft.migrations.all) {
        const QString json = migration.way == Migration::Way::Drop ? QString() : migration.now.json();
        if (migration.was && migration.was->json() == json)
            continue;
        if (migration.was)
            removals += sql("DELETE FROM %1 WHERE %2", definitions, isOfDeployed(migration));
        if (json.isEmpty())
            continue;
        const Table &table = migration.now.table;
        if (migration.was)
            renames.append({migration.was->table.name.text(), table.name.text()});
        statements +=
            sql("INSERT INTO %1 VALUES (%2, %3)", definitions, recordKey(table.name), literal(json));
        for (const StoredTable &stored : storedTables(table)) {
            const QString kind = literal(stored.name == table.name ? keyOf(table.kind) : "history");
            if (!migration.was || (stored.name != table.name && !migration.was->table.hasHistory()))
                statements += sql("INSERT INTO %1 VALUES (%2, %3, 0)", model, recordKey(stored.name), kind);
            else if (migration.was->table.kind != table.kind)
                statements +=
                    sql("UPDATE %1 SET kind = %3 WHERE table_name = %2", model, recordKey(stored.name), kind);
        }
    }
    for (const auto &[from, to] : inSteps(renames))
        statements += sql("UPDATE %1 SET table_name = %2 WHERE lower(table_name) = lower(%3)",
                          dialect.table(loadRecords().name), literal(to), literal(from));
    draft.run(Phase::Records, removals + statements);
}

/// So that no key which the deploy gave out is used again.
void recordLastKeys(PlanDraft &draft, const Migration &migration)
{
    for (const TableMove *move : {&migration.table, &migration.history}) {
        const StoredTable &stored = move->to;
        if (stored.primaryKey.isEmpty() || stored.isScattered
            || (!move->from.isEmpty() && (move != &migration.table || !migration.changesKeys)))
            continue;
        draft.run(Phase::Records, {sql("UPDATE %1 SET last_key = (SELECT max(%2) FROM %3) WHERE table_name = "
                                       "%4 AND last_key < (SELECT max(%2) FROM %3)",
                                       draft.dialect.table(modelRecords().name), stored.primaryKey.text(),
                                       draft.dialect.table(stored.name), recordKey(stored.name))});
    }
}

/// Any Load's undo records may hold a row of the quarantine with a value that is personal now.
void forgetUndoRecords(PlanDraft &draft, const QList<RecordWrite> &writes)
{
    const bool tokenises = std::ranges::any_of(draft.migrations.all, &Migration::tokenises);
    QStringList statements;
    for (const Migration &migration : draft.migrations.all) {
        if (!migration.was)
            continue;
        const Name &name = migration.was->table.name;
        if (tokenises || draft.disturbed.contains(migration.name())
            || std::ranges::count(writes, name, &RecordWrite::table) > 0)
            statements += undoForgetting(draft.database, name);
    }
    draft.run(Phase::Prepare, statements);
    draft.deployment.endsUndo = !statements.isEmpty();
}

} // namespace

void planRecords(PlanDraft &draft)
{
    const Dialect &dialect = draft.dialect;
    if (std::ranges::any_of(draft.migrations.all, &Migration::tokenises))
        withholdClearValues(draft);
    const QList<RecordWrite> writes =
        recordWrites(draft.project, draft.migrations, draft.database, draft.catalogue);
    forgetUndoRecords(draft, writes);
    for (const RecordWrite &write : writes)
        draft.run(write.comesFirst ? Phase::Prepare : Phase::Records,
                  {write.pieces.join(dialect.table(write.records))});
    recordDefinitions(draft);
    for (const Migration &migration : draft.migrations.all) {
        if (migration.way != Migration::Way::Keep)
            continue;
        recordLastKeys(draft, migration);
        const QString keys = dialect.table(tokenKeyRecords().name);
        const QString table = recordKey(migration.name());
        const bool hasTokens = std::ranges::any_of(migration.now.inputs, [](const KeptInputs &inputs) {
            return std::ranges::any_of(inputs, &KeptInput::isToken);
        });
        if (draft.tokenised.contains(migration.name())
            || (!migration.was->tokenColumns.isEmpty() && migration.now.tokenColumns.isEmpty() && !hasTokens))
            draft.run(Phase::Records, {sql("DELETE FROM %1 WHERE table_name = %2", keys, table)});
        if (draft.tokenised.contains(migration.name()))
            draft.run(Phase::Records,
                      {sql("INSERT INTO %1 VALUES (%2, %3)", keys, table, keyCheck(dialect))});
        if (!migration.keyMap.isEmpty())
            draft.run(Phase::Records, {"DROP TABLE " + migration.keyMap});
    }
    draft.deployment.needsKey = !draft.tokenised.isEmpty();
}

} // namespace starwright
