#include "engine/load/splice.h"

#include "engine/load/orphans.h"
#include "engine/load/projection.h"
#include "engine/load/setaside.h"
#include "model/tr.h"

namespace starwright {
namespace {

constexpr Type markType{TypeKind::Integer};
constexpr Type flagType{TypeKind::Boolean};

/// Several inputs' rows of one moment make one version, for which the last of them stands.
void dropMergedRows(LoadContext &context, Stage &stage, const Timeline &timeline)
{
    if (!stage.has("sw_input"))
        return;
    context.index(timeline.moments, {"sw_row"});
    setAside(context, stage, ChainStep::Versioning, SetAside::Fate::Dropped,
             {sql("s.sw_held IS NULL AND NOT EXISTS (SELECT 1 FROM %1 AS x WHERE x.sw_row = s.sw_position)",
                  timeline.moments),
              literal(Tr::tr("It is merged with another input's row of the same moment."))});
    if (!context.isTest())
        return;
    QStringList assignments;
    for (const Field &field : context.shape.fields)
        assignments.append(sql("%1 = x.%1", field.staged));
    context.database.execute(
        sql("UPDATE %1 AS s SET %2 FROM %3 AS x WHERE x.sw_row = s.sw_position AND x.sw_from = s.sw_from",
            stage.table, commas(assignments), timeline.moments));
}

/// The rows of the stage, and the missing keys, that make or change a version. `sw_mark` is Unchanged for the
/// others that start one, and 0 for those that do not.
QString markRows(LoadContext &context, const Timeline &timeline)
{
    const Dialect &dialect = context.dialect;
    const QString flag = "x." + context.shape.field("delete_flag")->staged;
    QString differs = differsFromVersion(context, "x", "h");
    const QString isChange = sql("CASE WHEN v.sw_id IS NOT NULL THEN h.valid_from IS DISTINCT FROM x.sw_from "
                                 "OR %1 ELSE h.valid_from IS NOT "
                                 "NULL AND %1 AND (h.valid_from = x.sw_from OR p.sw_row IS NULL) END",
                                 differs);
    Projection marks(dialect);
    marks.add({"sw_mark", markType}, sql("CASE WHEN NOT %1 THEN CASE WHEN v.sw_id IS NULL THEN 0 ELSE %2 END "
                                         "WHEN %3 THEN %4 WHEN m.sw_id IS NULL AND p.sw_id "
                                         "IS NULL THEN %5 ELSE %6 END",
                                         isChange, int(Mark::Unchanged), flag, int(Mark::Delete),
                                         int(Mark::Insert), int(Mark::Update)));
    marks.add({"sw_row", markType}, "x.sw_row");
    marks.add({"sw_flagged", flagType}, "coalesce(h.delete_flag, FALSE)");
    marks.add({"sw_placeholder", flagType}, "FALSE");
    marks.add(*findNamed(timeline.columns, "sw_from"), "x.sw_from");
    for (const Field &field : context.shape.fields) {
        marks.add({field.staged, field.column.type}, "x." + field.staged);
        marks.add({field.old, field.column.type},
                  sql("CASE WHEN h.valid_from IS NULL THEN p.%1 ELSE h.%2 END", field.staged,
                      dialect.quoted(field.column.name)));
    }
    const QString table =
        context
            .materialise("marks", marks.columns(),
                         sql("SELECT %1\nFROM %2 AS x LEFT JOIN %2 AS p ON p.sw_position = x.sw_position - 1 "
                             "AND p.sw_id = x.sw_id\nLEFT JOIN "
                             "%3 AS v ON v.sw_id = x.sw_id AND v.sw_from = x.sw_from\nLEFT JOIN %4 AS m ON "
                             "m.sw_id = x.sw_id\nLEFT JOIN %5 AS h "
                             "ON %6 AND NOT m.sw_placeholder\nWHERE x.sw_row IS NOT NULL",
                             marks.list(), timeline.moments, timeline.versions, timeline.members,
                             context.space.tables.read(storedHistory(context.table)),
                             isInForceAt("h", "m.sw_key", "x.sw_from")),
                         {context.shape.field("source_id")->staged, "sw_from"})
            .table;
    // The row that brings a key back stands for its return too, and is counted for that alone.
    context.index(table, {"sw_row"});
    context.database.execute(sql("DELETE FROM %1 AS d WHERE d.sw_row > 0 AND EXISTS (SELECT 1 FROM %1 AS n "
                                 "WHERE n.sw_row = d.sw_row AND "
                                 "n.sw_position > d.sw_position)",
                                 table));
    return table;
}

Delta countMarks(LoadContext &context, Stage &stage, const QString &marks)
{
    setAside(context, stage, ChainStep::DeleteDetection, SetAside::Fate::Announced,
             {sql("s.sw_position IN (SELECT sw_row FROM %1 WHERE %2)", marks,
                  context.shape.field("delete_flag")->staged),
              literal(Tr::tr("It announces a delete."))});
    const QString isChanged = anyOf({hasMark(Mark::Insert), hasMark(Mark::Update), hasMark(Mark::Delete)});
    Delta delta{.relation = sql("(SELECT * FROM %1 AS d WHERE %2)", marks, isChanged), .table = marks};
    const QList<qint64> counts = context.database.numbers(
        sql("SELECT count(*) FILTER (WHERE %1), count(*) FILTER (WHERE %2), count(*) FILTER (WHERE %3) FROM "
            "%4 AS d",
            hasMark(Mark::Insert), hasMark(Mark::Update), hasMark(Mark::Delete), marks));
    delta.inserts = counts[0];
    delta.updates = counts[1];
    delta.deletes = counts[2];
    delta.unchanged = stage.rows - stage.held - delta.inserts - delta.updates;
    return delta;
}

Stage lastVersions(LoadContext &context, const Timeline &timeline)
{
    // Orphans all have key 0 and so share a version. Repair must look for the member that was named last.
    QHash<Name, QString> values;
    for (const Field &field : context.shape.references()) {
        for (const QString &column : {field.reference->unmatched, field.reference->moment}) {
            values.insert(column, sql("CASE WHEN v.%1 = 0 THEN (SELECT x.%2 FROM %3 AS x WHERE x.sw_id = "
                                      "v.sw_id ORDER BY x.sw_from DESC LIMIT 1) END",
                                      field.staged, column, timeline.moments));
        }
    }
    if (!values.isEmpty())
        context.index(timeline.moments, {"sw_id", "sw_from"});
    Projection last(context.dialect);
    for (const ResultColumn &column : timeline.columns)
        last.add(column, values.value(column.name, column.name.text()));
    last.add({"sw_held", Type()}, "NULL");
    const auto [table, rows] =
        context.materialise("stage", last.columns(),
                            sql("SELECT %1 FROM %2 AS v WHERE sw_to = %3", last.list(), timeline.versions,
                                context.dialect.constant(endOfTime, {TypeKind::TimestampTz})),
                            {"sw_id"});
    Stage current{.table = table, .columns = last.columns(), .rows = rows};
    findZeroRows(context, current);
    return current;
}

} // namespace

QString differsFromVersion(const LoadContext &context, const QString &staged, const QString &stored)
{
    QStringList differences;
    for (const Field &field : context.shape.fields) {
        if (!field.isKey && field.column.onChange != OnChange::Ignore)
            differences.append(sql("%1.%2 IS DISTINCT FROM %3.%4", staged, field.staged, stored,
                                   context.dialect.quoted(field.column.name)));
    }
    return anyOf(differences);
}

Splice spliceVersions(LoadContext &context, Stage &stage, const Reach &reach, const Absence &absence)
{
    Splice splice;
    QString marks;
    context.job.beginStep(Tr::tr("Merging versions"));
    context.steps.take(ChainStep::Versioning, [&] {
        splice.timeline = mergeVersions(context, stage, absence);
        dropMergedRows(context, stage, splice.timeline);
    });
    context.steps.take(ChainStep::RowCondensing, [&] {
        condenseVersions(context, splice.timeline);
        marks = markRows(context, splice.timeline);
        setAside(context, stage, ChainStep::RowCondensing, SetAside::Fate::Dropped,
                 {sql("s.sw_position IN (SELECT sw_row FROM %1 WHERE sw_mark = 0)", marks),
                  literal(Tr::tr("It equals the version before it."))});
    });
    context.steps.take(ChainStep::Delta, [&] {
        splice.versions = countMarks(context, stage, marks);
        splice.current = lastVersions(context, splice.timeline);
        splice.members = compare(context, splice.current, reach, {});
        splice.versions.live = context.database.count(context.target(), reach.replaces(stage.table));
    });
    return splice;
}

qint64 lostMembers(const LoadContext &context, const Splice &splice)
{
    return context.database.number(sql("SELECT count(*) FROM %1 AS d WHERE %2 AND d.%3 AND NOT d.sw_flagged",
                                       splice.members.relation, hasMark(Mark::Update),
                                       context.shape.field("delete_flag")->staged));
}

} // namespace starwright
