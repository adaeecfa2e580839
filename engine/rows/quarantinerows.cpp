#include "engine/rows/quarantinerows.h"

#include "engine/deploy/records.h"
#include "engine/rows/queryrows.h"

#include <nlohmann/json.hpp>

namespace starwright {
namespace {

Name recordedId(const Load &load)
{
    return load.id.isEmpty() ? load.name : load.id;
}

Name loadRecordedAs(const Project &project, const Name &id)
{
    const auto found = std::ranges::find(project.loads, id, recordedId);
    return found == project.loads.end() ? id : found->name;
}

QString conditionOf(const Project &project, const QuarantineFilter &filter)
{
    QStringList conditions;
    if (!filter.table.isEmpty())
        conditions.append("table_name = " + recordKey(filter.table));
    if (const Load *load = project.load(filter.load); !filter.load.isEmpty())
        conditions.append("load_id = " + recordKey(load ? recordedId(*load) : filter.load));
    if (filter.processId > 0)
        conditions.append(sql("process_id = %1", filter.processId));
    return allOf(conditions);
}

/// The input's columns, as the first row of each run has them.
Names keptColumns(Database &database, const QString &rows, const QString &condition)
{
    Names names;
    for (const Record &record : database.records(
             sql("SELECT min(row_values) FROM %1 WHERE %2 GROUP BY process_id ORDER BY process_id DESC", rows,
                 condition))) {
        const auto row = nlohmann::ordered_json::parse(record[0].toStdString(), nullptr, false);
        for (const auto &member : row.items()) {
            if (const Name name = QString::fromStdString(member.key()); !names.contains(name))
                names.append(name);
        }
    }
    return names;
}

} // namespace

Result<QList<QuarantineBatch>> quarantineBatches(const Project &project, Job &job)
{
    return attempt([&] {
        Workspace space(project, Access::Read);
        const Database::Watch watch(space.database, &job);
        QList<QuarantineBatch> batches;
        for (const Record &record :
             space.database.records(sql("SELECT load_id, table_name, process_id, count(*) FROM %1 AS t GROUP "
                                        "BY 1, 2, 3 ORDER BY 1, 3",
                                        space.tables.read(quarantineRecords())))) {
            const Table *table = project.table(record[1]);
            batches.append({loadRecordedAs(project, record[0]), table ? table->name : record[1],
                            record[2].toLongLong(), record[3].toLongLong()});
        }
        return batches;
    });
}

Result<SharedRows> openQuarantine(const Project &project, const QuarantineFilter &filter, Job &job)
{
    return attempt([&] {
        const auto space = std::make_shared<Workspace>(project, Access::Read);
        Database &database = space->database;
        const Database::Watch watch(database, &job);
        RowQuery query{.from = space->tables.read(quarantineRecords()) + " AS t",
                       .condition = conditionOf(project, filter),
                       .order = "load_id, process_id, line, snapshot_date, source_id, row_values"};
        const QList<Record> loads =
            database.records(sql("SELECT DISTINCT load_id FROM %1 WHERE %2", query.from, query.condition));
        QString spellings;
        for (const Record &load : loads)
            spellings +=
                sql(" WHEN %1 THEN %2", literal(load[0]), literal(loadRecordedAs(project, load[0]).text()));

        Columns columns = {{"load", {}}};
        query.cells = {{loads.isEmpty() ? QString("load_id") : sql("CASE load_id%1 END", spellings), Type()}};
        for (const Name &name : Names{"process_id", "source_id", "snapshot_date", "valid_from", "line",
                                      "reason", "row_values"}) {
            const bool mayBeUnused = name == "snapshot_date" || name == "valid_from" || name == "line";
            if ((name == "row_values" && loads.size() == 1)
                || (mayBeUnused
                    && !database.number(
                        sql("SELECT count(%1) FROM %2 WHERE %3", name.text(), query.from, query.condition))))
                continue;
            columns.append(*findNamed(quarantineRecords().columns, name));
            query.cells.append({name.text(), columns.last().type});
        }
        for (const Name &name :
             loads.size() == 1 ? keptColumns(database, query.from, query.condition) : Names()) {
            columns.append({name, {}});
            query.cells.append({space->dialect.jsonValue("row_values", name), Type()});
        }
        return queryRows(space, columns, {query}, filter.search);
    });
}

} // namespace starwright
