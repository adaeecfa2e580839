#include "wizards/load/loadeffect.h"

#include "ui/runs/runscope.h"
#include "wizards/load/loadplan.h"

namespace starwright {

namespace {

constexpr int rowsOfEffect = 6;

/// A Load that was skipped has no error of its own, so that of the one before it is told.
std::optional<Problem> obstacleOf(const RunReport &report, const LoadReport *own)
{
    if (own && (own->error || own->status == Status::Succeeded))
        return own->error;
    for (const LoadReport &each : report.loads) {
        if (each.error)
            return each.error;
    }
    const auto error = std::ranges::find(report.problems, Severity::Error, &Problem::severity);
    return error == report.problems.end() ? std::nullopt : std::optional(*error);
}

/// Deals the places out in turns, so that a rare mark is shown beside a frequent one.
QMap<Mark, int> sharesOfRows(const QMap<Mark, qint64> &counts)
{
    QMap<Mark, int> shares;
    int left = rowsOfEffect;
    for (int turn = 0; turn < rowsOfEffect; ++turn) {
        for (const Mark mark : {Mark::Insert, Mark::Update, Mark::Delete}) {
            if (counts.value(mark) > turn && left-- > 0)
                ++shares[mark];
        }
    }
    return shares;
}

Result<> addChangedRows(LoadEffect &effect, Rehearsal &rehearsal, const Name &load, Job &job)
{
    const QMap<Mark, int> shares = sharesOfRows(effect.counts);
    for (const auto &[mark, share] : shares.asKeyValueRange()) {
        const Result<SharedRows> set = rehearsal.targetOutput(load, mark, {}, job);
        const Result<QList<Row>> rows = set ? (*set)->fetch(0, share, job) : set.problem();
        if (!rows)
            return rows.problem();
        effect.columns = (*set)->columns();
        effect.rows += *rows;
    }
    return Done();
}

LoadEffect testedEffect(const Project &project, const Name &load, Job &job)
{
    const std::shared_ptr<Rehearsal> rehearsal =
        testLoads(project, {.names = withUpstream(project, {load})}, job);
    const LoadReport *own = findNamed(rehearsal->report().loads, load);
    LoadEffect effect{.problem = obstacleOf(rehearsal->report(), own)};
    if (!own || !rehearsal->hasRows(load))
        return effect;

    effect.isCompared = true;
    effect.warnings = own->warnings;
    effect.read = own->counts.read;
    effect.today = rehearsal->report().startedAt.toTimeZone(project.timeZone()).date();
    for (const Mark mark : {Mark::Insert, Mark::Update, Mark::Delete, Mark::Unchanged})
        effect.counts.insert(mark, rehearsal->markCount(load, mark));
    if (project.table(project.load(load)->into)->hasSnapshotDate()) {
        const Result<FactDays> days = rehearsal->days(load, job);
        if (!days)
            return {.problem = days.problem()};
        effect.days = *days;
    } else if (const Result<> added = addChangedRows(effect, *rehearsal, load, job); !added) {
        return {.problem = added.problem()};
    }
    return effect;
}

/// The project in which a periodic Load compares all days. It stays a draft, so it is no rival to another.
Project withoutWindow(Project project, Load load)
{
    load.pattern = Pattern::TruncateInsertFull;
    project.put(withoutUnusedSettings(load));
    return project;
}

} // namespace

qint64 countOf(const MarkCounts &counts, Marks marks)
{
    qint64 sum = 0;
    for (const auto &[mark, count] : counts.asKeyValueRange())
        sum += marks.testFlag(mark) ? count : 0;
    return sum;
}

LoadEffect effectOf(const Project &project, const Name &load, Job &job)
{
    const Load &tested = *project.load(load);
    if (traits(tested.pattern).scope != Scope::Window)
        return testedEffect(project, load, job);

    LoadEffect effect = testedEffect(withoutWindow(project, tested), load, job);
    if (effect.holdsForAnyWindow())
        return effect;
    const LoadEffect own = testedEffect(project, load, job);
    if (!effect.isCompared && effect.problem && !own.problem)
        effect.warnings.prepend(effect.problem->message);
    effect.problem = own.problem;
    return effect;
}

} // namespace starwright
