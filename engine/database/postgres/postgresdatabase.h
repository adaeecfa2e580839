#pragma once

#include "engine/database/database.h"

namespace starwright {

std::unique_ptr<Database> openPostgres(const Connection &connection, const QTimeZone &zone, Access access);

} // namespace starwright
