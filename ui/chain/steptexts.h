#pragma once

#include "engine/run/stepreport.h"
#include "ui/forms/form.h"

namespace starwright {

/// What a step does, in a sentence or two.
QString purposeOf(ChainStep step);
QString iconNameOf(ChainStep step);
bool hasPersonalInputs(const Load &load, const FormContext &context);
/// Why a step cannot apply to a Load; empty if it can.
QString obstacleTo(ChainStep step, const Load &load, const FormContext &context);
/// For a step that can apply: whether the Load's settings have it on.
bool isSwitchedOn(ChainStep step, const Load &load);
/// The fields that switch it on and steer it; none for a step that follows from the model.
Form formOf(ChainStep step);

} // namespace starwright
