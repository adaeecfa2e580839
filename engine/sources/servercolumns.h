#pragma once

#include "engine/job.h"
#include "engine/sources/rawrows.h"

namespace starwright {

/// The columns of rows from a server, with its types. Rows are read only to size decimals that it leaves
/// open.
Columns serverColumns(RawRows &rows, DecimalForm decimals, Job &job);

} // namespace starwright
