#pragma once

#include "engine/load/loadcontext.h"
#include "engine/run/schedule.h"

#include <condition_variable>
#include <list>

class QThread;

namespace starwright {

using WorkspaceOpener = std::function<std::unique_ptr<Workspace>()>;

/// A step of a run, with the connection and the job that it is taken on.
struct Turn
{
    qsizetype step = 0;
    RunContext run;
    /// Otherwise other Loads run beside it, and share its limits.
    bool isAlone = true;
};

/// A run's connections, each of which takes one Load at a time.
class Lanes
{
public:
    using Taker = std::function<void(const Turn &)>;

    /// Without `openAnother` there is only the run's own connection.
    Lanes(const RunContext &run, const Selection &selection, WorkspaceOpener openAnother);
    ~Lanes();
    Q_DISABLE_COPY_MOVE(Lanes)

    /// Has each step taken once, several at a time on threads of their own where the schedule allows it.
    /// `take` must not throw.
    void takeAll(const Taker &take);
    /// Afterwards, and on this thread.
    void takeAgain(qsizetype step, const Taker &take);

private:
    struct Lane
    {
        Workspace &space;
        /// Null for the run's own.
        std::unique_ptr<Workspace> opened;
        Job job;
        std::optional<qsizetype> step;
        std::unique_ptr<QThread> thread;
        bool hasEnded = false;
        /// How many steps of its groups have not begun.
        qsizetype backlog = 0;
    };

    bool mayBegin(qsizetype step) const;
    Lane *freeLaneFor(qsizetype step);
    void beginSteps(const Taker &take);
    void followJobs();
    void collectEnded();
    Turn turnOn(Lane &lane, Job &job, qsizetype step) const;

    const RunContext &m_run;
    const qsizetype m_stepCount;
    WorkspaceOpener m_openAnother;
    /// Empty if the steps are taken in turn.
    QList<LoadSlot> m_schedule;
    std::list<Lane> m_lanes;
    QHash<qsizetype, Lane *> m_laneOfGroup;
    QList<qsizetype> m_waiting;
    QList<qsizetype> m_running;
    QSet<qsizetype> m_ended;
    std::mutex m_mutex;
    std::condition_variable m_laneHasEnded;
};

} // namespace starwright
