#pragma once

#include "engine/run/run.h"

namespace starwright {

/// The days that a periodic load reads and replaces.
struct Window
{
    /// Not valid in a first fill without a start date, which begins at the source's earliest day.
    QDate first;
    QDate last;
    /// The days before this one are only caught up on: one that the source has no rows for is left alone.
    QDate firstRegular;
    /// Days in each commit; 0 for all in one.
    int sliceDays = 0;
    bool isFirstFill = false;
    /// The night that this counts as; not valid for a window that was asked for by its days.
    QDate night;
    /// If valid, the days between an unfinished window and tonight's, which are no part of either.
    QDate gapFirst;
    QDate gapLast;

    bool operator==(const Window &) const = default;
};

/// What earlier runs of a periodic load have left.
struct WindowHistory
{
    QDate lastNight;
    /// The slices that a run did not get to.
    QDate unfinishedFrom;
    QDate unfinishedTo;
    bool isPartitionEmpty = false;
};

/// The first and last day of the day, month or year in which a day lies.
QDate periodStart(QDate day, Snapshot snapshot);
QDate periodEnd(QDate day, Snapshot snapshot);

Result<Window> windowOf(const Load &load, Snapshot snapshot, const RunOptions &options, QDate today,
                        const WindowHistory &history);

} // namespace starwright
