#pragma once

#include "engine/job.h"
#include "engine/run/report.h"
#include "model/project.h"

#include <chrono>

namespace starwright {

struct RunOptions
{
    /// Loads, Tables or packages; none means all.
    Names names;
    /// Whether to add the Loads that the named ones depend on.
    bool upstream = false;
    /// The run's clock; the computer's if it is not valid.
    QDateTime now;
    bool overrideGuards = false;
    /// How long to wait for another run that is writing.
    std::chrono::milliseconds patience = std::chrono::seconds(30);
};

/// Deploys, then loads. Drafts are skipped.
RunReport runLoads(const Project &project, const RunOptions &options, Job &job);

} // namespace starwright
