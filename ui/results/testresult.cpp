#include "ui/results/testresult.h"

#include "model/tr.h"
#include "ui/document/backgroundjob.h"
#include "ui/document/figures.h"
#include "ui/theme/looks.h"

namespace starwright {
namespace {

qint64 rowsTakenOut(const LoadReport &report, const QList<ChainStep> &steps)
{
    qint64 rows = 0;
    for (const StepReport &each : report.steps)
        rows += steps.contains(each.step) ? each.rowsIn - each.rowsOut : 0;
    return rows;
}

} // namespace

QList<ChainStep> droppingSteps()
{
    return {ChainStep::Deduplication, ChainStep::Scd, ChainStep::Versioning, ChainStep::RowCondensing};
}

TestResult performTest(const Project &project, const Name &environment, const RunOptions &options, Job &job)
{
    const std::shared_ptr<Rehearsal> rehearsal = testLoads(project, options, job);
    TestResult result = {
        project, environment, options, rehearsal->report(), {}, releasedInBackground(rehearsal)};
    for (const LoadReport &load : rehearsal->report().loads) {
        if (!rehearsal->hasRows(load.name))
            continue;
        for (const Mark mark : everyMark)
            result.marks[load.name][mark] = rehearsal->markCount(load.name, mark);
    }
    return result;
}

bool isPredicted(const TestResult &test, const Name &load)
{
    return test.project.load(load)->pattern != Pattern::Manual;
}

Marks marksWrittenBy(const TestResult &test, const Name &load)
{
    const Load &tested = *test.project.load(load);
    return marksOf(tested, *test.project.table(tested.into));
}

qint64 &figureIn(Counts &counts, Mark mark)
{
    switch (mark) {
    case Mark::Insert: return counts.inserted;
    case Mark::Update: return counts.updated;
    case Mark::Delete: return counts.deleted;
    case Mark::Unchanged: return counts.unchanged;
    }
    Q_UNREACHABLE();
}

Counts intendedCounts(const TestResult &test, const LoadReport &report)
{
    const MarkCounts marks = test.marks.value(report.name);
    Counts counts = report.counts;
    if (report.status == Status::Succeeded)
        return counts;
    const Marks written = marksWrittenBy(test, report.name);
    counts.deduplicated = rowsTakenOut(report, droppingSteps());
    counts.quarantined =
        rowsTakenOut(report, {ChainStep::Source, ChainStep::ChecksBefore, ChainStep::Lookup});
    counts.announced = rowsTakenOut(report, {ChainStep::DeleteDetection});
    counts.ignored = 0;
    for (const Mark mark : everyMark) {
        if (mark == Mark::Unchanged || written.testFlag(mark))
            figureIn(counts, mark) = marks.value(mark);
        else if (mark != Mark::Delete)
            counts.ignored += marks.value(mark);
    }
    return counts;
}

std::optional<StepReport> reportOfStep(const LoadReport &report, ChainStep step)
{
    const auto found = std::ranges::find(report.steps, step, &StepReport::step);
    return found == report.steps.end() ? std::nullopt : std::optional(*found);
}

QString routeOf(const Project &project, const Load &load)
{
    QStringList route = {listed(load.from) + " → " + load.into.text(), traits(load.pattern).label};
    if (!isPersisting(project, load.name))
        route << Tr::tr("Source System %1").arg(load.sourceSystem);
    return route.join("  ·  ");
}

QString changesText(const Counts &counts)
{
    QStringList parts;
    if (counts.inserted > 0)
        parts << Tr::tr("%1 inserted").arg(countText(counts.inserted));
    if (counts.updated > 0)
        parts << Tr::tr("%1 updated").arg(countText(counts.updated));
    if (counts.deleted > 0)
        parts << Tr::tr("%1 deleted").arg(countText(counts.deleted));
    if (counts.repaired > 0)
        parts << Tr::tr("%1 repaired").arg(countText(counts.repaired));
    return parts.join(", ");
}

Counts writtenCounts(const RunReport &report)
{
    Counts total;
    for (const LoadReport &load : report.loads) {
        if (load.status != Status::Succeeded)
            continue;
        total.inserted += load.counts.inserted;
        total.updated += load.counts.updated;
        total.deleted += load.counts.deleted;
        total.repaired += load.counts.repaired;
    }
    return total;
}

} // namespace starwright
