#pragma once

#include "engine/database/dialect.h"
#include "model/transformation.h"

#include <functional>

namespace starwright {

/// Throws a `Failure` at its field where a Regular, Union or Calendar Transformation names a column that is
/// not there, or pairs types that the two databases would compare in different ways.
void checkGeneratedColumns(const Transformation &transformation,
                           const std::function<ResultColumns(const Name &)> &columnsOf);

} // namespace starwright
