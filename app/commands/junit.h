#pragma once

#include "engine/scenarios/savedtests.h"

namespace starwright::commands {

/// Replaces the file, all or nothing.
Result<> writeJunit(const QString &path, const QString &suite, const QList<SavedTestResult> &results);

} // namespace starwright::commands
