#pragma once

#include "engine/database/database.h"

namespace starwright {

/// SQLite has no partitions, so both ways of switching a second table in are this one.
Database::Swap sqliteSwap(Database &database, const Name &table);
/// Only the product's own indexes are taken off.
Database::Swap sqliteWithoutIndexes(Database &database, const Name &table);

} // namespace starwright
