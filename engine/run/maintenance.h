#pragma once

#include "engine/rows/rowset.h"
#include "engine/run/report.h"
#include "model/project.h"

namespace starwright {

struct TableStatistics
{
    /// Without the unknown member and flagged rows.
    qint64 rows = 0;
    qint64 flaggedRows = 0;
    /// In its history, without the unknown member's.
    qint64 versions = 0;
    /// With its indexes and history.
    qint64 bytes = 0;
    /// Of its Loads, in the quarantine.
    qint64 quarantinedRows = 0;
};

/// Nothing for a Table that is not deployed. It never writes.
Result<std::optional<TableStatistics>> tableStatistics(const Project &project, const Name &table, Job &job);

/// Removes a Table's rows and history, and what its Loads remember: nights, watermarks, orphans and
/// quarantined rows. The unknown member stays, and a Dimension does not use its keys again. It is all or
/// nothing, and logged as a run with the one step "Truncate". It is refused while another Table's rows
/// reference keys that would not come back.
RunReport truncateTable(const Project &project, const Name &table, Job &job);

/// A SOURCE_OUTPUT or TARGET_OUTPUT table that a run has kept.
struct WorkTable
{
    Name name;
    qint64 rows = 0;
    qint64 bytes = 0;
};

/// Those of deleted Loads too. It never writes.
Result<QList<WorkTable>> workTables(const Project &project, Job &job);
Result<SharedRows> openWorkTable(const Project &project, const Name &name, Job &job);
/// Names that are not those of work tables are passed over.
Result<> dropWorkTables(const Project &project, const Names &names, Job &job);

} // namespace starwright
