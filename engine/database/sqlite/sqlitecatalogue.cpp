#include "engine/database/catalogue.h"
#include "engine/database/sqlite/sqlitedialect.h"
#include "engine/database/sqlite/sqliteswap.h"
#include "engine/database/sqlite/sqlitetrial.h"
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

bool mentionsAny(const QString &definition, const Names &names)
{
    return std::ranges::any_of(tokenize(definition), [&](const SqlToken &token) {
        return token.isName() && names.contains(token.value);
    });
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
        QStringList names;
        for (const Record &other : m_database.records(
                 "SELECT name, sql FROM main.sqlite_schema WHERE type IN ('view', 'trigger')")) {
            if (wanted != other[0] && mentionsAny(other[1], {wanted}))
                names.append(other[0]);
        }
        return names;
    }

    QList<Index> indexesOf(const Name &table) override
    {
        QList<Index> indexes;
        for (const Record &column : m_database.records(
                 sql("SELECT i.name, i.\"unique\", c.name FROM pragma_index_list(%1, 'main') AS i, "
                     "pragma_index_info(i.name, 'main') AS c WHERE NOT i.partial ORDER BY i.name, c.seqno",
                     literal(sqliteTableName(table))))) {
            if (indexes.isEmpty() || indexes.last().name != column[0])
                indexes.append({column[0], {}, column[1] == "1"});
            indexes.last().columns.append(column[2]);
        }
        return indexes;
    }

    QString unusedIndexPrefix(const Name &table) override
    {
        // An index keeps its name when its table is renamed.
        QString prefix = "sw_index_" + table.text();
        while (m_database.hasRows("main.sqlite_schema", sql("substr(name, 1, length(%1)) = %1 COLLATE NOCASE",
                                                            literal(prefix + u'_'))))
            prefix += u'+';
        return prefix;
    }

    /// A name in a view that joins tables may be another table's column, so those are left to `brokenBy`.
    QStringList usersOf(const Name &relation, const Names &columns, const Names &) override
    {
        const QString name = literal(sqliteTableName(relation));
        QStringList users;
        for (const Record &other : m_database.records(sql(
                 "SELECT name, sql FROM main.sqlite_schema WHERE CASE (SELECT type FROM main.sqlite_schema "
                 "WHERE name = %1 COLLATE NOCASE) WHEN 'view' THEN type = 'view' AND name <> %1 COLLATE "
                 "NOCASE "
                 "ELSE type = 'index' AND tbl_name = %1 COLLATE NOCASE END",
                 name))) {
            if (!other[1].contains(markPrefix) && mentionsAny(other[1], {sqliteTableName(relation)})
                && mentionsAny(other[1], columns))
                users.append(other[0]);
        }
        return users;
    }

    Clearance clear(const QList<Rewritten> &, const Names &) override { return {}; }
    QStringList brokenBy(const QStringList &script) override
    {
        return brokenBySqliteScript(m_database, script);
    }
    QStringList prepare(const Reshaping &) override { return {}; }

    QStringList reshape(const Reshaping &reshaping) override
    {
        const Dialect &dialect = m_database.dialect();
        QStringList values = dialect.quotedAll(reshaping.kept);
        for (const NewValue &each : reshaping.rewritten)
            values[reshaping.kept.indexOf(each.column)] = each.value;
        return sqliteRebuild(m_database, reshaping.table, reshaping.creation, values,
                             reshaping.droppedIndexes);
    }

    QStringList rename(const Name &from, const Name &to) override
    {
        const Dialect &dialect = m_database.dialect();
        return {sql("ALTER TABLE %1 RENAME TO %2", dialect.table(from), dialect.quoted(sqliteTableName(to)))};
    }

    QString partOf(const QString &text, qsizetype place) override
    {
        return sql(R"(json_extract('[' || replace(json_quote(%1), '|', '","') || ']', '$[%2]'))", text,
                   place);
    }

    bool wipe(const Names &) override
    {
        // Pages in use have leftovers too, so only writing the file anew will do.
        m_database.execute("VACUUM");
        return m_database.number("PRAGMA wal_checkpoint(TRUNCATE)") == 0;
    }

    QStringList create(const Name &view, const QString &select) override
    {
        return {sql("CREATE VIEW %1 AS\n%2", m_database.dialect().table(view), withoutMain(select))};
    }

    QStringList restore(const Name &view, const Name &) override
    {
        QStringList triggers;
        for (const Record &trigger : m_database.records(sql(
                 "SELECT sql FROM main.sqlite_schema WHERE type = 'trigger' AND tbl_name = %1 COLLATE NOCASE",
                 literal(sqliteTableName(view)))))
            triggers += trigger;
        return triggers;
    }

    /// It is a table, since only for those does SQLite carry a new name into the views that read them.
    QStringList standIn(const Name &view, const QList<ViewColumn> &columns) override
    {
        const Dialect &dialect = m_database.dialect();
        return {"DROP VIEW " + dialect.table(view), sql("CREATE TABLE %1 (%2)", dialect.table(view),
                                                        commas(dialect.quotedAll(namesOf(columns))))};
    }

    QStringList replace(const Name &view, const Name &successor, const QString &select) override
    {
        return QStringList{"DROP TABLE " + m_database.dialect().table(successor)} + create(successor, select)
               + restore(view, successor);
    }

private:
    Database &m_database;
};

} // namespace

std::unique_ptr<WarehouseCatalogue> sqliteWarehouseCatalogue(Database &database)
{
    return std::make_unique<SqliteWarehouseCatalogue>(database);
}

} // namespace starwright
