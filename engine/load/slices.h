#pragma once

#include "engine/load/delta.h"

namespace starwright {

/// Publishes a Delta. Where the window is cut, each slice but the last is committed, oldest first.
void publishInSlices(LoadContext &context, const Delta &delta, const Reach &reach);

} // namespace starwright
