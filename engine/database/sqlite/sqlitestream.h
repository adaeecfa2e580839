#pragma once

#include "engine/sources/rowreader.h"

#include <exception>
#include <sqlite3.h>

namespace starwright {

/// What a connection shares with its virtual table of the module `sw_stream`, which offers a reader's rows
/// to one scan.
struct StreamExchange
{
    QString table;
    /// Those of the reader's rows.
    Names columns;
    /// The table's CREATE TABLE, with the line first.
    QString declaration;
    /// The scan takes it.
    std::unique_ptr<RowReader> reader;
    /// What a reader threw, kept here because it must not unwind through SQLite.
    std::exception_ptr thrown;
};

/// `exchange` must outlive the connection.
void addStreamModule(sqlite3 *connection, StreamExchange *exchange);

} // namespace starwright
