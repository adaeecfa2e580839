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

Columns validityColumns()
{
    return {ownColumn("valid_from", TypeKind::TimestampTz), ownColumn("valid_to", TypeKind::TimestampTz),
            ownColumn("is_current", TypeKind::Boolean)};
}

Columns vaultColumns(const Table &table)
{
    const Column loadTime = ownColumn("load_time", TypeKind::TimestampTz);
    Columns columns = {ownColumn("hash_key", TypeKind::Text)};
    if (table.isHubOrLink()) {
        columns << storedDeclaredColumns(table) << loadTime;
    } else {
        columns << loadTime << storedDeclaredColumns(table) << ownColumn("hash_diff", TypeKind::Text)
                << ownColumn("delete_flag", TypeKind::Boolean);
    }
    return columns << ownColumn("record_source", TypeKind::Text)
                   << ownColumn("insert_process_id", TypeKind::Integer);
}

} // namespace

Names Table::resultNames() const
{
    if (kind == TableKind::Plain)
        return {};
    return hasHistory() ? Names{resultName(), historyResultName()} : Names{resultName()};
}

Names Table::allNames() const
{
    return (hasHistory() ? Names{name, historyName()} : Names{name}) + resultNames();
}

Columns storedDeclaredColumns(const Table &table)
{
    Columns columns = table.columns;
    for (Column &column : columns) {
        if (column.isReference())
            column.type = {table.isVault() ? TypeKind::Text : TypeKind::Integer};
        else if (column.pii)
            column.type = {TypeKind::Text};
    }
    return columns;
}

Columns storedColumns(const Table &table)
{
    if (table.isVault())
        return vaultColumns(table);
    if (!table.isKeyed())
        return storedDeclaredColumns(table);
    return resultViewColumns(table, nullptr) << ownColumn("insert_process_id", TypeKind::Integer)
                                             << ownColumn("update_process_ids", TypeKind::Text);
}

Columns historyColumns(const Table &table)
{
    return historyResultColumns(table) << ownColumn("insert_process_id", TypeKind::Integer);
}

Columns resultViewColumns(const Table &table, const Table *parent)
{
    Columns columns = table.isVault() ? Columns{ownColumn("hash_key", TypeKind::Text)} : keyColumns();
    if (table.hasSnapshotDate())
        columns << ownColumn("snapshot_date", TypeKind::Date);
    if (parent)
        columns << storedDeclaredColumns(*parent);
    columns << storedDeclaredColumns(table);
    if (table.isHubOrLink())
        return columns << validityColumns().first();
    if (table.kind != TableKind::Fact)
        columns << ownColumn("delete_flag", TypeKind::Boolean);
    return table.kind == TableKind::Satellite ? columns + validityColumns() : columns;
}

Columns historyResultColumns(const Table &table)
{
    return Columns{ownColumn("version_key", TypeKind::Integer)} + resultViewColumns(table, nullptr)
           + validityColumns();
}

} // namespace starwright
