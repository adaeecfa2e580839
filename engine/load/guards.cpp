#include "engine/load/guards.h"

#include "model/tr.h"

namespace starwright {
namespace {

void tripGuard(const LoadContext &context, const QString &field, const QString &finding,
               const QString &advice)
{
    if (context.options.overrideGuards) {
        context.warn(Tr::tr("A guard was overridden: %1").arg(finding));
        return;
    }
    context.report.stoppedByGuard = true;
    throw context.failure(field, Tr::tr("A guard stopped the load: %1 %2").arg(finding, advice));
}

} // namespace

void checkGuards(const LoadContext &context, const Losses &losses)
{
    constexpr qint64 fewestThatTrip = 10;
    const qint64 lost = losses.lostRows;
    if (lost <= 0)
        return;

    const QString input =
        (context.load.deleteDetection.keysFrom.isEmpty() ? listed(context.load.from)
                                                         : context.load.deleteDetection.keysFrom.text());
    const QString table = context.table.name.text();
    QString finding;
    if (losses.resultRows == 0) {
        finding = Tr::tr("%1 gave no rows, so the load would delete %2 of %3 rows of %4.")
                      .arg(input, grouped(lost), grouped(losses.liveRows), table);
    } else if (lost >= fewestThatTrip && 2 * lost > losses.liveRows) {
        finding =
            Tr::tr(
                "%1 gave %Ln row(s), so the load would delete %2 of %3 rows of %4, which is more than half.",
                nullptr, int(losses.resultRows))
                .arg(input, grouped(lost), grouped(losses.liveRows), table);
    } else {
        return;
    }
    tripGuard(context, "from", finding,
              Tr::tr("Check that the source is complete. If it is, override the guards for one run."));
}

QString keyDescription(const LoadContext &context)
{
    QStringList parts;
    for (const Name &part : context.load.sourceId)
        parts.append(context.shape.personal.contains(part) ? part.text() + " (pii)" : part.text());
    const QString columns = commas(parts);
    return context.table.isKeyed() ? sql("%1 (%2)", columns, context.load.sourceSystem) : columns;
}

void checkSourceId(const LoadContext &context, const QString &lastColumns, qint64 readRows, qint64 newRows)
{
    const QString columns = keyDescription(context);
    if (lastColumns.isEmpty() || lastColumns == columns || newRows == 0)
        return;
    if (2 * newRows <= readRows) {
        context.warn(
            Tr::tr("The Source ID of %1 was %2 and is now %3, and %4 of %5 rows are new ones.")
                .arg(context.load.name.text(), lastColumns, columns, grouped(newRows), grouped(readRows)));
        return;
    }
    tripGuard(context, "sourceId",
              Tr::tr("The Source ID of %1 was %2 and is now %3, so %4 of %5 rows would be added as new ones.")
                  .arg(context.load.name.text(), lastColumns, columns, grouped(newRows), grouped(readRows)),
              Tr::tr("Take the change back, truncate the table, or override the guards for one run."));
}

} // namespace starwright
