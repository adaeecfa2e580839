#include "engine/deploy/storedtable.h"

#include "model/vault.h"

namespace starwright {
namespace {

QString unknownValue(const Column &column)
{
    if (column.isReference())
        return "0";
    return column.type.kind == TypeKind::Text ? "'Unknown'" : "NULL";
}

bool hasScatteredKeys(const Table &table)
{
    return table.kind == TableKind::Dimension && table.keys == Keys::Derived;
}

QHash<Name, QString> unknownMember(const Table &table)
{
    QHash<Name, QString> row = {
        {"surrogate_key", "0"},           {"version_key", "0"},     {"source_id", "''"},
        {"source_system_id", "''"},       {"delete_flag", "FALSE"}, {"valid_from", literal(beginningOfTime)},
        {"valid_to", literal(endOfTime)}, {"is_current", "TRUE"},   {"insert_process_id", "0"},
        {"update_process_ids", "'[]'"},
    };
    for (const Column &column : table.columns)
        row.insert(column.name, unknownValue(column));
    return row;
}

QHash<Name, QString> unknownHubMember(const Table &hub)
{
    QHash<Name, QString> row = {{"hash_key", literal(unknownHashKey(hub.hash))},
                                {"load_time", literal(beginningOfTime)},
                                {"record_source", "''"},
                                {"insert_process_id", "0"}};
    for (const Column &column : hub.columns)
        row.insert(column.name, "NULL");
    return row;
}

} // namespace

Names keyColumns(const Table &table)
{
    if (table.hasSnapshotDate() && !table.oneRowPerSourceId.value_or(false))
        return {"snapshot_date", "source_id"};
    return {"source_id"};
}

QString addedValue(const Dialect &dialect, const StoredTable &stored, const Column &column)
{
    if (column.isReference())
        return column.type.kind == TypeKind::Text ? "NULL" : "0";
    const QString first = stored.firstRow.value(column.name, "NULL");
    return first == "NULL" ? first
                           : sql("CASE %1 WHEN 0 THEN %2 END", dialect.quoted(stored.primaryKey), first);
}

StoredTable storedTable(const Table &table)
{
    StoredTable stored{.name = table.name, .columns = storedColumns(table)};
    if (table.isVault())
        stored.indexes.append({table.isHubOrLink() ? Names{"hash_key"} : Names{"hash_key", "load_time"}});
    if (table.kind == TableKind::Hub)
        stored.firstRow = unknownHubMember(table);
    if (!table.isKeyed())
        return stored;
    stored.primaryKey = "surrogate_key";
    // The day comes first, so that a window is a range of the index and a new day is added at its end.
    const Names day = table.hasSnapshotDate() ? Names{"snapshot_date"} : Names();
    stored.indexes.append({day + Names{"source_id", "source_system_id"}});
    if (!day.isEmpty() && table.oneRowPerSourceId.value_or(false))
        stored.indexes.append({{"source_id"}, false});
    if (hasScatteredKeys(table)) {
        stored.isScattered = true;
        stored.indexes.append({{stored.primaryKey}});
    }
    if (table.kind == TableKind::Dimension)
        stored.firstRow = unknownMember(table);
    return stored;
}

StoredTable storedHistory(const Table &table)
{
    return {.name = table.historyName(),
            .columns = historyColumns(table),
            .primaryKey = "version_key",
            .indexes = {{{"surrogate_key", "valid_from"}}},
            .firstRow = unknownMember(table)};
}

QList<StoredTable> storedTables(const Table &table)
{
    if (table.hasHistory())
        return {storedTable(table), storedHistory(table)};
    return {storedTable(table)};
}

StoredTable storedTable(const Project &project, const Name &name)
{
    const Table &table = *project.tableBehind(name);
    return table.name == name ? storedTable(table) : storedHistory(table);
}

bool sortsByBytes(const StoredTable &stored, const Column &column)
{
    const bool isVault = !stored.indexes.isEmpty() && stored.indexes.first().columns.first() == "hash_key";
    return (column.name == "source_id" && (!stored.primaryKey.isEmpty() || stored.name.schema().isEmpty()))
           || (isVault && (column.name == "hash_key" || column.isReference()));
}

QString createStatement(const Dialect &dialect, const StoredTable &stored, const QString &table)
{
    QStringList declarations = dialect.declarations(resultColumns(stored.columns));
    for (qsizetype i = 0; i < stored.columns.size(); ++i) {
        if (stored.columns[i].name == stored.primaryKey && !stored.isScattered)
            declarations[i] += " PRIMARY KEY";
        else if (sortsByBytes(stored, stored.columns[i]))
            declarations[i] += dialect.byteOrder();
    }
    return sql("CREATE TABLE %1 (\n    %2\n)", table, declarations.join(",\n    "));
}

QStringList indexStatements(const Dialect &dialect, const StoredTable &stored, const QString &table,
                            const QString &indexPrefix)
{
    QStringList statements;
    for (const StoredTable::Index &index : stored.indexes) {
        statements.append(dialect.createIndex(sql("%1_%2", indexPrefix, statements.size() + 1), table,
                                              dialect.quotedAll(index.columns), index.isUnique));
    }
    return statements;
}

QStringList firstRowStatements(const StoredTable &stored, const QString &table)
{
    if (stored.firstRow.isEmpty())
        return {};
    QStringList values;
    for (const Column &column : stored.columns)
        values.append(stored.firstRow.value(column.name));
    return {sql("INSERT INTO %1 VALUES (%2)", table, commas(values))};
}

QStringList deployStatements(const Dialect &dialect, const StoredTable &stored)
{
    const QString table = dialect.table(stored.name);
    return dialect.createSchemaOf(stored.name) + QStringList{createStatement(dialect, stored, table)}
           + indexStatements(dialect, stored, table, "sw_index_" + stored.name.text())
           + firstRowStatements(stored, table);
}

} // namespace starwright
