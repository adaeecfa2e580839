#pragma once

#include "engine/deploy/deploy.h"
#include "engine/run/report.h"

namespace starwright {

/// What the designer shows of a warehouse.
struct WarehouseState
{
    /// The latest hundred, newest first.
    QList<RunReport> runs;
    /// Of the deployed Tables, without the unknown member and flagged rows.
    QHash<Name, qint64> rowCounts;
    Plan plan;
};

/// It never writes. An SQLite file that does not exist yet is an empty warehouse.
Result<WarehouseState> readWarehouseState(const Project &project, Job &job);

} // namespace starwright
