#include "engine/database/catalogue.h"

namespace starwright {
namespace {

/// Unlike pg_get_viewdef, the stored tree can be read without waiting for a lock on any table.
constexpr auto markedViewsQuery = R"(
SELECT nspname, relname, substring(CAST(ev_action AS text) FROM '%1[0-9a-f_]+')
FROM pg_rewrite JOIN pg_class c ON c.oid = ev_class JOIN pg_namespace n ON n.oid = relnamespace
WHERE relkind = 'v' AND rulename = '_RETURN' AND nspname NOT IN ('pg_catalog', 'information_schema')
AND strpos(CAST(ev_action AS text), '%1') > 0)";

constexpr auto builtOnViewQuery = R"(
SELECT DISTINCT coalesce(CAST(CAST(nullif(r.ev_class, refobjid) AS regclass) AS text), pg_describe_object(classid, objid, 0))
FROM pg_depend LEFT JOIN pg_rewrite r ON r.oid = objid AND classid = CAST('pg_rewrite' AS regclass)
WHERE refobjid = to_regclass(%1) AND refclassid = CAST('pg_class' AS regclass) AND deptype <> 'i'
AND (r.oid IS NULL OR ev_class <> refobjid OR rulename <> '_RETURN')
UNION SELECT format('GRANT (%I)', attname) FROM pg_attribute WHERE attrelid = to_regclass(%1) AND attacl IS NOT NULL
UNION SELECT format('COMMENT (%I)', attname) FROM pg_attribute
WHERE attrelid = to_regclass(%1) AND attnum > 0 AND col_description(attrelid, attnum) IS NOT NULL
ORDER BY 1)";

/// Default privileges are revoked, so that nobody gains a right by the change.
constexpr auto viewBelongingsQuery = R"(
WITH v AS (SELECT c.*, %1 AS name FROM pg_class c WHERE oid = to_regclass(%1))
SELECT 1, format('ALTER VIEW %s OWNER TO %I', name, pg_get_userbyid(relowner)) FROM v
UNION ALL SELECT DISTINCT 2, format('REVOKE ALL ON %s FROM %s', name, CASE grantee WHEN 0 THEN 'PUBLIC' ELSE CAST(CAST(grantee AS regrole) AS text) END)
FROM v, pg_default_acl, aclexplode(defaclacl) WHERE defaclobjtype = 'r' AND grantee <> relowner
UNION ALL SELECT 3, format('GRANT %s ON %s TO %s %s', privilege_type, name,
                           CASE grantee WHEN 0 THEN 'PUBLIC' ELSE CAST(CAST(grantee AS regrole) AS text) END,
                           CASE WHEN is_grantable THEN 'WITH GRANT OPTION' END)
FROM v, aclexplode(relacl) WHERE grantee <> relowner
UNION ALL SELECT 4, format('COMMENT ON VIEW %s IS %L', name, obj_description(oid, 'pg_class')) FROM v
WHERE obj_description(oid, 'pg_class') IS NOT NULL
ORDER BY 1, 2)";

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

    QStringList builtOn(const Name &view) override { return lastColumn(builtOnViewQuery, view); }

    bool hasIndexOn(const Name &table, const Name &column) override
    {
        return m_database.hasRows(
            "pg_index",
            sql("indrelid = to_regclass(%1) AND indnatts = 1 AND pg_get_indexdef(indexrelid, 1, TRUE) = %2",
                literal(m_dialect.table(table)), literal(column.text())));
    }

    QStringList create(const Name &view, const QString &select) override
    {
        // Or whoever may read the view would pass the tables' row-level security with its owner's rights.
        const bool knowsInvoker = m_database.number("SELECT current_setting('server_version_num')") >= 150000;
        return m_dialect.createSchemaOf(view)
               << sql("CREATE VIEW %1%2 AS\n%3", m_dialect.table(view),
                      knowsInvoker ? " WITH (security_invoker = true)" : "", select);
    }

    QStringList restore(const Name &view) override
    {
        return options(view) + lastColumn(viewBelongingsQuery, view);
    }

    QStringList replace(const Name &view, const QString &select) override
    {
        return QStringList{sql("CREATE OR REPLACE VIEW %1 AS\n%2", m_dialect.table(view), select)}
               + options(view);
    }

    QStringList detach(const Name &view) override
    {
        QStringList values;
        for (const ViewColumn &column : columnsOf(m_dialect.table(view)))
            values.append(sql("%1 AS %2", column.type, m_dialect.quoted(column.name)));
        return {sql("CREATE OR REPLACE VIEW %1 AS SELECT %2", m_dialect.table(view), commas(values))};
    }

private:
    QStringList lastColumn(const char *query, const Name &view)
    {
        QStringList values;
        for (const Record &record : m_database.records(sql(query, literal(m_dialect.table(view)))))
            values.append(record.last());
        return values;
    }

    QStringList options(const Name &view)
    {
        return lastColumn("SELECT format('ALTER VIEW %s SET (%s)', %1, array_to_string(reloptions, ', ')) "
                          "FROM pg_class WHERE oid = to_regclass(%1) AND reloptions IS NOT NULL",
                          view);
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
