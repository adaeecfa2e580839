#pragma once

#include "engine/rows/rowset.h"
#include "model/project.h"

namespace starwright {

/// Each member that is empty or 0 lets all rows through.
struct QuarantineFilter
{
    Name table;
    Name load;
    qint64 processId = 0;
    /// Text in the reasons or in any value, ignoring case.
    QString search;
};

/// The rows that one run has left in the quarantine for one Load.
struct QuarantineBatch
{
    /// As the project spells them, where it still has them.
    Name load;
    Name table;
    qint64 processId = 0;
    qint64 rows = 0;
};

/// Neither of these writes.
Result<QList<QuarantineBatch>> quarantineBatches(const Project &project, Job &job);
/// The Load, run and Source ID, the day, version and line where any row has one, and the reasons. Then, where
/// all rows are one Load's, the input's columns as text, and else the input's row as JSON.
Result<SharedRows> openQuarantine(const Project &project, const QuarantineFilter &filter, Job &job);

} // namespace starwright
