#include "app/designer/projectplaces.h"

#include "model/tr.h"

#include <QDirIterator>
#include <QStandardPaths>

namespace starwright {

QString unusedProjectFolder(const QString &name)
{
    const QDir projects(QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation) + "/Starwright");
    Names taken{".", ".."};
    for (const QString &entry : projects.entryList(QDir::AllEntries | QDir::Hidden | QDir::System))
        taken.append(entry);
    return projects.filePath(unusedName(QString(name).replace(u'/', u'-'), taken).text());
}

Result<QString> copyShopSample()
{
    const QDir sample(":/sample");
    const QDir folder(unusedProjectFolder("Shop"));
    for (QDirIterator files(sample.path(), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
         files.hasNext();) {
        QFile file(files.next());
        const QString copy = folder.filePath(sample.relativeFilePath(file.fileName()));
        // A copy of a resource is as read-only as the resource.
        if (!QDir().mkpath(QFileInfo(copy).path()) || !file.copy(copy)
            || !QFile::setPermissions(copy, QFile::permissions(copy) | QFile::WriteOwner)) {
            return Problem{.message =
                               Tr::tr("The sample could not be copied to %1. Check that you may write there, "
                                      "and that the disk has room.")
                                   .arg(shownPath(folder.path()))};
        }
    }
    return folder.path();
}

QString shownPath(const QString &path)
{
    const QString home = QDir::homePath();
    return QDir::toNativeSeparators(path.startsWith(home + '/') ? '~' + path.mid(home.size()) : path);
}

} // namespace starwright
