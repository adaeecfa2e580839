#pragma once

#include "engine/load/chain.h"
#include "engine/run/lanes.h"
#include "engine/run/runlog.h"

#include <QElapsedTimer>

namespace starwright {

/// Takes the selected Loads, for a run and a test alike.
class Player
{
public:
    /// A test has no log. `timer` started with the run.
    Player(const RunContext &run, const Selection &selection, RunReport &report, RunLog *log,
           const QElapsedTimer &timer);

    /// Fills in the report's loads and status. It does not throw. With a way to open more connections, it
    /// takes Loads side by side.
    void play(const WorkspaceOpener &openAnother = {});
    /// A test's, by the name of the Load.
    const QHash<Name, LoadRows> &rows() const { return m_rows; }

private:
    std::optional<QString> reasonToSkip(const Load &load) const;
    void noteUndone(const Load &load);
    void take(const Turn &turn);
    /// Does a load's work under its locks and commits it together with its line of the log.
    void commitStep(const Turn &turn, const std::function<void(LoadContext &)> &work);
    void settleCycles(Lanes &lanes);
    void record(const Turn &turn);
    void recordAnyway(const Turn &turn);
    double seconds() const { return double(m_timer.nsecsElapsed()) / 1e9; }

    const RunContext &m_run;
    const Selection &m_selection;
    RunReport &m_report;
    RunLog *m_log;
    const QElapsedTimer &m_timer;
    /// How many of the Loads read each object.
    QHash<Name, int> m_readers;
    /// Those that failed, or were skipped for one that did.
    Names m_undone;
    mutable std::mutex m_undoneMutex;
    QHash<Name, LoadRows> m_rows;
};

/// A report that has started now.
RunReport startReport(const RunOptions &options);
/// The clock of a run that has this report.
QDateTime clockOf(const RunOptions &options, const RunReport &report);
/// Gives a report its outcome if `work`, which returns the reasons to refuse, does not get as far as that.
void concludeReport(RunReport &report, const Job &job, const std::function<Problems()> &work);

} // namespace starwright
