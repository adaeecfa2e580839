#include "engine/database/sqlite/sqlitetrial.h"

#include "engine/database/catalogue.h"
#include "engine/database/sqlite/sqlitedatabase.h"

namespace starwright {
namespace {

/// The database's words for the first statement that fails; empty if none does.
QString firstComplaint(Database &database, const QStringList &statements)
{
    try {
        database.executeAll(statements);
        return {};
    } catch (const DatabaseFailure &failure) {
        return failure.reason;
    }
}

/// Renaming any table has SQLite look over all views and triggers.
QString schemaComplaint(Database &database)
{
    return firstComplaint(database,
                          {"DROP TABLE IF EXISTS sw_probe", "DROP TABLE IF EXISTS sw_probed",
                           "CREATE TABLE sw_probe (a)", "ALTER TABLE sw_probe RENAME TO sw_probed"});
}

} // namespace

QStringList brokenBySqliteScript(Database &warehouse, const QStringList &script)
{
    const QList<Record> schema =
        warehouse.records("SELECT type, name, sql FROM main.sqlite_schema WHERE sql IS NOT NULL ORDER BY "
                          "type <> 'table', type = 'trigger', rowid");
    if (std::ranges::none_of(schema, [](const Record &each) {
            return each[0] == "trigger"
                   || (each[0] == "view" && !each[2].contains(WarehouseCatalogue::markPrefix));
        }))
        return {};

    const std::unique_ptr<Database> copy = openSqlite(":memory:", Access::Write, QTimeZone::utc());
    copy->useTokenKey("trial");
    // What needs an extension that is not here is left out.
    for (const Record &each : schema)
        firstComplaint(*copy, {each[2]});
    const auto complaintOf = [&](const QString &view) {
        return firstComplaint(*copy, {"SELECT * FROM main." + copy->dialect().quoted(view) + " LIMIT 0"});
    };
    QStringList working;
    for (const Record &each : schema) {
        if (each[0] == "view" && !each[2].contains(WarehouseCatalogue::markPrefix)
            && complaintOf(each[1]).isEmpty())
            working += each[1];
    }
    const bool wasSound = schemaComplaint(*copy).isEmpty();

    if (const QString complaint = firstComplaint(*copy, script); !complaint.isEmpty())
        return {complaint};
    QStringList broken;
    for (const QString &view : std::as_const(working)) {
        if (const QString complaint = complaintOf(view); !complaint.isEmpty())
            broken += sql("%1 (%2)", view, complaint);
    }
    if (const QString complaint = wasSound && broken.isEmpty() ? schemaComplaint(*copy) : QString();
        !complaint.isEmpty())
        broken += complaint;
    return broken;
}

} // namespace starwright
