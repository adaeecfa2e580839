#pragma once

#include "engine/load/stage.h"

namespace starwright {

/// Stages the rows within reach. Where a Source ID has one row, a key that the window has lost is looked for
/// in the whole input, since its date may have been corrected.
Stage stageWithinReach(LoadContext &context, const Input &input, const Reach &reach);

} // namespace starwright
