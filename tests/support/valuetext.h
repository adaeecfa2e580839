#pragma once

#include "engine/values/value.h"

namespace starwright {

/// A value with its form: `NULL`, the integer `1`, the double `1.5d`, `'text'` or the bytes `x00ff`.
QString valueText(const Value &value);

} // namespace starwright
