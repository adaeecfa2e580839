#pragma once

#include "app/commands/command.h"
#include "engine/run/run.h"

namespace starwright::commands {

/// The options that `run` and `test` share.
QList<QCommandLineOption> loadOptions();

struct LoadWork
{
    std::function<RunReport(const Project &, const RunOptions &, Job &)> perform;
    /// The line under the table.
    std::function<QString(const RunReport &)> conclusion;
};

/// Runs or tests the Loads that a call names, and describes the report.
Outcome loadOutcome(const Call &call, const LoadWork &work);

} // namespace starwright::commands
