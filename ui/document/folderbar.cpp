#include "ui/document/folderbar.h"

#include "model/tr.h"
#include "ui/document/document.h"

#include <QApplication>

namespace starwright {
namespace {

/// A folder tells of files that come and go, and only a file of being written in place.
QStringList projectPathsIn(const QDir &folder)
{
    QStringList paths = {folder.path(), folder.filePath("starwright.json"), folder.filePath("layout.json")};
    for (const char *name : {"sources", "transformations", "tables", "loads", "tests"}) {
        paths.append(folder.filePath(name));
        for (const QFileInfo &file :
             QDir(paths.last()).entryInfoList({"*.json", "*.sql", "*.scenario"}, QDir::Files))
            paths.append(file.filePath());
    }
    paths.removeIf([](const QString &path) { return !QFileInfo::exists(path); });
    return paths;
}

QString changedObjectsText(const ObjectChanges &changes)
{
    constexpr qsizetype mostNamed = 4;
    QStringList names;
    for (const ObjectChange &change : changes) {
        const Object &object = change.either();
        names.append(std::holds_alternative<Layout>(object)     ? Tr::tr("the diagram’s layout")
                     : std::holds_alternative<Settings>(object) ? Tr::tr("the project’s settings")
                                                                : refOf(object).name.text());
    }
    names.removeDuplicates();
    const QString named = names.mid(0, mostNamed).join(", ");
    return names.size() <= mostNamed ? named
                                     : Tr::tr("%1 and %L2 more").arg(named).arg(names.size() - mostNamed);
}

} // namespace

struct FolderBar::Reading
{
    /// The project as it was last read or saved when this reading began.
    Project base;
    Result<ProjectFolder> folder;
    ObjectChanges changes;
    QStringList paths;
};

FolderBar::FolderBar(Document &document, QWidget *parent)
    : NoticeList(parent), m_document(document), m_recovery(document.project().folder)
{
    setDismissible(true);
    connect(this, &NoticeList::dismissed, this, [this] { tell({}); });
    m_keeping.setSingleShot(true);
    m_keeping.setInterval(0);
    connect(&m_keeping, &QTimer::timeout, this, &FolderBar::keepUnsavedWork);
    connect(&document, &Document::changed, &m_keeping, qOverload<>(&QTimer::start));
    connect(&document.undoStack(), &QUndoStack::cleanChanged, &m_keeping, qOverload<>(&QTimer::start));
    for (const auto signal : {&QFileSystemWatcher::directoryChanged, &QFileSystemWatcher::fileChanged})
        connect(&m_watcher, signal, this, [this] { readFolder(BackgroundJob::Start::AfterPause); });
    // A network folder may announce nothing.
    connect(qApp, &QGuiApplication::applicationStateChanged, this, [this](Qt::ApplicationState state) {
        if (state == Qt::ApplicationActive)
            readFolder(BackgroundJob::Start::AfterPause);
    });
    recover();
    readFolder(BackgroundJob::Start::AfterPause);
}

FolderBar::~FolderBar()
{
    m_recovery.write({}, {}, m_setAside);
}

void FolderBar::recover()
{
    const ObjectChanges left = m_recovery.read();
    if (left.isEmpty())
        return;
    Project recovered = m_document.project();
    m_setAside = replayChanges(recovered, left, Precedence::Project);
    const ObjectChanges restored = changesBetween(m_document.project(), recovered);
    m_document.apply(Tr::tr("Restore Unsaved Changes"), editBetween(m_document.project(), recovered));
    if (restored.isEmpty()) {
        tell({});
        return;
    }
    tell(
        {{Tone::Info, Tr::tr("Starwright ended before your changes to %1 were saved. They are restored: save "
                             "to keep them, or undo to drop them.")
                          .arg(changedObjectsText(restored))}});
}

void FolderBar::keepUnsavedWork()
{
    m_recovery.write(m_document.folder().project(), m_document.project(), m_setAside);
}

void FolderBar::readFolder(BackgroundJob::Start when)
{
    m_reading.start(
        [base = m_document.folder().project()](Job &) {
            Reading reading{base, ProjectFolder::open(base.folder), {}, projectPathsIn(base.folder)};
            if (reading.folder)
                reading.changes = changesBetween(base, reading.folder->project());
            return reading;
        },
        [this](const Reading &reading) { take(reading); }, when);
}

void FolderBar::take(const Reading &reading)
{
    const QStringList watchedPaths = m_watcher.files() + m_watcher.directories();
    const QSet<QString> watched(watchedPaths.begin(), watchedPaths.end());
    QStringList unwatched = reading.paths;
    unwatched.removeIf([&watched](const QString &path) { return watched.contains(path); });
    const bool watchesMore = !unwatched.isEmpty() && m_watcher.addPaths(unwatched).size() < unwatched.size();
    // A save makes this reading stale. A dialog edits its own copy of the project, and would put that back.
    const bool mustWait = reading.base != m_document.folder().project()
                          || (!reading.changes.isEmpty() && QApplication::activeModalWidget());
    if (mustWait || watchesMore)
        readFolder(BackgroundJob::Start::AfterPause);
    if (mustWait)
        return;
    if (!reading.folder) {
        m_isUnreadable = true;
        tell({{Tone::Warning, Tr::tr("The project cannot be read again, so it is shown as it was. %1")
                                  .arg(reading.folder.problem().message)}});
        return;
    }
    if (std::exchange(m_isUnreadable, false))
        tell({});
    if (reading.changes.isEmpty()) {
        m_document.adopt(*reading.folder, {}, !m_document.isModified());
        return;
    }

    m_document.finishEditing();
    Project joined = reading.folder->project();
    m_setAside +=
        replayChanges(joined, changesBetween(reading.base, m_document.project()), Precedence::Project);
    m_document.adopt(*reading.folder, editBetween(m_document.project(), joined),
                     changesBetween(reading.folder->project(), joined).isEmpty());
    m_keeping.start();
    tell({{Tone::Info, Tr::tr("Changed outside Starwright, and read again: %1.")
                           .arg(changedObjectsText(reading.changes))}});
}

void FolderBar::useSetAside()
{
    m_document.finishEditing();
    Project mine = m_document.project();
    replayChanges(mine, std::exchange(m_setAside, {}), Precedence::Changes);
    m_document.apply(Tr::tr("Use My Changes"), editBetween(m_document.project(), mine));
}

void FolderBar::tell(const QList<Message> &news)
{
    setDismissible(!news.isEmpty());
    if (m_setAside.isEmpty()) {
        setMessages(news);
        return;
    }
    const auto settling = [this](bool usesMine) {
        return [this, usesMine] {
            if (usesMine)
                useSetAside();
            m_setAside.clear();
            m_keeping.start();
            tell({});
        };
    };
    setMessages(news
                + QList<Message>{{Tone::Warning,
                                  Tr::tr("Your unsaved changes to %1 clash with those made outside, and are "
                                         "set aside.")
                                      .arg(changedObjectsText(m_setAside)),
                                  {},
                                  Tr::tr("Use My Changes"),
                                  settling(true)},
                                 {Tone::Info,
                                  Tr::tr("Where they clash, you now see what the files hold."),
                                  {},
                                  Tr::tr("Drop My Changes"),
                                  settling(false)}});
}

} // namespace starwright
