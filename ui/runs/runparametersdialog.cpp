#include "ui/runs/runparametersdialog.h"

#include "engine/load/window.h"
#include "engine/run/selection.h"
#include "model/graph.h"
#include "model/tr.h"
#include "ui/document/document.h"
#include "ui/document/figures.h"
#include "ui/theme/dialogbands.h"
#include "ui/theme/notice.h"

#include <QBoxLayout>
#include <QDateEdit>
#include <QPushButton>
#include <QRadioButton>
#include <QSpinBox>

namespace starwright {
namespace {

constexpr qsizetype mostWindowsSpelled = 6;

QString windowSentence(const Load &load, const Window &window)
{
    const QString name = load.name.text();
    const QString last = dayText(window.last);
    if (!window.first.isValid())
        return Tr::tr("%1 fills its empty partition with every day up to %2.").arg(name, last);
    const int days = pluralCount(window.first.daysTo(window.last) + 1);
    return (traits(load.pattern).writes.testFlag(Mark::Delete)
                ? Tr::tr("%1 replaces %Ln day(s): %2 to %3.", nullptr, days)
                : Tr::tr("%1 adds the new rows of %Ln day(s): %2 to %3.", nullptr, days))
        .arg(name, dayText(window.first), last);
}

/// A field under its label, which shows and hides with it through `parentWidget`.
QWidget *captioned(const QString &caption, QWidget *field)
{
    field->setAccessibleName(caption);
    auto *box = new QWidget;
    auto *layout = new QVBoxLayout(box);
    layout->setContentsMargins({});
    layout->setSpacing(space::xs);
    layout->addWidget(new Label(caption, FontRole::Label, Token::Muted));
    layout->addWidget(field);
    return box;
}

} // namespace

QList<Load> periodicAmong(const Project &project, const Names &loads)
{
    QList<Load> periodic = inRunOrder(project, loads);
    periodic.removeIf([&project](const Load &load) {
        return traits(load.pattern).scope != Scope::Window || !project.table(load.into);
    });
    return periodic;
}

RunParametersDialog::RunParametersDialog(const Document &document, Purpose purpose, QList<Load> loads,
                                         RunOptions options, QWidget *parent)
    : QDialog(parent), m_project(document.projectInForce()), m_rowCounts(document.warehouse().rowCounts),
      m_loads(std::move(loads)), m_options(std::move(options)),
      m_today(QDateTime::currentDateTimeUtc().toTimeZone(m_project.timeZone()).date()),
      m_recent(new QRadioButton(Tr::tr("Up to today"))),
      m_window(new QRadioButton(Tr::tr("A window of days"))), m_days(new QSpinBox), m_increment(new QSpinBox),
      m_from(new QDateEdit), m_to(new QDateEdit), m_effect(new Label), m_refusal(new Notice),
      m_start(purpose == Purpose::Test ? makeButton(Tr::tr("Test"), ButtonLook::Primary, "check2-square")
                                       : makeButton(Tr::tr("Run"), ButtonLook::Primary, "play-fill"))
{
    setWindowTitle(purpose == Purpose::Test ? Tr::tr("Test Transformation")
                                            : Tr::tr("Execute Transformation"));
    // A saved 0 may stand, but a value for one run starts at 1.
    const int savedDays = m_loads.first().synchronizeDays;
    m_days->setRange(std::min(savedDays, 1), 9999);
    m_days->setValue(savedDays);
    m_increment->setRange(1, 9999);
    m_increment->setValue(looping() ? looping()->loopIncrement : 1);
    const bool hasWindow = m_options.from.isValid();
    const Snapshot snapshot = m_project.table(m_loads.first().into)->snapshot;
    m_from->setDate(hasWindow ? m_options.from : periodStart(m_today.addDays(-savedDays), snapshot));
    m_to->setDate(hasWindow ? m_options.to : periodEnd(m_today, snapshot));
    (hasWindow ? m_window : m_recent)->setChecked(true);

    QPushButton *cancel = makeButton(Tr::tr("Cancel"), ButtonLook::Quiet);
    m_start->setDefault(true);
    stackDialog(*this, makeDialogHeader(lookOf(ObjectKind::Load), windowTitle(), listed(namesOf(m_loads))),
                makeFields(), makeDialogFooter(Tr::tr("The saved values do not change."), {cancel, m_start}));
    setMinimumWidth(theme::scaled(540));

    connect(m_window, &QRadioButton::toggled, this, &RunParametersDialog::refresh);
    for (const QSpinBox *field : {m_days, m_increment})
        connect(field, &QSpinBox::valueChanged, this, &RunParametersDialog::refresh);
    for (QDateEdit *field : {m_from, m_to}) {
        field->setDisplayFormat("yyyy-MM-dd");
        field->setCalendarPopup(true);
        connect(field, &QDateEdit::dateChanged, this, &RunParametersDialog::refresh);
    }
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_start, &QPushButton::clicked, this, &QDialog::accept);
    refresh();
    (hasWindow ? static_cast<QWidget *>(m_from) : m_days)->setFocus(Qt::TabFocusReason);
}

RunOptions RunParametersDialog::options() const
{
    RunOptions options = m_options;
    const bool isWindow = m_window->isChecked();
    options.from = isWindow ? m_from->date() : QDate();
    options.to = isWindow ? m_to->date() : QDate();
    if (!isWindow && m_days->value() != m_loads.first().synchronizeDays)
        options.synchronizeDays = m_days->value();
    if (looping() && m_increment->value() != looping()->loopIncrement)
        options.loopIncrement = m_increment->value();
    return options;
}

QWidget *RunParametersDialog::makeFields()
{
    auto *choices = new QHBoxLayout;
    choices->setSpacing(space::xl);
    choices->addWidget(m_recent);
    choices->addWidget(m_window, 1);
    auto *fields = new QHBoxLayout;
    fields->setSpacing(space::m);
    fields->addWidget(captioned(Tr::tr("Synchronize Days"), m_days), 1);
    fields->addWidget(captioned(Tr::tr("From"), m_from), 1);
    fields->addWidget(captioned(Tr::tr("To"), m_to), 1);
    fields->addWidget(captioned(Tr::tr("Loop Increment Value"), m_increment), 1);
    m_effect->setWordWrap(true);
    m_effect->setAlignment(Qt::AlignTop);
    m_effect->setMinimumHeight(theme::scaled(56));

    auto *body = new Panel;
    auto *layout = new QVBoxLayout(body);
    layout->setContentsMargins(space::xl, space::l, space::xl, space::l);
    layout->setSpacing(space::m);
    layout->addWidget(new Label(Tr::tr("Run Parameters"), FontRole::Section));
    layout->addLayout(choices);
    layout->addLayout(fields);
    layout->addWidget(m_refusal);
    layout->addWidget(m_effect);
    layout->addStretch();
    return body;
}

void RunParametersDialog::refresh()
{
    const bool isWindow = m_window->isChecked();
    m_days->parentWidget()->setHidden(isWindow);
    m_from->parentWidget()->setVisible(isWindow);
    m_to->parentWidget()->setVisible(isWindow);
    m_increment->parentWidget()->setVisible(looping());

    const RunOptions chosen = options();
    Problems refusals = selectLoads(m_project, chosen, Access::Read).refusals;
    QStringList sentences;
    for (const Load &load : std::as_const(m_loads)) {
        const Result<Window> window = windowOf(load, m_project.table(load.into)->snapshot, chosen, m_today,
                                               {.isPartitionEmpty = m_rowCounts.value(load.into) == 0});
        if (window)
            sentences << windowSentence(load, *window);
        else
            refusals.append(window.problem());
    }
    if (const qsizetype more = sentences.size() - mostWindowsSpelled; more > 0) {
        sentences.resize(mostWindowsSpelled);
        sentences << Tr::tr("The parameters also apply to %n more Load(s).", nullptr, int(more));
    }
    if (!isWindow) {
        sentences
            << (std::ranges::any_of(m_loads, &Load::fullReloadWhenPartitionEmpty)
                    ? Tr::tr(
                        "A run reaches further back after missed nights, and to fill an empty partition.")
                    : Tr::tr("A run reaches further back after missed nights."));
    }
    m_effect->setText(sentences.join(u'\n'));
    m_effect->setVisible(refusals.isEmpty());
    m_refusal->showProblem(refusals.value(0));
    m_start->setEnabled(refusals.isEmpty());
}

const Load *RunParametersDialog::looping() const
{
    const auto found = std::ranges::find_if(m_loads, [](const Load &load) {
        return load.pattern == Pattern::TruncateInsertPeriodicLoop || load.fullReloadWhenPartitionEmpty;
    });
    return found == m_loads.end() ? nullptr : &*found;
}

} // namespace starwright
