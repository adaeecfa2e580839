#pragma once

#include "app/commands/command.h"
#include "engine/deploy/deploy.h"

namespace starwright::commands {

enum class Statements { Shown, Hidden };

/// What `plan` and `deploy` print.
Outcome planOutcome(const Result<Plan> &plan, Statements statements);

} // namespace starwright::commands
