#pragma once

#include "wizards/source/plannedsource.h"

namespace starwright {

/// What the Add Source wizard has found.
struct SourcePlan
{
    QList<PlannedSource> sources;

    QList<qsizetype> tickedIndexes() const;
    /// What Finish adds: the ticked Sources, and the settings if those need a new connection.
    Objects objects(const Project &project) const;
    Project appliedTo(Project project) const;
    /// With the unticked Sources too, so that the next file's are given other names.
    Project reservingNames(Project project) const;
    /// What is wrong with the names of the ticked Sources, by index.
    QMap<qsizetype, Problem> nameProblems(Project project) const;
};

} // namespace starwright
