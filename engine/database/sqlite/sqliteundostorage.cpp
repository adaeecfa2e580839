#include "engine/database/sqlite/sqlitedialect.h"
#include "engine/database/undostorage.h"

namespace starwright {
namespace {

class SqliteUndoStorage final : public UndoStorage
{
public:
    explicit SqliteUndoStorage(Database &database) : m_database(database) {}

    bool mayCreateTables() override { return true; }
    QString insertionOrder(const Name &) const override { return "_rowid_"; }

    bool swapsUnnoticed(const Name &table) override
    {
        return !m_database.hasRows("main.sqlite_schema", "type = 'trigger' AND " + belongsTo(table));
    }

    QStringList keep(const Name &table, const QString &replaced, const Name &kept) override
    {
        const Dialect &dialect = m_database.dialect();
        QStringList statements;
        for (const Record &record : m_database.records(
                 "SELECT type, name FROM main.sqlite_schema WHERE type <> 'table' AND sql IS NOT NULL AND "
                 + belongsTo(table)))
            statements.append(sql("DROP %1 main.%2", record[0], dialect.quoted(record[1])));
        return statements << sql("ALTER TABLE %1 RENAME TO %2", replaced, dialect.quoted(kept));
    }

    void lock(const Name &) override {}

private:
    static QString belongsTo(const Name &table)
    {
        return sql("tbl_name = %1 COLLATE NOCASE", literal(sqliteTableName(table)));
    }

    Database &m_database;
};

} // namespace

std::unique_ptr<UndoStorage> sqliteUndoStorage(Database &database)
{
    return std::make_unique<SqliteUndoStorage>(database);
}

} // namespace starwright
