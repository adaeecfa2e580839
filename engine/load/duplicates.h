#pragma once

#include "engine/load/stage.h"

namespace starwright {

/// The grain check. It fails the load, naming the first keys that come more than once. A row that announces
/// a delete counts too, since nothing says whether it or the other is the later.
void checkGrain(const LoadContext &context, const Stage &stage);

} // namespace starwright
