#include "engine/run/runlog.h"

#include "engine/deploy/records.h"
#include "engine/run/locks.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace starwright {
namespace {

/// In the order of the log's columns.
constexpr std::array loggedCounts = {&Counts::read,    &Counts::deduplicated, &Counts::quarantined,
                                     &Counts::ignored, &Counts::inserted,     &Counts::updated,
                                     &Counts::deleted, &Counts::unchanged,    &Counts::announced,
                                     &Counts::orphans, &Counts::repaired,     &Counts::rounded};

QString loggedSeconds(double seconds)
{
    return QString::number(seconds, 'f', 3);
}

QString loggedFlag(bool flag)
{
    return flag ? "TRUE" : "FALSE";
}

/// All columns as text in the fixed spelling.
QString selectSpelled(const Dialect &dialect, const StoredTable &stored)
{
    QStringList values;
    for (const Column &column : stored.columns)
        values.append(dialect.spelled({"t." + dialect.quoted(column.name), column.type}, Spelling::Fixed));
    return sql("SELECT %1 FROM %2 AS t", commas(values), dialect.table(stored.name));
}

LoadReport loadOf(Record record)
{
    const auto take = [&] { return record.takeFirst(); };
    record.remove(0, 2);
    LoadReport load{.name = take(), .table = take(), .status = statusOfKey(take())};
    load.start = take().toDouble();
    load.seconds = take().toDouble();
    for (qint64 Counts::*count : loggedCounts)
        load.counts.*count = take().toLongLong();
    load.warnings = QJsonDocument::fromJson(take().toUtf8()).toVariant().toStringList();
    const Problem error{.object = {ObjectKind::Load, load.name}, .message = take(), .details = take()};
    if (!error.message.isEmpty())
        load.error = error;
    load.stoppedByGuard = take() == "true";
    return load;
}

} // namespace

RunLog::RunLog(Database &database, RunReport &report, const QDateTime &clock)
    : m_database(database), m_processId(nextProcessId(database))
{
    const Dialect &dialect = database.dialect();
    for (const Record &run : database.records(
             sql("SELECT process_id FROM %1 WHERE status = 'running'", dialect.table(runRecords().name)))) {
        const qint64 processId = run[0].toLongLong();
        // The run comes last, so that it is found again if this is cut short.
        for (const StoredTable *log : {&loadRecords(), &runRecords()}) {
            if (!isRunAlive(database, processId)) {
                database.execute(
                    sql("UPDATE %1 SET status = 'interrupted' WHERE process_id = %2 AND status = 'running'",
                        dialect.table(log->name), processId));
            }
        }
    }
    database.execute(sql("INSERT INTO %1 VALUES (%2, 'running', %3, %4, NULL, %5, NULL, %6)",
                         dialect.table(runRecords().name), m_processId, literal(storedTime(clock)),
                         literal(storedTime(report.startedAt)), loggedFlag(report.overrodeGuards),
                         report.undoes > 0 ? QString::number(report.undoes) : "NULL"));
    report.processId = m_processId;
}

void RunLog::record(qsizetype step, const LoadReport &load)
{
    QStringList values = {QString::number(m_processId),    QString::number(step + 1),
                          literal(load.name.text()),       literal(load.table.text()),
                          literal(statusKey(load.status)), loggedSeconds(load.start),
                          loggedSeconds(load.seconds)};
    for (const qint64 Counts::*count : loggedCounts)
        values.append(QString::number(load.counts.*count));
    const Problem error = load.error.value_or(Problem());
    values << literal(QString::fromUtf8(
        QJsonDocument(QJsonArray::fromStringList(load.warnings)).toJson(QJsonDocument::Compact)))
           << literalOrNull(error.message) << literalOrNull(error.details) << loggedFlag(load.stoppedByGuard);

    const QStringList columns = m_database.dialect().quotedAll(namesOf(loadRecords().columns));
    m_database.execute(
        sql("INSERT INTO %1 VALUES (%2) ON CONFLICT (process_id, step) DO UPDATE SET (%3) = (%4)",
            m_database.dialect().table(loadRecords().name), commas(values), commas(columns),
            commas(m_database.dialect().quotedAll(namesOf(loadRecords().columns), "excluded."))));
}

void RunLog::finish(const RunReport &report)
{
    m_database.execute(sql("UPDATE %1 SET status = %2, seconds = %3, error = %4 WHERE process_id = %5",
                           m_database.dialect().table(runRecords().name), literal(statusKey(report.status)),
                           loggedSeconds(report.seconds), literalOrNull(report.problems.value(0).message),
                           m_processId));
}

qint64 nextProcessId(Database &database)
{
    if (!database.exists(runRecords().name))
        return 1;
    return database.number("SELECT max(process_id) FROM " + database.dialect().table(runRecords().name)) + 1;
}

QList<RunReport> latestRuns(Database &database, int count)
{
    if (!database.exists(runRecords().name))
        return {};
    const QString latest =
        sql(" WHERE t.process_id >= %1 ORDER BY t.process_id DESC", nextProcessId(database) - count);
    QHash<qint64, QList<LoadReport>> loads;
    for (const Record &record :
         database.records(selectSpelled(database.dialect(), loadRecords()) + latest + ", t.step"))
        loads[record[0].toLongLong()].append(loadOf(record));

    QList<RunReport> runs;
    QHash<qint64, qint64> undoneBy;
    for (const Record &record : database.records(selectSpelled(database.dialect(), runRecords()) + latest)) {
        RunReport run{.status = statusOfKey(record[1]),
                      .processId = record[0].toLongLong(),
                      .startedAt = QDateTime::fromString(record[3] + u'Z', Qt::ISODateWithMs),
                      .seconds = record[4].toDouble(),
                      .overrodeGuards = record[5] == "true",
                      .undoes = record[7].toLongLong()};
        run.undoneBy = undoneBy.value(run.processId);
        undoneBy.insert(run.undoes, run.processId);
        run.loads = loads.value(run.processId);
        if (!record[6].isEmpty())
            run.problems.append({.message = record[6]});
        if (run.status == Status::Running && !isRunAlive(database, run.processId)) {
            run.status = Status::Interrupted;
            for (LoadReport &load : run.loads)
                load.status = load.status == Status::Running ? Status::Interrupted : load.status;
        }
        runs.append(run);
    }
    return runs;
}

} // namespace starwright
