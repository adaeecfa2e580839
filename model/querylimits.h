#pragma once

#include "model/load.h"
#include "model/result.h"

namespace starwright {

/// What a load may use of the engine and the database. No limit changes a result.
struct QueryLimits
{
    /// For caches, sorting and look-ups. What does not fit goes to scratch space on disk.
    int memoryMb = 256;
    int threads = 2;
    /// How long a statement waits for a lock that another program holds.
    int lockWaitSeconds = 30;

    bool operator==(const QueryLimits &) const = default;
};

/// The preset's limits, with those in their place that the settings text states. The problem of a wrong text
/// names its line, and no object.
Result<QueryLimits> queryLimits(const QuerySettings &settings);
/// A settings text that states a preset's limits, with a comment on each.
QString presetText(Preset preset);

} // namespace starwright
