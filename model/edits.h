#pragma once

#include "model/project.h"

namespace starwright {

/// A change to a project. Adding has an empty `before`, deleting an empty `after`.
struct Edit
{
    Objects before;
    Objects after;
};

/// Adds these objects, replacing those that have their names.
Edit putting(const Project &project, const Objects &objects);
/// Renames an object, keeps its old name as `id`, and rewrites all that refers to it, SQL included.
/// It is refused if the name is taken or malformed.
Result<Edit> renaming(const Project &project, const ObjectRef &object, const Name &newName);
/// Deletes an object and the Loads that start or end at it.
Edit deleting(const Project &project, const ObjectRef &object);

} // namespace starwright
