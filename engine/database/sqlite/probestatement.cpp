#include "engine/database/sqlite/probestatement.h"

#include "engine/database/database.h"

namespace starwright {
namespace {

[[noreturn]] void failProbe(sqlite3 *connection)
{
    throw DatabaseFailure(DatabaseFailure::Cause::Other, sqlite3_errmsg(connection), {});
}

} // namespace

ProbeStatement::ProbeStatement(sqlite3 *connection, const QString &select)
{
    sqlite3_stmt *statement = nullptr;
    if (sqlite3_prepare_v2(connection, select.toUtf8().constData(), -1, &statement, nullptr) != SQLITE_OK)
        failProbe(connection);
    m_statement.reset(statement);
}

bool ProbeStatement::next()
{
    const int status = sqlite3_step(m_statement.get());
    if (status != SQLITE_ROW && status != SQLITE_DONE)
        failProbe(sqlite3_db_handle(m_statement.get()));
    return status == SQLITE_ROW;
}

std::optional<int64_t> ProbeStatement::number(std::span<const Value> parameters)
{
    sqlite3_stmt *statement = m_statement.get();
    for (int place = 1; const Value &parameter : parameters) {
        if (const auto *text = std::get_if<std::string_view>(&parameter))
            sqlite3_bind_text(statement, place++, text->empty() ? "" : text->data(), int(text->size()),
                              SQLITE_STATIC);
        else if (const auto *integer = std::get_if<int64_t>(&parameter))
            sqlite3_bind_int64(statement, place++, *integer);
        else
            sqlite3_bind_null(statement, place++);
    }
    const bool isFound = next() && sqlite3_column_type(statement, 0) != SQLITE_NULL;
    const int64_t found = isFound ? sqlite3_column_int64(statement, 0) : 0;
    sqlite3_reset(statement);
    return isFound ? std::optional(found) : std::nullopt;
}

} // namespace starwright
