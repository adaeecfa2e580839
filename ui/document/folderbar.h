#pragma once

#include "model/files/projectfolder.h"
#include "ui/document/backgroundjob.h"
#include "ui/document/recoveryfile.h"
#include "ui/problems/noticelist.h"

#include <QFileSystemWatcher>

namespace starwright {

class Document;

/// Keeps a document in step with its folder, and its unsaved work safe from a crash, and tells of both.
/// Where a file and unsaved work changed the same setting, the file wins and the work is set aside.
class FolderBar : public NoticeList
{
    Q_OBJECT

public:
    explicit FolderBar(Document &document, QWidget *parent = nullptr);
    /// Unsaved work was saved or discarded by then. What is still set aside is offered again next time.
    ~FolderBar() override;

private:
    struct Reading;

    void recover();
    void keepUnsavedWork();
    void readFolder(BackgroundJob::Start when);
    void take(const Reading &reading);
    void useSetAside();
    void tell(const QList<Message> &news);

    Document &m_document;
    RecoveryFile m_recovery;
    ObjectChanges m_setAside;
    QTimer m_keeping;
    QFileSystemWatcher m_watcher;
    BackgroundJob m_reading;
    bool m_isUnreadable = false;
};

} // namespace starwright
