#pragma once

#include "engine/rows/versions.h"
#include "ui/results/rowmodel.h"

namespace starwright {

/// A version of a Dimension's row as History shows it.
struct ShownVersion
{
    enum class State { Past, Current, Pending };

    /// From 1, oldest first.
    qsizetype number = 0;
    State state = State::Past;
    bool isDeleted = false;
    /// Not valid at an open end.
    QDateTime from;
    QDateTime to;
    /// "Since 3 Aug 2025 · Run 27".
    QString period;
    /// "First loaded", "Flagged as deleted" or "Back in the source"; else empty.
    QString event;
    /// The columns that differ from the version before, and their values in `row`.
    QList<GridColumn> changed;
    Row row;
    /// What it is called instead of by its number.
    QString title;
};

/// Newest first, as `stored` is.
QList<ShownVersion> shownVersions(const Table &table, const QList<Version> &stored);
/// The version that a row of Target Output would add; nothing if it is not written, or is written in place.
std::optional<ShownVersion> pendingVersion(const Table &table, const QList<GridColumn> &columns,
                                           const Row &row, qsizetype number);

} // namespace starwright
