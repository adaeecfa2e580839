#pragma once

#include "engine/load/loadcontext.h"

#include <QSet>

namespace starwright {

/// The errors that keep a project from being deployed and run. A draft's do not.
Problems errorsOutsideDrafts(const Project &project);

/// These objects and all that reading or loading them involves, the project's settings included.
QSet<ObjectRef> involvedIn(const Project &project, const Names &nodes, const QList<Load> &loads);
Problems errorsOf(const Project &project, const QSet<ObjectRef> &objects);

/// What is wrong with the SQL, mappings and Run Parameters of valid Loads. It reads no Source.
Problems preflightErrors(const RunContext &run, const QList<Load> &loads);

} // namespace starwright
