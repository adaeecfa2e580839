#pragma once

#include "engine/load/loadcontext.h"

namespace starwright {

/// What the guards judge. Without a key, the rows that are lost are those that the table gets fewer by.
struct Losses
{
    qint64 resultRows = 0;
    qint64 lostRows = 0;
    qint64 liveRows = 0;
};

/// Fails the load if its result looks empty or cut off, unless the run overrides that.
void checkGuards(const LoadContext &context, const Losses &losses);

/// The columns of the Load's Source ID, and its source system where that matters.
QString keyDescription(const LoadContext &context);
/// Fails the load in the same way if that differs from last time, and most of the rows read are now new ones.
void checkSourceId(const LoadContext &context, const QString &lastColumns, qint64 readRows, qint64 newRows);

} // namespace starwright
