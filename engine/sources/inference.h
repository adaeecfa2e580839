#pragma once

#include "engine/sources/proposal.h"
#include "engine/sources/rawrows.h"

namespace starwright {

/// Reads all rows and gives `source` the columns and settings that keep every value.
ProposedSource inferSource(Source source, RawRows &rows, DecimalForm decimals, Job &job);

} // namespace starwright
