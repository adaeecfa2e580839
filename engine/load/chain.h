#pragma once

#include "engine/load/checks.h"
#include "engine/load/delta.h"

namespace starwright {

/// What a load has read and found, as far as it got. In a test it stays there to be shown.
struct LoadRows
{
    Shape shape;
    /// What to select the rows that were read from. Its relation is empty until there are any.
    Input read;
    Stage stage;
    std::optional<Delta> delta;
    /// Whether the pattern writes the Delta's row `d`.
    QString isWritten;
    /// As `quarantinedRows` and `awaitedMembers` give them.
    QString quarantined;
    QString awaitedMembers;
    FailedRowsByCheck failed;
};

/// Takes a load through all its steps and fills in its report's counts and warnings. The last writes are left
/// for the caller to commit. `isOnlyReader` says that no other load of the run reads its input.
void runChain(LoadContext &context, bool isOnlyReader, LoadRows &rows);

} // namespace starwright
