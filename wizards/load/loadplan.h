#pragma once

#include "engine/rows/preview.h"

namespace starwright {

/// A column of the Table and where its value comes from.
struct PlannedColumn
{
    Column column;
    Names from;
    /// Unticked, it is left out of a new Table, and left alone in an existing one.
    bool isTicked = true;

    bool operator==(const PlannedColumn &) const = default;
};

/// A Load as a wizard has it so far, with its Table.
struct LoadPlan
{
    /// A new one gets its columns and snapshot from `plannedTable`.
    Table table;
    bool isNewTable = true;
    QList<PlannedColumn> columns;
    /// It gets its mapping from `plannedLoad`.
    Load load;

    Table plannedTable() const;
    Load plannedLoad() const;
    /// What Finish adds.
    Objects objects() const;
    Project appliedTo(Project project) const;
    /// What would be wrong with the Load, once finalized, and with a new Table.
    Problems problems(const Project &project, const Names &inputColumns) const;
    /// The index in `columns` of the one that a problem is about, or -1.
    qsizetype columnOf(const Problem &problem) const;
    /// Renames a new Table, and the Load too unless it was named by hand.
    void renameTable(const Project &project, const Name &name);

    bool operator==(const LoadPlan &) const = default;
};

/// Whether an input with these columns looks more like a Dimension or a Fact.
TableKind proposeTableKind(const Project &project, const Name &input, const Columns &columns);

/// A reference to each Dimension whose Source ID is among the input's columns, judging by names.
QList<PlannedColumn> proposeReferences(const Project &project, const Name &input, const Names &columns);
/// A reference to one Dimension; `from` is empty where no column suggests itself.
PlannedColumn proposeReference(const Project &project, const Table &dimension, const Names &columns);

/// A draft Load of `input` into `table`, which is new unless the project has one of its name.
LoadPlan proposeLoad(const Project &project, const Name &input, const Profile &profile, const Table &table);

} // namespace starwright
