#pragma once

#include "engine/database/dialect.h"
#include "engine/database/sqlite/native/packedrows.h"

#include <map>

namespace starwright {

/// Packed rows as a virtual table of the module `sw_packed`. Its first column is `sw_position`. Called with
/// an argument, as in `table(1)`, it gives only the notable rows.
struct PackedTable
{
    ResultColumns columns;
    /// The columns that it is sorted by, with NULL first.
    QList<int> order;
    std::shared_ptr<PackedRows> rows;
};

struct PackedTables
{
    /// By the names that they have in scratch space.
    std::map<QString, std::shared_ptr<PackedTable>> byName;
    /// Where what a scan throws is kept, because it must not unwind through SQLite.
    std::exception_ptr *thrown = nullptr;
};

/// `tables` must outlive the connection.
void addPackedModule(sqlite3 *connection, PackedTables *tables);

} // namespace starwright
