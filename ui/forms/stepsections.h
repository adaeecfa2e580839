#pragma once

#include "ui/forms/form.h"

namespace starwright {

// The settings of a Load's steps. A field is shown where the model's rules allow it, and while it has a
// value.

/// Bad rows, the Incremental column and its Look back.
Form readingSection();
Form deduplicationSection();
Form deleteDetectionSection();
/// Valid from, and the further inputs that it allows.
Form versioningSection();

/// Whether the Load can be told how to find deletes.
bool takesDeleteDetection(const Load &load, const Table &table);
bool takesValidFrom(const Load &load, const Table &table);

} // namespace starwright
