#pragma once

#include "engine/database/database.h"

namespace starwright {

/// See `Database::withoutIndexes`. Readers that come while the indexes are off wait for the commit.
Database::Swap postgresWithoutIndexes(Database &database, const Name &table);

} // namespace starwright
