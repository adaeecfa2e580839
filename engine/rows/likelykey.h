#pragma once

#include "engine/sql/workspace.h"

namespace starwright {

struct FilledCounts
{
    qint64 rows = 0;
    Names columnsWithNulls;
};

FilledCounts countFilled(Workspace &space, const Input &input);
/// The fewest of these columns found that tell all rows apart and hold no NULL; empty if none were found.
Names likelyKeyOf(Workspace &space, const Input &input, const Columns &columns,
                  const Names &columnsWithNulls);

} // namespace starwright
