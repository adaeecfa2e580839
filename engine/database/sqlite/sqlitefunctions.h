#pragma once

#include "engine/values/value.h"

#include <memory>
#include <sqlite3.h>

namespace starwright {

using SqliteStatement = std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)>;

/// How many values a function is given at most, which leaves room for some others.
constexpr qsizetype mostSqliteArguments = 120;

/// Adds the functions that the dialect's SQL calls, because SQLite's own casts never fail. `rules` must
/// outlive the connection.
void addSqliteFunctions(sqlite3 *connection, ValueRules *rules);

QString textOf(sqlite3_value *value);
Value valueOf(sqlite3_value *value);
/// `lifetime` is SQLITE_STATIC or SQLITE_TRANSIENT.
void setResult(sqlite3_context *context, const Value &value, sqlite3_destructor_type lifetime);

} // namespace starwright
