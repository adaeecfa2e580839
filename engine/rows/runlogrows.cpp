#include "engine/rows/runlogrows.h"

#include "engine/deploy/records.h"
#include "engine/rows/queryrows.h"

namespace starwright {

Result<SharedRows> openRunLog(const Project &project, Job &job)
{
    return attempt([&] {
        const auto space = std::make_shared<Workspace>(project, Access::Read);
        const Database::Watch watch(space->database, &job);
        RowQuery query{.from = sql("%1 AS r JOIN %2 AS l ON l.process_id = r.process_id",
                                   space->tables.read(runRecords()), space->tables.read(loadRecords())),
                       .order = "r.process_id DESC, l.step"};
        Columns columns;
        const auto add = [&](const char *alias, const Column &column) {
            columns.append(column);
            query.cells.append({sql("%1.%2", alias, space->dialect.quoted(column.name)), column.type});
        };
        for (const Name &name : Names{"process_id", "started_at"})
            add("r", *findNamed(runRecords().columns, name));
        for (const Column &column : loadRecords().columns) {
            if (!Names{"process_id", "step", "start_seconds"}.contains(column.name))
                add("l", column);
        }
        add("r", *findNamed(runRecords().columns, "undoes"));
        return queryRows(space, columns, {query});
    });
}

} // namespace starwright
