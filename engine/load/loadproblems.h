#pragma once

#include "engine/database/dialect.h"
#include "model/project.h"

namespace starwright {

/// The settings of a Load and its Table that this version keeps but cannot run.
Problems unsupportedSettings(const Project &project, const Load &load);

/// What keeps a valid Load from running on an input with these columns.
Problems inputProblems(const Project &project, const Load &load, const ResultColumns &input);

} // namespace starwright
