#pragma once

#include "model/project.h"

namespace starwright {

/// Whether each of two Loads of a Table would delete the other's rows, so that only one of them can be
/// finalized.
bool areRivals(const Table &table, const Load &one, const Load &other);
/// The project's Loads that are rivals of this one, drafts included.
QList<Load> rivalsOf(const Project &project, const Load &load);

} // namespace starwright
