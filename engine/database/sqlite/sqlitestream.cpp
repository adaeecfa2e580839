#include "engine/database/sqlite/sqlitestream.h"

#include "engine/database/sqlite/sqlitefunctions.h"

namespace starwright {
namespace {

struct StreamTable : sqlite3_vtab
{
    StreamExchange *exchange = nullptr;
};

struct StreamCursor : sqlite3_vtab_cursor
{
    std::unique_ptr<RowReader> reader;
    std::span<const Value> row;
    bool isAtEnd = false;
};

int connectStream(sqlite3 *connection, void *shared, int, const char *const *, sqlite3_vtab **result, char **)
{
    auto *exchange = static_cast<StreamExchange *>(shared);
    const int status = sqlite3_declare_vtab(connection, exchange->declaration.toUtf8().constData());
    if (status == SQLITE_OK)
        *result = new StreamTable{{}, exchange};
    return status;
}

int advanceStream(sqlite3_vtab_cursor *base)
{
    auto *cursor = static_cast<StreamCursor *>(base);
    try {
        cursor->isAtEnd = !cursor->reader->next();
        if (!cursor->isAtEnd)
            cursor->row = cursor->reader->row();
        return SQLITE_OK;
    } catch (...) {
        static_cast<StreamTable *>(base->pVtab)->exchange->thrown = std::current_exception();
        return SQLITE_ERROR;
    }
}

int startStream(sqlite3_vtab_cursor *base, int, const char *, int, sqlite3_value **)
{
    auto *cursor = static_cast<StreamCursor *>(base);
    cursor->reader = std::move(static_cast<StreamTable *>(base->pVtab)->exchange->reader);
    // A second scan must fail: finding no rows would look like deletes.
    return cursor->reader ? advanceStream(base) : SQLITE_MISUSE;
}

int streamColumn(sqlite3_vtab_cursor *base, sqlite3_context *context, int column)
{
    const auto *cursor = static_cast<StreamCursor *>(base);
    if (column == 0)
        sqlite3_result_int64(context, cursor->reader->line());
    else
        setResult(context, cursor->row[column - 1], SQLITE_STATIC);
    return SQLITE_OK;
}

sqlite3_module streamModule()
{
    sqlite3_module module = {};
    // Differing from xConnect keeps the module from being a table of its own name.
    module.xCreate = [](sqlite3 *connection, void *shared, int count, const char *const *arguments,
                        sqlite3_vtab **result, char **error) {
        return connectStream(connection, shared, count, arguments, result, error);
    };
    module.xConnect = connectStream;
    module.xBestIndex = [](sqlite3_vtab *, sqlite3_index_info *) { return SQLITE_OK; };
    module.xDisconnect = module.xDestroy = [](sqlite3_vtab *table) {
        delete static_cast<StreamTable *>(table);
        return SQLITE_OK;
    };
    module.xOpen = [](sqlite3_vtab *, sqlite3_vtab_cursor **result) {
        *result = new StreamCursor();
        return SQLITE_OK;
    };
    module.xClose = [](sqlite3_vtab_cursor *cursor) {
        delete static_cast<StreamCursor *>(cursor);
        return SQLITE_OK;
    };
    module.xFilter = startStream;
    module.xNext = advanceStream;
    module.xEof = [](sqlite3_vtab_cursor *cursor) {
        return int(static_cast<StreamCursor *>(cursor)->isAtEnd);
    };
    module.xColumn = streamColumn;
    module.xRowid = [](sqlite3_vtab_cursor *cursor, sqlite3_int64 *id) {
        *id = static_cast<StreamCursor *>(cursor)->reader->line();
        return SQLITE_OK;
    };
    return module;
}

} // namespace

void addStreamModule(sqlite3 *connection, StreamExchange *exchange)
{
    static const sqlite3_module module = streamModule();
    sqlite3_create_module(connection, "sw_stream", &module, exchange);
}

} // namespace starwright
