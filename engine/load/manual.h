#pragma once

#include "engine/load/loadcontext.h"

namespace starwright {

/// Has the database compile a Manual load's statements, without reading a Source or running them.
void checkManualSql(const LoadContext &context);
/// Runs them, or in a test says that it cannot. The writes are left for the caller to commit.
void runManualSql(const LoadContext &context);

} // namespace starwright
