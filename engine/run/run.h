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
    /// Run Parameters, which replace the periodic Loads' own settings for this run.
    std::optional<int> synchronizeDays;
    std::optional<int> loopIncrement;
    /// If they are valid, the window of the periodic Loads. Such a run does not count as a night.
    QDate from;
    QDate to;
    /// Whether to read from the start rather than from the watermark.
    bool reread = false;
    /// For `tryChecks`: a test needs no key for personal data, and ends after its last check.
    bool triesChecks = false;
    /// Whether to do without native operators, which changes nothing but the speed.
    bool usesSqlAlone = false;
    /// How long to wait for another run that is writing.
    std::chrono::milliseconds patience = std::chrono::seconds(30);
};

/// Deploys, then loads. Drafts are skipped.
RunReport runLoads(const Project &project, const RunOptions &options, Job &job);

} // namespace starwright
