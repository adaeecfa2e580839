#pragma once

#include "engine/load/stage.h"

namespace starwright {

// A placeholder is a member that was inferred from a reference to it. It is never deleted for being absent
// from the Dimension's source, and the row that arrives for it fills it in without making a version.

/// Whether the row `t` of the Load's own table is a placeholder. Just FALSE if the table has none.
QString placeholderCondition(const LoadContext &context);

/// Adds a placeholder for each Source ID that a reference did not match, and gives the staged rows its key.
void inferMembers(LoadContext &context, const Stage &stage, const Field &field);

} // namespace starwright
