#include "ui/runs/runcontroller.h"

#include "model/tr.h"
#include "ui/document/document.h"
#include "ui/runs/undodialog.h"
#include "ui/trace/tracedialog.h"

namespace starwright {

void RunController::planUndoing()
{
    const Project project = m_document.projectInForce();
    begin(Activity::PlanningUndo);
    m_job.start([project](Job &job) { return planUndo(project, job); },
                [this, project](const Result<UndoPlan> &plan) {
                    if (project.settings.warehouse() != m_document.projectInForce().settings.warehouse()
                        || m_job.wasCancelled()) {
                        announce({{Tone::Info, Tr::tr("Nothing was undone.")}});
                    } else if (!plan || !plan->refusals.isEmpty()) {
                        announceUndo(plan);
                    } else {
                        auto *dialog = new UndoDialog(m_document, *plan, m_window);
                        connect(dialog, &QDialog::accepted, this,
                                [this, project, run = plan->run.processId] { startUndoing(project, run); });
                        openDialog(dialog);
                    }
                });
}

void RunController::startUndoing(const Project &project, qint64 processId)
{
    begin(Activity::Undoing);
    m_job.start([project, processId](Job &job) { return undoRun(project, {processId}, job); },
                [this](const Result<UndoPlan> &plan) {
                    m_document.refreshWarehouse();
                    announceUndo(plan);
                });
}

void RunController::announceUndo(const Result<UndoPlan> &plan)
{
    const QString refusal = Tr::tr("Nothing was undone.");
    if (plan && plan->refusals.isEmpty())
        announce({{Tone::Success, Tr::tr("Run %1 is undone.").arg(plan->run.processId)}});
    else if (m_job.wasCancelled())
        announce({{Tone::Info, refusal}});
    else
        announce(refusalOutcome(refusal, plan ? plan->refusals : Problems{plan.problem()}, outcomeActions()));
}

const Table *RunController::tracedTable() const
{
    const Project &project = m_document.project();
    const ObjectRef &selection = m_document.selection();
    const Load *load = selection.kind == ObjectKind::Load ? project.load(selection.name) : nullptr;
    const Table *table = load                                  ? project.table(load->into)
                         : selection.kind == ObjectKind::Table ? project.table(selection.name)
                                                               : nullptr;
    return table && !traceRefusal(project, table->name) ? table : nullptr;
}

void RunController::showTrace()
{
    if (const Table *table = tracedTable())
        openDialog(new TraceDialog(m_document.projectInForce(), *table, {}, m_window));
}

} // namespace starwright
