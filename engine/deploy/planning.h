#pragma once

#include "engine/database/database.h"
#include "engine/deploy/deploy.h"

namespace starwright {

/// Names that the warehouse's database cannot hold.
Problems unfitNames(const Project &project, const Dialect &dialect);

/// Compares a valid model with the warehouse.
Plan planOn(const Project &project, Database &database);
/// Applies a plan that has no refusals, and creates the product's own tables, all or nothing.
void applyPlan(const Plan &plan, Database &database);

} // namespace starwright
