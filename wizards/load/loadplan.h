#pragma once

#include "engine/rows/preview.h"

namespace starwright {

/// A column of the Table and where its value comes from.
struct PlannedColumn
{
    Column column;
    Names from;
    /// Unticked, a new column is left out, and one that the Table has is left alone.
    bool isTicked = true;
    bool isNew = true;

    bool operator==(const PlannedColumn &) const = default;
};

/// A Load as a wizard has it so far, with its Table.
struct LoadPlan
{
    /// As it is so far. It gets the new columns, and a new one its snapshot, from `plannedTable`.
    Table table;
    bool isNewTable = true;
    QList<PlannedColumn> columns;
    /// It gets its mapping from `plannedLoad`. It keeps its periodic settings while another pattern is tried.
    Load load;
    /// Those that fill the Table already, and must be told what to do with a new column.
    QList<Load> otherLoads;

    Table plannedTable() const;
    Load plannedLoad() const;
    /// What Finish adds or changes.
    Objects objects() const;
    Project appliedTo(Project project) const;
    /// What would be wrong with the Load, once finalized, and with what is new in the Table.
    Problems problems(const Project &project, const Names &inputColumns) const;
    /// The index in `columns` of the one that a problem is about, or -1.
    qsizetype columnOf(const Problem &problem) const;
    /// Whether another Load inserts and deletes the same rows, so that this one may not do both.
    bool hasRival() const;
    /// Renames a new Table, and the Load too unless it was named by hand.
    void renameTable(const Project &project, const Name &name);

    bool operator==(const LoadPlan &) const = default;
};

/// With the periodic settings at their defaults, unless its pattern is periodic.
Load withoutUnusedSettings(Load load);

} // namespace starwright
