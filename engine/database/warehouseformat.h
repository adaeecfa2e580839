#pragma once

#include "engine/database/database.h"

namespace starwright {

/// The version of the `sw_` tables, and of the way in which Tables are stored. Raising it takes a deploy
/// step that brings older warehouses up to it, and a new fixture in tests/engine/formats.
constexpr int warehouseFormat = 1;
/// It has one row, with the column `version`. That is so in every format.
constexpr auto warehouseFormatTable = "sw_format";

/// Throws a `Failure` if a later version of the product has deployed to this warehouse.
void refuseNewerWarehouse(Database &database);

} // namespace starwright
