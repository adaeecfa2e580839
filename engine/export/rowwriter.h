#pragma once

#include "engine/export/export.h"
#include "engine/failure.h"

class QIODevice;

namespace starwright {

/// Puts rows into a file of one format, after a row of headings. Its functions throw `Failure`.
class RowWriter
{
public:
    virtual ~RowWriter() = default;

    virtual void add(std::span<const RowSet::Text> row) = 0;
    virtual void finish() = 0;
};

std::unique_ptr<RowWriter> csvWriter(QIODevice &file, const Columns &columns, const ExportTarget &target);
std::unique_ptr<RowWriter> workbookWriter(QIODevice &file, const Columns &columns,
                                          const ExportTarget &target);
/// Throws if a sheet does not hold so many rows beneath its headings.
void checkSheetHolds(qint64 rows);

Failure writeFailure(const QString &path, const QString &reason);

} // namespace starwright
