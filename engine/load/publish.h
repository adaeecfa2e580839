#pragma once

#include "engine/load/delta.h"

namespace starwright {

/// The Final loader: writes the marks that the pattern allows, and a Dimension's history. It does not commit.
void publish(const LoadContext &context, const Delta &delta);

/// How many rows of a Delta the pattern writes, and how many it ignores.
Counts countsOf(const LoadContext &context, const Delta &delta);

} // namespace starwright
