#pragma once

#include <sqlite3.h>

namespace starwright {

/// Adds `sw_matches(text, pattern)`, a search for a regular expression. As on PostgreSQL, a dot matches a
/// line break and `$` only the very end.
void addMatchFunction(sqlite3 *connection);

} // namespace starwright
