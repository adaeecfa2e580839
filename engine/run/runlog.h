#pragma once

#include "engine/database/database.h"
#include "engine/run/report.h"

namespace starwright {

/// One run's rows in `sw_runs` and `sw_run_loads`.
class RunLog
{
public:
    /// Logs the runs that have died as interrupted, and gives the report its process id. The warehouse must
    /// be locked.
    RunLog(Database &database, RunReport &report, const QDateTime &clock);

    /// The same log, written on another connection.
    RunLog through(Database &database) const { return {database, m_processId}; }
    /// Replaces what is logged of a step.
    void record(qsizetype step, const LoadReport &load);
    void finish(const RunReport &report);

private:
    RunLog(Database &database, qint64 processId) : m_database(database), m_processId(processId) {}

    Database &m_database;
    qint64 m_processId;
};

/// The process id that the next run will get.
qint64 nextProcessId(Database &database);
/// Newest first.
QList<RunReport> latestRuns(Database &database, int count);

} // namespace starwright
