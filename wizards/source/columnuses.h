#pragma once

#include "model/project.h"

namespace starwright {

/// What depends on one column of a Source.
struct ColumnUses
{
    Names transformations;
    Names loads;
    /// As `Schema.Table.column`.
    Names tableColumns;
};

/// Joins and filters are found by the names in SQL, so it may list too much where two inputs have a column of
/// the same name.
ColumnUses usesOfColumn(Project project, const Name &source, const Name &column);

} // namespace starwright
