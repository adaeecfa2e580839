#pragma once

#include "engine/sources/rowreader.h"
#include "engine/sources/typedrows.h"

namespace starwright {

/// Opens each part of a Source in turn. The job that it is given is cancelled when the reader goes.
using PartOpener = std::function<std::unique_ptr<RawRows>(const Job &)>;

/// Reads and types the parts on a thread of its own, a few batches ahead. The first is opened before it
/// returns.
std::unique_ptr<RowReader> readAhead(QList<PartOpener> parts, const Source &source, const ValueRules &rules,
                                     Job &job, const std::shared_ptr<RowFilter> &filter, Misfits misfits);

} // namespace starwright
