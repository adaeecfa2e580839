#include "engine/run/locks.h"

#include "engine/database/warehouseformat.h"
#include "engine/deploy/records.h"
#include "model/tr.h"

#include <QDeadlineTimer>
#include <QThread>

namespace starwright {
namespace {

QString runKey(qint64 processId)
{
    return sql("run %1", processId);
}

bool waitForLock(Database &database, const QString &key, std::chrono::milliseconds patience, Job &job)
{
    const QDeadlineTimer deadline(patience);
    while (!database.tryLock(key)) {
        if (deadline.hasExpired())
            return false;
        job.beginStep(Tr::tr("Waiting for another run"));
        job.stopIfCancelled();
        QThread::msleep(50);
    }
    return true;
}

/// `condition` picks among the runs that are logged as running.
QString holderSentence(Database &database, const QString &condition)
{
    const Dialect &dialect = database.dialect();
    const QList<Record> runs =
        !database.exists(runRecords().name)
            ? QList<Record>()
            : database.records(sql("SELECT process_id, started_at FROM %1 WHERE status = 'running' AND %2 "
                                   "ORDER BY process_id",
                                   dialect.table(runRecords().name), condition));
    if (runs.isEmpty())
        return Tr::tr("Another run or deployment holds it. Try again when that has finished.");
    return Tr::tr("Run %1, which started at %2 UTC, holds it. Try again when that has finished.")
        .arg(runs[0][0], runs[0][1].left(19));
}

} // namespace

Lock::~Lock()
{
    if (m_key.isEmpty())
        return;
    const Database::Watch unwatched(m_database, nullptr);
    // If this fails the connection is gone, and the lock with it.
    std::ignore = attempt([this] {
        m_database.unlock(m_key);
        return Done();
    });
}

Lock lockWarehouse(Database &database, std::chrono::milliseconds patience, Job &job)
{
    if (!waitForLock(database, "warehouse", patience, job))
        throw Failure(
            {.message = Tr::tr("The warehouse is busy.") + u' ' + holderSentence(database, "TRUE")});
    Lock lock(database, "warehouse");
    // Whoever held it may have been a newer version.
    refuseNewerWarehouse(database);
    return lock;
}

Lock lockTable(Database &database, const Name &table, std::chrono::milliseconds patience, Job &job)
{
    const QString key = "table " + database.dialect().table(table);
    if (!waitForLock(database, key, patience, job)) {
        const QString loadsIt =
            sql("process_id IN (SELECT process_id FROM %1 WHERE status = 'running' AND table_name = %2)",
                database.dialect().table(loadRecords().name), literal(table.text()));
        throw Failure({.message = Tr::tr("Table is busy: %1.").arg(table.text()) + u' '
                                  + holderSentence(database, loadsIt)});
    }
    return {database, key};
}

Lock lockRun(Database &database, qint64 processId)
{
    // Only someone who is asking whether the run is alive can hold it, and only for a moment.
    while (!database.tryLock(runKey(processId)))
        QThread::msleep(5);
    return {database, runKey(processId)};
}

bool isAnyRunAlive(Database &database)
{
    const QList<Record> runs = database.records(sql("SELECT process_id FROM %1 WHERE status = 'running'",
                                                    database.dialect().table(runRecords().name)));
    return std::ranges::any_of(runs,
                               [&](const Record &run) { return isRunAlive(database, run[0].toLongLong()); });
}

bool isRunAlive(Database &database, qint64 processId)
{
    if (!database.tryLock(runKey(processId)))
        return true;
    database.unlock(runKey(processId));
    return false;
}

} // namespace starwright
