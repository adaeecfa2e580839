#include "ui/results/testresult.h"

#include "model/tr.h"
#include "ui/document/backgroundjob.h"
#include "ui/document/figures.h"

namespace starwright {

TestResult performTest(const Project &project, const Name &environment, const RunOptions &options, Job &job)
{
    const std::shared_ptr<Rehearsal> rehearsal = testLoads(project, options, job);
    TestResult result = {project, environment, rehearsal->report(), {}, releasedInBackground(rehearsal)};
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
    const Pattern pattern = test.project.load(report.name)->pattern;
    Counts counts = report.counts;
    if (report.status == Status::Succeeded)
        return counts;
    counts.ignored = 0;
    for (const Mark mark : everyMark) {
        if (mark == Mark::Unchanged || traits(pattern).writes.testFlag(mark))
            figureIn(counts, mark) = marks.value(mark);
        else if (mark != Mark::Delete)
            counts.ignored += marks.value(mark);
    }
    return counts;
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
