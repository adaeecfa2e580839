#include "ui/runs/runlogpanel.h"

#include "model/tr.h"
#include "ui/document/document.h"
#include "ui/document/figures.h"
#include "ui/results/summarylist.h"
#include "ui/runs/runcontroller.h"
#include "ui/runs/steplist.h"

#include <QBoxLayout>
#include <QStackedWidget>

namespace starwright {
namespace {

QString startText(const QDateTime &start)
{
    const QDateTime local = start.toLocalTime();
    const qint64 age = local.date().daysTo(QDate::currentDate());
    if (age == 0)
        return QLocale().toString(local.time(), QLocale::ShortFormat);
    return age == 1 ? Tr::tr("Yesterday") : QLocale().toString(local.date(), QLocale::ShortFormat);
}

SummaryList::Entry runEntry(const RunReport &run)
{
    const Look status = lookOf(run.status);
    SummaryList::Entry entry = {status, Tr::tr("Run %1").arg(run.processId), startText(run.startedAt),
                                status.label, status.token};
    const auto failed = std::ranges::find(run.loads, Status::Failed, &LoadReport::status);
    if (run.status == Status::Succeeded) {
        entry.summary = (run.overrodeGuards ? Tr::tr("Guards overridden, %1") : Tr::tr("Succeeded in %1"))
                            .arg(durationText(run.seconds));
        entry.summaryToken = run.overrodeGuards ? Token::Warning : Token::Muted;
    } else if (failed != run.loads.end()) {
        entry.summary = Tr::tr("Failed: %1").arg(failed->name.text());
    }
    return entry;
}

/// A run's record changes only while it is running.
bool isSameRecord(const RunReport &one, const RunReport &other)
{
    return one.processId == other.processId && one.status == other.status
           && one.loads.size() == other.loads.size() && one.startedAt == other.startedAt;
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
    logLayout->addWidget(m_list);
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
    m_runs = runs;
    QList<SummaryList::Entry> entries;
    for (const RunReport &run : runs)
        entries.append(runEntry(run));
    m_list->setEntries(entries);
    m_pages->setCurrentIndex(runs.isEmpty() ? 0 : 1);
    if (m_list->currentRow() == 0)
        showCurrentRun();
    else
        m_list->setCurrentRow(0);
}

void RunLogPanel::showCurrentRun()
{
    m_steps->showRun(m_document.project(), m_runs.value(m_list->currentRow()));
    markSelection();
}

void RunLogPanel::markSelection()
{
    const ObjectRef &selection = m_document.selection();
    m_steps->markLoad(selection.kind == ObjectKind::Load ? selection.name : Name());
}

} // namespace starwright
