#pragma once

#include "model/project.h"

namespace starwright {

/// What can be said of a project without its data.
struct Analysis
{
    /// The model's problems, then those of SQL, mappings and names that the warehouse cannot hold.
    Problems problems;
    /// The result columns of each Transformation whose SQL could be compiled. A computed column, whose type
    /// only its values show, is listed in `untypedColumns` as well.
    QHash<Name, Columns> columns;
    QHash<Name, Names> untypedColumns;
};

/// It reads no Source, reaches no server and writes nothing. SQL is compiled against empty tables in memory,
/// so errors in SQL meant for PostgreSQL show only in a preview, test or run.
Analysis analyse(const Project &project);

} // namespace starwright
