#pragma once

#include "engine/load/delta.h"

namespace starwright {

/// The tables that a Load keeps for inspection where its query settings say so.
Name sourceOutputName(const Load &load);
Name targetOutputName(const Load &load);

void dropWorkTable(Workspace &space, const Name &name);
/// Keeps the stage and the Delta as those tables, or drops what an earlier run kept.
void keepWorkTables(const LoadContext &context, const Stage &stage, const Delta &delta);

} // namespace starwright
