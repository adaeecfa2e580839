#pragma once

#include "app/commands/command.h"
#include "app/commands/commandline.h"

namespace starwright::commands {

enum class Format { Text, Json };

Exit printOutcome(const Outcome &outcome, Format format);

/// A status as JSON output spells it.
QJsonObject problemJson(const Problem &problem);

} // namespace starwright::commands
