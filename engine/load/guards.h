#pragma once

#include "engine/load/delta.h"

namespace starwright {

/// Fails the load if its result looks empty or cut off, unless the run overrides that.
void checkGuards(const LoadContext &context, const Stage &stage, const Delta &delta);

} // namespace starwright
