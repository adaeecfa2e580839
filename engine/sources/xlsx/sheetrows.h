#pragma once

#include "engine/job.h"
#include "engine/sources/filerows.h"

#include <memory>

namespace starwright {

/// The rows of the Source's sheet. If it names none, that is the one with its columns.
std::unique_ptr<FileRows> openSheetRows(const QString &path, const Source &source, const Job &job);

struct SheetNames
{
    QStringList all;
    /// Those with a header and rows; if there is none, those that are not empty.
    QStringList withTable;
};
SheetNames readSheetNames(const QString &path, const Source &source, const Job &job);

} // namespace starwright
