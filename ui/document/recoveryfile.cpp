#include "ui/document/recoveryfile.h"

#include <QCryptographicHash>
#include <QDir>
#include <QSaveFile>
#include <QStandardPaths>

namespace starwright {

RecoveryFile::RecoveryFile(const QString &projectFolder)
{
    m_writer.setMaxThreadCount(1);
    const QDir place(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation)
                     + "/starwright/unsaved");
    place.mkpath(".");
    QFile::setPermissions(place.path(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    const QString stem = QString::fromLatin1(
        QCryptographicHash::hash(projectFolder.toUtf8(), QCryptographicHash::Sha256).toHex().left(32));
    for (int number = 1; !m_lock || m_lock->error() == QLockFile::LockFailedError; ++number) {
        m_path = place.filePath(stem + u'-' + QString::number(number) + ".json");
        m_lock.emplace(m_path + ".lock");
        // A lock is stale only when its process has gone.
        m_lock->setStaleLockTime(0);
        m_lock->tryLock(0);
    }
}

ObjectChanges RecoveryFile::read() const
{
    QFile file(m_path);
    return file.open(QIODevice::ReadOnly) ? readChanges(file.readAll()) : ObjectChanges();
}

void RecoveryFile::write(const Project &saved, const Project &edited, const ObjectChanges &setAside)
{
    m_writer.clear();
    m_writer.start([path = m_path, saved, edited, setAside] {
        const ObjectChanges changes =
            (saved == edited ? ObjectChanges() : changesBetween(saved, edited)) + setAside;
        if (changes.isEmpty()) {
            QFile::remove(path);
            return;
        }
        QSaveFile file(path);
        if (!file.open(QIODevice::WriteOnly) || file.write(writtenChanges(changes)) < 0 || !file.commit())
            qWarning("Unsaved work cannot be kept in %s: %s", qPrintable(path),
                     qPrintable(file.errorString()));
    });
}

} // namespace starwright
