#pragma once

#include "engine/run/rehearsal.h"
#include "engine/scenarios/savedtests.h"
#include "model/sql/derivedcolumns.h"

namespace starwright {

/// A test of one Load that passes, and is small enough to read.
struct TestProposal
{
    QString text;
    /// Two where the Table had rows, which the first night then puts there.
    int nights = 1;
    /// Of the last night.
    qsizetype givenRows = 0;
    Counts counts;
    /// The kinds of change that the rehearsal found and the test lacks.
    Marks lackingMarks;
    /// The Sources' columns whose values were replaced by made-up ones.
    QList<ObjectColumn> madeUp;
};

/// Takes a few of the Load's Inserts, Updates, Deletes and Unchanged rows, and the rows of the Sources that
/// they are made of. It expects what playing them gives. `options` are those of the rehearsal.
Result<TestProposal> proposeTest(const Project &project, const Name &load, Rehearsal &rehearsal,
                                 const RunOptions &options, const SavedTestOptions &where, Job &job);

/// The columns by which a new expectation shows an object's rows: no key or number that a run hands out.
Names usualHeading(const Project &project, const Name &object);
/// A test of a Load that has its headings and no rows yet.
QString blankTest(const Project &project, const Name &load, QDate night);

} // namespace starwright
