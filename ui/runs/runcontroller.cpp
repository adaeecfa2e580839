#include "ui/runs/runcontroller.h"

#include "engine/load/personalkey.h"
#include "model/graph.h"
#include "model/rivals.h"
#include "model/tr.h"
#include "ui/chain/chaindialog.h"
#include "ui/connections/production.h"
#include "ui/document/document.h"
#include "ui/document/drafts.h"
#include "ui/results/resultsdialog.h"
#include "ui/runs/runparametersdialog.h"

namespace starwright {

RunController::RunController(Document &document, QWidget *window) : m_document(document), m_window(window)
{
    setUpActions();
    m_poll.setInterval(100);
    connect(&m_poll, &QTimer::timeout, this, &RunController::followProgress);
    connect(&m_job, &BackgroundJob::stateChanged, this, [this] {
        if (isBusy()) {
            m_poll.start();
        } else {
            m_poll.stop();
            m_readingLog.discard();
        }
        updateActions();
        emit stateChanged();
    });
    connect(&document, &Document::selectionChanged, this, &RunController::updateActions);
    connect(&document, &Document::changed, this, &RunController::updateActions);
    connect(&document, &Document::warehouseChanged, this, [this] {
        if (!isWriting())
            m_latestRun.reset();
        updateActions();
        emit stateChanged();
    });
    connect(&document, &Document::environmentChanged, this, [this] {
        m_latestRun.reset();
        m_readingLog.discard();
        announce({});
    });
    updateActions();
}

bool RunController::isWriting() const
{
    return isBusy() && m_activity != Activity::Testing && m_activity != Activity::Planning
           && m_activity != Activity::PlanningUndo;
}

QString RunController::activityText() const
{
    switch (m_activity) {
    case Activity::Testing: return Tr::tr("Testing");
    case Activity::Planning: return Tr::tr("Comparing the warehouse with the model");
    case Activity::Deploying: return Tr::tr("Deploying");
    case Activity::Running: return Tr::tr("Running");
    case Activity::Truncating: return Tr::tr("Truncating");
    case Activity::PlanningUndo: return Tr::tr("Checking what the latest run wrote");
    case Activity::Undoing: return Tr::tr("Undoing");
    }
    Q_UNREACHABLE();
}

RunController::LoadState RunController::stateOf(const Name &load) const
{
    if (!isBusy())
        return LoadState::Idle;
    if (load == m_current)
        return LoadState::Running;
    return m_queue.indexOf(load) > m_queue.indexOf(m_current) ? LoadState::Waiting : LoadState::Idle;
}

QList<RunReport> RunController::runs() const
{
    QList<RunReport> runs = m_document.warehouse().runs;
    if (m_latestRun) {
        const qint64 latest = m_latestRun->processId;
        runs.removeIf([latest](const RunReport &each) { return each.processId == latest; });
        runs.prepend(*m_latestRun);
    }
    return runs;
}

std::optional<LoadReport> RunController::latestRunOf(const Name &load) const
{
    for (const RunReport &each : runs()) {
        if (const LoadReport *step = each.undoneBy == 0 ? findNamed(each.loads, load) : nullptr)
            return *step;
    }
    return {};
}

QList<LoadReport> RunController::testedLoads() const
{
    return m_latestTest && loadsAlike(m_latestTest->project, m_document.projectInForce())
               ? m_latestTest->report.loads
               : QList<LoadReport>();
}

void RunController::followProgress()
{
    const Name load = m_job.progress().load;
    if (!load.isEmpty() && load != m_current) {
        m_current = load;
        emit stateChanged();
    }
    if (m_activity == Activity::Running && !load.isEmpty())
        readLiveRun();
    emit progressed();
}

RunScope RunController::selectedScope() const
{
    const QString &package = m_document.selectedPackage();
    return package.isEmpty() ? scopeOfObjects(m_document.project(), m_document.selectedObjects())
                             : scopeOfPackage(m_document.project(), package);
}

void RunController::test(const RunScope &scope)
{
    if (!hasLoads(scope, &RunController::test))
        return;
    const RunOptions options = {
        .names = testedWith(m_document.project(), scope.loads, m_document.warehouse().rowCounts)};
    m_testedLoad = scope.subject.isEmpty() ? Name() : scope.loads.first();
    const QList<Load> periodic = periodicAmong(m_document.project(), options.names);
    if (periodic.isEmpty()) {
        startTest(options);
        return;
    }
    auto *dialog =
        new RunParametersDialog(m_document, RunParametersDialog::Purpose::Test, periodic, options, m_window);
    connect(dialog, &QDialog::accepted, this, [this, dialog] { startTest(dialog->options()); });
    openDialog(dialog);
}

void RunController::startTest(const RunOptions &options)
{
    begin(Activity::Testing, options.names);
    m_job.start([project = m_document.projectInForce(), environment = m_document.environment(),
                 options](Job &job) { return performTest(project, environment, options, job); },
                [this](const TestResult &result) {
                    if (!result.report.loads.isEmpty() && result.report.status != Status::Cancelled)
                        m_latestTest = result;
                    announce(testOutcome(result, outcomeActions()));
                });
}

void RunController::runWithUpstream(const Name &table)
{
    const Project &project = m_document.project();
    if (!isBusy())
        run({table.text(), withUpstream(project, namesOf(project.loadsInto(table)))});
}

void RunController::runWith(const RunScope &scope, RunOptions options)
{
    if (!hasLoads(scope, &RunController::run))
        return;
    const Names drafts = draftsAmong(m_document.project(), scope.loads);
    Names loads = scope.loads;
    loads.removeIf([&drafts](const Name &load) { return drafts.contains(load); });
    options.names = scope.subject.isEmpty() ? Names() : loads;
    const Names unloaded =
        unloadedDimensionLoads(m_document.project(), loads, m_document.warehouse().rowCounts);
    if (loads.isEmpty())
        announce({skippedDraftsMessage(drafts)});
    else if (!unloaded.isEmpty() && !m_document.warehouseProblem())
        offerUpstream(options, unloaded, drafts);
    else
        askAndRun(options, loads, drafts);
}

void RunController::offerUpstream(const RunOptions &options, const Names &unloaded,
                                  const Names &skippedDrafts)
{
    Names dimensions;
    for (const Name &load : unloaded) {
        if (const Name table = m_document.project().load(load)->into; !dimensions.contains(table))
            dimensions.append(table);
    }
    RunOptions whole = options;
    whole.names += withUpstream(m_document.project(), unloaded);
    const auto runner = [this, skippedDrafts](const RunOptions &chosen) {
        return [this, chosen, skippedDrafts] { askAndRun(chosen, chosen.names, skippedDrafts); };
    };
    announce(
        {{.tone = Tone::Warning,
          .text = Tr::tr("Nothing has run yet. The rows would reference %n empty Dimension(s): %1.", nullptr,
                         int(dimensions.size()))
                      .arg(listed(dimensions)),
          .actionText = Tr::tr("Run with Upstream Loads"),
          .action = runner(whole)},
         {.text =
              Tr::tr("On its own, %1 finds no members, and its rows are orphans.").arg(listed(options.names)),
          .actionText = Tr::tr("Run Alone"),
          .action = runner(options)}});
}

void RunController::askAndRun(const RunOptions &options, const Names &loads, const Names &skippedDrafts)
{
    // The Run Log's links stay there during other work, which they must not supersede.
    if (isBusy())
        return;
    const QList<Load> periodic = periodicAmong(m_document.project(), loads);
    if (periodic.isEmpty()) {
        startRun(options, loads, skippedDrafts);
        return;
    }
    auto *dialog =
        new RunParametersDialog(m_document, RunParametersDialog::Purpose::Run, periodic, options, m_window);
    connect(dialog, &QDialog::accepted, this,
            [this, dialog, loads, skippedDrafts] { startRun(dialog->options(), loads, skippedDrafts); });
    openDialog(dialog);
}

void RunController::overrideGuards(const Name &load, const RunOptions &stopped)
{
    // Only with the same days does it delete the rows that the guard named.
    RunOptions options = periodicAmong(m_document.project(), {load}).isEmpty()
                             ? RunOptions{.reread = stopped.reread}
                             : stopped;
    options.names = {load};
    options.overrideGuards = true;
    startRun(options, {load}, {});
}

void RunController::startRun(const RunOptions &options, const Names &loads, const Names &skippedDrafts)
{
    if (isInProduction(m_document))
        openDialog(makeProductionQuestion(
            m_document, loads.size(), [=, this] { launchRun(options, loads, skippedDrafts); }, m_window));
    else
        launchRun(options, loads, skippedDrafts);
}

void RunController::launchRun(const RunOptions &options, const Names &loads, const Names &skippedDrafts)
{
    const bool wasModified = m_document.isModified();
    if (!saveFirst())
        return;
    begin(Activity::Running, loads);
    const Project project = m_document.projectInForce();
    m_job.start(
        [project, options](Job &job) { return runLoads(project, options, job); },
        [this, project, options, environment = m_document.environment(), wasModified,
         skippedDrafts](const RunReport &report) {
            OutcomeActions actions = outcomeActions();
            actions.overrideGuards = [this, project, options](const Name &load) {
                if (loadsAlike(project, m_document.projectInForce()))
                    overrideGuards(load, options);
                else
                    announce(
                        {{Tone::Warning,
                          Tr::tr("The project has changed since the guard stopped %1. Run it again first.")
                              .arg(load.text())}});
            };
            QList<Message> messages = runOutcome(report, actions);
            if (wasModified)
                messages.first().text += u' ' + Tr::tr("The project was saved first.");
            if (!skippedDrafts.isEmpty() && report.processId != 0)
                messages.append(skippedDraftsMessage(skippedDrafts));
            if (report.processId != 0 && environment == m_document.environment())
                m_latestRun = report;
            m_document.refreshWarehouse();
            announce(messages);
            if (report.processId != 0)
                emit runFinished();
        });
}

void RunController::finalize(const Names &loads)
{
    const Names drafts = draftsAmong(m_document.project(), loads);
    finalizeLoads(m_document, drafts);
    announceFinalized(drafts);
}

void RunController::showResults()
{
    if (!m_latestTest)
        return;
    const QList<LoadReport> &loads = m_latestTest->report.loads;
    const auto failed = std::ranges::find(loads, Status::Failed, &LoadReport::status);
    const ObjectRef &selection = m_document.selection();
    const bool isChosen = selection.kind == ObjectKind::Load && selection.name != m_testedLoad
                          && findNamed(loads, selection.name);
    openResults(isChosen ? selection.name : failed == loads.end() ? m_testedLoad : failed->name);
}

void RunController::showRowsOf(const Name &load)
{
    if (m_latestTest)
        openResults(load)->showTargetOutput();
}

ResultsDialog *RunController::openResults(const Name &load)
{
    auto *dialog = new ResultsDialog(m_document, *m_latestTest, load, m_window);
    connect(dialog, &ResultsDialog::finalized, this, &RunController::announceFinalized);
    openDialog(dialog);
    return dialog;
}

void RunController::showSteps()
{
    if (const Names loads = selectedScope().loads; !loads.isEmpty())
        openDialog(new ChainDialog(m_document, loads.first(), m_latestTest, m_window));
}

bool RunController::hasLoads(const RunScope &scope, void (RunController::*retry)(const RunScope &))
{
    if (!scope.loads.isEmpty())
        return true;
    if (m_document.project().loads.isEmpty()) {
        announce({{Tone::Info,
                   Tr::tr("The project has no Loads yet. Add a Load or Persisting to fill a Table.")}});
        return false;
    }
    announce({{.text = Tr::tr("No Load is connected to %1 yet.").arg(scope.subject),
               .actionText = retry == &RunController::test ? Tr::tr("Test All") : Tr::tr("Run All"),
               .action = [this, retry] { (this->*retry)(scopeOf(m_document.project(), {})); }}});
    return false;
}

bool RunController::saveFirst()
{
    m_document.finishEditing();
    const Result<> saved = m_document.isModified() ? m_document.save() : Done();
    if (!saved) {
        announce(
            refusalOutcome(Tr::tr("The project could not be saved first, so the warehouse was left alone."),
                           {saved.problem()}, outcomeActions()));
    }
    return bool(saved);
}

void RunController::begin(Activity activity, const Names &loads)
{
    m_activity = activity;
    // A test holds only until the warehouse is written.
    if (activity != Activity::Planning && activity != Activity::PlanningUndo)
        m_latestTest.reset();
    m_queue = namesOf(inRunOrder(m_document.project(), loads));
    m_current = {};
    announce({});
}

void RunController::announce(const QList<Message> &messages)
{
    m_outcome = messages;
    emit outcomeChanged();
}

void RunController::announceFinalized(const Names &loads)
{
    // An offer to run must not supersede work that is under way.
    if (isBusy() || loads.isEmpty())
        return;
    Names included = loads;
    included.removeIf([this](const Name &name) {
        return !m_document.project().load(name) || m_document.project().load(name)->draft;
    });
    Names displaced;
    for (const Name &name : std::as_const(included))
        displaced += namesOf(rivalsOf(m_document.project(), *m_document.project().load(name)));
    announce({{.tone = Tone::Success,
               .text = displaced.isEmpty() ? Tr::tr("From now on, runs include %1.").arg(listed(included))
                                           : Tr::tr("From now on, runs include %1 in place of %2, which is "
                                                    "now a draft that you can delete.")
                                                 .arg(listed(included), listed(displaced)),
               .actionText = Tr::tr("Run Now"),
               .action = [this, included] {
                   run({listed(included), included});
               }}});
}

Message RunController::skippedDraftsMessage(const Names &drafts)
{
    return {.text = Tr::tr("%n draft(s) did not run: %1.", nullptr, int(drafts.size())).arg(listed(drafts)),
            .actionText = Tr::tr("Finalize"),
            .action = [this, drafts] { finalize(drafts); }};
}

OutcomeActions RunController::outcomeActions()
{
    return {
        .showResults = [this] { showResults(); },
        .explain =
            [this](const Problem &problem) {
                Message message = messageOf(problem);
                if (problem.field == personalKeyField) {
                    message.actionText = m_personalKey.text();
                    message.action = [this] { m_personalKey.trigger(); };
                } else if (problem.field == deployField) {
                    message.actionText = Tr::tr("Review and Deploy");
                    message.action = [this] { m_deploy.trigger(); };
                } else if (problem.object.kind != ObjectKind::Project || !problem.field.isEmpty()) {
                    message.actionText = problem.object.name.isEmpty()
                                             ? Tr::tr("Go to Settings")
                                             : Tr::tr("Go to %1").arg(problem.object.name.local());
                    message.action = [this, problem] { m_document.showProblem(problem); };
                }
                return message;
            },
        .loadDays = [this](const Name &load, QDate from,
                           QDate to) { askAndRun({.names = {load}, .from = from, .to = to}, {load}, {}); },
        .showQuarantine =
            [this](const Name &load) {
                showQuarantine({ObjectKind::Load, load});
            }};
}

void RunController::openDialog(QDialog *dialog)
{
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(this, &QObject::destroyed, dialog, &QDialog::close);
    dialog->open();
}

} // namespace starwright
