#pragma once

#include "engine/load/loadcontext.h"

namespace starwright {

/// What a Load remembers from run to run.
struct LoadState
{
    QDate lastNight;
    /// The days that a loop did not get to. Without an end, they run up to the next night's window.
    QDate unfinishedFrom;
    QDate unfinishedTo;
    /// In the fixed spelling; empty if there is none, or if it was of another column.
    QString watermark;
    /// Those that an Incremental load filled from its first row on. Its older rows lack the others' values.
    Names firstColumns;
    /// As `keyDescription` gives it.
    QString sourceId;

    bool operator==(const LoadState &) const = default;
};

LoadState readLoadState(const LoadContext &context);
void writeLoadState(const LoadContext &context, const LoadState &state);

/// Whether a row of the product's records is this Load's.
QString isOfLoad(const LoadContext &context);
/// The values of `load_id` and `table_name` in such a row.
QStringList loadIdentity(const LoadContext &context);

} // namespace starwright
