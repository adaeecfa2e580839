#pragma once

#include "engine/rows/rowset.h"
#include "model/project.h"

namespace starwright {

/// Every step of every run that the warehouse has recorded, the latest run first. It never writes.
Result<SharedRows> openRunLog(const Project &project, Job &job);

} // namespace starwright
