#pragma once

#include "engine/run/rehearsal.h"

#include <array>

namespace starwright {

inline constexpr std::array everyMark = {Mark::Insert, Mark::Update, Mark::Delete, Mark::Unchanged};
inline constexpr Marks allMarks = Mark::Insert | Mark::Update | Mark::Delete | Mark::Unchanged;

using MarkCounts = QMap<Mark, qint64>;

/// A finished test. All but its rows is copied out, since calls to a rehearsal wait for each other.
struct TestResult
{
    /// As it was tested, with the environment in force.
    Project project;
    Name environment;
    RunOptions options;
    RunReport report;
    /// Of the Loads that got as far as comparing.
    QHash<Name, MarkCounts> marks;
    std::shared_ptr<Rehearsal> rehearsal;
};

/// Tests the named Loads, drafts included. Call it on a worker.
TestResult performTest(const Project &project, const Name &environment, const RunOptions &options, Job &job);

/// False for a Manual load, whose SQL is only checked.
bool isPredicted(const TestResult &test, const Name &load);
Marks marksWrittenBy(const TestResult &test, const Name &load);
/// A load that was stopped after comparing reports no writes, so its marks tell what it would have written.
Counts intendedCounts(const TestResult &test, const LoadReport &report);
qint64 &figureIn(Counts &counts, Mark mark);

/// Those whose rows count as deduplicated.
QList<ChainStep> droppingSteps();
/// Nothing for a step that was off, or that the load did not get to.
std::optional<StepReport> reportOfStep(const LoadReport &report, ChainStep step);
/// A Load's inputs, Table, pattern and source system on one line.
QString routeOf(const Project &project, const Load &load);

/// "3 inserted, 4 updated, 2 deleted", or nothing if no row is written.
QString changesText(const Counts &counts);
/// The sum over the Loads that succeeded.
Counts writtenCounts(const RunReport &report);

} // namespace starwright
