#include "engine/run/maintenance.h"

#include "engine/deploy/deployedtables.h"
#include "engine/deploy/records.h"
#include "engine/load/worktables.h"
#include "engine/rows/queryrows.h"
#include "engine/run/locks.h"
#include "engine/run/player.h"
#include "engine/run/run.h"
#include "engine/undo/undorecords.h"
#include "model/tr.h"

namespace starwright {
namespace {

Names workTableNames(Database &database)
{
    Names names;
    if (!database.exists(modelRecords().name))
        return names;
    for (const Record &record :
         database.records(sql("SELECT table_name FROM %1 WHERE kind = 'work' ORDER BY 1",
                              database.dialect().table(modelRecords().name)))) {
        if (database.exists(record[0]))
            names.append(record[0]);
    }
    return names;
}

Problems referencesThatWouldDangle(Workspace &space, const Table &emptied, const QHash<Name, Table> &deployed)
{
    const Table table = deployed.value(emptied.name);
    Problems problems;
    for (const Table &other : space.project.tables) {
        const Table stored = deployed.value(other.name);
        for (const Column &column : stored.columns) {
            const bool keysComeBack =
                table.isVault() || (table.keys != Keys::Sequence && column.references == table.name);
            if (stored.name == table.name || !table.allNames().contains(column.references) || keysComeBack)
                continue;
            const QString name = space.dialect.table(stored.name);
            if (findNamed(space.database.describe(name), column.name)
                && space.database.hasRows(name, sql("t.%1 <> 0", space.dialect.quoted(column.name)))) {
                problems.append(
                    {emptied.ref(),
                     {},
                     Tr::tr("Rows of %1 reference %2, whose keys would not come back. Truncate %1 first.")
                         .arg(other.name.text(), emptied.name.text())});
                break;
            }
        }
    }
    return problems;
}

Problem nothingToTruncate(const Name &name, Database &database)
{
    const bool isForeign = database.exists(name)
                           && !(database.exists(modelRecords().name)
                                && database.hasRows(database.dialect().table(modelRecords().name),
                                                    "table_name = " + recordKey(name)));
    const QString message = isForeign
                                ? Tr::tr("Starwright did not create the table of %1, and will not empty it.")
                                : Tr::tr("%1 is not deployed, so it has no rows.");
    return {{ObjectKind::Table, name}, {}, message.arg(name.text())};
}

/// Returns the number of rows that the Table itself had.
qint64 removeRows(Workspace &space, const Table &table)
{
    std::optional<qint64> removed;
    for (const StoredTable &stored : storedTables(table)) {
        if (!space.database.exists(stored.name))
            continue;
        const qint64 rows = *space.tables.writeForGood(
            stored, {"DELETE FROM ", stored.firstRow.isEmpty() ? "" : " WHERE insert_process_id <> 0"});
        removed = removed.value_or(rows);
    }
    for (const StoredTable &records : recordsOfRows())
        space.tables.writeForGood(records, {"DELETE FROM ", " WHERE table_name = " + recordKey(table.name)});
    return removed.value_or(0);
}

} // namespace

Result<std::optional<TableStatistics>> tableStatistics(const Project &project, const Name &name, Job &job)
{
    return attempt([&]() -> std::optional<TableStatistics> {
        Workspace space(project, Access::Read);
        Database &database = space.database;
        const Database::Watch watch(database, &job);
        const Table *table = project.table(name);
        const Table deployed = deployedTables(project, database).value(name);
        if (!table || deployed.name.isEmpty())
            return {};
        const QString rows = space.tables.read(storedTable(*table));
        TableStatistics statistics{.rows = database.count(rows), .bytes = database.bytesOf(deployed.name)};
        if (table->kind == TableKind::Dimension) {
            statistics.flaggedRows = database.count(rows, "delete_flag");
            statistics.rows -= statistics.flaggedRows + 1;
        } else if (table->kind == TableKind::Hub) {
            --statistics.rows;
        }
        if (table->hasHistory() && database.exists(deployed.historyName())) {
            statistics.versions = database.count(space.dialect.table(deployed.historyName())) - 1;
            statistics.bytes += database.bytesOf(deployed.historyName());
        }
        statistics.quarantinedRows =
            database.count(space.tables.read(quarantineRecords()), "table_name = " + recordKey(name));
        return statistics;
    });
}

RunReport truncateTable(const Project &project, const Name &name, Job &job)
{
    const RunOptions options;
    RunReport report = startReport(options);
    concludeReport(report, job, [&]() -> Problems {
        // Asking must not create an SQLite file.
        if (const auto reading = openWarehouse(project, Access::Read);
            !deployedTables(project, *reading).contains(name))
            return {nothingToTruncate(name, *reading)};
        Workspace space(project, Access::Write);
        const Database::Watch watch(space.database, &job);
        const Lock warehouseLock = lockWarehouse(space.database, options.patience, job);
        const QHash<Name, Table> deployed = deployedTables(project, space.database);
        if (!deployed.contains(name))
            return {nothingToTruncate(name, space.database)};
        const Table table = deployed.value(name);
        const Lock tableLock = lockTable(space.database, table.name, options.patience, job);
        if (Problems problems = referencesThatWouldDangle(space, *project.table(name), deployed);
            !problems.isEmpty())
            return problems;

        const Lock alive = lockRun(space.database, nextProcessId(space.database));
        RunLog log(space.database, report, report.startedAt);
        LoadReport step{.name = "Truncate", .table = table.name, .status = Status::Succeeded};
        step.counts.deleted = removeRows(space, table);
        space.database.executeAll(undoForgetting(space.database, table.name, UndoEntry::Obstacle::Truncate));
        saveUndoEntry(
            space.database,
            {.processId = report.processId, .table = table.name, .obstacle = UndoEntry::Obstacle::Truncate});
        step.seconds = report.seconds =
            double(report.startedAt.msecsTo(QDateTime::currentDateTimeUtc())) / 1000;
        report.status = Status::Succeeded;
        log.record(0, step);
        log.finish(report);
        space.tables.commit();
        step.table = project.table(name)->name;
        report.loads = {step};
        return {};
    });
    return report;
}

Result<QList<WorkTable>> workTables(const Project &project, Job &job)
{
    return attempt([&] {
        const std::unique_ptr<Database> database = openWarehouse(project, Access::Read);
        const Database::Watch watch(*database, &job);
        QList<WorkTable> tables;
        for (const Name &name : workTableNames(*database))
            tables.append({name, database->count(database->dialect().table(name)), database->bytesOf(name)});
        return tables;
    });
}

Result<SharedRows> openWorkTable(const Project &project, const Name &name, Job &job)
{
    return attempt([&] {
        const auto space = std::make_shared<Workspace>(project, Access::Read);
        const Database::Watch watch(space->database, &job);
        const QString table = space->dialect.table(name);
        return inputRows(space, {.name = name,
                                 .relation = table,
                                 .columns = space->database.describe(table),
                                 .isTyped = space->database.enforcesTypes()});
    });
}

Result<> dropWorkTables(const Project &project, const Names &names, Job &job)
{
    return attempt([&] {
        Workspace space(project, Access::Write);
        const Database::Watch watch(space.database, &job);
        const Lock lock = lockWarehouse(space.database, RunOptions().patience, job);
        for (const Name &name : workTableNames(space.database)) {
            if (names.contains(name))
                dropWorkTable(space, name);
        }
        space.tables.commit();
        return Done();
    });
}

} // namespace starwright
