#pragma once

#include "engine/run/rehearsal.h"
#include "ui/document/backgroundjob.h"

#include <QAction>

namespace starwright {

class Document;

/// Tests, deploys and runs a document's project, one thing at a time and off the window's thread.
/// Each applies to the selection, else to the whole project.
class RunController : public QObject
{
    Q_OBJECT

public:
    /// `window` is the parent of the dialogs that it opens.
    RunController(Document &document, QWidget *window);

    // For menus and tool bars. They come with text, icon, shortcut and tool tip, and enable themselves.
    QAction *testAction() { return &m_test; }
    QAction *deployAction() { return &m_deploy; }
    QAction *runAction() { return &m_run; }
    /// Runs the whole project, whatever is selected.
    QAction *runAllAction() { return &m_runAll; }
    QAction *cancelAction() { return &m_cancel; }
    QAction *finalizeAction() { return &m_finalize; }
    QAction *showResultsAction() { return &m_showResults; }

    bool isBusy() const { return m_job.isRunning(); }
    /// Whether a deployment or run is under way, which closing the project would cancel.
    bool isWriting() const;

    enum class LoadState { Idle, Waiting, Running };
    /// Where a Load stands in the test or run that is under way.
    LoadState stateOf(const Name &load) const;
    /// A Load's step in the latest run that took it; nothing if none did.
    std::optional<LoadReport> latestRunOf(const Name &load) const;

signals:
    /// `isBusy`, `stateOf` or `latestRunOf` may have changed.
    void stateChanged();
    /// A run has ended, and the Run Log is worth showing.
    void runFinished();

private:
    Document &m_document;
    QWidget *m_window;
    BackgroundJob m_job;
    QAction m_test;
    QAction m_deploy;
    QAction m_run;
    QAction m_runAll;
    QAction m_cancel;
    QAction m_finalize;
    QAction m_showResults;
};

} // namespace starwright
