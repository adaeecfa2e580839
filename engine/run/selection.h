#pragma once

#include "engine/database/database.h"
#include "engine/run/run.h"

namespace starwright {

/// The Loads that a run or test takes.
struct Selection
{
    /// In run order, with the drafts that are skipped.
    QList<Load> all;
    /// Those of them that are played.
    QList<Load> played;
    /// Wrong names, and settings that cannot run.
    Problems refusals;
};

/// The Loads without which this one should not run.
Names dependenciesOf(const Project &project, const Load &load);

Selection selectLoads(const Project &project, const RunOptions &options, Access access);

} // namespace starwright
