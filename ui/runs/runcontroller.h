#pragma once

#include "ui/document/backgroundjob.h"
#include "ui/runs/outcome.h"
#include "ui/runs/runscope.h"

#include <QAction>

class QDialog;
class QToolButton;

namespace starwright {

class Document;
class ResultsDialog;
struct Plan;
struct UndoPlan;

/// Tests, deploys and runs a document's project, one thing at a time and off the window's thread.
/// Each applies to the selection, else to the whole project. The project is saved before anything is
/// written, so that the command line repeats exactly what the designer did.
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
    /// Runs the selection, its Incremental Loads from the start rather than from their watermarks.
    QAction *rereadAction() { return &m_reread; }
    /// Asks, then empties the selected Table.
    QAction *truncateAction() { return &m_truncate; }
    /// Shows what taking back the latest run means, and asks.
    QAction *undoRunAction() { return &m_undoRun; }
    /// Asks for a key of the selected Table, or of the selected Load's.
    QAction *traceAction() { return &m_trace; }
    QAction *workTablesAction() { return &m_workTables; }
    /// Opens the chain of the selection's only Load.
    QAction *stepsAction() { return &m_steps; }
    QAction *quarantineAction() { return &m_quarantine; }
    QAction *personalKeyAction() { return &m_personalKey; }
    /// Of a Table or Load; for anything else, all of it.
    /// Runs a Table's Loads and all that they depend on, whatever is selected.
    void runWithUpstream(const Name &table);
    void showQuarantine(const ObjectRef &subject);
    OutcomeActions outcomeActions();

    bool isBusy() const { return m_job.isRunning(); }
    /// Whether a deployment or run is under way, which closing the project would cancel.
    bool isWriting() const;
    BackgroundJob &job() { return m_job; }
    /// What is under way, such as "Testing".
    QString activityText() const;
    /// What the latest test, deployment or run came to.
    const QList<Message> &outcome() const { return m_outcome; }

    enum class LoadState { Idle, Waiting, Running };
    /// Where a Load stands in the test or run that is under way.
    LoadState stateOf(const Name &load) const;
    /// The warehouse's runs, newest first, with one that is under way or has just ended.
    QList<RunReport> runs() const;
    /// A Load's step in the latest run that took it and was not undone; nothing if there is none.
    std::optional<LoadReport> latestRunOf(const Name &load) const;
    /// What the latest test found, as long as that holds for the project and the warehouse.
    QList<LoadReport> testedLoads() const;
    /// Opens the latest test on the rows that a Load would write.
    void showRowsOf(const Name &load);

signals:
    /// `isBusy`, `stateOf` or `latestRunOf` may have changed.
    void stateChanged();
    /// Ten times a second while it is busy.
    void progressed();
    void outcomeChanged();
    /// A run has ended, and the Run Log is worth showing.
    void runFinished();

private:
    enum class Activity { Testing, Planning, Deploying, Running, Truncating, PlanningUndo, Undoing };

    void followProgress();

    RunScope selectedScope() const;
    void test(const RunScope &scope);
    void startTest(const RunOptions &options);
    void planDeploying();
    void confirmDeploying(const Plan &plan);
    void startDeploying(const Plan &shown);
    void run(const RunScope &scope) { runWith(scope, {}); }
    void runWith(const RunScope &scope, RunOptions options);
    void offerUpstream(const RunOptions &options, const Names &unloaded, const Names &skippedDrafts);
    void askAndRun(const RunOptions &options, const Names &loads, const Names &skippedDrafts);
    void overrideGuards(const Name &load, const RunOptions &stopped);
    void startRun(const RunOptions &options, const Names &loads, const Names &skippedDrafts);
    void launchRun(const RunOptions &options, const Names &loads, const Names &skippedDrafts);
    void finalize(const Names &loads);
    void showResults();
    ResultsDialog *openResults(const Name &load);
    void showSteps();

    bool hasLoads(const RunScope &scope, void (RunController::*retry)(const RunScope &));
    bool saveFirst();
    void begin(Activity activity, const Names &loads = {});
    void announce(const QList<Message> &messages);
    void announceFinalized(const Names &loads);
    Message skippedDraftsMessage(const Names &drafts);
    void openDialog(QDialog *dialog);

    // In runcontrolleractions.cpp.
    void setUpActions();
    void updateActions();

    // In runcontrollerwarehouse.cpp.
    void showWorkTables();
    void confirmTruncating();
    void truncate(const Name &table);
    void readLiveRun();

    // In runcontrollerundo.cpp.
    void planUndoing();
    void startUndoing(const Project &project, qint64 processId);
    void announceUndo(const Result<UndoPlan> &plan);
    const Table *tracedTable() const;
    void showTrace();

    Document &m_document;
    QWidget *m_window;
    BackgroundJob m_job;
    BackgroundJob m_readingLog;
    Activity m_activity = Activity::Testing;
    /// The Loads under way, in order, and the one that is at work.
    Names m_queue;
    Name m_current;
    QTimer m_poll;
    QList<Message> m_outcome;
    std::optional<TestResult> m_latestTest;
    Name m_testedLoad;
    /// Until the warehouse has been read again.
    std::optional<RunReport> m_latestRun;
    QAction m_test;
    QAction m_deploy;
    QAction m_run;
    QAction m_runAll;
    QAction m_cancel;
    QAction m_finalize;
    QAction m_showResults;
    QAction m_reread;
    QAction m_truncate;
    QAction m_undoRun;
    QAction m_trace;
    QAction m_workTables;
    QAction m_steps;
    QAction m_quarantine;
    QAction m_personalKey;
};

/// An outlined button that follows one of the controller's actions.
QToolButton *makeActionButton(QAction *action);

} // namespace starwright
