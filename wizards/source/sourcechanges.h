#pragma once

#include "engine/job.h"
#include "model/project.h"

namespace starwright {

/// How one column of a file or table differs from its Source's.
struct ColumnChange
{
    enum class Kind { Missing, Retyped, Added };

    Kind kind = Kind::Added;
    /// Each is empty where there is none.
    Column before;
    Column after;
    bool isTicked = true;
    /// Of a missing column: the heading of the added one that it is to be read from instead.
    Name renamedTo;
};

struct SourceChanges
{
    QList<ColumnChange> columns;
    /// What the new columns' numbers are written with.
    QString decimalSeparator;
    /// What the file leaves open about columns that are therefore text.
    QStringList doubts;

    /// Whether an added column is only the new name of a missing one.
    bool isNewName(const ColumnChange &added) const;
    Source appliedTo(Source source) const;
};

/// Reads a Source's file or table anew. In a file, a type counts as changed only if a value no longer fits
/// it.
Result<SourceChanges> findSourceChanges(const Project &project, const Source &source, Job &job);

} // namespace starwright
