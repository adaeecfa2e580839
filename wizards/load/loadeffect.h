#pragma once

#include "engine/run/rehearsal.h"

namespace starwright {

using MarkCounts = QMap<Mark, qint64>;

qint64 countOf(const MarkCounts &counts, Marks marks);

/// What comparing a Load's rows with its Table finds, whichever pattern is to write them.
struct LoadEffect
{
    /// Why the Load would not run. One that a guard stopped has been compared all the same.
    std::optional<Problem> problem;
    QStringList warnings;
    bool isCompared = false;
    qint64 read = 0;
    MarkCounts counts;
    /// A few changed rows of Target Output, of each mark that there is. There are `days` instead for a Fact
    /// that has a snapshot date.
    Columns columns;
    QList<Row> rows;
    std::optional<FactDays> days;
    /// In the project's zone.
    QDate today;

    /// All days would load and none would lose a row, so no window can fail either.
    bool holdsForAnyWindow() const { return days && !problem && counts.value(Mark::Delete) == 0; }
};

/// Tests a Load after all that it depends on, drafts included, so that its lookups see their rows. All days
/// are compared, but `problem` is that of the Load's own window.
LoadEffect effectOf(const Project &project, const Name &load, Job &job);

} // namespace starwright
