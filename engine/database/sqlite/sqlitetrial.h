#pragma once

#include "engine/database/database.h"

namespace starwright {

/// SQLite lets a change break a view or trigger without a word. This plays the script on an empty copy of the
/// warehouse in memory, and returns what it breaks of people's own.
QStringList brokenBySqliteScript(Database &warehouse, const QStringList &script);

} // namespace starwright
