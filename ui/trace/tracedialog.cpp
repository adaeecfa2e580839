#include "ui/trace/tracedialog.h"

#include "model/tr.h"
#include "ui/document/figures.h"
#include "ui/problems/noticelist.h"
#include "ui/results/versionlist.h"
#include "ui/theme/dialogbands.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QScreen>
#include <QStackedWidget>

namespace starwright {
namespace {

QString tracedMoment(const QDateTime &utc)
{
    const QDateTime local = utc.toLocalTime();
    return dayText(local.date()) + local.toString(" HH:mm");
}

ShownVersion shownEvent(const TraceEvent &event, bool namesSystem)
{
    QStringList facts = {event.processId == 0 ? Tr::tr("An earlier run")
                                              : Tr::tr("Run %1").arg(event.processId),
                         event.clock.isValid() ? tracedMoment(event.clock) : QString(), listed(event.loads),
                         namesSystem ? event.sourceSystem : QString()};
    if (event.day.isValid())
        facts.append(Tr::tr("the row of %1").arg(dayText(event.day)));
    if (event.validFrom.isValid() && event.validFrom != event.clock)
        facts.append(Tr::tr("valid from %1").arg(tracedMoment(event.validFrom)));
    facts.removeAll(QString());

    using Kind = TraceEvent::Kind;
    ShownVersion shown{.isDeleted = event.kind == Kind::Flagged || event.kind == Kind::Deleted
                                    || event.kind == Kind::Quarantined,
                       .period = facts.join(" · "),
                       .event = remarkOn(event),
                       .title = labelOf(event.kind)};
    for (const TraceEvent::Change &change : event.changes) {
        // Values of all types stand in one column, so none is aligned as a number.
        shown.changed.append({change.column.name.text(), {}, {}, shown.row.cells.size()});
        shown.row.cells.append(event.hasAfter() ? change.after : change.before);
        if (event.hasBefore() && event.hasAfter())
            shown.row.oldCells.append(change.before);
    }
    return shown;
}

} // namespace

TraceDialog::TraceDialog(Project project, const Table &table, const QString &key, QWidget *parent)
    : QDialog(parent), m_project(std::move(project)), m_table(table.name), m_key(new QLineEdit(key)),
      m_summary(new Label({}, FontRole::Label, Token::Muted)), m_notices(new NoticeList),
      m_pages(new QStackedWidget), m_empty(new EmptyState), m_timeline(new VersionList)
{
    setWindowTitle(Tr::tr("Trace"));
    resize(QSize(theme::scaled(720), theme::scaled(680)).boundedTo(screen()->availableSize() * 0.94));
    m_timeline->setAccessibleName(Tr::tr("Timeline"));
    m_pages->addWidget(m_empty);
    m_pages->addWidget(m_timeline);
    m_notices->layout()->setContentsMargins(space::l, 0, space::l, 0);
    auto *findings = new QVBoxLayout;
    findings->setContentsMargins(space::s, space::m, space::s, 0);
    findings->setSpacing(space::m);
    findings->addWidget(m_notices);
    findings->addWidget(m_pages, 1);
    auto *body = new Panel;
    auto *layout = new QVBoxLayout(body);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(makeKeyBar(table));
    layout->addLayout(findings, 1);
    QPushButton *close = makeButton(Tr::tr("Close"));
    close->setAutoDefault(false);
    stackDialog(*this,
                makeDialogHeader({lookOf(table.kind).token, "clock-history"},
                                 Tr::tr("Trace in %1").arg(m_table.text()),
                                 Tr::tr("What each run did to one key, newest first")),
                body, makeDialogFooter(Tr::tr("Values come from history and from undo records."), {close}));
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    m_key->setFocus();
    start();
}

QWidget *TraceDialog::makeKeyBar(const Table &table)
{
    const QString name = table.isVault() ? Tr::tr("Business key or hash key") : Tr::tr("Source ID");
    m_key->setAccessibleName(name);
    m_key->setFont(theme::font(FontRole::Code));
    m_key->setToolTip(plainToolTip(Tr::tr("Join the parts of a key with |. Give personal data in clear.")));
    QPushButton *trace = makeButton(Tr::tr("Trace"), ButtonLook::Primary);
    trace->setDefault(true);
    auto *bar = new Panel(Token::Surface, Qt::BottomEdge);
    auto *line = new QHBoxLayout(bar);
    line->setContentsMargins(space::xl, space::m, space::xl, space::m);
    line->setSpacing(space::s);
    line->addWidget(new Label(name, FontRole::Label, Token::Muted));
    line->addWidget(m_key, 3);
    line->addWidget(trace);
    m_summary->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    line->addWidget(m_summary, 2);
    connect(trace, &QPushButton::clicked, this, &TraceDialog::start);
    return bar;
}

void TraceDialog::start()
{
    m_notices->clear();
    m_summary->clear();
    m_pages->setCurrentWidget(m_empty);
    m_tracing.discard();
    if (m_key->text().isEmpty()) {
        m_empty->setContent("clock-history",
                            Tr::tr("Type a key to see what happened to it, or why it is missing."));
        return;
    }
    m_empty->setContent({}, Tr::tr("Tracing…"));
    m_tracing.start([project = m_project, table = m_table,
                     key = m_key->text()](Job &job) { return traceKey(project, table, key, job); },
                    [this](const Result<Trace> &trace) {
                        m_empty->setContent({}, {});
                        if (trace)
                            present(*trace);
                        else
                            m_notices->showProblem(trace.problem());
                    });
}

void TraceDialog::present(const Trace &trace)
{
    m_summary->setText(trace.rows == 0 ? Tr::tr("Not in the Table")
                                       : Tr::tr("%n row(s) in the Table", nullptr, pluralCount(trace.rows)));
    QList<Message> messages;
    for (const TraceAbsence &absence : trace.absences)
        messages.append({Tone::Warning, absence.sentence});
    if (!trace.notes.isEmpty())
        messages.append({Tone::Info, trace.notes.join(u' ')});
    m_notices->setMessages(messages);

    QList<ShownVersion> events;
    const bool namesSystem = trace.hasSeveralSystems();
    for (const TraceEvent &event : trace.events) {
        events.prepend(shownEvent(event, namesSystem));
        events.first().number = events.size();
    }
    m_timeline->setVersions(events);
    if (events.isEmpty())
        m_empty->setContent("clock-history", Tr::tr("No run is known to have written this key."));
    else
        m_pages->setCurrentWidget(m_timeline);
}

} // namespace starwright
