#pragma once

#include "engine/load/stage.h"

namespace starwright {

/// Takes the Load's rows out of the quarantine that tonight's input speaks for: it has them again, or has
/// lost them. Returns the rest as an input to try again, if there are any.
std::optional<Input> reviewQuarantine(LoadContext &context, const Input &input, const Stage &stage,
                                      const Reach &reach);

/// Takes the rows out of the quarantine that this stage no longer holds back.
void releaseFromQuarantine(const LoadContext &context, const Stage &stage);
/// SQL for why a staged row is held back.
QString quarantineReason(const LoadContext &context);
/// Puts the rows that this stage holds back into the quarantine, with their reasons.
void putInQuarantine(const LoadContext &context, const Stage &stage);

} // namespace starwright
