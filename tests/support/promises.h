#pragma once

#include "engine/run/run.h"

namespace starwright {

/// `runLoads`, which throws a `Failure` if the run breaks a promise of tests/scenarios/README.md.
RunReport runHeldToPromises(const Project &project, const RunOptions &options, Job &job);

} // namespace starwright
