#include "tests/support/redoing.h"

#include "engine/database/database.h"
#include "engine/deploy/deploy.h"
#include "engine/deploy/records.h"
#include "engine/undo/undo.h"
#include "tests/support/testwarehouse.h"

namespace starwright {
namespace {

using TableDumps = QMap<Name, QStringList>;

void insistOnSameTables(const TableDumps &found, const TableDumps &expected, const QString &otherwise)
{
    for (const auto &[name, rows] : expected.asKeyValueRange()) {
        if (found.value(name) != rows) {
            throw Failure(
                {.message = QString("%1\nexpected:\n  %2\nfound:\n  %3")
                                .arg(otherwise, rows.join("\n  "), found.value(name).join("\n  "))});
        }
    }
}

QList<Record> usedKeys(const Project &project)
{
    const std::unique_ptr<Database> database = openWarehouse(project, Access::Read);
    if (!database->exists(modelRecords().name))
        return {};
    return database->records("SELECT table_name, last_key FROM "
                             + database->dialect().table(modelRecords().name));
}

/// An undo gives back neither process ids nor keys, and what a scenario expects names both.
void eraseTraces(const Project &project, qint64 processId, const QList<Record> &keys)
{
    const std::unique_ptr<Database> database = openWarehouse(project, Access::Write);
    const QString model = database->dialect().table(modelRecords().name);
    Transaction transaction(*database);
    for (const StoredTable *log : {&runRecords(), &loadRecords()})
        database->execute(
            sql("DELETE FROM %1 WHERE process_id >= %2", database->dialect().table(log->name), processId));
    database->execute(sql("UPDATE %1 SET last_key = 0", model));
    for (const Record &key : keys)
        database->execute(
            sql("UPDATE %1 SET last_key = %2 WHERE table_name = %3", model, key[1], literal(key[0])));
    transaction.commit();
}

} // namespace

RunReport runUndoneAndRedone(const Project &project, const RunOptions &options, Job &job,
                             const std::function<RunReport(const Project &, const RunOptions &, Job &)> &run)
{
    Names tables = namesOf(recordsOfRows());
    for (const Table &table : project.tables)
        tables << table.name << table.historyName();
    const Result<Plan> plan = planDeployment(project, job);
    const TableDumps before = dumpTables(project, tables);
    const QList<Record> keys = usedKeys(project);
    RunReport first = run(project, options, job);
    const auto isManual = [&](const LoadReport &load) {
        return project.load(load.name)->pattern == Pattern::Manual;
    };
    // What a deploy does to tables that hold rows stays, and may rename their keys.
    const bool wasDeployedAlready = plan && plan->changes.isEmpty();
    if (first.processId == 0 || std::ranges::any_of(first.loads, isManual) || project.settings.undoRuns == 0
        || (!wasDeployedAlready
            && std::ranges::any_of(keys, [&](const Record &key) { return !tables.contains(key[0]); })))
        return first;
    const TableDumps after = dumpTables(project, tables);

    const Result<UndoPlan> undone = undoRun(project, {first.processId}, job);
    if (!undone || !undone->refusals.isEmpty())
        throw Failure(undone ? undone->refusals.first() : undone.problem());
    const TableDumps restored = dumpTables(project, tables);
    if (wasDeployedAlready)
        insistOnSameTables(restored, before, "The undo did not give the table back.");
    for (const auto &[name, rows] : restored.asKeyValueRange()) {
        // A heading and the unknown member.
        if (before.isEmpty() && rows.size() > 2)
            throw Failure({.message = "The undo of the first run left rows:\n  " + rows.join("\n  ")});
    }

    eraseTraces(project, first.processId, keys);
    const RunReport second = runLoads(project, options, job);
    if (!std::ranges::equal(first.loads, second.loads, {}, &LoadReport::counts, &LoadReport::counts))
        throw Failure({.message = "After an undo, the run has other counts than the first time."});
    if (options.now.isValid())
        insistOnSameTables(dumpTables(project, tables), after, "After an undo, the run gives another table.");
    return first;
}

} // namespace starwright
