#include "engine/database/postgres/postgresdependents.h"

#include <QRegularExpression>

namespace starwright {
namespace {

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
WITH v AS (SELECT c.*, %2 AS name FROM pg_class c WHERE oid = to_regclass(%1))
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

/// For each: its name; `view`, `trigger`, `index` for all that the server itself builds anew, or `other`; its
/// oid.
constexpr auto dependentsQuery = R"(
SELECT DISTINCT coalesce(CAST(CAST(r.ev_class AS regclass) AS text), CAST(CAST(c.oid AS regclass) AS text), g.tgname,
                         pg_describe_object(classid, objid, 0)),
       CASE WHEN v.relkind = 'v' AND r.rulename = '_RETURN' THEN 'view' WHEN g.oid IS NOT NULL THEN 'trigger'
            WHEN c.relkind IN ('i', 'I') OR CAST(CAST(classid AS regclass) AS text) IN ('pg_constraint', 'pg_statistic_ext', 'pg_attrdef') THEN 'index'
            ELSE 'other' END,
       coalesce(r.ev_class, objid)
FROM pg_depend
LEFT JOIN pg_rewrite r ON r.oid = objid AND classid = CAST('pg_rewrite' AS regclass)
LEFT JOIN pg_class v ON v.oid = r.ev_class
LEFT JOIN pg_class c ON c.oid = objid AND classid = CAST('pg_class' AS regclass)
LEFT JOIN pg_trigger g ON g.oid = objid AND classid = CAST('pg_trigger' AS regclass)
WHERE refobjid = to_regclass(%1) AND refclassid = CAST('pg_class' AS regclass) AND deptype IN ('n', 'a') AND %2
AND (r.oid IS NULL OR r.ev_class <> refobjid OR r.rulename <> '_RETURN') AND (r.oid IS NULL OR r.ev_class NOT IN (%3))
ORDER BY 1)";

constexpr auto triggerStatementsQuery = R"(
SELECT format('DROP TRIGGER %I ON %s', tgname, CAST(tgrelid AS regclass)), pg_get_triggerdef(oid),
       CASE tgenabled WHEN 'D' THEN format('ALTER TABLE %s DISABLE TRIGGER %I', CAST(tgrelid AS regclass), tgname) END
FROM pg_trigger WHERE oid = %1)";

QStringList lastColumnOf(Database &database, const QString &select)
{
    QStringList values;
    for (const Record &record : database.records(select))
        values.append(record.last());
    return values;
}

struct PostgresDependent
{
    QString name;
    QString kind;
    QString oid;
};

/// Without columns, those that keep the relation from being dropped.
QList<PostgresDependent> postgresDependents(Database &database, const QString &relation, const Names &columns,
                                            const Names &ownViews)
{
    QStringList names;
    for (const QString &column : database.dialect().quotedAll(columns))
        names += sql("(parse_ident(%1))[1]", literal(column));
    QStringList own = {"0"};
    for (const Name &view : ownViews)
        own += sql("coalesce(CAST(to_regclass(%1) AS oid), 0)", literal(view.text()));
    const QString condition =
        columns.isEmpty() ? QString(
            "deptype = 'n' AND NOT EXISTS (SELECT 1 FROM pg_depend a WHERE a.deptype = 'a' AND "
            "(a.classid, a.objid, a.refobjid) = (pg_depend.classid, pg_depend.objid, pg_depend.refobjid))")
                          : sql(
                              "refobjsubid IN (SELECT attnum FROM pg_attribute WHERE attrelid = refobjid AND "
                              "CAST(attname AS text) IN (%1))",
                              commas(names));
    QList<PostgresDependent> dependents;
    for (const Record &record :
         database.records(sql(dependentsQuery, literal(relation), condition, commas(own))))
        dependents.append({record[0], record[1], record[2]});
    return dependents;
}

class PostgresClearer
{
public:
    PostgresClearer(Database &database, const Names &ownViews) : m_database(database), m_ownViews(ownViews) {}

    void clear(const QString &relation, const Names &columns);
    /// Tries the views that are put back on empty relations of the new shape.
    void tryOn(const QList<WarehouseCatalogue::Rewritten> &rewritten);

    WarehouseCatalogue::Clearance clearance;

private:
    struct Lifted
    {
        QString name;
        QString definition;
    };

    void liftView(const QString &view);

    Database &m_database;
    const Names &m_ownViews;
    QStringList m_seen;
    /// Each comes after those that it reads.
    QList<Lifted> m_views;
};

void PostgresClearer::clear(const QString &relation, const Names &columns)
{
    QStringList stuck = columns.isEmpty() ? builtOnPostgresView(m_database, relation) : QStringList();
    for (const PostgresDependent &each : postgresDependents(m_database, relation, columns, m_ownViews)) {
        stuck.removeAll(each.name);
        if (m_seen.contains(each.oid) || each.kind == "index")
            continue;
        m_seen += each.oid;
        if (each.kind == "view") {
            liftView(each.name);
        } else if (each.kind == "trigger") {
            Record statements = m_database.records(sql(triggerStatementsQuery, each.oid)).value(0);
            clearance.lift += statements.takeFirst();
            statements.removeAll(QString());
            clearance.putBack += statements;
        } else {
            clearance.obstacles += each.name;
        }
    }
    for (const QString &thing : std::as_const(stuck))
        clearance.obstacles += sql("%1: %2", relation, thing);
}

void PostgresClearer::liftView(const QString &view)
{
    clear(view, {});
    const QString definition =
        m_database.records(sql("SELECT rtrim(pg_get_viewdef(to_regclass(%1)), ';')", literal(view)))[0][0];
    clearance.lift += "DROP VIEW " + view;
    clearance.putBack = QStringList{sql("CREATE VIEW %1 AS\n%2", view, definition)}
                        + postgresViewBelongings(m_database, view, view) + clearance.putBack;
    m_views.prepend({view, definition});
}

void PostgresClearer::tryOn(const QList<WarehouseCatalogue::Rewritten> &rewritten)
{
    if (m_views.isEmpty())
        return;
    // A definition names columns by their relation's local name, so that is what stands in for it.
    QStringList relations;
    QStringList standIns;
    const auto add = [&](const QString &relation, const QString &select) {
        const Record names =
            m_database.records(sql("SELECT CAST(CAST(oid AS regclass) AS text), quote_ident(relname) FROM "
                                   "pg_class WHERE oid = to_regclass(%1)",
                                   literal(relation)))[0];
        relations << names[0] << names[1];
        standIns += sql("%1 AS (%2)", names[1], select);
    };
    for (const WarehouseCatalogue::Rewritten &each : rewritten)
        add(m_database.dialect().table(each.relation), each.shape);
    for (Lifted view : std::as_const(m_views)) {
        for (qsizetype i = 0; i < relations.size(); i += 2) {
            if (relations.count(relations[i + 1]) > (relations[i] == relations[i + 1] ? 2 : 1))
                return;
            view.definition =
                view.definition
                    .split(QRegularExpression(R"((?<![\w."]))" + QRegularExpression::escape(relations[i])
                                              + R"((?![\w"]))"))
                    .join(relations[i + 1]);
        }
        try {
            m_database.describe(sql("(WITH %1 SELECT * FROM (%2) AS v)", commas(standIns), view.definition));
        } catch (const DatabaseFailure &failure) {
            // Other complaints may be the trial's own: a stand-in has no primary key to group by.
            if (failure.reason.contains("does not exist") || failure.reason.contains("cannot be matched"))
                clearance.obstacles += sql("%1 (%2)", view.name, failure.reason.section(u'\n', 0, 0));
            return;
        }
        add(view.name, view.definition);
    }
}

} // namespace

QStringList builtOnPostgresView(Database &database, const QString &view)
{
    return lastColumnOf(database, sql(builtOnViewQuery, literal(view)));
}

QStringList postgresViewOptions(Database &database, const QString &view, const QString &successor)
{
    return lastColumnOf(database,
                        sql("SELECT format('ALTER VIEW %s SET (%s)', %2, array_to_string(reloptions, ', ')) "
                            "FROM pg_class WHERE oid = to_regclass(%1) AND reloptions IS NOT NULL",
                            literal(view), literal(successor)));
}

QStringList postgresViewBelongings(Database &database, const QString &view, const QString &successor)
{
    return postgresViewOptions(database, view, successor)
           + lastColumnOf(database, sql(viewBelongingsQuery, literal(view), literal(successor)));
}

QStringList usersOfPostgresRelation(Database &database, const Name &relation, const Names &columns,
                                    const Names &ownViews)
{
    QStringList users;
    for (const PostgresDependent &each :
         postgresDependents(database, database.dialect().table(relation), columns, ownViews))
        users += each.name;
    return users;
}

WarehouseCatalogue::Clearance postgresClearance(Database &database,
                                                const QList<WarehouseCatalogue::Rewritten> &rewritten,
                                                const Names &ownViews)
{
    PostgresClearer clearer(database, ownViews);
    for (const WarehouseCatalogue::Rewritten &each : rewritten)
        clearer.clear(database.dialect().table(each.relation), each.columns);
    clearer.tryOn(rewritten);
    return clearer.clearance;
}

} // namespace starwright
