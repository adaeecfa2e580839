#pragma once

#include "engine/load/delta.h"

namespace starwright {

/// What became of the references that matched no member.
struct OrphanFindings
{
    qint64 count = 0;
    QStringList warnings;
};

/// What to select a reference's unmatched values from, as `sw_orphans` has them.
QString orphanNotes(const LoadContext &context, const Field &field);
/// Fills in the stage's `zeroRows` and `held`.
void findZeroRows(LoadContext &context, Stage &stage);
/// The same, and deals with the stage's orphans as each reference says.
OrphanFindings settleOrphans(LoadContext &context, Stage &stage);

/// Keeps the unmatched values of the rows that are written, so that repair needs no source.
void noteOrphans(const LoadContext &context, const Stage &stage, const Delta &delta);

/// Gives the rows whose member has arrived its key, and returns how many references that were.
qint64 repairOrphans(LoadContext &context);

/// Fails the load if a reference in the table, as it will be, holds a key that its Dimension does not have.
void validateForeignKeys(const LoadContext &context);

} // namespace starwright
