#pragma once

#include "engine/sources/readahead.h"

namespace starwright {

/// The files of a Source, or its one table or query, of which a database may leave out what `filter` does not
/// want. It throws if the connection or the files are missing.
QList<PartOpener> partsOfSource(const Project &project, const Source &source,
                                const std::shared_ptr<RowFilter> &filter = {});

} // namespace starwright
