#include "ui/checks/checksdialog.h"

#include "model/tr.h"
#include "ui/checks/checkform.h"
#include "ui/checks/checkresults.h"
#include "ui/checks/checktexts.h"
#include "ui/document/jobprogress.h"
#include "ui/problems/noticelist.h"
#include "ui/results/rowsview.h"
#include "ui/results/summarylist.h"
#include "ui/theme/dialogbands.h"

#include <QBoxLayout>
#include <QMenu>
#include <QPushButton>
#include <QScreen>
#include <QScrollArea>

namespace starwright {
namespace {

bool lacksCondition(const Check &check)
{
    return check.condition.trimmed().isEmpty();
}

QString trialRemark(const Load &load)
{
    if (load.pattern == Pattern::Manual)
        return Tr::tr("A Manual load’s rows cannot be predicted, so only a run judges its checks.");
    return scopeOf(load) == Scope::Window
               ? Tr::tr("Each check is tried on the days that a run would load today. Nothing is written.")
               : Tr::tr("Each check is tried on your rows. Nothing is written.");
}

} // namespace

QPushButton *makeAddCheckButton(const std::function<void(CheckKind)> &add)
{
    QPushButton *button = makeButton(Tr::tr("Add Check"), ButtonLook::Outlined, "plus-lg");
    button->setAutoDefault(false);
    auto *menu = new QMenu(button);
    for (const CheckKind kind : everyCheckKind)
        menu->addAction(lookOf(kind).icon(), lookOf(kind).label, button, [add, kind] { add(kind); });
    button->setMenu(menu);
    return button;
}

ChecksDialog::ChecksDialog(Load load, const FormContext &context, QWidget *parent)
    : QDialog(parent), m_load(std::move(load)), m_project(context.project), m_list(new SummaryList),
      m_remove(makeButton(Tr::tr("Remove"), ButtonLook::Quiet)), m_form(new CheckForm(m_load, context)),
      m_verdictIcon(new IconLabel), m_verdict(new Label({}, FontRole::Section)), m_notices(new NoticeList),
      m_rows(new RowsView)
{
    setWindowTitle(Tr::tr("Checks"));
    resize(QSize(theme::scaled(1240), theme::scaled(700)).boundedTo(screen()->availableSize() * 0.94));
    auto *formArea = new QScrollArea;
    formArea->setFrameShape(QFrame::NoFrame);
    formArea->setBackgroundRole(QPalette::Base);
    formArea->setFocusPolicy(Qt::NoFocus);
    formArea->setWidgetResizable(true);
    formArea->setWidget(m_form);
    formArea->setFixedWidth(theme::scaled(360));
    auto *body = new Panel(Token::Line);
    auto *layout = new QHBoxLayout(body);
    layout->setContentsMargins({});
    layout->setSpacing(1);
    layout->addWidget(makeListPane());
    layout->addWidget(formArea);
    layout->addWidget(makeRowsPane(), 1);

    QPushButton *cancel = makeButton(Tr::tr("Cancel"), ButtonLook::Quiet);
    QPushButton *keep = makeButton(Tr::tr("Save Checks"), ButtonLook::Primary);
    for (QPushButton *button : {cancel, m_remove})
        button->setAutoDefault(false);
    stackDialog(*this,
                makeDialogHeader({Token::Accent, "clipboard-check"}, windowTitle(), m_load.name.text()), body,
                makeDialogFooter(trialRemark(m_load), {cancel, keep}));

    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(keep, &QPushButton::clicked, this, &ChecksDialog::save);
    connect(m_remove, &QPushButton::clicked, this, &ChecksDialog::removeCurrent);
    connect(m_form, &CheckForm::edited, this, &ChecksDialog::takeEdit);
    connect(m_list, &SummaryList::currentRowChanged, this, &ChecksDialog::showCheck);
    startTrial(BackgroundJob::Start::Now);
}

QWidget *ChecksDialog::makeListPane()
{
    m_list->setAccessibleName(Tr::tr("List of checks"));
    m_list->setFixedWidth(theme::scaled(256));
    auto *buttons = new QHBoxLayout;
    buttons->setContentsMargins(space::m, space::m, space::m, space::s);
    buttons->addWidget(makeAddCheckButton([this](CheckKind kind) { addCheck(kind); }));
    buttons->addStretch();
    buttons->addWidget(m_remove);
    auto *pane = new Panel;
    auto *layout = new QVBoxLayout(pane);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(buttons);
    layout->addWidget(m_list);
    return pane;
}

QWidget *ChecksDialog::makeRowsPane()
{
    m_verdict->setElided(true);
    auto *heading = new Panel(Token::Surface, Qt::BottomEdge);
    auto *line = new QHBoxLayout(heading);
    line->setContentsMargins(space::l, space::l, space::l, space::l);
    line->setSpacing(space::s);
    line->addWidget(m_verdictIcon);
    line->addWidget(m_verdict, 1);
    auto *pane = new Panel;
    auto *layout = new QVBoxLayout(pane);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(heading);
    layout->addWidget(new JobProgress(m_trial));
    layout->addWidget(m_notices);
    layout->addWidget(m_rows, 1);
    return pane;
}

void ChecksDialog::showCheck(qsizetype place)
{
    const QSignalBlocker quiet(m_list);
    m_list->setCurrentRow(int(place));
    m_form->setVisible(place >= 0);
    m_remove->setEnabled(place >= 0);
    if (place >= 0)
        m_form->setCheck(m_load.checks[place]);
    showFindings();
}

void ChecksDialog::addCheck(CheckKind kind, std::optional<CheckTime> when)
{
    m_load.checks.append(Check());
    listChecks();
    showCheck(m_load.checks.size() - 1);
    m_form->startCheck(
        kind, when.value_or(m_load.pattern == Pattern::Manual ? CheckTime::After : CheckTime::Before));
}

void ChecksDialog::takeEdit()
{
    Check &check = m_load.checks[m_list->currentRow()];
    check.name = m_form->check().name;
    if (std::exchange(check, m_form->check()) != m_form->check())
        startTrial(BackgroundJob::Start::AfterPause);
    else
        listChecks();
}

void ChecksDialog::removeCurrent()
{
    const qsizetype place = m_list->currentRow();
    m_load.checks.removeAt(place);
    startTrial(BackgroundJob::Start::Now);
    showCheck(std::min(place, m_load.checks.size() - 1));
}

void ChecksDialog::save()
{
    const auto incomplete = std::ranges::find_if(std::as_const(m_load.checks), lacksCondition);
    if (incomplete == m_load.checks.cend()) {
        accept();
        return;
    }
    if (const qsizetype place = incomplete - m_load.checks.cbegin(); place != m_list->currentRow())
        showCheck(place);
    m_form->setProblem(Problem{.message = Tr::tr("Complete this check, or remove it.")});
}

void ChecksDialog::startTrial(BackgroundJob::Start when)
{
    m_findings.reset();
    m_trial.start(
        [project = m_project, load = m_load](Job &job) { return findingsOfChecks(project, load, job); },
        [this](const CheckFindings &findings) {
            m_findings = m_trial.wasCancelled() ? CheckFindings() : findings;
            listChecks();
            showFindings();
        },
        when);
    listChecks();
    showFindings();
}

Look ChecksDialog::verdictAt(qsizetype place) const
{
    if (lacksCondition(m_load.checks[place]))
        return {Token::Muted, "pencil", Tr::tr("Not complete yet")};
    if (!m_findings)
        return {Token::Muted, "hourglass-split", Tr::tr("Counting…")};
    if (m_findings->faults.contains(place))
        return {Token::Danger, "slash-circle", Tr::tr("The condition cannot run")};
    if (!m_findings->reports.contains(place))
        return {Token::Muted, "dash-circle", Tr::tr("Not tried")};
    return verdictOf(m_load.checks[place], m_findings->reports[place]);
}

void ChecksDialog::listChecks()
{
    QList<SummaryList::Entry> entries;
    for (qsizetype place = 0; place < m_load.checks.size(); ++place) {
        const Look verdict = verdictAt(place);
        entries.append({verdict,
                        titleOf(m_load.checks[place]),
                        {},
                        verdict.label,
                        verdict.token == Token::Success ? Token::Muted : verdict.token});
    }
    m_list->setEntries(entries);
}

void ChecksDialog::showFindings()
{
    const qsizetype place = m_list->currentRow();
    const CheckFindings findings = m_findings.value_or(CheckFindings());
    const Look verdict =
        place < 0 ? Look{Token::Muted, "dash-circle", Tr::tr("No checks")} : verdictAt(place);
    m_verdictIcon->setLook(verdict);
    m_verdict->setText(verdict.label);
    m_form->setProblem(findings.faults.contains(place) ? std::optional(findings.faults[place])
                                                       : std::nullopt);
    if (findings.obstacle)
        m_notices->showProblem(*findings.obstacle);
    else
        m_notices->clear();

    if (findings.reports.contains(place))
        openFailingRows(*m_rows, findings.rehearsal, m_load, findings.reports[place]);
    else
        m_rows->clear(Tr::tr("The rows that fail a check are shown here."));
}

} // namespace starwright
