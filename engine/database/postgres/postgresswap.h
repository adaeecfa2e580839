#pragma once

#include "engine/database/database.h"

namespace starwright {

/// Partition switching makes the table, the first time, a partitioned one whose default partition holds all
/// rows.
Database::Swap postgresSwap(Database &database, const Name &table, Replacement how);

} // namespace starwright
