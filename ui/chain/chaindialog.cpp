#include "ui/chain/chaindialog.h"

#include "engine/load/personalkey.h"
#include "model/tr.h"
#include "ui/chain/stepfindings.h"
#include "ui/chain/stepsettings.h"
#include "ui/chain/stepstrip.h"
#include "ui/chain/steptexts.h"
#include "ui/document/document.h"
#include "ui/document/drafts.h"
#include "ui/document/jobprogress.h"
#include "ui/inspector/procedureview.h"
#include "ui/personalkey/personalkeydialog.h"
#include "ui/runs/runparametersdialog.h"
#include "ui/runs/runscope.h"
#include "ui/theme/dialogbands.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QScreen>

namespace starwright {

ChainDialog::ChainDialog(Document &document, Name load, const std::optional<TestResult> &test,
                         QWidget *parent)
    : QDialog(parent), m_document(document), m_load(std::move(load)), m_strip(new StepStrip),
      m_settings(new StepSettings(document, m_load)), m_notices(new NoticeList), m_findings(new StepFindings)
{
    setWindowTitle(Tr::tr("Steps of %1").arg(m_load.text()));
    setWindowFlag(Qt::WindowMaximizeButtonHint);
    resize(QSize(theme::scaled(1360), theme::scaled(840)).boundedTo(screen()->availableSize() * 0.94));
    auto *progress = new JobProgress(m_testing);
    progress->setActivity(Tr::tr("Testing"));
    auto *right = new Panel(Token::Surface, Qt::LeftEdge);
    auto *rightLayout = new QVBoxLayout(right);
    rightLayout->setContentsMargins(1, 0, 0, 0);
    rightLayout->setSpacing(0);
    rightLayout->addWidget(progress);
    rightLayout->addWidget(m_notices);
    rightLayout->addWidget(m_findings, 1);
    auto *body = new QWidget;
    auto *layout = new QGridLayout(body);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_strip, 0, 0, 1, 2);
    layout->addWidget(m_settings, 1, 0);
    layout->addWidget(right, 1, 1);
    const Project &project = document.project();
    const Load &shown = *project.load(m_load);
    stackDialog(*this,
                makeDialogHeader(lookOf(project, {ObjectKind::Table, shown.into}), windowTitle(),
                                 routeOf(project, shown)),
                body, makeFooter());

    connect(m_strip, &StepStrip::chosen, this, [this] {
        m_isStepChosen = true;
        m_settings->finishEditing();
        showSettings();
        showFindings();
    });
    connect(m_settings, &StepSettings::keyRequested, this, &ChainDialog::openKeyDialog);
    connect(&document, &Document::analysisChanged, this, &ChainDialog::showSettings);
    connect(&document, &Document::changed, this, [this] { startTest(BackgroundJob::Start::AfterPause); });
    // An earlier step of the stack could take the Load away.
    addAction({}, QKeySequence::Undo, this,
              [&stack = document.undoStack(), first = document.undoStack().index()] {
                  if (stack.index() > first)
                      stack.undo();
              });

    m_options.names = testedWith(project, {m_load}, document.warehouse().rowCounts);
    const bool hasLoad = test && findNamed(test->report.loads, m_load);
    if (hasLoad)
        m_options = test->options;
    if (hasLoad && loadsAlike(test->project, document.projectInForce()))
        takeTest(*test);
    else
        startTest(BackgroundJob::Start::Now);
    m_strip->setFocus();
}

void ChainDialog::done(int result)
{
    m_settings->finishEditing();
    m_document.disconnect(this);
    m_testing.discard();
    QDialog::done(result);
}

QWidget *ChainDialog::makeFooter()
{
    QPushButton *sql = makeButton(Tr::tr("Show SQL"), ButtonLook::Quiet, "code-slash");
    QPushButton *test = makeButton(Tr::tr("Test Again"), ButtonLook::Outlined, "check2-square");
    QPushButton *close = makeButton(Tr::tr("Close"), ButtonLook::Primary);
    // Enter ends a search or a condition, and must not close the window.
    for (QPushButton *button : {sql, test, close})
        button->setAutoDefault(false);
    QWidget *footer =
        makeDialogFooter(Tr::tr("These are the rows of a test. Nothing is written."), {sql, test, close});
    sql->setToolTip(Tr::tr("All the SQL of the Load"));
    sql->setHidden(m_document.project().load(m_load)->pattern == Pattern::Manual);
    connect(sql, &QPushButton::clicked, this, [this] {
        m_document.select({ObjectKind::Load, m_load});
        openProcedure(m_document, this);
    });
    connect(test, &QPushButton::clicked, this, &ChainDialog::askAndTest);
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    return footer;
}

void ChainDialog::askAndTest()
{
    m_settings->finishEditing();
    const QList<Load> periodic = periodicAmong(m_document.project(), m_options.names);
    if (periodic.isEmpty()) {
        startTest(BackgroundJob::Start::Now);
        return;
    }
    auto *dialog =
        new RunParametersDialog(m_document, RunParametersDialog::Purpose::Test, periodic,
                                {.names = m_options.names, .from = m_options.from, .to = m_options.to}, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        m_options = dialog->options();
        startTest(BackgroundJob::Start::Now);
    });
    dialog->open();
}

void ChainDialog::startTest(BackgroundJob::Start when)
{
    m_test.reset();
    m_testing.start(
        [project = m_document.projectInForce(), environment = m_document.environment(),
         options = m_options](Job &job) { return performTest(project, environment, options, job); },
        [this](const TestResult &test) { takeTest(test); }, when);
    showTest();
}

void ChainDialog::takeTest(const TestResult &test)
{
    m_test = test;
    if (const LoadReport *report = loadReport(); report && report->failedStep && !m_isStepChosen)
        m_strip->setCurrent(*report->failedStep);
    showTest();
}

void ChainDialog::openKeyDialog()
{
    auto *dialog = new PersonalKeyDialog(m_document, this);
    connect(dialog, &PersonalKeyDialog::keyStored, this, [this] { startTest(BackgroundJob::Start::Now); });
    dialog->open();
}

const LoadReport *ChainDialog::loadReport() const
{
    return m_test && m_test->report.status != Status::Cancelled ? findNamed(m_test->report.loads, m_load)
                                                                : nullptr;
}

StepOnScreen ChainDialog::stepOnScreen(ChainStep step, const FormContext &context) const
{
    const Load &load = *context.project.load(m_load);
    const LoadReport *report = loadReport();
    const std::optional<StepReport> figures = report ? reportOfStep(*report, step) : std::nullopt;
    if (report && report->failedStep == step)
        return {step, StepStanding::Stopped, figures};
    if (figures)
        return {step, StepStanding::Passed, figures};
    if (!obstacleTo(step, load, context).isEmpty())
        return {step, StepStanding::Inapplicable};
    return {step, isSwitchedOn(step, load) ? StepStanding::Untested : StepStanding::Off};
}

QList<Message> ChainDialog::messages()
{
    if (!m_test)
        return {};
    if (m_test->report.status == Status::Cancelled)
        return {{Tone::Info, Tr::tr("The test was cancelled.")}};
    Problems errors = m_test->report.problems;
    errors.removeIf([](const Problem &problem) { return problem.severity != Severity::Error; });
    const LoadReport *report = loadReport();
    for (const LoadReport &each : std::as_const(m_test->report.loads)) {
        if (each.error && (each.name == m_load || (report && report->status == Status::Skipped)))
            errors.append(*each.error);
    }
    QList<Message> messages;
    if (report && report->status == Status::Skipped)
        messages.append({Tone::Info, report->warnings.join(u'\n')});
    if (!errors.isEmpty())
        messages.append(messageOf(errors.first()));
    if (errors.value(0).field == personalKeyField) {
        messages.last().actionText = Tr::tr("Personal Data Key…");
        messages.last().action = [this] { openKeyDialog(); };
    }
    return messages;
}

void ChainDialog::showSettings()
{
    const FormContext context = {m_document.projectInForce(), m_document.analysis()};
    for (const ChainStep step : allChainSteps())
        m_strip->showStep(stepOnScreen(step, context));
    m_settings->showStep(stepOnScreen(m_strip->current(), context), context);
}

void ChainDialog::showTest()
{
    m_notices->setMessages(messages());
    showSettings();
    showFindings();
}

void ChainDialog::showFindings()
{
    const StepOnScreen step =
        stepOnScreen(m_strip->current(), {m_document.projectInForce(), m_document.analysis()});
    const LoadReport *report = loadReport();
    if (step.report)
        m_findings->showStep(*m_test, m_load, *step.report);
    else if (step.standing == StepStanding::Off)
        m_findings->showNothing(
            Tr::tr("This step is off, so rows pass it by. Switch it on to see what it does."));
    else if (step.standing == StepStanding::Inapplicable)
        m_findings->showNothing(Tr::tr("Rows pass this step by."));
    else if (!m_test)
        m_findings->showNothing(Tr::tr("Testing…"));
    else if (step.standing == StepStanding::Stopped)
        m_findings->showNothing(Tr::tr("The test stopped here. The steps before have their rows."));
    else if (!report || report->status != Status::Succeeded)
        m_findings->showNothing(Tr::tr("The test did not get this far."));
    else if (!isPredicted(*m_test, m_load))
        m_findings->showNothing(Tr::tr("A test checks a Manual load’s SQL, but cannot predict its rows."));
    else
        m_findings->showNothing(Tr::tr("This step had nothing to do in this test."));
}

} // namespace starwright
