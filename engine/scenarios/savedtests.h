#pragma once

#include "engine/job.h"
#include "engine/run/report.h"
#include "engine/scenarios/finding.h"
#include "model/project.h"

namespace starwright {

struct SavedTestOptions
{
    /// Whether to play in a throw-away database on the warehouse's server, and not in an SQLite file.
    bool onServer = false;
    /// Whether a test may define objects and run SQL, and so do all that the user can.
    bool isTrusted = false;
};

struct SavedTestResult
{
    Name name;
    /// `Refused` where the test is malformed, or its warehouse cannot be made.
    Status status = Status::Succeeded;
    double seconds = 0;
    ScenarioFindings findings;
};

/// Plays a test on the project's model in a throw-away warehouse, with the given rows in place of those of
/// all Sources. It reaches neither the Sources nor the real warehouse, and needs no key for personal data.
SavedTestResult playSavedTest(const Project &project, const SavedTest &test, const SavedTestOptions &options,
                              Job &job);

} // namespace starwright
