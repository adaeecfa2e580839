#pragma once

#include "engine/load/splice.h"

namespace starwright {

/// Writes a multi-version load's history, and must come before the Dimension is written. A version keeps its
/// key for as long as it starts at the same moment. Rows that reference one which no longer does get the
/// version now in force then.
void writeVersions(LoadContext &context, const Splice &splice);

} // namespace starwright
