#include "engine/database/catalogue.h"
#include "engine/database/postgres/postgresdependents.h"
#include "engine/database/postgres/postgresswap.h"

namespace starwright {
namespace {

/// Unlike pg_get_viewdef, the stored tree can be read without waiting for a lock on any table.
constexpr auto markedViewsQuery = R"(
SELECT nspname, relname, substring(CAST(ev_action AS text) FROM '%1[0-9a-f_]+')
FROM pg_rewrite JOIN pg_class c ON c.oid = ev_class JOIN pg_namespace n ON n.oid = relnamespace
WHERE relkind = 'v' AND rulename = '_RETURN' AND nspname NOT IN ('pg_catalog', 'information_schema')
AND strpos(CAST(ev_action AS text), '%1') > 0)";

constexpr auto indexColumnsQuery = R"(
SELECT CAST(CAST(indexrelid AS regclass) AS text), CAST(indisunique AS integer), attname
FROM pg_index CROSS JOIN generate_series(0, indnkeyatts - 1) AS place
LEFT JOIN pg_attribute ON attrelid = indrelid AND attnum = indkey[place]
WHERE indrelid = to_regclass(%1) AND indpred IS NULL ORDER BY 1, place)";

class PostgresWarehouseCatalogue final : public WarehouseCatalogue
{
public:
    explicit PostgresWarehouseCatalogue(Database &database)
        : m_database(database), m_dialect(database.dialect())
    {}

    QList<MarkedView> markedViews() override
    {
        QList<MarkedView> views;
        for (const Record &view : m_database.records(sql(markedViewsQuery, markPrefix)))
            views.append({view[0] + u'.' + view[1], view[2]});
        return views;
    }

    QList<ViewColumn> columnsOf(const QString &relation) override
    {
        const QString table = m_database.newScratchTable("described");
        m_database.execute(sql("CREATE TABLE %1 AS SELECT * FROM %2 AS t WITH NO DATA", table, relation));
        QList<ViewColumn> columns;
        for (const Record &column : m_database.records(
                 sql("SELECT attname, format('CAST(NULL AS %s) %s', format_type(atttypid, atttypmod), "
                     "'COLLATE ' || CAST(CAST(nullif(attcollation, 0) AS regcollation) AS text)) "
                     "FROM pg_attribute WHERE attrelid = to_regclass(%1) AND attnum > 0 ORDER BY attnum",
                     literal(table))))
            columns.append({column[0], column[1]});
        m_database.execute("DROP TABLE " + table);
        return columns;
    }

    QStringList builtOn(const Name &view) override
    {
        return builtOnPostgresView(m_database, m_dialect.table(view));
    }

    QList<Index> indexesOf(const Name &table) override
    {
        QList<Index> indexes;
        for (const Record &column :
             m_database.records(sql(indexColumnsQuery, literal(m_dialect.table(table))))) {
            if (indexes.isEmpty() || indexes.last().name != column[0])
                indexes.append({column[0], {}, column[1] == "1"});
            indexes.last().columns.append(column[2]);
        }
        return indexes;
    }

    QString unusedIndexPrefix(const Name &) override { return {}; }

    QStringList usersOf(const Name &relation, const Names &columns, const Names &ownViews) override
    {
        return usersOfPostgresRelation(m_database, relation, columns, ownViews);
    }

    Clearance clear(const QList<Rewritten> &rewritten, const Names &ownViews) override
    {
        return postgresClearance(m_database, rewritten, ownViews);
    }

    QStringList brokenBy(const QStringList &) override { return {}; }

    /// A partition key can be neither altered nor dropped. The next load that switches partitions makes one
    /// again.
    QStringList prepare(const Reshaping &reshaping) override
    {
        const QString table = m_dialect.table(reshaping.table);
        if (!m_database.hasRows("pg_partitioned_table", sql("partrelid = to_regclass(%1)", literal(table))))
            return {};
        const Database::Swap swap = postgresSwap(m_database, reshaping.table, Replacement::Renaming);
        return swap.before + QStringList{sql("INSERT INTO %1 SELECT * FROM %2", swap.filled, table)}
               + swap.after;
    }

    /// Unlike UPDATE, ALTER COLUMN writes the table and its indexes anew, and leaves no old row behind.
    QStringList reshape(const Reshaping &reshaping) override
    {
        QStringList statements;
        QStringList alterations;
        for (const NewValue &each : reshaping.rewritten) {
            const QString value =
                each.value.contains("(SELECT ") ? asCall(reshaping, each, statements) : each.value;
            alterations += sql("ALTER COLUMN %1 TYPE %2 USING %3", m_dialect.quoted(each.column),
                               each.declaration, value);
        }
        const QString table = m_dialect.table(reshaping.table);
        if (!alterations.isEmpty())
            statements << sql("ALTER TABLE %1\n    %2", table, alterations.join(",\n    "))
                       << m_dialect.analyse(table);
        for (const Name &column : reshaping.dropped)
            statements += sql("ALTER TABLE %1 DROP COLUMN %2", table, m_dialect.quoted(column));
        return statements;
    }

    QStringList rename(const Name &from, const Name &to) override
    {
        QStringList statements;
        if (m_dialect.quoted(from.schema()) != m_dialect.quoted(to.schema()))
            statements << m_dialect.createSchemaOf(to)
                       << sql("ALTER TABLE %1 SET SCHEMA %2", m_dialect.table(from),
                              m_dialect.quoted(to.schema()));
        return statements << sql("ALTER TABLE %1 RENAME TO %2",
                                 m_dialect.table(to.schema() + u'.' + from.local()),
                                 m_dialect.quoted(to.local()));
    }

    QString partOf(const QString &text, qsizetype place) override
    {
        return sql("split_part(%1, '|', %2)", text, place + 1);
    }

    bool wipe(const Names &tables) override
    {
        for (const Name &table : tables)
            m_database.execute("VACUUM (FULL, ANALYZE) " + m_dialect.table(table));
        return true;
    }

    QStringList create(const Name &view, const QString &select) override
    {
        // Or whoever may read the view would pass the tables' row-level security with its owner's rights.
        const bool knowsInvoker = m_database.number("SELECT current_setting('server_version_num')") >= 150000;
        return m_dialect.createSchemaOf(view)
               << sql("CREATE VIEW %1%2 AS\n%3", m_dialect.table(view),
                      knowsInvoker ? " WITH (security_invoker = true)" : "", select);
    }

    QStringList restore(const Name &view, const Name &successor) override
    {
        return postgresViewBelongings(m_database, m_dialect.table(view), m_dialect.table(successor));
    }

    QStringList standIn(const Name &view, const QList<ViewColumn> &columns) override
    {
        const QString name = m_dialect.table(view);
        QStringList values;
        for (const ViewColumn &column : columns)
            values.append(sql("%1 AS %2", column.type, m_dialect.quoted(column.name)));
        if (columns == columnsOf(name))
            return {sql("CREATE OR REPLACE VIEW %1 AS SELECT %2", name, commas(values))};
        return QStringList{"DROP VIEW " + name, sql("CREATE VIEW %1 AS SELECT %2", name, commas(values))}
               + restore(view, view);
    }

    QStringList replace(const Name &view, const Name &successor, const QString &select) override
    {
        const QString name = m_dialect.table(successor);
        return QStringList{sql("CREATE OR REPLACE VIEW %1 AS\n%2", name, select)}
               + postgresViewOptions(m_database, m_dialect.table(view), name);
    }

private:
    /// USING takes no subquery, but does take a function that has one, which is added to `statements`.
    QString asCall(const Reshaping &reshaping, const NewValue &each, QStringList &statements)
    {
        QStringList arguments = m_dialect.quotedAll(reshaping.kept + reshaping.dropped);
        arguments.removeIf([&](const QString &column) { return !each.value.contains(column); });
        QStringList parameters;
        for (const QString &column : std::as_const(arguments))
            parameters += column + u' ' + m_dialect.table(reshaping.table) + u'.' + column + "%TYPE";
        const QString function = m_database.newScratchTable("value");
        statements +=
            sql("CREATE FUNCTION %1(%2) RETURNS %3 LANGUAGE sql STABLE AS %4", function, commas(parameters),
                QString(each.declaration).remove(m_dialect.byteOrder()), literal("SELECT " + each.value));
        return sql("%1(%2)", function, commas(arguments));
    }

    Database &m_database;
    const Dialect &m_dialect;
};

} // namespace

std::unique_ptr<WarehouseCatalogue> postgresWarehouseCatalogue(Database &database)
{
    return std::make_unique<PostgresWarehouseCatalogue>(database);
}

} // namespace starwright
