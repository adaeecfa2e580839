#pragma once

#include "engine/rows/rowset.h"
#include "model/project.h"

namespace starwright {

/// One version of a Dimension's row.
struct Version
{
    qint64 key = 0;
    /// In UTC. Not valid at an open end: the beginning of time, and the end of the current version.
    QDateTime validFrom;
    QDateTime validTo;
    /// The run that wrote it.
    qint64 processId = 0;
    bool isDeleted = false;
    /// For each of the Table's declared columns.
    QList<Cell> cells;
    /// Whether the member was inferred, so that the row which arrives for it makes no version.
    bool isPlaceholder = false;
};

/// The stored history of one row of a Dimension with Store History, newest first. It never writes.
Result<QList<Version>> versionsOf(const Project &project, const Name &table, const QString &sourceSystem,
                                  const QString &sourceId, Job &job);

} // namespace starwright
