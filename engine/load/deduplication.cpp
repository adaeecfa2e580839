#include "engine/load/deduplication.h"

#include "engine/load/badrows.h"
#include "engine/load/setaside.h"
#include "model/tr.h"

namespace starwright {
namespace {

/// `dropped` has a row that ties with its neighbour. That matters only if the key has no later row.
void failAtTies(const LoadContext &context, const Stage &stage, const QString &dropped)
{
    QStringList places;
    for (const char *alias : {"a.", "s."}) {
        for (const QString &column : placeColumns(context))
            places.append(stage.has(column) ? alias + column : column);
    }
    context.index(stage.table, stage.identity);
    const QList<Record> ties =
        context.database.records(sql("SELECT %1, count(*) OVER () FROM %2 AS a JOIN %3 AS s ON %4 WHERE "
                                     "a.sw_fault IS NULL AND NOT %5 AND %6 ORDER BY "
                                     "a.sw_position LIMIT 1",
                                     commas(places), dropped, stage.table, sameIn(stage.identity, "a", "s"),
                                     differIn(stage.latestBy, "a", "s"), differIn(stage.content, "a", "s")));
    if (ties.isEmpty())
        return;
    const Record &tie = ties.first();
    QString message =
        Tr::tr(
            "There is a tie for the latest row%1: %2 and %3 differ, but have the same %4. Add a column that "
            "tells which is the later.")
            .arg(tie[2].isNull() ? QString() : Tr::tr(" of Source ID %1").arg(quotedValue(tie[2])),
                 placeOfRow(context, tie[0], tie[1], {}), placeOfRow(context, tie[3], tie[4], {}),
                 listed(context.load.deduplicate.by));
    if (const qint64 count = tie[6].toLongLong(); count > 1)
        message += u' ' + Tr::tr("There are %1 such ties in all.").arg(grouped(count));
    throw context.failure("deduplicate.by", message);
}

} // namespace

void deduplicate(LoadContext &context, Stage &stage)
{
    if (!stage.mayRepeat && !context.takesNoShortcuts)
        return;
    context.job.beginStep(Tr::tr("Deduplicating rows"));
    // The stage is sorted, so a row has to be compared only with the next.
    closeGaps(context, stage);
    const QString next = sql(" JOIN %1 AS n ON n.sw_position = s.sw_position + 1", stage.table);
    const QString isSameKey = sameIn(stage.identity, "s", "n");
    const QString differs = differIn(stage.content, "s", "n");
    const auto drop = [&](const QString &condition, const QString &reason) {
        return setAside(context, stage, ChainStep::Deduplication, SetAside::Fate::Dropped,
                        {condition, reason, next});
    };
    if (context.shape.deduplication.method == DeduplicationMethod::Distinct) {
        drop(sql("%1 AND NOT %2", isSameKey, differs), literal(Tr::tr("Another row is identical.")));
        stage.mayRepeat = !stage.content.isEmpty();
        return;
    }

    const QString tie = literal(Tr::tr("The key has another row that is as late, and a later one."));
    const QString dropped =
        drop(isSameKey, sql("CASE WHEN %1 THEN %2 WHEN %3 THEN %4 ELSE %5 END",
                            differIn(stage.latestBy, "s", "n"), literal(Tr::tr("The key has a later row.")),
                            differs, tie, literal(Tr::tr("Another row is identical."))));
    if (!dropped.isEmpty() && context.database.hasRows(dropped, "sw_reason = " + tie))
        failAtTies(context, stage, dropped);
    stage.mayRepeat = false;
}

} // namespace starwright
