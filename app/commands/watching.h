#pragma once

#include "app/commands/command.h"
#include "engine/job.h"

namespace starwright::commands {

/// Does work on another thread while this one shows its progress on a terminal. Ctrl-C or SIGTERM cancels
/// the job, and a second Ctrl-C ends the process.
Outcome watched(const std::function<Outcome(Job &)> &work);

} // namespace starwright::commands
