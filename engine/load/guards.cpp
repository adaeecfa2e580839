#include "engine/load/guards.h"

#include "model/tr.h"

namespace starwright {

void checkGuards(const LoadContext &context, const Losses &losses)
{
    constexpr qint64 fewestThatTrip = 10;
    const qint64 lost = losses.lostRows;
    if (lost <= 0)
        return;

    const QString input = context.load.input().text();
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
    if (context.options.overrideGuards) {
        context.warn(Tr::tr("A guard was overridden: %1").arg(finding));
        return;
    }
    context.report.stoppedByGuard = true;
    throw context.failure("from",
                          Tr::tr("A guard stopped the load: %1 Check that the source is complete. If it is, "
                                 "override the guards for one run.")
                              .arg(finding));
}

} // namespace starwright
