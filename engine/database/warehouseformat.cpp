#include "engine/database/warehouseformat.h"

#include "model/tr.h"

namespace starwright {

void refuseNewerWarehouse(Database &database)
{
    if (!database.exists(warehouseFormatTable))
        return;
    const qint64 found =
        database.number("SELECT max(version) FROM " + database.dialect().table(warehouseFormatTable));
    if (found <= warehouseFormat)
        return;
    throw Failure(
        {.field = "connections.warehouse",
         .message = Tr::tr("The warehouse has format %1, and this version of Starwright knows formats "
                           "up to %2. Nothing was changed. Use a newer version.")
                        .arg(QString::number(found), QString::number(warehouseFormat))});
}

} // namespace starwright
