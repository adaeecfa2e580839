#pragma once

#include "model/project.h"

#include <functional>

namespace starwright {

/// All that is wrong with a project, as far as it shows without a database.
Problems validate(const Project &project);
/// The same for one object of the project.
Problems validate(const Project &project, const ObjectRef &object);

/// Whether a Load's keys and mapping name columns that its inputs have between them.
Problems validateMapping(const Project &project, const Load &load, const Names &inputColumns);
/// The columns of what is read by a name, as `readNameOf` gives it; nothing if they are not known.
using ColumnNamesOf = std::function<std::optional<Names>(const Name &)>;
/// `validateMapping`, and whether each input and `keysFrom` has the columns by which its rows are matched.
Problems validateInputs(const Project &project, const Load &load, const ColumnNamesOf &columnsOf);

/// What is wrong with a name for a new or renamed object, if anything.
std::optional<Problem> validateNewName(const Project &project, const ObjectRef &object);

} // namespace starwright
