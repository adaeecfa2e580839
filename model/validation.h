#pragma once

#include "model/project.h"

namespace starwright {

/// All that is wrong with a project, as far as it shows without a database.
Problems validate(const Project &project);
/// The same for one object of the project.
Problems validate(const Project &project, const ObjectRef &object);

/// Whether a Load's keys and mapping name columns that its input has.
Problems validateMapping(const Project &project, const Load &load, const Names &inputColumns);

/// What is wrong with a name for a new or renamed object, if anything.
std::optional<Problem> validateNewName(const Project &project, const ObjectRef &object);

} // namespace starwright
