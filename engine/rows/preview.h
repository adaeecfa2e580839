#pragma once

#include "engine/rows/rowset.h"
#include "model/project.h"

namespace starwright {

enum class Extent {
    /// The first 20,000 rows of each Source, for a preview that follows typing.
    Sample,
    Whole,
};

/// The rows of a Source, Transformation or Table. A Table that is not deployed has none. It never writes.
Result<SharedRows> openRows(const Project &project, const Name &node, Extent extent, Job &job);

/// What all the rows of an object suggest for a Table that is to hold them.
struct Profile
{
    /// With types that lose nothing. A decimal has room to grow.
    Columns columns;
    qint64 rowCount = 0;
    /// The columns that hold a NULL.
    Names columnsWithNulls;
    /// The fewest columns found that tell all rows apart and hold no NULL; empty if none were found.
    Names likelyKey;
};

Result<Profile> profileRows(const Project &project, const Name &node, Job &job);

} // namespace starwright
