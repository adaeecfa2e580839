#pragma once

#include "wizards/load/loadplan.h"

namespace starwright {

/// Whether an input with these columns looks more like a Dimension or a Fact.
TableKind proposeTableKind(const Project &project, const Name &input, const Columns &columns);

/// A reference to each Dimension whose Source ID is among the input's columns, judging by names.
QList<PlannedColumn> proposeReferences(const Project &project, const Name &input, const Names &columns);
/// A reference to one Dimension; `from` is empty where no column suggests itself.
PlannedColumn proposeReference(const Project &project, const Table &dimension, const Names &columns);

/// A draft Load of `input` into `table`, which is new unless the project has one of its name.
LoadPlan proposeLoad(const Project &project, const Name &input, const Profile &profile, const Table &table);

/// How a Fact's column would be aggregated, by its type and name.
Measure proposeMeasure(const Column &column, const Names &sourceId);

} // namespace starwright
