#pragma once

#include "model/project.h"

namespace starwright {

/// What would be wrong with these new objects in the project. A Load's problem is laid at its Table.
Problems problemsOfAdding(const Project &project, const Objects &added);

} // namespace starwright
