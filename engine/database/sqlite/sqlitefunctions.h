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

inline void readValue(sqlite3_value *from, Value &into)
{
    const int type = sqlite3_value_type(from);
    if (type == SQLITE_TEXT || type == SQLITE_BLOB) {
        // The bytes must be asked for before their number.
        const auto *start = static_cast<const char *>(type == SQLITE_TEXT ? sqlite3_value_text(from)
                                                                          : sqlite3_value_blob(from));
        const std::string_view bytes(start, sqlite3_value_bytes(from));
        if (type == SQLITE_TEXT)
            into.emplace<std::string_view>(bytes);
        else
            into.emplace<Bytes>(bytes);
    } else if (type == SQLITE_INTEGER) {
        into.emplace<int64_t>(sqlite3_value_int64(from));
    } else if (type == SQLITE_FLOAT) {
        into.emplace<double>(sqlite3_value_double(from));
    } else {
        into.emplace<Null>();
    }
}

inline Value valueOf(sqlite3_value *from)
{
    Value value;
    readValue(from, value);
    return value;
}

/// `lifetime` is SQLITE_STATIC or SQLITE_TRANSIENT.
inline void setResult(sqlite3_context *context, const Value &value, sqlite3_destructor_type lifetime)
{
    // A null pointer would be NULL, not an empty value.
    const auto start = [](std::string_view data) { return data.empty() ? "" : data.data(); };
    if (const auto *text = std::get_if<std::string_view>(&value))
        sqlite3_result_text(context, start(*text), int(text->size()), lifetime);
    else if (const auto *integer = std::get_if<int64_t>(&value))
        sqlite3_result_int64(context, *integer);
    else if (const auto *real = std::get_if<double>(&value))
        sqlite3_result_double(context, *real);
    else if (const auto *bytes = std::get_if<Bytes>(&value))
        sqlite3_result_blob(context, start(bytes->data), int(bytes->data.size()), lifetime);
    else
        sqlite3_result_null(context);
}

} // namespace starwright
