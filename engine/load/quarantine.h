#pragma once

#include "engine/load/deletedetection.h"

namespace starwright {

/// Sets the stage's bad rows aside for the quarantine.
void quarantineBadRows(LoadContext &context, Stage &stage);
/// Takes the Load's rows out of the quarantine that tonight's input speaks for: it has them again, or has
/// lost them. Returns those of the rest that wait for a member as an input to try again, if there are any.
std::optional<Input> reviewQuarantine(LoadContext &context, const Input &input, const Stage &stage,
                                      const Reach &reach, const Absence &absence);
/// Takes the rows out of the quarantine that this stage no longer holds back.
void releaseFromQuarantine(LoadContext &context, const Stage &stage);
/// Puts the stage's quarantined rows there. A row without a key cannot be known again once it is corrected,
/// so the older of those go if `inputRepeats` says that the input brings its earlier rows too.
void putInQuarantine(const LoadContext &context, const Stage &stage, const Reach &reach,
                     const std::function<bool()> &inputRepeats);
/// Whether rows of earlier runs, which tonight's input lacks, still need correcting. It warns if so.
bool waitsForEarlierRows(const LoadContext &context);

} // namespace starwright
