#pragma once

#include "engine/load/delta.h"
#include "engine/load/orphans.h"

// What is particular to hubs, links and satellites.
namespace starwright {

/// What to select each key's latest row from.
QString latestSatelliteRows(const QString &satellite);
/// The new rows' keys that their hub or link does not have. Nothing needs repair: they join once it does.
OrphanFindings judgeMissingParents(const LoadContext &context, const Delta &delta);
/// Adds a row for each mark of the Delta.
RowInsert vaultInsert(const LoadContext &context, const Delta &delta);

} // namespace starwright
