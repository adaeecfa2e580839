#pragma once

#include "model/files/changes.h"

#include <QLockFile>
#include <QThreadPool>

namespace starwright {

/// A copy of a project's unsaved work among the user's own files, which outlasts a crash. Each designer that
/// has the project open holds another.
class RecoveryFile
{
public:
    explicit RecoveryFile(const QString &projectFolder);

    /// What the last designer that held it left there.
    ObjectChanges read() const;
    /// In the background; the latest call wins. Without changes there is no file.
    void write(const Project &saved, const Project &edited, const ObjectChanges &setAside);

private:
    QString m_path;
    std::optional<QLockFile> m_lock;
    /// Last, so that it has finished before the lock is given up.
    QThreadPool m_writer;
};

} // namespace starwright
