#pragma once

#include "engine/load/loadcontext.h"

namespace starwright {

/// Fails the load, naming the first keys that come more than once in the stage. This is the grain check.
[[noreturn]] void failAtDuplicates(const LoadContext &context, const QString &stage);

} // namespace starwright
