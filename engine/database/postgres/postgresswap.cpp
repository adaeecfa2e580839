#include "engine/database/postgres/postgresswap.h"

#include <QUuid>

namespace starwright {
namespace {

/// The statements that give a new table of the same name what hangs on the table `t`. Those of step 0 must
/// run before the old one is dropped. Default privileges are revoked, so that nobody gains a right by the
/// swap.
constexpr auto belongings = R"(
WITH t AS (SELECT c.*, format('%I.%I', n.nspname, c.relname) AS name
           FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace WHERE c.oid = to_regclass(%1)),
     acl AS (SELECT a.*, '' AS columns FROM t, aclexplode(t.relacl) a
             UNION ALL
             SELECT a.*, format('(%I)', attname) FROM t JOIN pg_attribute ON attrelid = t.oid AND NOT attisdropped, aclexplode(attacl) a)
SELECT DISTINCT 0, format('CREATE OR REPLACE VIEW %s %s AS %s', CAST(v.oid AS regclass),
                          'WITH (' || array_to_string(v.reloptions, ', ') || ')', rtrim(pg_get_viewdef(v.oid), ';'))
FROM t JOIN pg_depend d ON d.refobjid = t.oid AND d.classid = CAST('pg_rewrite' AS regclass)
JOIN pg_rewrite r ON r.oid = d.objid JOIN pg_class v ON v.oid = r.ev_class AND v.relkind = 'v'
UNION ALL SELECT 1, format('ALTER TABLE %s OWNER TO %I', name, pg_get_userbyid(relowner)) FROM t
UNION ALL SELECT 2, format('ALTER TABLE %s ADD CONSTRAINT %I %s', name, conname, pg_get_constraintdef(c.oid))
FROM t JOIN pg_constraint c ON conrelid = t.oid AND contype IN ('p', 'u', 'x', 'f')
UNION ALL SELECT 3, replace(pg_get_indexdef(indexrelid), ' ON ONLY ', ' ON ') FROM t JOIN pg_index ON indrelid = t.oid
WHERE NOT EXISTS (SELECT 1 FROM pg_constraint WHERE conindid = indexrelid AND conrelid = t.oid AND contype IN ('p', 'u', 'x'))
UNION ALL SELECT 4, pg_get_triggerdef(g.oid) FROM t JOIN pg_trigger g ON tgrelid = t.oid AND NOT tgisinternal
UNION ALL SELECT 4, rtrim(pg_get_ruledef(r.oid), ';') FROM t JOIN pg_rewrite r ON ev_class = t.oid
UNION ALL SELECT 5, format('ALTER TABLE %s DISABLE TRIGGER %I', name, tgname)
FROM t JOIN pg_trigger ON tgrelid = t.oid AND NOT tgisinternal AND tgenabled = 'D'
UNION ALL SELECT DISTINCT 5, format('REVOKE ALL ON %s FROM %s', name, CASE grantee WHEN 0 THEN 'PUBLIC' ELSE CAST(CAST(grantee AS regrole) AS text) END)
FROM t, pg_default_acl, aclexplode(defaclacl) WHERE defaclobjtype = 'r' AND grantee <> relowner
UNION ALL SELECT 6, format('GRANT %s %s ON %s TO %s %s', privilege_type, columns, name,
                           CASE grantee WHEN 0 THEN 'PUBLIC' ELSE CAST(CAST(grantee AS regrole) AS text) END,
                           CASE WHEN is_grantable THEN 'WITH GRANT OPTION' END) FROM t, acl
UNION ALL SELECT 7, format('ALTER TABLE %s ENABLE ROW LEVEL SECURITY', name) FROM t WHERE relrowsecurity
UNION ALL SELECT 7, format('ALTER TABLE %s FORCE ROW LEVEL SECURITY', name) FROM t WHERE relforcerowsecurity
UNION ALL SELECT 7, format('CREATE POLICY %I ON %s AS %s FOR %s TO %s %s %s', policyname, name, permissive, cmd,
                           (SELECT string_agg(quote_ident(r), ', ') FROM unnest(roles) r),
                           'USING (' || qual || ')', 'WITH CHECK (' || with_check || ')')
FROM t JOIN pg_policies ON format('%I.%I', schemaname, tablename) = name
UNION ALL SELECT 8, format('COMMENT ON TABLE %s IS %L', name, obj_description(oid, 'pg_class')) FROM t
WHERE obj_description(oid, 'pg_class') IS NOT NULL
UNION ALL SELECT 8, format('ALTER PUBLICATION %I ADD TABLE %s', pubname, name)
FROM t JOIN pg_publication_rel ON prrelid = t.oid JOIN pg_publication p ON p.oid = prpubid
ORDER BY 1, 2)";

QString siblingName(const char *purpose)
{
    return sql("sw_%1_%2", purpose, QUuid::createUuid().toString(QUuid::Id128).left(12));
}

} // namespace

Database::Swap postgresSwap(Database &database, const Name &table, Replacement how)
{
    const Dialect &dialect = database.dialect();
    const QString name = dialect.table(table);
    const auto sibling = [&](const QString &local) { return dialect.table(table.schema() + u'.' + local); };
    const auto createLike = [&](const QString &created) {
        return sql("CREATE TABLE %1 (LIKE %2 INCLUDING ALL EXCLUDING INDEXES)", created, name);
    };
    const QString filled = sibling(siblingName("rows"));
    Database::Swap swap{.before = {createLike(filled)}, .filled = filled};

    if (how == Replacement::PartitionSwitching) {
        // The partition is reached through its table, whose grants and policies must be the only way to the
        // rows.
        for (const Record &role : database.records("SELECT DISTINCT CASE grantee WHEN 0 THEN 'PUBLIC' ELSE "
                                                   "CAST(CAST(grantee AS regrole) AS text) END "
                                                   "FROM pg_default_acl, aclexplode(defaclacl) WHERE "
                                                   "defaclobjtype = 'r' AND grantee <> defaclrole"))
            swap.before.append(sql("REVOKE ALL ON %1 FROM %2", filled, role[0]));
        const QList<Record> partitions =
            database.records(sql("SELECT CAST(CAST(inhrelid AS regclass) AS text) FROM pg_inherits JOIN "
                                 "pg_partitioned_table ON partrelid = inhparent "
                                 "WHERE inhparent = to_regclass(%1)",
                                 literal(name)));
        for (const Record &partition : partitions)
            swap.after << sql("ALTER TABLE %1 DETACH PARTITION %2", name, partition[0])
                       << "DROP TABLE " + partition[0];
        if (!partitions.isEmpty()) {
            swap.after << sql("ALTER TABLE %1 ATTACH PARTITION %2 DEFAULT", name, filled);
            return swap;
        }
    }

    // A materialized view cannot be pointed at another table, and making it anew would refresh it.
    if (database.hasRows(
            "pg_class",
            sql("t.relkind = 'm' AND t.oid IN (SELECT ev_class FROM pg_depend JOIN pg_rewrite r ON "
                "r.oid = objid WHERE classid = CAST('pg_rewrite' AS regclass) AND refobjid = "
                "to_regclass(%1))",
                literal(name))))
        return {.before = {"DELETE FROM " + name}, .filled = name};

    QString successor = filled;
    if (how == Replacement::PartitionSwitching) {
        successor = sibling(siblingName("table"));
        const QList<Record> first = database.records(
            sql("SELECT quote_ident(attname) FROM pg_attribute WHERE attrelid = to_regclass(%1) "
                "AND attnum > 0 AND NOT attisdropped ORDER BY attnum LIMIT 1",
                literal(name)));
        swap.after << sql("%1 PARTITION BY LIST (%2)", createLike(successor), first.value(0).value(0))
                   << sql("ALTER TABLE %1 ATTACH PARTITION %2 DEFAULT", successor, filled);
    }
    const QString old = siblingName("replaced");
    swap.after << sql("ALTER TABLE %1 RENAME TO %2", name, old)
               << sql("ALTER TABLE %1 RENAME TO %2", successor, dialect.quoted(table.local()));
    QStringList afterDrop = {"DROP TABLE " + sibling(old)};
    for (const Record &record : database.records(sql(belongings, literal(name))))
        (record[0] == "0" ? swap.after : afterDrop).append(record[1]);
    swap.after += afterDrop;
    return swap;
}

} // namespace starwright
