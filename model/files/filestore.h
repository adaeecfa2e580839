#pragma once

#include "model/result.h"

#include <QDir>
#include <QMap>

#include <optional>

namespace starwright {

/// What a file holds; nothing if there is no such file.
using FileContent = std::optional<QByteArray>;

struct FileChange
{
    /// Relative to the project folder.
    QString path;
    FileContent before;
    FileContent after;
};

/// The files of a project folder, changed several at a time, all or nothing.
///
/// A change is first written whole to a journal. While one that was cut short is left there, reading sees
/// it as finished, and the next change finishes it.
class FileStore
{
public:
    explicit FileStore(const QString &folder);

    /// Set if there is a journal that cannot be used. Nothing can be written until it is removed.
    const std::optional<Problem> &journalProblem() const { return m_journalProblem; }

    Result<FileContent> read(const QString &path) const;
    /// The names of the files in a subfolder, sorted, without hidden ones.
    QStringList fileNames(const QString &subfolder) const;
    /// It changes nothing unless every file still holds its `before`.
    Result<> write(const QList<FileChange> &changes);

private:
    void readJournal();
    Result<FileContent> readFromDisk(const QString &path) const;
    Result<> writeToDisk(const QString &path, const FileContent &content) const;
    Result<> finishJournal();

    QDir m_folder;
    QMap<QString, FileContent> m_unfinished;
    std::optional<Problem> m_journalProblem;
};

/// A file name without its extension that is safe on every system, and not among `taken`.
QString fileStemFor(const Name &name, const Names &taken);

} // namespace starwright
