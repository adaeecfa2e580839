#pragma once

#include "engine/rows/rowset.h"
#include "model/project.h"

namespace starwright {

enum class ExportFormat { Csv, Workbook };

/// By the file's extension.
Result<ExportFormat> exportFormatOf(const QString &path);

struct ExportTarget
{
    QString path;
    /// What a workbook's sheet is named after.
    QString title;
    /// Whether a CSV file gets text that a spreadsheet would take for a formula just as it is.
    bool isRaw = false;
};

/// Writes all rows in bounded memory, and returns their number. The file appears whole or not at all, and one
/// that was there stays until then.
Result<qint64> exportRows(RowSet &rows, const ExportTarget &target, Job &job);

/// Why an object cannot be exported to this file, as far as the project alone tells.
Problems exportRefusals(const Project &project, const Name &node, const QString &path);
/// The rows of a Source, Transformation or deployed Table.
Result<qint64> exportObject(const Project &project, const Name &node, const ExportTarget &target, Job &job);

} // namespace starwright
