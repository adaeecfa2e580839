#pragma once

#include "model/edits.h"

namespace starwright {

/// Deletes these objects, and the Loads that start or end at them.
Edit deletingAll(const Project &project, const QList<ObjectRef> &objects);
/// The objects that stay after a deletion, and read or reference one that goes.
QList<ObjectRef> leftDangling(const Project &project, const Edit &deletion);

/// These objects, and the Loads that run between them.
Objects withLoadsBetween(const Project &project, const QList<ObjectRef> &objects);
/// Adds copies under names that are free. Where the originals refer to one another, the copies do. A copied
/// Load is a draft, so that it writes nothing until it is finalized.
Result<Edit> pasting(const Project &project, const Objects &originals);

} // namespace starwright
