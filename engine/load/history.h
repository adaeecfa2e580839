#pragma once

#include "engine/load/delta.h"

namespace starwright {

/// Writes a Delta's versions into the Dimension's history. The Dimension itself must not be written yet.
void writeHistory(const LoadContext &context, const Delta &delta);

} // namespace starwright
