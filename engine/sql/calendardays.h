#pragma once

#include "engine/sources/rowreader.h"

#include <set>

namespace starwright {

/// A Calendar's rows, in the order of `calendarColumns`: its own days, and every day of these years and of
/// those between them. A year far from all others, as of a mistyped date, brings no years between.
std::unique_ptr<RowReader> calendarDays(const Calendar &calendar, const std::set<int> &coveredYears);

} // namespace starwright
