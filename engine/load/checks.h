#pragma once

#include "engine/load/stage.h"

namespace starwright {

/// The rows that failed a check, kept for a test to show.
struct FailedRows
{
    /// With the stage's columns for a check before the load, and the table's for one after it.
    QString table;
    /// SQL for whether its row failed this check.
    QString condition;
};

/// By the check's place in `Load::checks`.
using FailedRowsByCheck = QHash<qsizetype, FailedRows>;

bool hasChecks(const Load &load, CheckTime when);
/// Data quality, before. It judges the rows that are to be loaded: not those that announce a delete, nor
/// versions that are not current.
void checkStagedRows(LoadContext &context, Stage &stage, FailedRowsByCheck &failed);
/// Data quality, after. It judges the table as the writes so far leave it, without its unknown member and
/// placeholders.
void checkTable(LoadContext &context, FailedRowsByCheck &failed);

} // namespace starwright
