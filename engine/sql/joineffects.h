#pragma once

#include "engine/job.h"
#include "model/project.h"

namespace starwright {

/// What one join of a Regular Transformation does to the rows of the inputs before it.
struct JoinEffect
{
    /// The joined input.
    Name name;
    qint64 rowsBefore = 0;
    /// Those of them that find no partner.
    qint64 unmatched = 0;
    /// The copies made of those that find several.
    qint64 repeated = 0;
    qint64 lost = 0;
    /// Of a full join: the input's own rows without a partner.
    qint64 added = 0;

    qint64 rowsAfter() const { return rowsBefore + repeated + added - lost; }
};

/// Counts on all rows, before any filter, and stops at the first input that is not joined. It never writes.
Result<QList<JoinEffect>> joinEffects(const Project &project, const QList<TransformationInput> &inputs,
                                      Job &job);

} // namespace starwright
