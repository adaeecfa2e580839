#include "engine/run/lanes.h"

#include <QThread>

namespace starwright {

Lanes::Lanes(const RunContext &run, const Selection &selection, WorkspaceOpener openAnother)
    : m_run(run), m_stepCount(selection.all.size()), m_openAnother(std::move(openAnother))
{
    m_lanes.emplace_back(run.space);
    if (m_openAnother && selection.played.size() > 1)
        m_schedule = scheduleOf(run.space.project, selection);
}

Lanes::~Lanes() = default;

Turn Lanes::turnOn(Lane &lane, Job &job, qsizetype step) const
{
    return {step, {lane.space, job, m_run.options, m_run.processId, m_run.clock}, m_running.size() < 2};
}

bool Lanes::mayBegin(qsizetype step) const
{
    const auto hasRoom = [&](qsizetype each) { return m_running.size() < m_schedule[each].width; };
    return hasRoom(step) && std::ranges::all_of(m_running, hasRoom)
           && std::ranges::all_of(m_schedule[step].after,
                                  [&](qsizetype each) { return m_ended.contains(each); });
}

Lanes::Lane *Lanes::freeLaneFor(qsizetype step)
{
    const qsizetype group = m_schedule[step].group;
    if (Lane *own = m_laneOfGroup.value(group))
        return own->step ? nullptr : own;

    Lane *found = nullptr;
    for (Lane &lane : m_lanes) {
        if (!lane.step && (!found || lane.backlog < found->backlog))
            found = &lane;
    }
    if (!found && m_openAnother && !m_run.job.isCancelled()) {
        const Result<> outcome = attempt([&] {
            std::unique_ptr<Workspace> opened = m_openAnother();
            Workspace &space = *opened;
            found = &m_lanes.emplace_back(space, std::move(opened));
            return Done();
        });
        // A server that allows no more connections only makes the run take longer.
        if (!outcome)
            m_openAnother = nullptr;
    }
    if (found) {
        m_laneOfGroup.insert(group, found);
        found->backlog += std::ranges::count(m_schedule, group, &LoadSlot::group);
    }
    return found;
}

void Lanes::beginSteps(const Taker &take)
{
    QList<Lane *> begun;
    for (const qsizetype step : QList(m_waiting)) {
        if (Lane *lane = mayBegin(step) ? freeLaneFor(step) : nullptr) {
            lane->step = step;
            --lane->backlog;
            m_waiting.removeOne(step);
            m_running.append(step);
            begun.append(lane);
        }
    }
    // Steps begin only when one has ended, so one that begins alone stays so.
    for (Lane *lane : std::as_const(begun)) {
        lane->thread.reset(QThread::create([this, lane, &take, turn = turnOn(*lane, lane->job, *lane->step)] {
            {
                const Database::Watch watch(lane->space.database, &lane->job);
                take(turn);
            }
            const std::scoped_lock lock(m_mutex);
            lane->hasEnded = true;
            m_laneHasEnded.notify_one();
        }));
        lane->thread->start();
    }
}

/// The run's job passes its cancel on, and shows how the Load is doing that has been running longest.
void Lanes::followJobs()
{
    for (Lane &lane : m_lanes) {
        if (m_run.job.isCancelled() && !lane.job.isCancelled())
            lane.job.cancel();
        if (lane.step != m_running.first())
            continue;
        const Progress progress = lane.job.progress();
        const Progress shown = m_run.job.progress();
        if (progress.load != shown.load)
            m_run.job.beginLoad(progress.load);
        if (progress.load != shown.load || progress.step != shown.step)
            m_run.job.beginStep(progress.step);
        m_run.job.reportRows(progress.rows, progress.fraction);
        m_run.job.reportScratch(progress.scratchBytes);
    }
}

/// Waits for at least one.
void Lanes::collectEnded()
{
    std::unique_lock lock(m_mutex);
    while (!m_laneHasEnded.wait_for(lock, std::chrono::milliseconds(20),
                                    [&] { return std::ranges::any_of(m_lanes, &Lane::hasEnded); }))
        followJobs();
    for (Lane &lane : m_lanes) {
        if (!std::exchange(lane.hasEnded, false))
            continue;
        lane.thread->wait();
        m_running.removeOne(*lane.step);
        m_ended.insert(*lane.step);
        lane.step.reset();
    }
}

void Lanes::takeAll(const Taker &take)
{
    for (qsizetype step = 0; step < m_stepCount; ++step) {
        if (m_schedule.isEmpty())
            take(turnOn(m_lanes.front(), m_run.job, step));
        else
            m_waiting.append(step);
    }
    if (m_schedule.isEmpty())
        return;
    const Database::Watch unwatched(m_run.space.database, nullptr);
    while (m_ended.size() < m_stepCount) {
        beginSteps(take);
        collectEnded();
    }
}

void Lanes::takeAgain(qsizetype step, const Taker &take)
{
    Lane &lane = m_schedule.isEmpty() ? m_lanes.front() : *m_laneOfGroup.value(m_schedule[step].group);
    const Database::Watch watch(lane.space.database, &m_run.job);
    take(turnOn(lane, m_run.job, step));
}

} // namespace starwright
