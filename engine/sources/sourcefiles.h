#pragma once

#include "engine/job.h"
#include "engine/sources/filerows.h"

#include <QDateTime>

#include <memory>

class QFile;

namespace starwright {

bool isFilePattern(const QString &name);
/// The file of that name, or else those whose names match it as a pattern, in order of name. No match throws.
QStringList filesOfSource(const Source &source, const QString &folder);

/// Whether its name or its first bytes are a spreadsheet's, be it one that cannot be read.
bool isWorkbookFile(const QString &path);
/// The rows of a text file, or of a workbook's sheet.
std::unique_ptr<FileRows> openFileRows(const QString &path, const Source &source, const Job &job);

/// Opens a regular file to read, or throws.
void openSourceFile(QFile &file, const Source &source);

/// What differs once a file has been written to or replaced.
struct FileStamp
{
    static FileStamp of(const QString &path);

    qint64 size = 0;
    QDateTime modified;

    bool operator==(const FileStamp &) const = default;
};

} // namespace starwright
