#include "engine/database/postgres/postgresindexes.h"

namespace starwright {
namespace {

/// The statements that drop and create each index of which nothing would be lost that way. There are none if
/// the table is someone else's, is replicated, or is in use.
constexpr auto rebuildableIndexes = R"(
SELECT CASE WHEN k.oid IS NULL THEN format('DROP INDEX %s', CAST(x.oid AS regclass))
            ELSE format('ALTER TABLE %s DROP CONSTRAINT %I', CAST(t.oid AS regclass), conname) END,
       CASE WHEN k.oid IS NULL THEN pg_get_indexdef(x.oid)
            ELSE format('ALTER TABLE %s ADD CONSTRAINT %I %s', CAST(t.oid AS regclass), conname,
                        pg_get_constraintdef(k.oid)) END
FROM pg_class t JOIN pg_index ON indrelid = t.oid JOIN pg_class x ON x.oid = indexrelid
LEFT JOIN pg_constraint k ON conindid = x.oid AND conrelid = t.oid
WHERE t.oid = to_regclass(%1) AND t.relkind = 'r' AND NOT t.relispartition AND NOT t.relhastriggers
  AND pg_has_role(t.relowner, 'USAGE') AND has_schema_privilege(t.relnamespace, 'CREATE')
  AND NOT EXISTS (SELECT 1 FROM pg_publication)
  AND NOT EXISTS (SELECT 1 FROM pg_locks WHERE relation = t.oid AND pid IS DISTINCT FROM pg_backend_pid()
                  AND database = (SELECT oid FROM pg_database WHERE datname = current_database()))
  AND indisunique AND indisvalid AND indexprs IS NULL AND NOT indisreplident AND NOT indisclustered
  AND x.reltablespace = 0 AND x.reloptions IS NULL
  AND NOT EXISTS (SELECT 1 FROM pg_description WHERE objoid IN (x.oid, k.oid))
  AND NOT EXISTS (SELECT 1 FROM pg_depend WHERE refobjid IN (x.oid, k.oid) AND deptype = 'n'
                  AND refclassid IN (CAST('pg_class' AS regclass), CAST('pg_constraint' AS regclass)))
ORDER BY x.oid)";

} // namespace

Database::Swap postgresWithoutIndexes(Database &database, const Name &table)
{
    Database::Swap swap;
    for (const Record &index :
         database.records(sql(rebuildableIndexes, literal(database.dialect().table(table))))) {
        swap.before.append(index[0]);
        swap.after.append(index[1]);
    }
    return swap;
}

} // namespace starwright
