#pragma once

#include "engine/load/inputvalues.h"
#include "engine/load/stage.h"

// Reading an input that has several versions of a key.
namespace starwright {

/// Empty if an input with these columns is not historized.
Validity validityOf(const Names &inputColumns);
/// All columns that can be a part of that.
Names validityNames();
/// Which versions a Load takes, and by which columns.
std::pair<Versions, Validity> versionsRead(const Project &project, const Load &load,
                                           const Names &inputColumns);

/// SQL for the moment at which the version in the input's row begins; NULL if it can begin at none.
QString versionBegin(const LoadContext &context, InputValues &values);
/// SQL for that row's `RowRole`, as far as the row itself tells.
QString roleByValidity(const LoadContext &context, InputValues &values);
/// Where a version that ends on a day is followed by one that begins on it, the later is the current one.
void settleLastDays(const LoadContext &context, const Stage &stage);
/// The Scd step.
void keepCurrentVersions(LoadContext &context, Stage &stage);

/// Whether the input at the place `number` has all these columns.
QString isOfInputWith(const Shape &shape, const QString &number, const Names &columns);
/// The columns of the input that a condition names.
Names inputsInCondition(const Shape &shape, const QString &condition);

} // namespace starwright
