#pragma once

#include "engine/deploy/storedtable.h"

#include <functional>

namespace starwright {

/// What to select from to find a stored table's rows.
using RelationOfTable = std::function<QString(const StoredTable &)>;

/// The SELECT behind one of a Table's `resultNames`.
QString resultViewSelect(const Project &project, const Dialect &dialect, const Name &view,
                         const RelationOfTable &relationOf);

} // namespace starwright
