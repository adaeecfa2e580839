#pragma once

#include "engine/deploy/plandraft.h"

namespace starwright {

/// Adds what keeps the product's records true, the new definitions included. It follows the Tables' changes.
void planRecords(PlanDraft &draft);

} // namespace starwright
