#pragma once

#include "engine/job.h"
#include "engine/sources/columnprofile.h"
#include "engine/sources/rawrows.h"

namespace starwright {

struct FieldProfile
{
    /// Text, named after its heading.
    Column column;
    ColumnProfile profile;
    /// In capitals; empty for a file.
    QString declaredType;
};

/// What the rows of a table, or of the files of a pattern, have in common. A file's row of units and its
/// closing rows of totals and notes are told from its data, and count for nothing.
struct TableProfile
{
    /// Reads the rows of one part. Later parts must have the first one's columns, in any order.
    void add(RawRows &rows, const Source &source, Job &job);

    /// No more rows than these are read.
    qint64 mostRows = std::numeric_limits<qint64>::max();

    QList<FieldProfile> fields;
    qint64 rowCount = 0;
    bool isOfFiles = false;
    char delimiter = 0;
    /// The labels of the rows that were left out, and sentences on those and on rows in doubt.
    QStringList skipRows;
    QStringList notes;
    /// The line of a last row whose numbers are the sums of their columns, or 0.
    qint64 totalsLine = 0;
};

} // namespace starwright
