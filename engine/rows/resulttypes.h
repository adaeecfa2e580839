#pragma once

#include "engine/sql/workspace.h"

namespace starwright {

/// A Transformation's columns, with types that lose nothing of its first `rows` rows. A decimal has room to
/// grow.
Columns inferredColumns(Workspace &space, const Input &input, qint64 rows);

} // namespace starwright
