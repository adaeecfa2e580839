#include "engine/sources/odbc/odbccatalogue.h"

#include "engine/database/sqltext.h"

namespace starwright {
namespace {

SQLWCHAR *odbcNameOrAny(const QString &name)
{
    return name.isEmpty() ? nullptr : odbcText(name);
}

/// Whether a backslash escapes depends on the server's mode.
QString mariaDbText(const QString &text)
{
    return sql("_utf8mb4 X'%1'", QString::fromLatin1(text.toUtf8().toHex()));
}

void sortByNumberIn(QList<Record> &records, int field)
{
    std::ranges::stable_sort(records, {},
                             [field](const Record &record) { return record.value(field).toInt(); });
}

} // namespace

QList<Record> OdbcCatalogue::ask(const std::function<SQLRETURN(SQLHANDLE)> &call)
{
    return m_session.waitFor([&] {
        const OdbcStatement statement(m_session.connection(), {});
        statement.check(call(statement.handle()));
        return statement.records();
    });
}

/// MariaDB's driver calls schemas catalogues, and knows of none but the connection's.
QList<Record> OdbcCatalogue::askMariaDb(const char *columns, const DatabaseTable &table,
                                        const char *condition)
{
    return m_session.waitFor([&] {
        return m_session.connection().records(sql(
            "SELECT %1 FROM information_schema.key_column_usage WHERE table_schema = %2 AND table_name = %3 "
            "AND %4 ORDER BY ordinal_position",
            QString(columns), table.schema.isEmpty() ? "DATABASE()" : mariaDbText(table.schema),
            mariaDbText(table.name), QString(condition)));
    });
}

DatabaseTables OdbcCatalogue::tables()
{
    const char *select = nullptr;
    if (m_session.ways() == OdbcFamily::MariaDb) {
        // Without its schema, a table follows the connection into another environment's database.
        select =
            R"(SELECT '', nullif(table_schema, DATABASE()), table_name, table_type FROM information_schema.tables
            WHERE table_schema NOT IN ('information_schema', 'mysql', 'performance_schema', 'sys')
            AND table_type <> 'SEQUENCE')";
    } else if (m_session.ways() == OdbcFamily::Postgres) {
        // The driver would list partitions beside their table, and tables that cannot be read.
        select = R"(SELECT '', nspname, relname, CASE WHEN relkind IN ('v', 'm') THEN 'VIEW' ELSE 'TABLE' END
            FROM pg_class AS c JOIN pg_namespace AS n ON n.oid = relnamespace
            WHERE relkind IN ('r', 'p', 'f', 'v', 'm') AND NOT relispartition AND nspname !~ '^(pg_|information_schema$)'
            AND has_schema_privilege(n.oid, 'USAGE') AND has_table_privilege(c.oid, 'SELECT'))";
    }
    const QString kinds = "TABLE,VIEW";
    const QList<Record> records =
        select ? m_session.waitFor([&] { return m_session.connection().records(select); })
               : ask([&](SQLHANDLE handle) {
                     return SQLTablesW(handle, nullptr, 0, nullptr, 0, nullptr, 0, odbcText(kinds), SQL_NTS);
                 });
    DatabaseTables tables;
    for (const Record &record : records)
        tables.append({record.value(1), record.value(2), record.value(3).contains("VIEW")});
    return tables;
}

QStringList OdbcCatalogue::keyOf(const DatabaseTable &table)
{
    QList<Record> records =
        m_session.ways() == OdbcFamily::MariaDb
            ? askMariaDb("'', '', '', column_name, ordinal_position", table, "constraint_name = 'PRIMARY'")
            : ask([&](SQLHANDLE handle) {
                  return SQLPrimaryKeysW(handle, nullptr, 0, odbcNameOrAny(table.schema), SQL_NTS,
                                         odbcText(table.name), SQL_NTS);
              });
    sortByNumberIn(records, 4);
    QStringList key;
    for (const Record &record : std::as_const(records))
        key.append(record.value(3));
    return key;
}

QList<ForeignKeyPart> OdbcCatalogue::foreignKeysOf(const DatabaseTable &table)
{
    QList<Record> records =
        m_session.ways() == OdbcFamily::MariaDb ? askMariaDb(
            "'', nullif(referenced_table_schema, DATABASE()), referenced_table_name, referenced_column_name, "
            "'', '', '', column_name, ordinal_position, '', '', constraint_name",
            table, "referenced_table_name IS NOT NULL")
                                                : ask([&](SQLHANDLE handle) {
                                                      return SQLForeignKeysW(
                                                          handle, nullptr, 0, nullptr, 0, nullptr, 0, nullptr,
                                                          0, odbcNameOrAny(table.schema), SQL_NTS,
                                                          odbcText(table.name), SQL_NTS);
                                                  });
    sortByNumberIn(records, 8);
    QList<ForeignKeyPart> parts;
    for (const Record &record : std::as_const(records)) {
        // Keys without a name are left out, as their columns cannot be told apart.
        if (!record.value(11).isEmpty())
            parts.append(
                {record.value(11), {record.value(1), record.value(2)}, record.value(7), record.value(3)});
    }
    return parts;
}

} // namespace starwright
