#pragma once

#include "engine/load/stage.h"

namespace starwright {

/// Drops identical rows, or all but each key's latest. A tie for the latest fails the load.
void deduplicate(LoadContext &context, Stage &stage);

} // namespace starwright
