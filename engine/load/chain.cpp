#include "engine/load/chain.h"

#include "engine/deploy/records.h"
#include "engine/load/guards.h"
#include "engine/load/keys.h"
#include "engine/load/manual.h"
#include "engine/load/orphans.h"
#include "engine/load/publish.h"
#include "engine/load/quarantine.h"
#include "engine/load/slices.h"
#include "engine/load/worktables.h"
#include "model/tr.h"

namespace starwright {
namespace {

/// Stages the rows within reach. Where a Source ID has one row, a key that the window has lost is looked for
/// in the whole input, since its date may have been corrected.
Stage stageWithinReach(LoadContext &context, const Input &input, const Reach &reach)
{
    const auto isWithin = [&](const QString &range, const QString &) { return reach.admits(range); };
    Stage stage = stageRows(context, input, isWithin);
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
    if (lost.rows == 0)
        return stage;
    Stage wider = stageRows(context, input, [&](const QString &range, const QString &sourceId) {
        return sql("%1 OR %2 IN (SELECT source_id FROM %3)", reach.admits(range), sourceId, lost.table);
    });
    // The row that could not be read may be the one that is missing.
    if (const std::optional<Problem> misfit = reach.misfitOutside(); misfit && lostKeys(wider).rows > 0)
        throw Failure(*misfit);
    return wider;
}

/// Loads the quarantined rows whose members have arrived, and returns their number.
qint64 retryQuarantine(LoadContext &context, const Input &held, const Reach &reach)
{
    Stage stage = stageRows(context, held, [](const QString &, const QString &) { return QString("TRUE"); });
    settleOrphans(context, stage);
    if (stage.held == stage.rows)
        return 0;
    const Delta delta = compare(context, stage, reach, Deletes::Unmarked);
    checkStagedKeys(context, stage, delta);
    noteOrphans(context, stage, delta);
    publish(context, delta);
    releaseFromQuarantine(context, stage);
    return stage.rows - stage.held;
}

void publishInSlices(LoadContext &context, const Delta &delta, const Reach &reach)
{
    const QList<Slice> slices = slicesOf(context, delta, reach.window());
    Counts &kept = context.kept;
    for (qsizetype i = 0; i < slices.size(); ++i) {
        publish(context, slices[i].delta);
        if (i + 1 == slices.size())
            break;
        writeLoadState(context, reach.stateBefore(slices[i + 1].firstDay));
        context.space.tables.commit();

        const Counts written = countsOf(context, slices[i].delta);
        kept.inserted += written.inserted;
        kept.updated += written.updated;
        kept.deleted += written.deleted;
        context.keptUntil = slices[i + 1].firstDay;
        context.job.reportRows(kept.inserted + kept.updated + kept.deleted,
                               double(i + 1) / double(slices.size()));
    }
}

} // namespace

void runChain(LoadContext &context, bool isOnlyReader, LoadRows &rows)
{
    if (context.load.pattern == Pattern::Manual) {
        runManualSql(context);
        return;
    }
    Reach reach(context);
    Input input = reach.open(isOnlyReader);
    if (!input.hasLines)
        context.job.beginStep(Tr::tr("Reading %1").arg(input.name.text()));
    // A test shows the very rows that it has compared.
    if (context.isTest())
        input = context.space.resolver.frozen(input);
    Stage stage = stageWithinReach(context, input, reach);
    context.report.counts.read = stage.rows;
    rows = {context.shape, input, stage, {}, isWritten(context), quarantineReason(context)};
    rows.read.relation = stage.readRows;
    if (reach.window())
        reach.warnOfOtherDays(input, rangeValue(context, input), stage.table);

    qint64 repaired = repairOrphans(context);
    if (const std::optional<Input> held = reviewQuarantine(context, input, stage, reach))
        repaired += retryQuarantine(context, *held, reach);
    const OrphanFindings orphans = settleOrphans(context, stage);
    context.report.warnings += orphans.warnings;

    // A test also shows the deletes that its pattern passes over, where the input is whole.
    const bool marksDeletes =
        context.writes(Mark::Delete) || (context.isTest() && context.table.kind == TableKind::Dimension);
    const Delta delta = compare(context, stage, reach, marksDeletes ? Deletes::Marked : Deletes::Unmarked);
    rows.stage = stage;
    rows.delta = delta;
    checkStagedKeys(context, stage, delta);
    if (context.writes(Mark::Insert)
        && context.database.hasRows(context.target(),
                                    context.table.isKeyed() ? "surrogate_key <> 0" : "TRUE"))
        checkSourceId(context, reach.state().sourceId, stage.rows, delta.inserts);
    if (context.writes(Mark::Delete))
        checkGuards(
            context,
            {stage.rows, delta.deletes - (context.shape.keys().isEmpty() ? delta.inserts : 0), delta.live});

    noteOrphans(context, stage, delta);
    putInQuarantine(context, stage);
    publishInSlices(context, delta, reach);
    if (const LoadState state = reach.stateAfter(stage.table); context.shape.range || state != reach.state())
        writeLoadState(context, state);
    if (context.load.validateForeignKeys)
        validateForeignKeys(context);
    keepWorkTables(context, stage, delta);

    Counts &counts = context.report.counts = countsOf(context, delta);
    counts.read = stage.rows;
    counts.quarantined = stage.held;
    counts.rounded = stage.rounded;
    counts.orphans = orphans.count;
    counts.repaired = repaired;
    // Tonight's later loads should not be planned for the table as it was.
    for (const StoredTable &stored : storedTables(context.table)) {
        if (!context.isTest() && counts.inserted >= std::max<qint64>(delta.live / 4, 1000))
            context.database.executeAll(context.dialect.analyse(context.dialect.table(stored.name)));
    }
}

} // namespace starwright
