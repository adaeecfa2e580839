#include "ui/runs/runcontroller.h"

#include "model/tr.h"
#include "ui/document/document.h"
#include "ui/document/drafts.h"
#include "ui/personalkey/personalkeydialog.h"

#include <QToolButton>

namespace starwright {
namespace {

void describeRunAction(QAction &action, const QString &text, const QString &iconName,
                       const QKeySequence &shortcut = {})
{
    action.setText(text);
    action.setIcon(theme::icon(iconName));
    action.setShortcut(shortcut);
}

void explainRunAction(QAction &action, const QString &sentence)
{
    const QString keys = action.shortcut().toString(QKeySequence::NativeText);
    action.setToolTip(plainToolTip(keys.isEmpty() ? sentence : Tr::tr("%1 (%2)").arg(sentence, keys)));
}

} // namespace

QToolButton *makeActionButton(QAction *action)
{
    auto *button = new QToolButton;
    button->setDefaultAction(action);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    setButtonLook(button, ButtonLook::Outlined);
    return button;
}

void RunController::setUpActions()
{
    describeRunAction(m_test, Tr::tr("Test"), "check2-square", QKeySequence("Ctrl+T"));
    describeRunAction(m_deploy, Tr::tr("Deploy"), "upload", QKeySequence("Ctrl+Shift+D"));
    describeRunAction(m_run, Tr::tr("Run"), "play-fill", Qt::Key_F5);
    describeRunAction(m_runAll, Tr::tr("Run All"), "collection-play", QKeySequence("Ctrl+F5"));
    describeRunAction(m_cancel, Tr::tr("Cancel"), "stop-fill", QKeySequence("Shift+F5"));
    describeRunAction(m_finalize, Tr::tr("Finalize"), "check-lg");
    describeRunAction(m_showResults, Tr::tr("Show Results"), "table", QKeySequence("Ctrl+Shift+T"));
    describeRunAction(m_reread, Tr::tr("Reread"), "arrow-repeat");
    describeRunAction(m_truncate, Tr::tr("Truncate…"), "eraser");
    describeRunAction(m_undoRun, Tr::tr("Undo Run…"), "arrow-counterclockwise");
    describeRunAction(m_trace, Tr::tr("Trace…"), "clock-history");
    describeRunAction(m_workTables, Tr::tr("Work Tables…"), "archive");
    describeRunAction(m_steps, Tr::tr("Steps"), "signpost-split", QKeySequence("Ctrl+E"));
    describeRunAction(m_quarantine, Tr::tr("Quarantine…"), "inbox");
    describeRunAction(m_personalKey, Tr::tr("Personal Data Key…"), "key");
    explainRunAction(m_steps, Tr::tr("Open each step of the Load, with its rows in a test"));
    explainRunAction(m_reread, Tr::tr("Run, reading from the start rather than from the watermark"));
    explainRunAction(m_undoRun, Tr::tr("See what the latest run wrote, then take it back"));
    explainRunAction(m_trace, Tr::tr("See what each run did to one key, or why it is missing"));
    explainRunAction(m_truncate, Tr::tr("Remove all rows of the Table"));
    explainRunAction(m_deploy, Tr::tr("List what the warehouse lacks, then create it"));
    explainRunAction(m_runAll, Tr::tr("Save the project, then run all its Loads"));
    explainRunAction(m_finalize, Tr::tr("End the draft, so that runs include it"));

    // Text that is still being typed may rename the selection.
    for (QAction *action :
         {&m_test, &m_deploy, &m_run, &m_runAll, &m_finalize, &m_reread, &m_truncate, &m_steps})
        connect(action, &QAction::triggered, &m_document, &Document::finishEditing);
    connect(&m_test, &QAction::triggered, this, [this] { test(selectedScope()); });
    connect(&m_deploy, &QAction::triggered, this, &RunController::planDeploying);
    connect(&m_run, &QAction::triggered, this, [this] { run(selectedScope()); });
    connect(&m_runAll, &QAction::triggered, this, [this] { run(scopeOf(m_document.project(), {})); });
    connect(&m_cancel, &QAction::triggered, &m_job, &BackgroundJob::cancel);
    connect(&m_finalize, &QAction::triggered, this, [this] { finalize(selectedScope().loads); });
    connect(&m_showResults, &QAction::triggered, this, &RunController::showResults);
    connect(&m_reread, &QAction::triggered, this, [this] { runWith(selectedScope(), {.reread = true}); });
    connect(&m_truncate, &QAction::triggered, this, &RunController::confirmTruncating);
    connect(&m_undoRun, &QAction::triggered, this, &RunController::planUndoing);
    connect(&m_trace, &QAction::triggered, this, &RunController::showTrace);
    connect(&m_workTables, &QAction::triggered, this, &RunController::showWorkTables);
    connect(&m_steps, &QAction::triggered, this, &RunController::showSteps);
    connect(&m_quarantine, &QAction::triggered, this, [this] { showQuarantine(m_document.selection()); });
    connect(&m_personalKey, &QAction::triggered, this,
            [this] { openDialog(new PersonalKeyDialog(m_document, m_window)); });
}

void RunController::updateActions()
{
    const RunScope scope = selectedScope();
    for (QAction *action : {&m_test, &m_deploy, &m_run, &m_runAll})
        action->setEnabled(!isBusy());
    m_cancel.setEnabled(isBusy() && !m_job.wasCancelled());
    m_finalize.setEnabled(!draftsAmong(m_document.project(), scope.loads).isEmpty());
    m_showResults.setEnabled(m_latestTest.has_value());
    const auto isIncremental = [&scope](const Load &load) {
        return scopeOf(load) == Scope::Watermark && scope.loads.contains(load.name);
    };
    m_reread.setEnabled(!isBusy() && std::ranges::any_of(m_document.project().loads, isIncremental));
    const ObjectRef &selection = m_document.selection();
    m_steps.setEnabled(!scope.subject.isEmpty() && scope.loads.size() == 1);
    m_undoRun.setEnabled(!isBusy()
                         && std::ranges::any_of(m_document.warehouse().runs, [](const RunReport &each) {
                                return each.undoes == 0 && each.undoneBy == 0;
                            }));
    m_trace.setEnabled(tracedTable());
    m_truncate.setEnabled(!isBusy() && selection.kind == ObjectKind::Table
                          && m_document.warehouse().rowCounts.contains(selection.name));

    const QString subject = scope.subject.isEmpty() ? m_document.project().settings.name : scope.subject;
    explainRunAction(m_test, Tr::tr("See what a run of %1 would write, without writing").arg(subject));
    explainRunAction(m_run, Tr::tr("Save the project, then run %1").arg(subject));
}

} // namespace starwright
