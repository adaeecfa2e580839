#include "engine/run/rehearsal.h"

#include "engine/deploy/planning.h"
#include "engine/run/player.h"
#include "engine/run/preflight.h"
#include "engine/run/testrows.h"
#include "model/tr.h"

namespace starwright {
namespace {

class ChainRehearsal final : public Rehearsal
{
public:
    ChainRehearsal(const Project &project, const RunOptions &options, Job &job)
        : m_report(startReport(options))
    {
        m_timer.start();
        concludeReport(m_report, job, [&] { return play(project, options, job); });
    }

    const RunReport &report() const override { return m_report; }
    bool hasRows(const Name &load) const override { return m_rows.value(load).delta.has_value(); }
    qint64 markCount(const Name &load, Mark mark) const override
    {
        return m_rows.value(load).delta.value_or(Delta()).count(mark);
    }

    Result<SharedRows> sourceTable(const Name &load, const QString &search, Job &job) override
    {
        return show(load, !m_rows.value(load).read.relation.isEmpty(), search, job, &TestRows::sourceTable);
    }

    Result<SharedRows> targetOutput(const Name &load, Marks marks, const QString &search, Job &job) override
    {
        return show(load, hasRows(load), search, job,
                    [&](const TestRows &rows) { return rows.targetOutput(marks); });
    }

    Result<SharedRows> quarantined(const Name &load, const QString &search, Job &job) override
    {
        return show(load, isStaged(load), search, job, &TestRows::quarantined);
    }

    Result<SharedRows> stepOutput(const Name &load, ChainStep step, const QString &search, Job &job) override
    {
        return show(load, step < ChainStep::Delta ? isStaged(load) : hasRows(load), search, job,
                    [&](const TestRows &rows) { return rows.stepOutput(step, job); });
    }

    Result<SharedRows> setAside(const Name &load, const QList<ChainStep> &steps, const QString &search,
                                Job &job) override
    {
        return show(load, isStaged(load), search, job,
                    [&](const TestRows &rows) { return rows.setAside(steps); });
    }

    Result<SharedRows> failingRows(const Name &load, qsizetype check, const QString &search,
                                   Job &job) override
    {
        return show(load, m_rows.value(load).failed.contains(check), search, job,
                    [&](const TestRows &rows) { return rows.failingRows(check); });
    }

    Result<FactDays> days(const Name &load, Job &job) override
    {
        job.beginStep(Tr::tr("Counting the rows of each day"));
        return show(load, hasRows(load), {}, job, &TestRows::days);
    }

private:
    Problems play(const Project &project, const RunOptions &options, Job &job);
    bool isStaged(const Name &load) const { return !m_rows.value(load).stage.table.isEmpty(); }

    template<class Open>
    Result<std::invoke_result_t<Open, TestRows>> show(const Name &load, bool gotThere, const QString &search,
                                                      Job &job, const Open &open) const
    {
        if (!gotThere)
            return Problem{{ObjectKind::Load, load},
                           {},
                           Tr::tr("The test of %1 did not get as far as these rows.").arg(load.text())};
        const LoadRows rows = m_rows.value(load);
        return attemptOn(*m_space, job, [&] {
            return std::invoke(open, TestRows(m_space, *m_space->project.load(load), rows, search));
        });
    }

    RunReport m_report;
    QElapsedTimer m_timer;
    std::shared_ptr<Workspace> m_space;
    QHash<Name, LoadRows> m_rows;
};

Problems ChainRehearsal::play(const Project &project, const RunOptions &options, Job &job)
{
    const Selection selection = selectLoads(project, options, Access::Read);
    const QSet<ObjectRef> involved = involvedIn(project, {}, selection.played);
    // A test of everything answers for a run. One of a few Loads is not held up by work in progress
    // elsewhere.
    const bool isOfAll = options.names.isEmpty();
    if (Problems errors = isOfAll ? errorsOutsideDrafts(project) : errorsOf(project, involved);
        !errors.isEmpty())
        return errors;
    if (!selection.refusals.isEmpty())
        return selection.refusals;

    job.beginStep(Tr::tr("Checking the project"));
    m_space = std::make_shared<Workspace>(project, Access::Read);
    const Database::Watch watch(m_space->database, &job);
    const RunContext run{*m_space, job, options, nextProcessId(m_space->database),
                         clockOf(options, m_report)};
    Project deployed = project;
    deployed.tables.removeIf([&](const Table &table) { return !isOfAll && !involved.contains(table.ref()); });
    deployed.transformations.removeIf(
        [&](const Transformation &each) { return !isOfAll && !involved.contains(each.ref()); });
    if (Problems refusals = isOfAll ? obstaclesToRun(project, planOn(project, m_space->database))
                                    : planOn(deployed, m_space->database, PlanScope::Part).refusals;
        !refusals.isEmpty())
        return refusals;
    if (Problems errors = preflightErrors(run, selection.played); !errors.isEmpty())
        return errors;

    Player player(run, selection, m_report, nullptr, m_timer);
    player.play();
    m_rows = player.rows();
    return {};
}

} // namespace

std::shared_ptr<Rehearsal> testLoads(const Project &project, const RunOptions &options, Job &job)
{
    return std::make_shared<ChainRehearsal>(project, options, job);
}

std::shared_ptr<Rehearsal> tryChecks(const Project &project, const Load &load, Job &job)
{
    Load lenient = load;
    lenient.badRows = load.pattern == Pattern::Manual ? BadRows::Fail : BadRows::Quarantine;
    for (Check &check : lenient.checks)
        check.action = check.action == CheckAction::Fail ? CheckAction::Warn : check.action;
    lenient.orphans = load.orphans == Orphans::Fail ? Orphans::Unknown : load.orphans;
    for (Mapping &mapping : lenient.mapping)
        mapping.orphans = mapping.orphans == Orphans::Fail ? Orphans::Unknown : mapping.orphans;
    Project edited = project;
    edited.put(lenient);
    return testLoads(
        edited, {.names = {load.name}, .overrideGuards = true, .reread = true, .triesChecks = true}, job);
}

} // namespace starwright
