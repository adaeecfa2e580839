#pragma once

#include "engine/run/run.h"

namespace starwright {

/// Has `run` do a run, undoes that and runs again, as if for the first time. It throws a `Failure` unless the
/// undo gives back all tables as they were, and the second run the counts and tables of the first.
RunReport runUndoneAndRedone(const Project &project, const RunOptions &options, Job &job,
                             const std::function<RunReport(const Project &, const RunOptions &, Job &)> &run);

} // namespace starwright
