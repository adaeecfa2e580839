#pragma once

#include "engine/database/database.h"

namespace starwright {

/// For reading, a path that is empty or does not exist gives an empty warehouse.
std::unique_ptr<Database> openSqlite(const QString &path, Access access, const QTimeZone &zone);

} // namespace starwright
