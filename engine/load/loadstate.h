#pragma once

#include "engine/load/loadcontext.h"

namespace starwright {

/// What a Load remembers from run to run.
struct LoadState
{
    QDate lastNight;
    QDate unfinishedFrom;
    /// In the fixed spelling; empty if there is none, or if it was of another column.
    QString watermark;
};

LoadState readLoadState(const LoadContext &context);
void writeLoadState(const LoadContext &context, const LoadState &state);

/// Whether a row of the product's records is this Load's.
QString isOfLoad(const LoadContext &context);
/// The values of `load_id` and `table_name` in such a row.
QStringList loadIdentity(const LoadContext &context);

} // namespace starwright
