#pragma once

#include "model/project.h"
#include "ui/forms/editgrid.h"

namespace starwright {

// The cells in which grids show a column and where its value comes from.

/// With the icon of a reference, a measure or personal data.
GridCell nameCell(const Column &column);
/// Of a reference, the Dimension or hub, which cannot be edited here.
GridCell typeCell(const Column &column);
/// The input's columns that fill `column`: several only for a reference whose Source ID has several.
GridCell fromCell(const Project &project, const Column &column, const Names &from, const Names &inputs);

/// What a `typeCell` was edited to.
Result<Type> typeIn(const GridCell &cell);
/// What a `fromCell` was edited to.
Names columnsIn(const GridCell &cell);

Names dimensionsOf(const Project &project);

} // namespace starwright
