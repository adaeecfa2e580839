#include "model/files/filestore.h"

#include "model/tr.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLockFile>
#include <QRegularExpression>
#include <QSaveFile>

namespace starwright {

namespace {

constexpr auto journalFile = ".starwright-save.json";

QJsonValue journalValue(const FileContent &content)
{
    return content ? QJsonValue(QString::fromLatin1(content->toBase64())) : QJsonValue();
}

FileContent journalContent(const QJsonValue &value)
{
    return value.isString() ? FileContent(QByteArray::fromBase64(value.toString().toLatin1())) : std::nullopt;
}

QByteArray journalOf(const QList<FileChange> &changes)
{
    QJsonArray entries;
    for (const FileChange &change : changes) {
        entries.append(QJsonObject{{"path", change.path},
                                   {"before", journalValue(change.before)},
                                   {"after", journalValue(change.after)}});
    }
    return QJsonDocument(entries).toJson();
}

/// A journal may come with a project from anywhere, so it can name nothing but a project's own files.
bool isJournalEntry(const QJsonValue &entry)
{
    static const QRegularExpression projectFile(
        R"(\A((starwright|layout)\.json|(sources|transformations|tables|loads)/[^/\\\x00]+\.(json|sql))"
        R"(|tests/[^/\\\x00]+\.scenario)\z)");
    return projectFile.match(entry["path"].toString()).hasMatch()
           && (entry["after"].isString() || entry["after"].isNull());
}

Problem writeProblem(const QString &path, const QString &reason)
{
    return {.message = Tr::tr("%1 could not be written: %2.").arg(path, reason), .file = path};
}

/// What a QSaveFile may have left, if its process was killed before it renamed its draft to `target`.
QStringList draftsOf(const QFileInfo &target)
{
    const QRegularExpression draft(QRegularExpression::anchoredPattern(
        QRegularExpression::escape(target.fileName()) + R"(\.[a-zA-Z]{6})"));
    QStringList paths;
    for (const QString &name : target.dir().entryList(QDir::Files | QDir::Hidden).filter(draft))
        paths.append(target.dir().filePath(name));
    return paths;
}

} // namespace

FileStore::FileStore(const QString &folder) : m_folder(folder)
{
    readJournal();
}

void FileStore::readJournal()
{
    m_unfinished.clear();
    m_journalProblem.reset();
    const Result<FileContent> content = readFromDisk(journalFile);
    if (content && !*content)
        return;

    const QJsonArray entries = content ? QJsonDocument::fromJson(**content).array() : QJsonArray();
    if (entries.isEmpty() || !std::all_of(entries.begin(), entries.end(), isJournalEntry)) {
        m_journalProblem = {.message =
                                Tr::tr("%1 should hold an interrupted save, but it is damaged. Check the "
                                       "project's files, then delete it.")
                                    .arg(journalFile),
                            .file = journalFile};
        return;
    }
    for (const QJsonValue entry : entries) {
        // A file that was edited after the interruption is newer than the journal.
        const QString path = entry["path"].toString();
        const Result<FileContent> current = readFromDisk(path);
        if (current && *current == journalContent(entry["before"]))
            m_unfinished.insert(path, journalContent(entry["after"]));
    }
}

Result<FileContent> FileStore::read(const QString &path) const
{
    if (m_unfinished.contains(path))
        return m_unfinished.value(path);
    return readFromDisk(path);
}

QStringList FileStore::fileNames(const QString &subfolder) const
{
    QStringList names =
        QDir(m_folder.filePath(subfolder)).entryList(QDir::Files | QDir::System, QDir::NoSort);
    for (const auto &[path, content] : m_unfinished.asKeyValueRange()) {
        if (path.startsWith(subfolder + u'/')) {
            const QString name = path.section(u'/', 1);
            names.removeAll(name);
            if (content)
                names.append(name);
        }
    }
    names.sort();
    return names;
}

Result<> FileStore::write(const QList<FileChange> &changes)
{
    constexpr std::chrono::seconds patience(2);
    QLockFile lock(m_folder.filePath(".starwright-save.lock"));
    // Age frees the file of a process that was killed before it wrote its id. Qt spares a living one's.
    lock.setStaleLockTime(patience / 2);
    if (!lock.tryLock(patience)) {
        const QString message =
            lock.error() == QLockFile::LockFailedError
                ? Tr::tr("Another program is saving the project in %1. Try again in a moment.")
                : Tr::tr("The folder %1 cannot be written. Check its permissions and free space.");
        return Problem{.message = message.arg(m_folder.path())};
    }
    if (const Result<> finished = finishJournal(); !finished)
        return finished;

    for (const FileChange &change : changes) {
        const Result<FileContent> current = readFromDisk(change.path);
        if (!current)
            return current.problem();
        if (*current != change.before) {
            return Problem{.message =
                               Tr::tr("%1 was changed by another program, so nothing was saved. Put the "
                                      "file back as it was, or open the project again.")
                                   .arg(change.path),
                           .file = change.path};
        }
    }

    if (const Result<> journalled = writeToDisk(journalFile, journalOf(changes)); !journalled)
        return journalled;
    for (auto change = changes.begin(); change != changes.end(); ++change) {
        if (const Result<> written = writeToDisk(change->path, change->after); !written) {
            // If the old files cannot all be put back, the journal stays and stands for the new ones.
            const auto restore = [this](const FileChange &done) {
                return bool(writeToDisk(done.path, done.before));
            };
            if (std::all_of(changes.begin(), change, restore))
                m_folder.remove(journalFile);
            return written;
        }
    }
    return writeToDisk(journalFile, {});
}

Result<> FileStore::finishJournal()
{
    readJournal();
    if (m_journalProblem)
        return *m_journalProblem;
    for (const QString &draft : draftsOf(QFileInfo(m_folder, journalFile)))
        QFile::remove(draft);
    for (const auto &[path, content] : m_unfinished.asKeyValueRange()) {
        // Someone's own “.backup” has such a name too, but another content.
        for (const QString &draft : draftsOf(QFileInfo(m_folder, path))) {
            const Result<FileContent> drafted = readFromDisk(QFileInfo(draft).absoluteFilePath());
            if (content && drafted && *drafted && content->startsWith(**drafted))
                QFile::remove(draft);
        }
        if (const Result<> written = writeToDisk(path, content); !written)
            return written;
    }
    m_unfinished.clear();
    return writeToDisk(journalFile, {});
}

Result<FileContent> FileStore::readFromDisk(const QString &path) const
{
    constexpr qint64 mebibyte = 1 << 20;
    constexpr qint64 largest = 64 * mebibyte;
    const QFileInfo info(m_folder.filePath(path));
    if (!info.exists() && !info.isSymLink())
        return FileContent();
    if (!info.isFile() || info.size() > largest) {
        return Problem{.message = Tr::tr("%1 must be an ordinary file of at most %2 MiB.")
                                      .arg(path, QString::number(largest / mebibyte)),
                       .file = path};
    }

    QFile file(info.filePath());
    const QByteArray content = file.open(QFile::ReadOnly) ? file.readAll() : QByteArray();
    if (file.error() != QFile::NoError)
        return Problem{.message = Tr::tr("%1 could not be read: %2.").arg(path, file.errorString()),
                       .file = path};
    return FileContent(content);
}

Result<> FileStore::writeToDisk(const QString &path, const FileContent &content) const
{
    const QString target = m_folder.filePath(path);
    if (!content) {
        QFile file(target);
        if (file.exists() && !file.remove())
            return writeProblem(path, file.errorString());
        return Done();
    }

    m_folder.mkpath(QFileInfo(target).path());
    QSaveFile file(target);
    if (!file.open(QFile::WriteOnly) || file.write(*content) != content->size() || !file.commit())
        return writeProblem(path, file.errorString());
    return Done();
}

QString fileStemFor(const Name &name, const Names &taken)
{
    constexpr qsizetype mostBytes = 120;
    static const QRegularExpression unsafe(R"([\x00-\x1f\x7f<>:"/\\|?*]|\A[. ])");
    static const QRegularExpression device(R"(\A(con|prn|aux|nul|com\d|lpt\d)(\.|\z))",
                                           QRegularExpression::CaseInsensitiveOption);

    QString stem = name.text().normalized(QString::NormalizationForm_C).left(mostBytes);
    while (stem.toUtf8().size() > mostBytes || (!stem.isEmpty() && stem.back().isHighSurrogate()))
        stem.chop(1);
    stem.replace(unsafe, "_");
    if (stem.isEmpty() || device.match(stem).hasMatch())
        stem.prepend(u'_');
    return unusedName(stem, taken).text();
}

} // namespace starwright
