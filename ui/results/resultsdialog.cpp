#include "ui/results/resultsdialog.h"

#include "model/tr.h"
#include "ui/chain/chaindialog.h"
#include "ui/checks/checkresults.h"
#include "ui/document/document.h"
#include "ui/document/drafts.h"
#include "ui/document/figures.h"
#include "ui/results/accountingstrip.h"
#include "ui/results/historypane.h"
#include "ui/results/markchips.h"
#include "ui/results/rowsview.h"
#include "ui/results/summarylist.h"
#include "ui/savedtests/saveastestdialog.h"
#include "ui/savedtests/testeditor.h"
#include "ui/trace/traceoffer.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>
#include <QScreen>

namespace starwright {
namespace {

QHBoxLayout *resultsBand(QWidget *panel, int verticalMargin)
{
    auto *layout = new QHBoxLayout(panel);
    layout->setContentsMargins(space::xl, verticalMargin, space::xl, verticalMargin);
    layout->setSpacing(space::s);
    return layout;
}

QString signedCounts(const Counts &counts)
{
    QStringList parts;
    for (const auto &[mark, count] :
         {std::pair(Mark::Insert, counts.inserted), std::pair(Mark::Update, counts.updated),
          std::pair(Mark::Delete, counts.deleted)}) {
        if (count > 0)
            parts << signOf(mark) + countText(count);
    }
    return parts.isEmpty() ? Tr::tr("No changes") : parts.join("   ");
}

QString testSummary(const TestResult &test, const LoadReport &report)
{
    if (report.stoppedByGuard && test.marks.contains(report.name))
        return Tr::tr("Stopped by a guard: %1").arg(signedCounts(intendedCounts(test, report)));
    if (report.status != Status::Succeeded)
        return lookOf(report.status).label;
    return isPredicted(test, report.name) ? signedCounts(report.counts) : Tr::tr("Rows not predicted");
}

bool hasSourceTable(const LoadReport &report)
{
    return reportOfStep(report, ChainStep::Source)
           && (report.failedStep != ChainStep::Source || report.counts.read > 0);
}

QString prospectOf(const TestResult &test, const LoadReport &report)
{
    const QString table = report.table.local();
    const Counts counts = intendedCounts(test, report);
    if (report.stoppedByGuard && counts.deleted > 0) {
        return Tr::tr("A guard would stop a real run. With the guard overridden, it would delete %1 of %2.")
            .arg(rowsText(counts.deleted), table);
    }
    if (report.status == Status::Succeeded && !isPredicted(test, report.name))
        return Tr::tr("A real run would do to %1 what the SQL says.").arg(table);
    const qint64 written = counts.inserted + counts.updated + counts.deleted;
    if (report.status != Status::Succeeded || written + counts.repaired == 0)
        return Tr::tr("A real run would not change %1.").arg(table);
    if (counts.repaired > 0) {
        return Tr::tr("A real run would change %1 in %2, and repair %Ln orphan(s).", nullptr,
                      pluralCount(counts.repaired))
            .arg(rowsText(written), table);
    }
    return Tr::tr("A real run would change %1 in %2.").arg(rowsText(written), table);
}

} // namespace

ResultsDialog::ResultsDialog(Document &document, TestResult test, const Name &first, QWidget *parent)
    : QDialog(parent), m_document(document), m_test(std::move(test)), m_kind(new IconLabel({}, 36)),
      m_title(new Label({}, FontRole::Title)), m_route(new Label({}, FontRole::Label, Token::Muted)),
      m_showChecks(makeButton({}, ButtonLook::Quiet)),
      m_sourceStep(makeButton(Tr::tr("Source Table"), ButtonLook::Quiet)),
      m_targetStep(makeButton(Tr::tr("Target Output"), ButtonLook::Quiet)), m_loads(new SummaryList),
      m_strip(new AccountingStrip), m_notices(new NoticeList), m_rowsTitle(new Label({}, FontRole::Section)),
      m_rowsHint(new Label({}, FontRole::Body, Token::Muted)), m_chips(new MarkChips),
      m_search(makeSearchField(Tr::tr("Find in rows"))), m_checks(new CheckResults), m_rows(new RowsView),
      m_history(new HistoryPane(m_rows->grid())), m_trace(new TraceOffer(*m_rows)),
      m_prospect(new Label({}, FontRole::Body, Token::Muted)),
      m_saveAsTest(makeButton(Tr::tr("Save as Test…"), ButtonLook::Quiet, lookOf(ObjectKind::Test).iconName)),
      m_close(makeButton(Tr::tr("Close"), ButtonLook::Quiet)),
      m_back(makeButton(Tr::tr("Back: Source Table"), ButtonLook::Outlined, "arrow-left")),
      m_next(makeButton(Tr::tr("Next: Target Output"), ButtonLook::Primary, "arrow-right")),
      m_finalize(makeButton({}, ButtonLook::Primary, "check-lg"))
{
    setWindowTitle(Tr::tr("Test results"));
    setWindowFlag(Qt::WindowMaximizeButtonHint);
    resize(QSize(theme::scaled(1360), theme::scaled(840)).boundedTo(screen()->availableSize() * 0.94));

    auto *page = new Panel(Token::Surface, m_test.report.loads.size() > 1 ? Qt::LeftEdge : Qt::Edges());
    auto *pageLayout = new QVBoxLayout(page);
    pageLayout->setContentsMargins({});
    pageLayout->setSpacing(0);
    m_notices->layout()->setContentsMargins(space::xl, space::m, space::xl, 0);
    m_rowsHeader = makeRowsHeader();
    pageLayout->addWidget(m_strip);
    pageLayout->addWidget(m_notices);
    pageLayout->addWidget(m_rowsHeader);
    auto *rows = new QHBoxLayout;
    rows->addWidget(m_checks);
    rows->addWidget(m_rows, 1);
    rows->addWidget(m_history);
    pageLayout->addLayout(rows, 1);
    auto *middle = new QHBoxLayout;
    middle->addWidget(m_loads);
    middle->addWidget(page, 1);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(makeHeader());
    layout->addLayout(middle, 1);
    layout->addWidget(makeFooter());

    const auto showMarks = [this](Marks marks) {
        m_chips->setMarks(marks);
        m_search->clear();
        if (m_page != Page::TargetOutput)
            showPage(Page::TargetOutput);
        else
            openRows(BackgroundJob::Start::Now);
    };
    connect(m_strip, &AccountingStrip::sourceRequested, m_back, &QPushButton::click);
    connect(m_strip, &AccountingStrip::quarantineRequested, this, [this] { showPage(Page::Quarantined); });
    connect(m_strip, &AccountingStrip::duplicatesRequested, this, [this] { showPage(Page::Deduplicated); });
    connect(m_strip, &AccountingStrip::announcementsRequested, this, [this] { showPage(Page::Announced); });
    connect(m_checks, &CheckResults::currentRowChanged, this,
            [this] { openRows(BackgroundJob::Start::Now); });
    connect(m_strip, &AccountingStrip::marksRequested, this, showMarks);
    m_rows->hideSearch();
    connect(m_rows, &RowsView::emptyActionTriggered, this, [this] {
        m_chips->setMarks(allMarks);
        m_search->clear();
        openRows(BackgroundJob::Start::Now);
    });
    connect(m_loads, &SummaryList::currentRowChanged, this, &ResultsDialog::showLoad);
    listLoads(first);
    m_next->setFocus();
}

QWidget *ResultsDialog::makeHeader()
{
    m_title->setElided(true);
    m_route->setElided(true);
    auto *titles = new QVBoxLayout;
    titles->setSpacing(2);
    titles->addWidget(m_title);
    titles->addWidget(m_route);
    auto *link = new Panel(Token::Border);
    link->setFixedSize(theme::scaled(32), 1);

    auto *header = new Panel(Token::Surface, Qt::BottomEdge);
    QHBoxLayout *layout = resultsBand(header, space::l);
    layout->addWidget(m_kind);
    layout->addSpacing(space::xs);
    layout->addLayout(titles, 1);
    QPushButton *steps = makeButton(Tr::tr("Steps"), ButtonLook::Outlined, "signpost-split");
    steps->setToolTip(Tr::tr("Open each step of the Load, with its rows and SQL"));
    layout->addWidget(m_showChecks);
    layout->addWidget(steps);
    layout->addSpacing(space::l);
    layout->addWidget(m_sourceStep);
    layout->addWidget(link);
    layout->addWidget(m_targetStep);
    connect(m_showChecks, &QPushButton::clicked, this, [this] { showPage(Page::Checks); });
    connect(steps, &QPushButton::clicked, this, &ResultsDialog::showSteps);
    connect(m_sourceStep, &QPushButton::clicked, this, [this] { showPage(Page::SourceTable); });
    connect(m_targetStep, &QPushButton::clicked, this, [this] { showPage(Page::TargetOutput); });
    return header;
}

QWidget *ResultsDialog::makeRowsHeader()
{
    m_rowsHint->setElided(true);
    m_search->setMaximumWidth(theme::scaled(220));
    auto *header = new Panel(Token::Surface, Qt::BottomEdge);
    QHBoxLayout *layout = resultsBand(header, space::m);
    layout->addWidget(m_rowsTitle);
    layout->addSpacing(space::s);
    layout->addWidget(m_chips);
    layout->addWidget(m_rowsHint, 1);
    layout->addWidget(m_search, 1);

    connect(m_chips, &MarkChips::toggled, this, [this] { openRows(BackgroundJob::Start::Now); });
    connect(m_search, &QLineEdit::textChanged, this, [this] { openRows(BackgroundJob::Start::AfterPause); });
    addAction({}, QKeySequence::Find, m_search, qOverload<>(&QWidget::setFocus));
    return header;
}

QWidget *ResultsDialog::makeFooter()
{
    m_prospect->setElided(true);
    auto *footer = new Panel(Token::Surface, Qt::TopEdge);
    QHBoxLayout *layout = resultsBand(footer, space::m);
    layout->addWidget(new IconLabel({Token::Muted, "shield-check"}));
    layout->addWidget(new Label(Tr::tr("Nothing was written."), FontRole::Strong));
    layout->addWidget(m_prospect, 1);
    for (QPushButton *button : {m_saveAsTest, m_close, m_back, m_next, m_finalize})
        layout->addWidget(button);

    connect(m_saveAsTest, &QPushButton::clicked, this, &ResultsDialog::saveAsTest);
    connect(m_close, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_back, &QPushButton::clicked, m_sourceStep, &QPushButton::click);
    connect(m_next, &QPushButton::clicked, m_targetStep, &QPushButton::click);
    connect(m_finalize, &QPushButton::clicked, this, [this] {
        const Names loads = finalizableLoads();
        finalizeLoads(m_document, loads);
        emit finalized(loads);
        accept();
    });
    return footer;
}

void ResultsDialog::listLoads(const Name &first)
{
    QList<SummaryList::Entry> entries;
    for (const LoadReport &report : std::as_const(m_test.report.loads)) {
        const Look status = lookOf(report.status);
        const bool hasSucceeded = report.status == Status::Succeeded;
        entries.append({hasSucceeded && !report.warnings.isEmpty() ? lookOf(Severity::Warning) : status,
                        report.name.text(),
                        m_test.project.load(report.name)->draft ? Tr::tr("Draft") : QString(),
                        testSummary(m_test, report), hasSucceeded ? Token::Muted : status.token});
    }
    m_loads->setAccessibleName(Tr::tr("Tested Loads"));
    m_loads->setEntries(entries);
    if (entries.size() == 1)
        m_loads->hide();
    m_loads->setCurrentRow(std::max(0, int(namesOf(m_test.report.loads).indexOf(first))));
}

const LoadReport &ResultsDialog::currentReport() const
{
    return m_test.report.loads[std::max(0, m_loads->currentRow())];
}

Names ResultsDialog::finalizableLoads() const
{
    Names passed;
    for (const LoadReport &report : m_test.report.loads) {
        if (report.status == Status::Succeeded)
            passed.append(report.name);
    }
    return draftsAmong(m_document.project(), passed);
}

QList<Message> ResultsDialog::messages() const
{
    const LoadReport &report = currentReport();
    QList<Message> messages;
    if (!loadsAlike(m_test.project, m_document.projectInForce()))
        messages.append(
            {Tone::Warning,
             Tr::tr("The project has changed since this test. Test again to see what a run would do now.")});
    if (report.error)
        messages.append(messageOf(*report.error));
    if (!report.warnings.isEmpty())
        messages.append(
            {report.status == Status::Skipped ? Tone::Info : Tone::Warning, report.warnings.join(u'\n')});
    return messages;
}

void ResultsDialog::showLoad()
{
    const LoadReport &report = currentReport();
    const Load &load = *m_test.project.load(report.name);
    const Look checks = verdictOfChecks(load, report);

    m_kind->setLook(lookOf(m_test.project, {ObjectKind::Table, load.into}));
    m_title->setText(Tr::tr("Test results: %1").arg(load.name.text()));
    m_route->setText(routeOf(m_test.project, load));
    m_prospect->setText(prospectOf(m_test, report));
    m_saveAsTest->setVisible(report.status == Status::Succeeded);
    m_showChecks->setText(checks.label);
    m_showChecks->setIcon(checks.icon());
    m_showChecks->setHidden(report.checks.isEmpty());
    m_checks->showChecks(load, report);
    m_strip->showLoad(m_test, report);
    m_notices->setMessages(messages());
    m_chips->setCounts(m_test.marks.value(load.name));
    m_chips->setMarks(allMarks);
    m_search->clear();
    showPage(m_page != Page::SourceTable && m_test.marks.contains(load.name) ? Page::TargetOutput
                                                                             : Page::SourceTable);
}

void ResultsDialog::showTargetOutput()
{
    m_targetStep->click();
}

void ResultsDialog::showPage(Page page)
{
    m_page = page;
    const bool isTarget = page != Page::SourceTable;
    const bool hasRows = m_test.marks.contains(currentReport().name);
    m_sourceStep->setIcon(isTarget ? lookOf(Status::Succeeded).icon()
                                   : theme::icon("1-circle-fill", Token::Accent));
    m_targetStep->setIcon(isTarget ? theme::icon("2-circle-fill", Token::Accent)
                                   : theme::icon("2-circle", Token::Muted));
    m_strip->setVisible(isTarget && hasRows);
    m_rowsHeader->setVisible(hasSourceTable(currentReport()) || page == Page::Checks);
    m_checks->setVisible(page == Page::Checks);
    describeRows();
    const Load &load = *m_test.project.load(currentReport().name);
    m_trace->setSubject(m_test.project, page == Page::TargetOutput ? load.into : Name());
    m_history->setSubject(m_test.project, page == Page::TargetOutput ? load.into : Name(), load.sourceSystem);

    const Names drafts = finalizableLoads();
    const bool isOnlyThis = drafts == Names{currentReport().name};
    m_finalize->setText(isOnlyThis ? Tr::tr("Finalize")
                                   : Tr::tr("Finalize %n Load(s)", nullptr, int(drafts.size())));
    m_finalize->setToolTip(
        plainToolTip(Tr::tr("Runs skip drafts. From now on they will include %1.").arg(listed(drafts))));
    m_finalize->setVisible(isTarget && !drafts.isEmpty());
    m_back->setVisible(isTarget);
    m_next->setVisible(!isTarget);
    m_next->setEnabled(hasRows);
    m_targetStep->setEnabled(hasRows);
    m_rows->clear();
    openRows(BackgroundJob::Start::Now);
}

void ResultsDialog::describeRows()
{
    const QString table = currentReport().table.local();
    m_chips->setVisible(m_page == Page::TargetOutput);
    switch (m_page) {
    case Page::SourceTable:
        m_rowsTitle->setText(Tr::tr("Source Table"));
        m_rowsHint->setText(Tr::tr("The rows as they were read, before any is compared with %1.").arg(table));
        break;
    case Page::TargetOutput:
        m_rowsTitle->setText(Tr::tr("Data Changes"));
        m_rowsHint->clear();
        break;
    case Page::Deduplicated:
        m_rowsTitle->setText(Tr::tr("Deduplicated Rows"));
        m_rowsHint->setText(Tr::tr("Another row stands for each of these."));
        break;
    case Page::Announced:
        m_rowsTitle->setText(Tr::tr("Announced Deletes"));
        m_rowsHint->setText(Tr::tr("Each of these rows says that its key is deleted."));
        break;
    case Page::Checks:
        m_rowsTitle->setText(Tr::tr("Checks"));
        m_rowsHint->setText(Tr::tr("Choose one to see the rows that fail it."));
        break;
    case Page::Quarantined:
        m_rowsTitle->setText(Tr::tr("Quarantined Rows"));
        m_rowsHint->setText(Tr::tr("A run would keep these out of %1, each for its reason.").arg(table));
        break;
    }
}

void ResultsDialog::showSteps()
{
    if (!m_document.project().load(currentReport().name)) {
        m_notices->setMessages(
            {{Tone::Info, Tr::tr("The project no longer has %1.").arg(currentReport().name.text())}});
        return;
    }
    auto *dialog = new ChainDialog(m_document, currentReport().name, m_test, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::finished, this, [this] { m_notices->setMessages(messages()); });
    dialog->open();
}

void ResultsDialog::saveAsTest()
{
    // Names, and what is personal data, may be others by now.
    if (!loadsAlike(m_test.project, m_document.projectInForce())) {
        m_notices->setMessages(
            {{Tone::Warning,
              Tr::tr("The project has changed since this test. Test again, then save that.")}});
        return;
    }
    auto *dialog = new SaveAsTestDialog(m_document, m_test, currentReport().name, this);
    connect(dialog, &SaveAsTestDialog::saved, this, [this](const Name &name, bool onServer) {
        m_notices->setMessages(
            messages() << Message{
                .tone = Tone::Success,
                .text = Tr::tr("%1 is now among the project’s Tests.").arg(name.text()),
                .actionText = Tr::tr("Edit Test"),
                .action = [=, this] { (new TestEditor(m_document, name, onServer, this))->open(); }});
    });
    dialog->open();
}

Result<SharedRows> ResultsDialog::rowsOfPage(Rehearsal &rehearsal, Page page, const Name &load, Marks marks,
                                             const QString &search, Job &job)
{
    switch (page) {
    case Page::TargetOutput: return rehearsal.targetOutput(load, marks, search, job);
    case Page::Deduplicated: return rehearsal.setAside(load, droppingSteps(), search, job);
    case Page::Quarantined: return rehearsal.quarantined(load, search, job);
    case Page::Announced: return rehearsal.setAside(load, {ChainStep::DeleteDetection}, search, job);
    default: return rehearsal.sourceTable(load, search, job);
    }
}

void ResultsDialog::keyPressEvent(QKeyEvent *event)
{
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) {
        QDialog::keyPressEvent(event);
        return;
    }
    // A default button would also take the Enter that ends a search.
    if (auto *button = qobject_cast<QAbstractButton *>(focusWidget()))
        button->click();
    else if (m_next->isVisible() && focusWidget() != m_search)
        m_next->click();
}

void ResultsDialog::openRows(BackgroundJob::Start when)
{
    const Name load = currentReport().name;
    if (m_page == Page::Checks) {
        m_checks->openRows(*m_rows, m_test, m_search->text(), when);
        return;
    }
    if (!hasSourceTable(currentReport())) {
        m_rows->clear(
            (isPredicted(m_test, load)
                 ? Tr::tr("%1 stopped before its rows were read, so there are none to show.")
                 : Tr::tr("%1 is a Manual load. A test checks its SQL, but cannot predict its rows."))
                .arg(load.text()));
        return;
    }
    const bool isTarget = m_page == Page::TargetOutput;
    const QString search = m_search->text();
    const Marks marks = m_chips->marks();
    const bool isFiltered = !search.isEmpty() || (isTarget && marks != allMarks);
    m_rows->open(
        {.open = [rehearsal = m_test.rehearsal, page = m_page, load, marks,
                  search](Job &job) { return rowsOfPage(*rehearsal, page, load, marks, search, job); },
         .content = isTarget ? RowGrid::Content::Changes : RowGrid::Content::Rows,
         .keys = m_page != Page::SourceTable ? Names() : m_test.project.load(load)->sourceId,
         .emptySentence = isFiltered ? Tr::tr("No row matches the filter.") : Tr::tr("No rows were read."),
         .emptyAction = isFiltered ? Tr::tr("Clear") : QString()},
        when);
}

} // namespace starwright
