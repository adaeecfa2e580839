#pragma once

#include "engine/load/stage.h"

namespace starwright {

/// Which of the table's live rows are gone, among those whose key is not in the stage.
struct Absence
{
    /// SQL for whether the row `t` is; empty if none can be.
    QString isGone;
    /// How many rows speak for the keys that are there. The guards judge by it.
    qint64 resultRows = 0;
    /// Whether the input has all keys, so that one which it lacks is gone.
    bool inputIsWhole = false;
};

/// Gives the rows that meet the Load's indicator their role. Of a row that is not ordinary, only what
/// identifies it must be readable, and its references are no orphans.
void settleRoles(const LoadContext &context, const Stage &stage);
/// Whether the Load looks for deletes at all. A test also shows those that a Dimension's pattern passes over.
bool detectsDeletes(const LoadContext &context);
/// The Delete detection step. It sets aside the rows that announce a delete, unless they are versions.
Absence detectDeletes(LoadContext &context, Stage &stage);

} // namespace starwright
