#include "ui/runs/runcontroller.h"

#include "engine/run/maintenance.h"
#include "engine/run/runlog.h"
#include "model/tr.h"
#include "ui/connections/production.h"
#include "ui/document/document.h"
#include "ui/document/drafts.h"
#include "ui/document/figures.h"
#include "ui/problems/lossquestion.h"
#include "ui/runs/deploydialog.h"
#include "ui/runs/quarantinedialog.h"
#include "ui/runs/worktablesdialog.h"

namespace starwright {

void RunController::planDeploying()
{
    const Project project = m_document.projectInForce();
    begin(Activity::Planning);
    m_job.start([project](Job &job) { return planDeployment(project, job); },
                [this, project](const Result<Plan> &plan) {
                    const QString refusal = Tr::tr("Nothing was deployed.");
                    if (m_job.wasCancelled())
                        announce({{Tone::Info, refusal}});
                    else if (!loadsAlike(project, m_document.projectInForce()))
                        planDeploying();
                    else if (!plan || !plan->refusals.isEmpty())
                        announce(refusalOutcome(refusal, plan ? plan->refusals : Problems{plan.problem()},
                                                outcomeActions()));
                    else if (plan->changes.isEmpty())
                        announce({{Tone::Success, Tr::tr("The warehouse already matches the model.")}});
                    else
                        confirmDeploying(*plan);
                });
}

void RunController::confirmDeploying(const Plan &plan)
{
    auto *dialog = new DeployDialog(m_document, plan, m_window);
    connect(dialog, &QDialog::accepted, this, [this, plan] { startDeploying(plan); });
    openDialog(dialog);
}

void RunController::startDeploying(const Plan &shown)
{
    if (!saveFirst())
        return;
    begin(Activity::Deploying);
    m_job.start([project = m_document.projectInForce(),
                 shown](Job &job) { return deploy(project, job, {.shown = shown.losses()}); },
                [this](const Result<Plan> &plan) {
                    m_document.refreshWarehouse();
                    const QString refusal = Tr::tr("Nothing was deployed.");
                    if (plan && !plan->warnings.isEmpty())
                        announce({messageOf(plan->warnings.first())});
                    else if (plan && plan->refusals.isEmpty())
                        announce({{Tone::Success,
                                   Tr::tr("Deployed %n change(s).", nullptr, int(plan->changes.size()))}});
                    else if (m_job.wasCancelled())
                        announce({{Tone::Info, refusal}});
                    else
                        announce(refusalOutcome(refusal, plan ? plan->refusals : Problems{plan.problem()},
                                                outcomeActions()));
                });
}

void RunController::showQuarantine(const ObjectRef &subject)
{
    openDialog(new QuarantineDialog(m_document.projectInForce(), subject, m_window));
}

void RunController::showWorkTables()
{
    openDialog(new WorkTablesDialog(m_document.projectInForce(), m_window));
}

void RunController::confirmTruncating()
{
    const Table *table = m_document.project().table(m_document.selection().name);
    if (!table)
        return;
    const Name name = table->name;
    const QString rows = rowsText(m_document.warehouse().rowCounts.value(name));
    const QString loss =
        table->hasHistory() ? Tr::tr("This removes the %2 of %1, any flagged rows, and all its history.")
        : table->kind == TableKind::Dimension ? Tr::tr("This removes the %2 of %1, and any flagged rows.")
                                              : Tr::tr("This removes the %2 of %1.");
    QStringList sentences = {
        loss.arg(name.text(), rows) + u' ' + Tr::tr("It cannot be undone."),
        Tr::tr("Its Loads forget their nights, watermarks and quarantined rows, and start afresh.")};
    if (!m_document.environment().isEmpty())
        sentences << environmentSentence(m_document);
    QMessageBox *question =
        makeLossQuestion(m_window, sentences.join("\n\n"),
                         {{Tr::tr("Cancel"), QMessageBox::RejectRole},
                          {Tr::tr("Truncate %1").arg(name.local()), QMessageBox::DestructiveRole}});
    connect(question, &QMessageBox::buttonClicked, this, [this, question, name](QAbstractButton *button) {
        if (question->buttonRole(button) == QMessageBox::DestructiveRole)
            truncate(name);
    });
    openDialog(question);
}

void RunController::truncate(const Name &table)
{
    if (!saveFirst())
        return;
    begin(Activity::Truncating);
    m_job.start(
        [project = m_document.projectInForce(), table](Job &job) {
            return truncateTable(project, table, job);
        },
        [this, table](const RunReport &report) {
            m_document.refreshWarehouse();
            const QString refusal = Tr::tr("%1 was not truncated.").arg(table.text());
            if (report.status == Status::Succeeded)
                announce({{Tone::Success, Tr::tr("Truncated %1, which had %2.")
                                              .arg(table.text(), rowsText(writtenCounts(report).deleted))}});
            else if (report.status == Status::Cancelled)
                announce({{Tone::Info, refusal}});
            else
                announce(refusalOutcome(refusal, report.problems, outcomeActions()));
        });
}

void RunController::readLiveRun()
{
    if (m_readingLog.isRunning())
        return;
    m_readingLog.start(
        [project = m_document.projectInForce()](Job &) {
            return attempt([&] { return latestRuns(*openWarehouse(project, Access::Read), 1); });
        },
        [this](const Result<QList<RunReport>> &runs) {
            // The run itself tells of a warehouse that cannot be read.
            if (!runs || runs->isEmpty() || runs->first().status != Status::Running)
                return;
            if (m_latestRun && isSameRecord(*m_latestRun, runs->first()))
                return;
            m_latestRun = runs->first();
            emit stateChanged();
        },
        BackgroundJob::Start::AfterPause);
}

} // namespace starwright
