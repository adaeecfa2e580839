#include "model/table.h"

namespace starwright {

namespace {

Column ownColumn(const char *name, TypeKind kind)
{
    return {name, {kind}};
}

Columns keyColumns()
{
    return {ownColumn("surrogate_key", TypeKind::Integer), ownColumn("source_id", TypeKind::Text),
            ownColumn("source_system_id", TypeKind::Text)};
}

} // namespace

Columns storedColumns(const Table &table)
{
    if (!table.isKeyed())
        return table.columns;

    Columns columns = keyColumns();
    if (table.hasSnapshotDate())
        columns << ownColumn("snapshot_date", TypeKind::Date);
    columns << table.columns;
    if (table.kind == TableKind::Dimension)
        columns << ownColumn("delete_flag", TypeKind::Boolean);
    return columns << ownColumn("insert_process_id", TypeKind::Integer)
                   << ownColumn("update_process_ids", TypeKind::Text);
}

Columns historyColumns(const Table &table)
{
    return Columns{ownColumn("version_key", TypeKind::Integer)} + keyColumns() + table.columns
           + Columns{ownColumn("delete_flag", TypeKind::Boolean),
                     ownColumn("valid_from", TypeKind::TimestampTz),
                     ownColumn("valid_to", TypeKind::TimestampTz), ownColumn("is_current", TypeKind::Boolean),
                     ownColumn("insert_process_id", TypeKind::Integer)};
}

} // namespace starwright
