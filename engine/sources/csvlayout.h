#pragma once

#include "engine/job.h"
#include "engine/sources/csvparser.h"
#include "model/source.h"

namespace starwright {

struct CsvLayout
{
    Delimiter delimiter;
    /// The line on which the header starts, from 1.
    qint64 headerLine = 1;

    /// The Source's `delimiter` that says the same.
    QString delimiterSetting() const
    {
        return QChar(delimiter.mark) + QString(delimiter.isPadded ? " " : "");
    }
};

/// What the Source's settings say, and for the rest what the start of the file shows. The header is the row
/// with the Source's columns; if it has none yet, the first row that is not a title.
CsvLayout findCsvLayout(const QString &path, const Source &source, const Job &job);

} // namespace starwright
