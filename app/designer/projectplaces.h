#pragma once

#include "model/result.h"

namespace starwright {

/// A path for a new project among the user's documents, at which nothing exists yet.
QString unusedProjectFolder(const QString &name);
/// Makes a writable copy of the shop sample in a new folder, and returns the folder.
Result<QString> copyShopSample();
/// A path as people read it, with `~` for the home folder.
QString shownPath(const QString &path);

} // namespace starwright
