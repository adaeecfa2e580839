#pragma once

#include "engine/sql/workspace.h"

namespace starwright {

/// What keeps a valid Load from running on its inputs' columns. It reads no Source, and a fault in a
/// Transformation's SQL is thrown.
Problems inputProblems(Workspace &space, const Load &load);

} // namespace starwright
