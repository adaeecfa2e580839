#include "ui/runs/stephistory.h"

#include "model/tr.h"
#include "ui/document/document.h"
#include "ui/document/figures.h"
#include "ui/runs/runcontroller.h"

#include <QGridLayout>
#include <QPushButton>

namespace starwright {
namespace {

constexpr qsizetype runsAtOnce = 10;

QString stepFigures(const Counts &counts)
{
    QStringList parts;
    if (counts.read > 0)
        parts << Tr::tr("%1 read").arg(countText(counts.read));
    const QString changes = changesText(counts);
    parts << (changes.isEmpty() ? Tr::tr("no row changed") : changes);
    if (counts.quarantined > 0)
        parts << Tr::tr("%1 quarantined").arg(countText(counts.quarantined));
    if (counts.orphans > 0)
        parts << Tr::tr("%Ln orphan(s)", nullptr, pluralCount(counts.orphans));
    return parts.join(", ");
}

} // namespace

StepHistory::StepHistory(Document &document, RunController &controller, QWidget *heading,
                         const QString &title)
    : m_document(document), m_controller(controller), m_layout(new QVBoxLayout)
{
    setFrameShape(QFrame::NoFrame);
    setBackgroundRole(QPalette::Base);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setWidgetResizable(true);
    auto *page = new QWidget;
    page->setLayout(m_layout);
    m_layout->setContentsMargins(space::l, space::l, space::l, space::l);
    m_layout->setSpacing(space::s);
    m_layout->addWidget(heading);
    m_layout->addSpacing(space::s);
    m_layout->addWidget(new Label(title, FontRole::Strong));
    m_layout->addStretch(1);
    setWidget(page);
    connect(&document, &Document::selectionChanged, this, &StepHistory::refresh);
    connect(&controller, &RunController::stateChanged, this, &StepHistory::refresh);
}

void StepHistory::showEvent(QShowEvent *event)
{
    QScrollArea::showEvent(event);
    refresh();
}

QList<RunReport> StepHistory::selectedRuns() const
{
    const ObjectRef &selection = m_document.selection();
    QList<RunReport> runs = m_controller.runs();
    for (RunReport &run : runs) {
        run.loads.removeIf([&selection](const LoadReport &step) {
            return selection.name != (selection.kind == ObjectKind::Load ? step.name : step.table);
        });
    }
    runs.removeIf([](const RunReport &run) { return run.loads.isEmpty(); });
    return runs;
}

void StepHistory::refresh()
{
    if (!isVisible())
        return;
    const QList<RunReport> runs = selectedRuns();
    const bool isSameSubject = m_entries && m_subject == m_document.selection();
    if (isSameSubject && std::ranges::equal(runs, m_runs, isSameRecord))
        return;
    m_subject = m_document.selection();
    m_runs = runs;
    if (!isSameSubject)
        m_limit = runsAtOnce;
    rebuild();
}

void StepHistory::rebuild()
{
    // One of its links may be in the middle of its own action.
    if (m_entries) {
        m_entries->hide();
        m_entries->deleteLater();
    }
    m_entries = new QWidget;
    auto *layout = new QVBoxLayout(m_entries);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (const RunReport &run : m_runs.mid(0, m_limit)) {
        for (const LoadReport &step : run.loads)
            layout->addWidget(makeEntry(run, step));
    }
    if (m_runs.isEmpty()) {
        auto *none = new Label(Tr::tr("No run yet. Tests are not listed."), FontRole::Body, Token::Muted);
        none->setWordWrap(true);
        layout->addWidget(none);
    }
    if (m_runs.size() > m_limit) {
        QPushButton *more = makeButton(Tr::tr("Show Earlier Runs"), ButtonLook::Link);
        layout->addWidget(more, 0, Qt::AlignLeft);
        connect(more, &QPushButton::clicked, this, [this] {
            m_limit += runsAtOnce;
            rebuild();
        });
    }
    m_layout->insertWidget(m_layout->count() - 1, m_entries);
}

QWidget *StepHistory::makeEntry(const RunReport &run, const LoadReport &step)
{
    const bool isUndone = run.undoneBy != 0;
    const Look status = isUndone
                            ? Look{Token::Muted, "slash-circle", Tr::tr("Undone by run %1").arg(run.undoneBy)}
                            : lookOf(step.status);
    const bool hasSucceeded = step.status == Status::Succeeded && !isUndone;
    const QString number = Tr::tr("Run %1").arg(run.processId);
    auto *title = new Label(m_subject.kind == ObjectKind::Load ? number : number + " · " + step.name.text());
    title->setFont(theme::font(FontRole::Body, QFont::Medium));
    title->setElided(true);
    auto *result = new Label(
        hasSucceeded ? Tr::tr("Succeeded in %1: %2").arg(durationText(step.seconds), stepFigures(step.counts))
                     : status.label,
        FontRole::Label, hasSucceeded ? Token::Muted : status.token);
    result->setWordWrap(true);
    auto *start = new Label(startText(run.startedAt), FontRole::Caption, Token::Muted);
    start->setToolTip(QLocale().toString(run.startedAt.toLocalTime()));

    auto *entry = new starwright::Panel(Token::Surface, Qt::TopEdge);
    auto *layout = new QGridLayout(entry);
    layout->setContentsMargins(0, space::s, 0, space::s);
    layout->setHorizontalSpacing(space::s);
    layout->setVerticalSpacing(2);
    layout->addWidget(
        new IconLabel(hasSucceeded && !step.warnings.isEmpty() ? lookOf(Severity::Warning) : status), 0, 0);
    layout->addWidget(title, 0, 1);
    layout->addWidget(start, 0, 2);
    layout->addWidget(result, 1, 1, 1, 2);
    layout->setColumnStretch(1, 1);
    // A Table's list stays short; its Loads tell the rest.
    if (m_subject.kind == ObjectKind::Load || step.status == Status::Failed) {
        auto *notices = new NoticeList(entry);
        notices->layout()->setContentsMargins(0, space::xs, 0, 0);
        layout->addWidget(notices, 2, 0, 1, 3);
        notices->setMessages(stepMessages(step, m_controller.outcomeActions()));
    }
    return entry;
}

} // namespace starwright
