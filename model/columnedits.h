#pragma once

#include "model/project.h"

namespace starwright {

/// Rewrites all that names a column of a Source, Transformation or Table, but for the column itself: keys,
/// mappings, checks, other Transformations and SQL. It is refused where rows could change without a word.
Result<> followColumnRename(Project &project, const Name &node, const Name &old, const Name &name);

/// The old and new names of the result columns that differ in nothing but their name.
QList<std::pair<Name, Name>> renamedResults(const Transformation &before, const Transformation &after);

} // namespace starwright
