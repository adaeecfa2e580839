#pragma once

#include "model/project.h"
#include "model/sql/renamedcolumn.h"

namespace starwright {

/// Rewrites the names of Sources, Transformations and Tables that a test states.
void followObjectRenames(SavedTest &test, const QHash<Name, Name> &newNames);
void followLoadRename(SavedTest &test, const Name &old, const Name &name);
/// Rewrites the headings that name a column. `project` still has its old name.
void followHeadingRename(SavedTest &test, const Project &project, const ColumnRename &rename);

/// A heading such as `customer_sk.city`: a column of the row that a reference points to.
struct ReferencedHeading
{
    Column reference;
    Name column;
};

/// Nothing if the heading is a column of the object itself, or means nothing.
std::optional<ReferencedHeading> referencedHeading(const Project &project, const Name &object,
                                                   const Name &heading);

} // namespace starwright
