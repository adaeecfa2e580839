#pragma once

#include "engine/load/reach.h"

namespace starwright {

/// Says which days a periodic load caught up on in vain, and on which the table and the input now differ.
void warnOfOtherDays(const LoadContext &context, const Reach &reach, const Input &input,
                     const QString &stage);

} // namespace starwright
