#pragma once

#include "engine/load/delta.h"

namespace starwright {

/// SQL for the run's clock, or for a microsecond after the newest of these rows if the clock is not past
/// that. A clock that is over a minute behind fails the load.
QString timeAfterNewest(const LoadContext &context, const QString &rows, const char *column);
/// Writes a Delta's versions into the Dimension's history. The Dimension itself must not be written yet.
void writeHistory(const LoadContext &context, const Delta &delta);

} // namespace starwright
