#pragma once

#include "app/commands/command.h"
#include "engine/deploy/deploy.h"

namespace starwright::commands {

enum class Statements { Shown, Hidden };

/// What `plan` and `deploy` share: they differ in the engine's function and in how much they print.
Outcome planOutcome(const Call &call, Result<Plan> (*work)(const Project &, Job &), Statements statements);

} // namespace starwright::commands
