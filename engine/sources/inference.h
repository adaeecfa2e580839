#pragma once

#include "engine/sources/proposal.h"
#include "engine/sources/tableprofile.h"

namespace starwright {

/// Reads all rows and gives `source` the columns and settings that keep every value.
ProposedSource inferSource(Source source, RawRows &rows, DecimalForm decimals, Job &job);
/// The same for rows that have been read.
ProposedSource inferSource(Source source, const TableProfile &table, DecimalForm decimals);

} // namespace starwright
