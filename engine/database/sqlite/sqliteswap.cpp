#include "engine/database/sqlite/sqliteswap.h"

#include "engine/database/sqlite/sqlitedialect.h"

namespace starwright {
namespace {

/// The table's definition comes last in `before`.
Database::Swap swapWithout(Database &database, const Name &table, const Names &indexes)
{
    const QString name = database.dialect().table(table);
    // Or views and foreign keys would follow the old table.
    Database::Swap swap{
        .before = {"PRAGMA legacy_alter_table = ON", sql("ALTER TABLE %1 RENAME TO sw_replaced", name)},
        .filled = name,
        .after = {"DROP TABLE main.sw_replaced", "PRAGMA legacy_alter_table = OFF"}};
    for (const Record &record : database.records(
             sql("SELECT type, sql, name FROM main.sqlite_schema WHERE sql IS NOT NULL AND tbl_name = "
                 "%1 COLLATE NOCASE ORDER BY rowid",
                 literal(sqliteTableName(table))))) {
        if (record[0] != "index" || !indexes.contains(record[2]))
            (record[0] == "table" ? swap.before : swap.after).append(record[1]);
    }
    return swap;
}

} // namespace

Database::Swap sqliteSwap(Database &database, const Name &table)
{
    return swapWithout(database, table, {});
}

QStringList sqliteRebuild(Database &database, const Name &table, const QString &creation,
                          const QStringList &values, const Names &lostIndexes)
{
    Database::Swap swap = swapWithout(database, table, lostIndexes);
    swap.before.last() = creation;
    swap.before += sql("INSERT INTO %1\nSELECT %2\nFROM main.sw_replaced", swap.filled, commas(values));
    return swap.before + swap.after;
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
