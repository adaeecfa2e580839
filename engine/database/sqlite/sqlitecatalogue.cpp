#include "engine/database/catalogue.h"
#include "engine/database/sqlite/sqlitedialect.h"
#include "model/sql/lexer.h"

namespace starwright {
namespace {

/// A file whose views say `main` cannot be attached to another.
QString withoutMain(QString select)
{
    const QList<SqlToken> tokens = tokenize(select);
    for (qsizetype i = tokens.size() - 3; i > 0; --i) {
        if (tokens[i].is("main") && tokens[i + 1].is(".")
            && (tokens[i - 1].is("FROM") || tokens[i - 1].is("JOIN")) && !tokens.value(i - 2).is("DISTINCT"))
            select.remove(tokens[i].start, tokens[i + 2].start - tokens[i].start);
    }
    return select;
}

class SqliteWarehouseCatalogue final : public WarehouseCatalogue
{
public:
    explicit SqliteWarehouseCatalogue(Database &database) : m_database(database) {}

    QList<MarkedView> markedViews() override
    {
        QList<MarkedView> views;
        for (const Record &view :
             m_database.records("SELECT name, sql FROM main.sqlite_schema WHERE type = 'view'")) {
            if (const qsizetype start = view[1].lastIndexOf(markPrefix); start >= 0)
                views.append({view[0], view[1].mid(start)});
        }
        return views;
    }

    QList<ViewColumn> columnsOf(const QString &relation) override
    {
        QList<ViewColumn> columns;
        for (const ResultColumn &column : m_database.describe(relation))
            columns.append({column.name, {}});
        return columns;
    }

    QStringList builtOn(const Name &view) override
    {
        const Name wanted = sqliteTableName(view);
        const auto namesIt = [&](const SqlToken &token) { return token.isName() && wanted == token.value; };
        QStringList names;
        for (const Record &other : m_database.records(
                 "SELECT name, sql FROM main.sqlite_schema WHERE type IN ('view', 'trigger')")) {
            if (wanted != other[0] && std::ranges::any_of(tokenize(other[1]), namesIt))
                names.append(other[0]);
        }
        return names;
    }

    bool hasIndexOn(const Name &table, const Name &column) override
    {
        return m_database.hasRows(
            sql("pragma_index_list(%1, 'main')", literal(sqliteTableName(table))),
            sql("(SELECT group_concat(name) FROM pragma_index_info(t.name, 'main')) = %1",
                literal(column.text())));
    }

    QStringList create(const Name &view, const QString &select) override
    {
        return {sql("CREATE VIEW %1 AS\n%2", m_database.dialect().table(view), withoutMain(select))};
    }

    QStringList restore(const Name &view) override
    {
        QStringList triggers;
        for (const Record &trigger : m_database.records(sql(
                 "SELECT sql FROM main.sqlite_schema WHERE type = 'trigger' AND tbl_name = %1 COLLATE NOCASE",
                 literal(sqliteTableName(view)))))
            triggers += trigger;
        return triggers;
    }

    QStringList replace(const Name &view, const QString &select) override
    {
        return QStringList{"DROP VIEW " + m_database.dialect().table(view)} + create(view, select)
               + restore(view);
    }

    QStringList detach(const Name &) override { return {}; }

private:
    Database &m_database;
};

} // namespace

std::unique_ptr<WarehouseCatalogue> sqliteWarehouseCatalogue(Database &database)
{
    return std::make_unique<SqliteWarehouseCatalogue>(database);
}

} // namespace starwright
