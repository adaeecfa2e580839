#include "wizards/load/loadeffect.h"

#include "engine/run/rehearsal.h"
#include "model/graph.h"

namespace starwright {

namespace {

constexpr int rowsOfEffect = 6;

Names withPrerequisites(const Project &project, const Name &load)
{
    Names names = {load};
    for (qsizetype index = 0; index < names.size(); ++index) {
        for (const Name &each : prerequisitesOf(project, *project.load(names[index]))) {
            if (!names.contains(each))
                names.append(each);
        }
    }
    return names;
}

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

} // namespace

qint64 LoadEffect::countOf(Marks marks) const
{
    qint64 sum = 0;
    for (const auto &[mark, count] : counts.asKeyValueRange())
        sum += marks.testFlag(mark) ? count : 0;
    return sum;
}

LoadEffect effectOf(const Project &project, const Name &load, Job &job)
{
    const std::shared_ptr<Rehearsal> rehearsal =
        testLoads(project, {.names = withPrerequisites(project, load)}, job);
    const LoadReport *own = findNamed(rehearsal->report().loads, load);
    LoadEffect effect{.problem = obstacleOf(rehearsal->report(), own)};
    if (!own || !rehearsal->hasRows(load))
        return effect;

    effect.isCompared = true;
    effect.warnings = own->warnings;
    effect.read = own->counts.read;
    for (const Mark mark : {Mark::Insert, Mark::Update, Mark::Delete, Mark::Unchanged})
        effect.counts.insert(mark, rehearsal->markCount(load, mark));
    const QMap<Mark, int> shares = sharesOfRows(effect.counts);
    for (const auto &[mark, share] : shares.asKeyValueRange()) {
        const Result<SharedRows> set = rehearsal->targetOutput(load, mark, {}, job);
        const Result<QList<Row>> rows = set ? (*set)->fetch(0, share, job) : set.problem();
        if (!rows)
            return {.problem = rows.problem()};
        effect.columns = (*set)->columns();
        effect.rows += *rows;
    }
    return effect;
}

} // namespace starwright
