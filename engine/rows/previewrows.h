#pragma once

#include "engine/rows/rowset.h"
#include "engine/sources/sourcepreview.h"

namespace starwright {

/// A Source's first rows, misfits and all, which are at hand without a warehouse. To be sorted or scanned,
/// the Source of that name in `project` is read whole.
SharedRows previewRows(const Project &project, const SourcePreview &preview, bool isSampled);

} // namespace starwright
