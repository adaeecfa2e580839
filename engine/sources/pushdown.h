#pragma once

#include "engine/sources/rowfilter.h"

namespace starwright {

/// Limits outside of which a database holds no row that a filter wants, apart from those with NULL. They are
/// whole numbers, ISO days or ISO times (of a timestamptz in UTC), and empty where there is none.
struct PushedRange
{
    QString least;
    /// The first value past the range.
    QString beyond;
};

/// For a column that the Source declares as `declared` and the database keeps as `kept`. Nothing where the
/// database might order its values otherwise than the load does.
std::optional<PushedRange> pushedRange(const RowFilter &filter, Type declared, TypeKind kept);

} // namespace starwright
