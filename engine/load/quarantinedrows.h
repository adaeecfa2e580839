#pragma once

#include "engine/load/inputvalues.h"
#include "engine/load/stage.h"

// What the quarantine keeps of a row.
namespace starwright {

/// The values of the input's row to stage for it; none if the Load quarantines nothing. In a run, personal
/// data is a token. Where the project has any, columns that the Load does not load are left out, since they
/// may be personal too.
QList<StagedValue> quarantinedValues(const LoadContext &context, InputValues &values);
/// What identifies a staged row in the quarantine, as the columns `source_id`, `snapshot_date`, `valid_from`
/// and `input`. Those that do not apply are NULL.
QStringList quarantineIdentity(const LoadContext &context);
/// What to select the stage's quarantined rows from: those four, `line`, `awaits_member`, `reason` and
/// `row_values`.
QString quarantinedRows(const LoadContext &context, const Stage &stage);
/// SQL for why a staged row waits for a member; empty text if it does not.
QString awaitedMembers(const LoadContext &context);
/// SQL for how the product's records name the Load's input at a place, and the reverse, which is NULL for a
/// name that is none of its inputs'.
QString inputKeyAt(const LoadContext &context, const QString &number);
QString inputNumberOf(const LoadContext &context, const QString &key);

} // namespace starwright
