#include "engine/database/catalogue.h"

namespace starwright {

std::unique_ptr<WarehouseCatalogue> warehouseCatalogue(const Project &project, Database &database)
{
    return project.settings.warehouse().driver == Driver::Odbc ? postgresWarehouseCatalogue(database)
                                                               : sqliteWarehouseCatalogue(database);
}

} // namespace starwright
