#pragma once

#include "model/table.h"

namespace starwright {

/// The columns that a Load's mapping fills: the declared ones, after `surrogate_key` where keys are mapped.
inline Columns mappedColumns(const Table &table)
{
    if (table.kind == TableKind::Dimension && table.keys == Keys::Mapped)
        return storedColumns(table).first(1) + table.columns;
    return table.columns;
}

} // namespace starwright
