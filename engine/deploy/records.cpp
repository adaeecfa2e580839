#include "engine/deploy/records.h"

namespace starwright {
namespace {

Columns columnsOf(TypeKind kind, const Names &names)
{
    Columns columns;
    for (const Name &name : names)
        columns.append({.name = name, .type = {kind}});
    return columns;
}

} // namespace

const StoredTable &modelRecords()
{
    static const StoredTable table{.name = "sw_model",
                                   .columns = columnsOf(TypeKind::Text, {"table_name", "kind"})
                                              + columnsOf(TypeKind::Integer, {"last_key"})};
    return table;
}

const StoredTable &runRecords()
{
    static const StoredTable table{
        .name = "sw_runs",
        .columns = columnsOf(TypeKind::Integer, {"process_id"}) + columnsOf(TypeKind::Text, {"status"})
                   + columnsOf(TypeKind::TimestampTz, {"clock", "started_at"})
                   + columnsOf(TypeKind::Real, {"seconds"})
                   + columnsOf(TypeKind::Boolean, {"overrode_guards"}) + columnsOf(TypeKind::Text, {"error"})
                   + columnsOf(TypeKind::Integer, {"undoes"}),
        .primaryKey = "process_id"};
    return table;
}

const StoredTable &loadRecords()
{
    static const StoredTable table{
        .name = "sw_run_loads",
        .columns = columnsOf(TypeKind::Integer, {"process_id", "step"})
                   + columnsOf(TypeKind::Text, {"load_name", "table_name", "status"})
                   + columnsOf(TypeKind::Real, {"start_seconds", "seconds"})
                   + columnsOf(TypeKind::Integer,
                               {"read", "deduplicated", "quarantined", "ignored", "inserted", "updated",
                                "deleted", "unchanged", "announced", "orphans", "repaired", "rounded"})
                   + columnsOf(TypeKind::Text, {"warnings", "error", "error_details"})
                   + columnsOf(TypeKind::Boolean, {"stopped_by_guard"}),
        .indexes = {{{"process_id", "step"}}}};
    return table;
}

const StoredTable &stateRecords()
{
    static const StoredTable table{
        .name = "sw_loads",
        .columns = columnsOf(TypeKind::Text, {"load_id", "table_name"})
                   + columnsOf(TypeKind::Date, {"last_night", "unfinished_from", "unfinished_to"})
                   + columnsOf(TypeKind::Text,
                               {"watermark_column", "watermark", "first_columns", "source_id_columns"})};
    return table;
}

const StoredTable &orphanRecords()
{
    static const StoredTable table{
        .name = "sw_orphans",
        .columns = columnsOf(TypeKind::Text, {"table_name", "column_name", "source_system_id", "source_id"})
                   + columnsOf(TypeKind::Date, {"snapshot_date"}) + columnsOf(TypeKind::Text, {"unmatched"})
                   + columnsOf(TypeKind::TimestampTz, {"as_of"})};
    return table;
}

const StoredTable &quarantineRecords()
{
    static const StoredTable table{
        .name = "sw_quarantine",
        .columns = columnsOf(TypeKind::Text, {"load_id", "table_name"})
                   + columnsOf(TypeKind::Integer, {"process_id"}) + columnsOf(TypeKind::Text, {"source_id"})
                   + columnsOf(TypeKind::Date, {"snapshot_date"})
                   + columnsOf(TypeKind::TimestampTz, {"valid_from"}) + columnsOf(TypeKind::Text, {"input"})
                   + columnsOf(TypeKind::Integer, {"line"}) + columnsOf(TypeKind::Boolean, {"awaits_member"})
                   + columnsOf(TypeKind::Text, {"reason", "row_values"})};
    return table;
}

const StoredTable &placeholderRecords()
{
    static const StoredTable table{.name = "sw_placeholders",
                                   .columns = columnsOf(TypeKind::Text, {"table_name"})
                                              + columnsOf(TypeKind::Integer, {"surrogate_key"})};
    return table;
}

const StoredTable &versionRecords()
{
    static const StoredTable table{
        .name = "sw_versions",
        .columns = columnsOf(TypeKind::Text, {"table_name"}) + columnsOf(TypeKind::Integer, {"surrogate_key"})
                   + columnsOf(TypeKind::TimestampTz, {"valid_from"}) + columnsOf(TypeKind::Text, {"input"})
                   + columnsOf(TypeKind::Integer, {"kind", "process_id"}),
        .indexes = {{{"table_name", "surrogate_key", "valid_from", "input"}}}};
    return table;
}

const StoredTable &tokenKeyRecords()
{
    static const StoredTable table{.name = "sw_token_keys",
                                   .columns = columnsOf(TypeKind::Text, {"table_name", "key_check"})};
    return table;
}

const StoredTable &undoRecords()
{
    static const StoredTable table{.name = "sw_undo",
                                   .columns = columnsOf(TypeKind::Integer, {"process_id", "step"})
                                              + columnsOf(TypeKind::Text, {"table_name", "own_rows"})
                                              + columnsOf(TypeKind::Integer, {"own_count", "own_above"})
                                              + columnsOf(TypeKind::Text, {"key_columns"})
                                              + columnsOf(TypeKind::Boolean, {"has_rows", "has_replaced"})
                                              + columnsOf(TypeKind::Text, {"obstacle"}),
                                   .indexes = {{{"process_id", "step"}}}};
    return table;
}

QList<StoredTable> recordsOfRows()
{
    return {stateRecords(),       orphanRecords(),  quarantineRecords(),
            placeholderRecords(), versionRecords(), tokenKeyRecords()};
}

QList<StoredTable> allRecords()
{
    return QList{modelRecords(), runRecords(), loadRecords(), undoRecords()} + recordsOfRows();
}

QString recordKey(const Name &name)
{
    return literal(name.text().toCaseFolded());
}

} // namespace starwright
