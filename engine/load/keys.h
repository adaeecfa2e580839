#pragma once

#include "engine/load/delta.h"

namespace starwright {

/// Where a Dimension references itself, lets the staged rows find the members that arrive with them.
void resolveSelfReferences(LoadContext &context, const Stage &stage);

/// Fails the load if derived or mapped surrogate keys collide, or if a mapped one has changed.
void checkStagedKeys(const LoadContext &context, const Stage &stage, const Delta &delta);

} // namespace starwright
