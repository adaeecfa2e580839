#pragma once

#include "engine/load/deletedetection.h"

// Versioning and Row condensing.
//
// Each row of a multi-version load is a statement: from this moment, the key has these values in the columns
// of this input. A key's history follows from all its statements, whichever run brought them. So
// `sw_versions` keeps when each input made one, also where it changed nothing, for a late version may make it
// count. Its values need no keeping: they are those of the version in force at its moment.
namespace starwright {

/// The scratch tables for the keys that tonight's rows or deletes touch. In all, the Source ID is `sw_id`.
struct Timeline
{
    /// Those that the Dimension has: `sw_key` and `sw_placeholder`.
    QString members;
    /// The statements that `sw_versions` lacks: `sw_from`, `sw_name` and `sw_kind`.
    QString unrecorded;
    /// A row for each moment with a statement, in order: `sw_from`, the staged columns of the fields,
    /// `sw_key` where the stage has it, and `sw_row`. That is the last staged row of the moment, 0 for a
    /// missing key, or else NULL.
    QString moments;
    ResultColumns columns;
    /// The moments that differ from the one before, with `sw_moment`, their position there, and `sw_to`.
    QString versions;
};

/// Merges the stage's rows that are not held with what earlier runs brought.
Timeline mergeVersions(LoadContext &context, const Stage &stage, const Absence &absence);
/// Whether the history's row with this alias is the version of a surrogate key that is in force at a moment.
QString isInForceAt(const QString &alias, const QString &key, const QString &moment);
/// Fills in `versions`.
void condenseVersions(LoadContext &context, Timeline &timeline);

} // namespace starwright
