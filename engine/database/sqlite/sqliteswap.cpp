#include "engine/database/sqlite/sqliteswap.h"

#include "engine/database/sqlite/sqlitedialect.h"

namespace starwright {

Database::Swap sqliteSwap(Database &database, const Name &table)
{
    const QString name = database.dialect().table(table);
    // Or views and foreign keys would follow the old table.
    Database::Swap swap{
        .before = {"PRAGMA legacy_alter_table = ON", sql("ALTER TABLE %1 RENAME TO sw_replaced", name)},
        .filled = name,
        .after = {"DROP TABLE main.sw_replaced", "PRAGMA legacy_alter_table = OFF"}};
    for (const Record &record :
         database.records(sql("SELECT type, sql FROM main.sqlite_schema WHERE sql IS NOT NULL AND tbl_name = "
                              "%1 COLLATE NOCASE ORDER BY rowid",
                              literal(sqliteTableName(table)))))
        (record[0] == "table" ? swap.before : swap.after).append(record[1]);
    return swap;
}

Database::Swap sqliteWithoutIndexes(Database &database, const Name &table)
{
    Database::Swap swap;
    for (const Record &index : database.records(sql("SELECT name, sql FROM main.sqlite_schema WHERE name "
                                                    "GLOB 'sw_index_*' AND tbl_name = %1 COLLATE NOCASE",
                                                    literal(sqliteTableName(table))))) {
        swap.before.append("DROP INDEX main." + database.dialect().quoted(index[0]));
        swap.after.append(index[1]);
    }
    return swap;
}

} // namespace starwright
