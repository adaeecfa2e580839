#pragma once

#include "model/project.h"

namespace starwright {

/// Whether several connections can write to the project's warehouse at once.
bool takesManyWriters(const Project &project);

} // namespace starwright
