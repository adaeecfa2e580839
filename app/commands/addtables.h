#pragma once

#include "app/commands/command.h"
#include "engine/sources/proposal.h"

namespace starwright::commands {

/// The options by which `add-source` adds the tables of a connection.
QList<QCommandLineOption> connectionOptions();
/// What a call with `--connection` would add.
Result<Proposal> proposeFromConnection(Project project, const Call &call, Job &job);

} // namespace starwright::commands
