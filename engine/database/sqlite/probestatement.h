#pragma once

#include "engine/database/sqlite/sqlitefunctions.h"

#include <span>

namespace starwright {

/// A query that C++ runs for row after row, also from within another statement. Its functions throw a
/// `Failure`.
class ProbeStatement
{
public:
    ProbeStatement(sqlite3 *connection, const QString &select);

    /// False after the last row.
    bool next();
    /// It lasts until the statement moves.
    Value value(int column) const { return valueOf(sqlite3_column_value(m_statement.get(), column)); }
    /// The whole number in its first row, with these for its parameters. Nothing for NULL or no row.
    std::optional<int64_t> number(std::span<const Value> parameters = {});

private:
    SqliteStatement m_statement{nullptr, sqlite3_finalize};
};

} // namespace starwright
