#pragma once

#include <QString>

namespace starwright {

/// Opens the designer on a project, or on Welcome if the path is empty, and returns the exit status.
/// The `QApplication` must exist.
int runDesigner(const QString &projectPath);

} // namespace starwright
