#pragma once

#include "engine/job.h"
#include "model/project.h"

namespace starwright {

/// What one column of a Source holds. Values are spelled as in a `SourcePreview`.
struct ColumnSummary
{
    /// The rows with a value from `first` to `last`, which are the same for a bar of one value, and empty for
    /// a bar without rows.
    struct Bar
    {
        QString first;
        QString last;
        qint64 rows = 0;
    };

    Name name;
    Type type;
    qint64 nulls = 0;
    /// Values that do not fit the type. They count nowhere else.
    qint64 misfits = 0;
    qint64 distinct = 0;
    /// With very many values, `distinct` is within a few percent.
    bool isDistinctEstimated = false;
    /// Null texts if there is no value. Long text is cut.
    QString smallest;
    QString largest;
    /// At most 12 bars: equal ranges of many numbers or dates, in order; otherwise the commonest values, the
    /// commonest first. The heights of ranges come from a sample if `isDistinctEstimated`.
    QList<Bar> histogram;
};

struct SourceProfile
{
    qint64 rowCount = 0;
    QList<ColumnSummary> columns;
    /// One column or two that are never NULL and tell all rows apart. Empty if none was found.
    Names likelyKey;
};

/// Reads all of a Source, in bounded memory. The project must have the Source's connection.
Result<SourceProfile> profileSource(const Project &project, const Source &source, Job &job);

} // namespace starwright
