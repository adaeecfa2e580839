#include "engine/load/worktables.h"

#include "engine/deploy/records.h"

namespace starwright {
namespace {

Name workTableName(const Load &load, const char *suffix)
{
    // A dot would make a schema of what stands before it.
    return "sw_" + QString(load.name.text()).replace(u'.', u'_') + suffix;
}

/// Without a SELECT, it only drops the table.
void keepWorkTable(const LoadContext &context, const Name &name, const QString &select)
{
    WarehouseTables &tables = context.space.tables;
    if (context.database.exists(name))
        dropWorkTable(context.space, name);
    if (!select.isEmpty()) {
        tables.writeForGood({name}, {"CREATE TABLE ", " AS " + select});
        tables.writeForGood(modelRecords(),
                            {"INSERT INTO ", sql(" VALUES (%1, 'work', 0)", literal(name.text()))});
    }
}

} // namespace

Name sourceOutputName(const Load &load)
{
    return workTableName(load, "_SOURCE_OUTPUT");
}

Name targetOutputName(const Load &load)
{
    return workTableName(load, "_TARGET_OUTPUT");
}

void dropWorkTable(Workspace &space, const Name &name)
{
    space.tables.writeForGood({name}, {"DROP TABLE ", ""});
    space.tables.writeForGood(
        modelRecords(), {"DELETE FROM ", sql(" WHERE lower(table_name) = lower(%1)", literal(name.text()))});
}

void keepWorkTables(const LoadContext &context, const Stage &stage, const Delta &delta)
{
    if (context.isTest())
        return;
    QStringList values;
    for (const Field &field : context.shape.fields)
        values.append(sql("d.%1 AS %2", field.staged, context.dialect.quoted(field.column.name)));
    const QString mark =
        sql("CASE WHEN %1 THEN 'Insert' WHEN %2 THEN 'Update' ELSE 'Delete' END AS sw_dml_type",
            hasMark(Mark::Insert), hasMark(Mark::Update));
    const QuerySettings &settings = context.load.querySettings;
    keepWorkTable(context, sourceOutputName(context.load),
                  settings.emptySourceOutput ? QString()
                                             : sql("SELECT %1 FROM %2 AS d", commas(values), stage.table));
    keepWorkTable(context, targetOutputName(context.load),
                  settings.emptyTargetOutput
                      ? QString()
                      : sql("SELECT %1, %2 FROM %3 AS d", mark, commas(values), delta.relation));
}

} // namespace starwright
