#pragma once

#include "engine/database/database.h"

namespace starwright {

/// The model's Tables as they were last deployed, by their names in the model. While a rename is pending,
/// the two names differ. A Table that the warehouse lacks is left out.
QHash<Name, Table> deployedTables(const Project &project, Database &database);

} // namespace starwright
