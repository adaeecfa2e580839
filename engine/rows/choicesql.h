#pragma once

#include "engine/rows/queryrows.h"

namespace starwright {

/// A query with a choice's conditions and order. It throws a `Failure` if a filter's value does not suit its
/// column.
RowQuery withChoice(RowQuery query, const RowChoice &choice, const Columns &columns, const Dialect &dialect);

} // namespace starwright
