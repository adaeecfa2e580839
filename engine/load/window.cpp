#include "engine/load/window.h"

#include "model/tr.h"

namespace starwright {
namespace {

Result<Window> askedWindow(const Load &load, Snapshot snapshot, const RunOptions &options, int sliceDays)
{
    const QDate first = periodStart(options.from, snapshot);
    const QDate last = periodEnd(options.to, snapshot);
    if (first != options.from || last != options.to) {
        return Problem{
            load.ref(), "snapshot",
            Tr::tr("%1 holds whole periods, and the days from %2 to %3 cut one. Load from %4 to %5.")
                .arg(load.into.text(), options.from.toString(Qt::ISODate), options.to.toString(Qt::ISODate),
                     first.toString(Qt::ISODate), last.toString(Qt::ISODate))};
    }
    return Window{first, last, first, sliceDays};
}

} // namespace

QDate periodStart(QDate day, Snapshot snapshot)
{
    if (!day.isValid() || snapshot == Snapshot::Day)
        return day;
    return {day.year(), snapshot == Snapshot::Year ? 1 : day.month(), 1};
}

QDate periodEnd(QDate day, Snapshot snapshot)
{
    if (snapshot == Snapshot::Day)
        return day;
    return periodStart(day, snapshot).addMonths(snapshot == Snapshot::Year ? 12 : 1).addDays(-1);
}

Result<Window> windowOf(const Load &load, Snapshot snapshot, const RunOptions &options, QDate today,
                        const WindowHistory &history)
{
    const int days = options.synchronizeDays.value_or(load.synchronizeDays);
    const int increment = options.loopIncrement.value_or(load.loopIncrement);
    const int sliceDays = load.pattern == Pattern::TruncateInsertPeriodicLoop ? increment : 0;
    if (options.from.isValid())
        return askedWindow(load, snapshot, options, sliceDays);

    Window window{.first = periodStart(today.addDays(-days), snapshot),
                  .last = periodEnd(today, snapshot),
                  .sliceDays = sliceDays,
                  .night = today};
    window.firstRegular = window.first;
    if (history.isPartitionEmpty && load.fullReloadWhenPartitionEmpty) {
        const QDate start = periodStart(load.fullReloadStartDate, snapshot);
        window.first = window.firstRegular = start.isValid() ? std::min(start, window.first) : start;
        window.sliceDays = increment;
        window.isFirstFill = true;
        return window;
    }

    const bool hasParameters = options.synchronizeDays || options.loopIncrement;
    if (hasParameters && sliceDays > days) {
        return Problem{load.ref(), "loopIncrement",
                       Tr::tr("Loop increment value (%1) cannot be greater than synchronize days (%2).")
                           .arg(increment)
                           .arg(days)};
    }
    // The missed nights would have run with the saved setting.
    if (history.lastNight.isValid() && history.lastNight.daysTo(today) > 1)
        window.first = std::min(window.first,
                                periodStart(history.lastNight.addDays(1 - load.synchronizeDays), snapshot));
    if (history.unfinishedFrom.isValid()) {
        if (history.unfinishedTo.isValid() && history.unfinishedTo.daysTo(window.first) > 1) {
            window.gapFirst = history.unfinishedTo.addDays(1);
            window.gapLast = window.first.addDays(-1);
        }
        window.first = std::min(window.first, history.unfinishedFrom);
        window.sliceDays = increment;
    }
    return window;
}

} // namespace starwright
