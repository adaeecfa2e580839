#include "engine/load/deletedetection.h"

#include "engine/load/conditions.h"
#include "engine/load/loadinput.h"
#include "engine/load/scd.h"
#include "engine/load/setaside.h"
#include "model/tr.h"

namespace starwright {
namespace {

/// Whether the table's row `t` has its key in a scratch table with the stage's columns.
QString hasKeyIn(const LoadContext &context, const QString &rows)
{
    context.index(rows, stagedNames(context.shape.keys()));
    return sql("EXISTS (SELECT 1 FROM %1 AS k WHERE %2)", rows, context.sameKey("k"));
}

/// Keys that are only listed have no day, so a Fact's rows are matched by their Source ID.
Absence absenceFromList(LoadContext &context)
{
    const Name &name = context.load.deleteDetection.keysFrom;
    const Input input = openObject(context, name);
    InputValues values(context, input);
    ResultColumns columns;
    QStringList list;
    QStringList isSame;
    for (const Field &key : context.shape.keys()) {
        if (key.origin == Field::Origin::SnapshotDay)
            continue;
        columns.append({key.staged, key.column.type});
        list.append(sql("%1 AS %2", values.valueOf(key), key.staged));
        isSame.append(sql("k.%1 = t.%2", key.staged, context.dialect.quoted(key.column.name)));
    }
    const QStringList keys = texts(namesOf(columns));
    const auto [table, rows] =
        context.materialise("keys", columns, sql("SELECT %1 FROM %2 AS t", commas(list), input.relation));
    if (context.database.hasRows(table, isAnyNull(keys))) {
        context.warn(Tr::tr("%1 has a key that is empty or cannot be read, so no row was taken for deleted.")
                         .arg(name.text()));
        return {};
    }
    context.index(table, keys);
    return {sql("NOT EXISTS (SELECT 1 FROM %1 AS k WHERE %2)", table, allOf(isSame)), rows};
}

/// A quarantined row is never a delete, and one without a key may be any row.
void spareQuarantined(const LoadContext &context, const Stage &stage, Absence &absence)
{
    for (const SetAside &aside : stage.aside) {
        if (aside.fate != SetAside::Fate::Quarantined || absence.isGone.isEmpty())
            continue;
        if (!context.database.hasRows(aside.table, isAnyNull(stagedNames(context.shape.keys())))) {
            absence.isGone += " AND NOT " + hasKeyIn(context, aside.table);
            continue;
        }
        absence.isGone.clear();
        if (context.writes(Mark::Delete))
            context.warn(
                Tr::tr("A quarantined row has a key that is empty or cannot be read, so the load deletes "
                       "nothing for being missing."));
    }
}

} // namespace

void settleRoles(const LoadContext &context, const Stage &stage)
{
    settleLastDays(context, stage);
    if (const QString &indicator = context.load.deleteDetection.indicator; !indicator.isEmpty()) {
        const QString isJudged =
            allOf({stage.plays(RowRole::Ordinary),
                   isOfInputWith(context.shape, "sw_input", inputsInCondition(context.shape, indicator))});
        context.database.execute(sql("UPDATE %1 SET sw_role = %2 WHERE sw_position IN (SELECT sw_position "
                                     "FROM (SELECT t.sw_position, %3 AS "
                                     "sw_holds FROM %4 AS t) AS t WHERE sw_holds)",
                                     stage.table, int(RowRole::AnnouncesDelete),
                                     conditionSql(context, indicator, namesOf(stage.named)),
                                     namedRows(context, stage, isJudged)));
    }
    const QStringList needed =
        stage.identity + stage.latestBy + (stage.has("sw_range") ? QStringList{"sw_range"} : QStringList());
    QStringList assignments = {sql("sw_fault = CASE WHEN %1 THEN sw_fault END", isAnyNull(needed)),
                               "sw_held = NULL", "sw_rounded = 0"};
    for (const Field &field : context.shape.references())
        assignments.append(field.reference->unmatched + " = NULL");
    context.database.execute(sql("UPDATE %1 SET %2 WHERE NOT %3", stage.table, commas(assignments),
                                 stage.plays(RowRole::Ordinary)));
}

bool detectsDeletes(const LoadContext &context)
{
    const bool showsIgnored = context.isTest() && context.table.kind == TableKind::Dimension
                              && context.shape.versions != Versions::All
                              && scopeOf(context.load) == Scope::All;
    return marksOf(context.load, context.table).testFlag(Mark::Delete) || showsIgnored;
}

Absence detectDeletes(LoadContext &context, Stage &stage)
{
    const DeleteDetection &detection = context.load.deleteDetection;
    Absence absence{.resultRows = context.report.counts.read};
    if (!detectsDeletes(context) || context.shape.keys().isEmpty()) {
        absence.inputIsWhole = context.writes(Mark::Delete) && context.shape.keys().isEmpty();
    } else if (!detection.keysFrom.isEmpty()) {
        absence = absenceFromList(context);
    } else if (detection.indicator.isEmpty()) {
        absence.isGone = "TRUE";
        absence.inputIsWhole = context.writes(Mark::Delete);
        // Old versions are no result.
        if (context.shape.versions == Versions::Current)
            absence.resultRows -= context.database.count(stage.table, stage.plays(RowRole::NotCurrent));
    }
    spareQuarantined(context, stage, absence);
    if (!stage.has("sw_role") || context.shape.versions == Versions::All)
        return absence;

    const QString announced =
        setAside(context, stage, ChainStep::DeleteDetection, SetAside::Fate::Announced,
                 {stage.plays(RowRole::AnnouncesDelete), literal(Tr::tr("It announces a delete."))});
    if (!announced.isEmpty() && detectsDeletes(context)) {
        absence.isGone = sql("(%1 OR %2)", hasKeyIn(context, announced),
                             absence.isGone.isEmpty() ? QString("FALSE") : absence.isGone);
    }
    return absence;
}

} // namespace starwright
