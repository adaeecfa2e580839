#include "engine/load/withinreach.h"

#include "engine/deploy/records.h"

namespace starwright {

Stage stageWithinReach(LoadContext &context, const Input &input, const Reach &reach)
{
    const auto isWithin = [&](const QString &range, const QString &) {
        return reach.isLeftToReader() ? QString("TRUE") : reach.admits(range);
    };
    Stage stage = stageRows(context, input, isWithin);
    stage.isWithinReach = true;
    if (!reach.window() || !context.table.oneRowPerSourceId.value_or(false) || !context.writes(Mark::Delete))
        return stage;

    const auto lostKeys = [&](const Stage &staged) {
        const QString sourceId = context.shape.field("source_id")->staged;
        const QString held = sql("SELECT source_id FROM %1 AS t WHERE %2 AND %3",
                                 context.space.tables.read(quarantineRecords()), isOfLoad(context),
                                 reach.replacesDay(stage.table));
        return context.materialise(
            "lost", {{"source_id", Type()}},
            sql("SELECT source_id FROM %1 AS t WHERE %2 UNION ALL %5 EXCEPT SELECT %3 FROM %4",
                context.target(), reach.replaces(stage.table), sourceId, staged.table, held));
    };
    const LoadContext::Scratch lost = lostKeys(stage);
    QString wanted = "SELECT source_id FROM " + lost.table;
    // Where a later step picks one of a key's rows, it must see them all.
    if (context.shape.versions == Versions::Current || !context.shape.latestBy.isEmpty())
        wanted += sql(" UNION ALL SELECT %1 FROM %2", context.shape.field("source_id")->staged, stage.table);
    else if (lost.rows == 0)
        return stage;
    Stage wider = stageRows(context, input, [&](const QString &range, const QString &sourceId) {
        return sql("%1 OR %2 IN (%3)", reach.admits(range), sourceId, wanted);
    });
    // The row that could not be read may be the one that is missing.
    if (const std::optional<Problem> misfit = reach.misfitOutside(); misfit && lostKeys(wider).rows > 0)
        throw Failure(*misfit);
    return wider;
}

} // namespace starwright
