#pragma once

#include "engine/analysis.h"

namespace starwright {

/// What depends on one column of a Source.
struct ColumnUses
{
    Names transformations;
    Names loads;
    /// As `Schema.Table.column`.
    Names tableColumns;
};

/// It goes by the names in SQL, and so may list too much where two inputs have a column of the same name.
ColumnUses usesOfColumn(const Project &project, const Analysis &analysis, const Name &source,
                        const Name &column);

} // namespace starwright
