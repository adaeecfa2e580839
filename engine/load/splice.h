#pragma once

#include "engine/load/delta.h"
#include "engine/load/timeline.h"

// The Delta of a multi-version load.
namespace starwright {

/// How a timeline differs from the Dimension and its history.
struct Splice
{
    Timeline timeline;
    /// What people see and what is counted: a mark for each row that makes or changes a version, with
    /// `sw_from`. A new key's first version is an Insert, and a version with `delete_flag` a Delete.
    Delta versions;
    /// Each key's last version, and how that differs from the Dimension's row.
    Stage current;
    Delta members;
};

/// Versioning, Row condensing and Delta. The rows that make no version of their own leave the stage.
Splice spliceVersions(LoadContext &context, Stage &stage, const Reach &reach, const Absence &absence);
/// How many live members get their `delete_flag`.
qint64 lostMembers(const LoadContext &context, const Splice &splice);
/// Whether a row with the staged columns differs from a row of the history in what is compared.
QString differsFromVersion(const LoadContext &context, const QString &staged, const QString &stored);

} // namespace starwright
