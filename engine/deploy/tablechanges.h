#pragma once

#include "engine/deploy/plandraft.h"

namespace starwright {

/// Adds the changes to one Table and its history, each with what it puts at stake.
void planTable(PlanDraft &draft, const Migration &migration);

} // namespace starwright
