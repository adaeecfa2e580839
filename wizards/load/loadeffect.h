#pragma once

#include "engine/rows/rowset.h"
#include "model/project.h"

namespace starwright {

/// What comparing a Load's rows with its Table finds, whichever pattern is to write them.
struct LoadEffect
{
    /// Why the Load would not run. One that a guard stopped has been compared all the same.
    std::optional<Problem> problem;
    QStringList warnings;
    bool isCompared = false;
    qint64 read = 0;
    QMap<Mark, qint64> counts;
    /// A few changed rows of Target Output, of each mark that there is.
    Columns columns;
    QList<Row> rows;

    qint64 countOf(Marks marks) const;
};

/// Tests a Load after all that it depends on, drafts included, so that its lookups see their rows.
LoadEffect effectOf(const Project &project, const Name &load, Job &job);

} // namespace starwright
