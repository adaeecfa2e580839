#include "ui/runs/runlogpanel.h"

#include "model/tr.h"
#include "ui/document/document.h"
#include "ui/document/figures.h"
#include "ui/results/runlogdialog.h"
#include "ui/results/summarylist.h"
#include "ui/runs/runcontroller.h"
#include "ui/runs/steplist.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QStackedWidget>
#include <QToolButton>

namespace starwright {
namespace {

SummaryList::Entry runEntry(const RunReport &run)
{
    const Look status = lookOf(run.status);
    SummaryList::Entry entry = {status, Tr::tr("Run %1").arg(run.processId), startText(run.startedAt),
                                status.label, status.token};
    const auto failed = std::ranges::find(run.loads, Status::Failed, &LoadReport::status);
    if (run.undoneBy != 0) {
        entry.status = {Token::Muted, "slash-circle", Tr::tr("Undone")};
        entry.summary = Tr::tr("Undone by run %1").arg(run.undoneBy);
        entry.summaryToken = Token::Muted;
    } else if (run.undoes != 0) {
        entry.status = {Token::Accent, "arrow-counterclockwise", Tr::tr("Undo")};
        entry.summary = Tr::tr("Took back run %1").arg(run.undoes);
        entry.summaryToken = Token::Muted;
    } else if (run.status == Status::Succeeded) {
        entry.summary = (run.overrodeGuards ? Tr::tr("Guards overridden, %1") : Tr::tr("Succeeded in %1"))
                            .arg(durationText(run.seconds));
        entry.summaryToken = run.overrodeGuards ? Token::Warning : Token::Muted;
    } else if (failed != run.loads.end()) {
        entry.summary = Tr::tr("Failed: %1").arg(failed->name.text());
    }
    return entry;
}

} // namespace

RunLogPanel::RunLogPanel(Document &document, RunController &controller, QWidget *parent)
    : QWidget(parent), m_document(document), m_controller(controller), m_notices(new NoticeList),
      m_pages(new QStackedWidget), m_empty(new EmptyState), m_list(new SummaryList), m_steps(new StepList)
{
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    m_list->setFixedWidth(theme::scaled(184));
    m_list->setAccessibleName(Tr::tr("Runs"));
    auto *divider = new Panel(Token::Line);
    divider->setFixedWidth(1);
    auto *log = new QWidget;
    auto *logLayout = new QHBoxLayout(log);
    logLayout->setContentsMargins({});
    logLayout->setSpacing(0);
    QPushButton *asRows = makeButton(Tr::tr("Search and Export…"), ButtonLook::Quiet, "table");
    QToolButton *undo = makeActionButton(controller.undoRunAction());
    setButtonLook(undo, ButtonLook::Quiet);
    undo->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    auto *runs = new QVBoxLayout;
    runs->addWidget(m_list, 1);
    runs->addWidget(undo);
    runs->addWidget(asRows);
    logLayout->addLayout(runs);
    logLayout->addWidget(divider);
    logLayout->addWidget(m_steps, 1);
    m_pages->addWidget(m_empty);
    m_pages->addWidget(log);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_notices);
    layout->addWidget(m_pages, 1);
    setFocusProxy(m_list);

    connect(asRows, &QPushButton::clicked, this,
            [this] { (new RunLogDialog(m_document.projectInForce(), this))->open(); });
    connect(m_empty, &EmptyState::triggered, controller.runAllAction(), &QAction::trigger);
    connect(m_list, &SummaryList::currentRowChanged, this, &RunLogPanel::showCurrentRun);
    connect(m_steps, &StepList::loadChosen, this, [this](const Name &name) {
        if (const Load *load = m_document.project().load(name))
            m_document.select(load->ref());
    });
    connect(&controller, &RunController::stateChanged, this, &RunLogPanel::refresh);
    connect(&document, &Document::selectionChanged, this, &RunLogPanel::markSelection);
    refresh();
}

void RunLogPanel::refresh()
{
    if (const std::optional<Problem> &problem = m_document.warehouseProblem()) {
        m_notices->setMessages({{Tone::Error, problem->message, problem->details, Tr::tr("Try Again"),
                                 [this] { m_document.refreshWarehouse(); }}});
        m_empty->setContent({}, {});
    } else {
        m_notices->clear();
        m_empty->setContent("clock-history", Tr::tr("Each run is listed here, with what its Loads wrote."),
                            m_controller.isBusy() ? QString() : Tr::tr("Run"));
    }

    const QList<RunReport> runs = m_controller.runs();
    if (std::ranges::equal(runs, m_runs, isSameRecord))
        return;
    // The run that is being looked at stays in view until another one starts.
    const bool hasNewRun = runs.value(0).startedAt != m_runs.value(0).startedAt;
    const int row = hasNewRun ? 0 : std::max(0, m_list->currentRow());
    m_runs = runs;
    QList<SummaryList::Entry> entries;
    for (const RunReport &run : runs)
        entries.append(runEntry(run));
    m_list->setEntries(entries);
    m_pages->setCurrentIndex(runs.isEmpty() ? 0 : 1);
    if (m_list->currentRow() == row)
        showCurrentRun();
    else
        m_list->setCurrentRow(row);
}

void RunLogPanel::showCurrentRun()
{
    m_steps->showRun(m_document.project(), m_runs.value(m_list->currentRow()), m_controller.outcomeActions());
    markSelection();
}

void RunLogPanel::markSelection()
{
    const ObjectRef &selection = m_document.selection();
    m_steps->markLoad(selection.kind == ObjectKind::Load ? selection.name : Name());
}

} // namespace starwright
