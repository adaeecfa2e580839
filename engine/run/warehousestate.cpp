#include "engine/run/warehousestate.h"

#include "engine/deploy/deployedtables.h"
#include "engine/deploy/planning.h"
#include "engine/run/preflight.h"
#include "engine/run/runlog.h"

namespace starwright {

Result<WarehouseState> readWarehouseState(const Project &project, Job &job)
{
    return attempt([&] {
        const std::unique_ptr<Database> database = openWarehouse(project, Access::Read);
        const Database::Watch watch(*database, &job);
        WarehouseState state{.runs = latestRuns(*database, 100)};
        const QHash<Name, Table> deployed = deployedTables(project, *database);
        for (const auto &[modelName, table] : deployed.asKeyValueRange()) {
            const QString name = database->dialect().table(table.name);
            // It may have been changed by hand.
            const bool isFlagged =
                table.kind == TableKind::Dimension && findNamed(database->describe(name), "delete_flag");
            const bool isHub =
                table.kind == TableKind::Hub && findNamed(database->describe(name), "record_source");
            const char *rows = isHub ? "record_source <> ''" : "TRUE";
            state.rowCounts.insert(
                modelName,
                database->count(name, isFlagged ? "surrogate_key <> 0 AND NOT delete_flag" : rows));
        }
        state.plan.refusals = errorsOutsideDrafts(project);
        if (state.plan.refusals.isEmpty())
            state.plan = planOn(project, *database).plan();
        return state;
    });
}

} // namespace starwright
