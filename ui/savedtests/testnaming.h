#pragma once

#include "model/edits.h"

class QLineEdit;

namespace starwright {

class SheetDialog;

/// A name like `wanted` that a file can have, and no test has.
Name unusedTestName(const Project &project, const Name &wanted);
/// Adds a labelled field for a test's name to a dialog's body.
QLineEdit *addTestNameField(SheetDialog &dialog, const Name &name);

} // namespace starwright
