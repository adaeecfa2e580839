#pragma once

#include "engine/sql/workspace.h"
#include "engine/trace/trace.h"

namespace starwright {

/// All of a trace that the warehouse holds: everything but its absences. The key is as it is stored.
Trace storedTrace(Workspace &space, const Table &table, const QString &key);

} // namespace starwright
