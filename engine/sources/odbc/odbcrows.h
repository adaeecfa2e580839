#pragma once

#include "engine/database/odbcdrivers.h"
#include "engine/job.h"
#include "engine/sources/rawrows.h"
#include "engine/sources/rowfilter.h"
#include "model/settings.h"

#include <memory>

namespace starwright {

/// The rows of a Source's table or query on a server, which is asked for them at the first `next`. `filter`
/// may be null. With the `ways` of `OdbcFamily::Other` it keeps to standard calls whatever the driver.
std::unique_ptr<RawRows> openOdbcRows(const Connection &connection, const Source &source,
                                      const RowFilter *filter, const Job &job,
                                      std::optional<OdbcFamily> ways = {});

} // namespace starwright
