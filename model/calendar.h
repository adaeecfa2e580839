#pragma once

#include "model/column.h"

namespace starwright {

/// The columns of every Calendar Transformation, `date_key` and `date` first.
Columns calendarColumns();

} // namespace starwright
