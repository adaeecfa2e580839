#include "engine/rows/versions.h"

#include "engine/deploy/records.h"
#include "engine/sql/workspace.h"

namespace starwright {

Result<QList<Version>> versionsOf(const Project &project, const Name &name, const QString &sourceSystem,
                                  const QString &sourceId, Job &job)
{
    return attempt([&] {
        QList<Version> versions;
        const Table *table = project.tableBehind(name);
        if (!table || !table->hasHistory())
            return versions;
        Workspace space(project, Access::Read);
        const Database::Watch watch(space.database, &job);
        const StoredTable history = storedHistory(*table);

        const Names own = {"version_key", "valid_from", "valid_to", "insert_process_id", "delete_flag"};
        QStringList values;
        for (const Name &column : own + namesOf(table->columns))
            values.append(space.dialect.spelled(
                {"h." + space.dialect.quoted(column), findNamed(history.columns, column)->type},
                Spelling::Shown));
        values.append(sql(
            "(SELECT count(*) FROM %1 AS p WHERE p.table_name = %2 AND p.surrogate_key = t.surrogate_key)",
            space.tables.read(placeholderRecords()), recordKey(table->name)));
        const auto bound = [](const QString &text) {
            return text == beginningOfTime || text == endOfTime
                       ? QDateTime()
                       : QDateTime::fromString(text + u'Z', Qt::ISODateWithMs);
        };
        for (const Record &record : space.database.records(
                 sql("SELECT %1 FROM %2 AS t JOIN %3 AS h ON h.surrogate_key = t.surrogate_key WHERE "
                     "t.source_id = %4 AND "
                     "t.source_system_id = %5 ORDER BY h.valid_from DESC",
                     commas(values), space.tables.read(storedTable(*table)), space.tables.read(history),
                     literal(sourceId), literal(sourceSystem)))) {
            Version &version = versions.emplace_back(Version{record[0].toLongLong(),
                                                             bound(record[1]),
                                                             bound(record[2]),
                                                             record[3].toLongLong(),
                                                             record[4] == "true",
                                                             {},
                                                             record.last().toInt() > 0});
            for (const QString &text : record.mid(own.size(), table->columns.size()))
                version.cells.append(text.isNull() ? Cell() : text);
        }
        return versions;
    });
}

} // namespace starwright
