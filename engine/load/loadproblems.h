#pragma once

#include "engine/sql/workspace.h"

namespace starwright {

/// The settings of a Load and its Table that this version keeps but cannot run.
Problems unsupportedSettings(const Project &project, const Load &load);

/// What keeps a valid Load from running on its inputs' columns. It reads no Source, and a fault in a
/// Transformation's SQL is thrown.
Problems inputProblems(Workspace &space, const Load &load);

} // namespace starwright
