#include "engine/deploy/piicolumns.h"

#include "engine/deploy/records.h"

namespace starwright {

const StoredTable &piiColumnRecords()
{
    static const StoredTable table{.name = "sw_pii_columns", .columns = {{"table_name"}, {"column_name"}}};
    return table;
}

PiiColumns::PiiColumns(const Project &project, Database &database)
    : m_project(project), m_database(database), m_dialect(database.dialect())
{
    if (!database.exists(piiColumnRecords().name))
        return;
    for (const Record &record :
         database.records("SELECT table_name, column_name FROM " + m_dialect.table(piiColumnRecords().name)))
        m_recorded[record[0]].append(record[1]);
}

Columns PiiColumns::switched(const Table &table) const
{
    Columns columns = table.columns;
    columns.removeIf([recorded = m_recorded.value(table.name)](const Column &column) {
        return column.pii == recorded.contains(column.name);
    });
    return columns;
}

bool PiiColumns::isFilled(const Table &table, const Column &column, const QString &ownRows) const
{
    const bool isInSourceId =
        table.isKeyed() && std::ranges::any_of(m_project.loadsInto(table.name), [&](const Load &load) {
            return load.sourceId.contains(load.mappingOf(column.name).columns.value(0));
        });
    return std::ranges::any_of(storedTables(table), [&](const StoredTable &stored) {
        const QString name = m_dialect.table(stored.name);
        if (!m_database.exists(stored.name))
            return false;
        if (isInSourceId)
            return m_database.hasRows(name, ownRows);
        return findNamed(m_database.describe(name), column.name)
               && m_database.hasRows(name, allOf({ownRows, m_dialect.quoted(column.name) + " IS NOT NULL"}));
    });
}

bool PiiColumns::hasQuarantinedRows(const Table &table) const
{
    const Name &quarantine = quarantineRecords().name;
    return m_database.exists(quarantine)
           && m_database.hasRows(m_dialect.table(quarantine), "table_name = " + recordKey(table.name));
}

QStringList PiiColumns::recording(const Table &table) const
{
    const QString records = m_dialect.table(piiColumnRecords().name);
    QStringList statements;
    if (m_recorded.contains(table.name))
        statements += sql("DELETE FROM %1 WHERE table_name = %2", records, recordKey(table.name));
    for (const Column &column : table.columns) {
        if (column.pii)
            statements +=
                sql("INSERT INTO %1 VALUES (%2, %3)", records, recordKey(table.name), recordKey(column.name));
    }
    return statements;
}

} // namespace starwright
