#pragma once

#include "engine/database/database.h"
#include "engine/run/report.h"

namespace starwright {

/// Keeps a load's `StepReport`s. A step may be taken in several parts, and in another order than it is shown.
class StepLog
{
public:
    StepLog(Database &database, LoadReport &report) : m_database(database), m_report(report) {}

    /// Does work as part of a step, which gets its time and its statements, and the blame if it fails. Within
    /// another step, it is all that one's.
    void take(ChainStep step, const std::function<void()> &work);
    /// A step whose work is in the Source's statement.
    void addFused(ChainStep step);
    /// The Result step, which takes no work.
    void addView(const QString &select);
    /// Without one of these two, as many rows come out of a step as went in.
    void takeOut(ChainStep step, qint64 rows);
    void setOutput(ChainStep step, qint64 rows);

private:
    StepReport &reportOf(ChainStep step);
    void passRowsOn();

    Database &m_database;
    LoadReport &m_report;
    bool m_isInStep = false;
    QMap<ChainStep, qint64> m_takenOut;
    QMap<ChainStep, qint64> m_outputs;
};

} // namespace starwright
