#include "engine/sources/sourcefiles.h"

#include "engine/sources/csvrows.h"
#include "engine/sources/xlsx/sheetrows.h"
#include "engine/sources/xlsx/workbook.h"
#include "model/tr.h"

#include <QDir>
#include <QRegularExpression>

namespace starwright {

bool isFilePattern(const QString &name)
{
    return name.contains('*') || name.contains('?');
}

QStringList filesOfSource(const Source &source, const QString &folder)
{
    const QFileInfo named(QDir(folder).filePath(source.file));
    if (named.isFile())
        return {named.filePath()};
    if (!isFilePattern(named.fileName())) {
        throw sourceFailure(
            source, "file",
            Tr::tr("The file %1 does not exist. Correct the Source's file, or the path of connection %2.")
                .arg(QDir::toNativeSeparators(named.filePath()), source.connection.text()));
    }

    const QString pattern =
        QRegularExpression::escape(named.fileName()).replace("\\*", ".*").replace("\\?", ".");
    const QRegularExpression wanted(QRegularExpression::anchoredPattern(pattern),
                                    QRegularExpression::CaseInsensitiveOption);
    QStringList paths;
    // Broken links count as System entries. They must fail the read, or their rows would look deleted.
    for (const QString &name : named.dir().entryList(QDir::Files | QDir::System, QDir::Name).filter(wanted)) {
        // A spreadsheet program keeps such a file beside one that it has open.
        if (!name.startsWith("~$"))
            paths.append(named.dir().filePath(name));
    }
    if (paths.isEmpty()) {
        throw sourceFailure(
            source, "file",
            Tr::tr("No file in %1 matches %2. Correct the Source's file, or the path of connection %3.")
                .arg(QDir::toNativeSeparators(named.path()), named.fileName(), source.connection.text()));
    }
    return paths;
}

bool isWorkbookFile(const QString &path)
{
    const QFileInfo info(path);
    if (QStringList{"xlsx", "xlsm", "xlsb", "xls", "ods"}.contains(info.suffix(), Qt::CaseInsensitive))
        return true;
    QFile file(path);
    const QByteArray start =
        info.isFile() && file.open(QIODevice::ReadOnly) ? file.read(zipSignature.size()) : "";
    return start == zipSignature || start == compoundFileSignature;
}

std::unique_ptr<FileRows> openFileRows(const QString &path, const Source &source, const Job &job)
{
    return isWorkbookFile(path) ? openSheetRows(path, source, job) : openCsvRows(path, source, job);
}

void openSourceFile(QFile &file, const Source &source)
{
    const QString path = file.fileName();
    // Opening a pipe would wait for ever.
    if (!QFileInfo(path).isFile()) {
        throw sourceFailure(source, "file",
                            Tr::tr("There is no file at %1.").arg(QDir::toNativeSeparators(path)));
    }
    if (!file.open(QIODevice::ReadOnly)) {
        throw sourceFailure(source, "file",
                            Tr::tr("The file %1 cannot be opened: %2.")
                                .arg(QDir::toNativeSeparators(path), file.errorString()));
    }
}

FileStamp FileStamp::of(const QString &path)
{
    const QFileInfo info(path);
    return {info.size(), info.fileTime(QFile::FileModificationTime).toUTC()};
}

} // namespace starwright
