#include "ui/savedtests/testeditor.h"

#include "engine/scenarios/scenarioplayer.h"
#include "engine/scenarios/testproposal.h"
#include "model/scenario/madeupvalues.h"
#include "model/tr.h"
#include "ui/document/document.h"
#include "ui/document/figures.h"
#include "ui/problems/noticelist.h"
#include "ui/results/summarylist.h"
#include "ui/savedtests/directivegrid.h"
#include "ui/savedtests/findingsview.h"
#include "ui/theme/dialogbands.h"

#include <QBoxLayout>
#include <QMenu>
#include <QPushButton>
#include <QScreen>

namespace starwright {
namespace {

/// For each directive, the night that it belongs to. A night ends with what is expected of its run.
QList<int> nightsOf(const QList<Directive> &directives)
{
    QList<int> nights;
    int night = 1;
    bool hasRun = false;
    for (const Directive &directive : directives) {
        if (directive.verb != "expect" && std::exchange(hasRun, false))
            ++night;
        hasRun = hasRun || directive.kind() == DirectiveKind::Run;
        nights.append(night);
    }
    return nights;
}

SummaryList::Entry entryOfDirective(const Directive &directive, int night, const ScenarioFindings &findings)
{
    const DirectiveKind kind = directive.kind();
    Look look = kind == DirectiveKind::Given ? lookOf(ObjectKind::Source)
                : kind == DirectiveKind::Run ? Look{Token::Accent, "play-fill"}
                                             : Look{Token::Muted, lookOf(ObjectKind::Test).iconName};
    if (std::ranges::any_of(findings, [&](const ScenarioFinding &each) {
            return each.line >= directive.line && each.line <= directive.lastLine();
        }))
        look = lookOf(Status::Failed);
    const bool hasRows = kind == DirectiveKind::Given || kind == DirectiveKind::ExpectRows;
    return {look, titleOfDirective(directive),
            kind == DirectiveKind::Run ? Tr::tr("Night %1").arg(night) : QString(),
            hasRows ? rowsText(std::max<qsizetype>(directive.body.size() - 1, 0))
            : kind == DirectiveKind::ExpectCounts ? directive.argument.section(": ", -1)
                                                  : directive.argument};
}

} // namespace

TestEditor::TestEditor(Document &document, Name test, bool onServer, QWidget *parent)
    : QDialog(parent), m_document(document), m_name(std::move(test)), m_plays(document),
      m_steps(new SummaryList), m_grid(new DirectiveGrid), m_notices(new NoticeList),
      m_findings(new FindingsView), m_addMenu(new QMenu(this)), m_verdictIcon(new IconLabel),
      m_verdict(new Label({}, FontRole::Strong)), m_accept(makeButton(Tr::tr("Expect What Was Found"))),
      m_run(makeButton(Tr::tr("Run"), ButtonLook::Outlined, "play-fill"))
{
    setWindowTitle(Tr::tr("Saved test"));
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowFlag(Qt::WindowMaximizeButtonHint);
    resize(QSize(theme::scaled(1240), theme::scaled(760)).boundedTo(screen()->availableSize() * 0.94));
    m_plays.wantsServer = onServer;

    auto *page = new Panel(Token::Surface, Qt::LeftEdge);
    auto *pageLayout = new QVBoxLayout(page);
    pageLayout->setContentsMargins(1, 0, 0, 0);
    pageLayout->setSpacing(0);
    m_notices->layout()->setContentsMargins(space::l, 0, space::l, space::m);
    pageLayout->addWidget(m_grid, 3);
    pageLayout->addWidget(m_notices);
    pageLayout->addWidget(m_findings, 2);
    auto *body = new Panel;
    auto *bodyLayout = new QHBoxLayout(body);
    bodyLayout->setContentsMargins({});
    bodyLayout->setSpacing(0);
    bodyLayout->addWidget(makeSteps());
    bodyLayout->addWidget(page, 1);
    stackDialog(*this, makeDialogHeader(lookOf(ObjectKind::Test), m_name.text(), SavedTest{m_name}.path()),
                body, makeFooter());
    addHistoryKeys();

    const auto playAgain = [this](BackgroundJob::Start when) {
        if (!m_plays.isOnServer() && !m_plays.resultOf(m_name))
            m_plays.play({m_name}, when);
        refresh();
    };
    connect(&document, &Document::changed, this,
            [playAgain] { playAgain(BackgroundJob::Start::AfterPause); });
    connect(&document, &Document::editingFinishing, m_grid, &DirectiveGrid::finishEditing);
    connect(&m_plays, &TestPlays::changed, this, &TestEditor::refresh);
    connect(m_steps, &SummaryList::currentRowChanged, this, &TestEditor::showStep);
    connect(m_grid, &DirectiveGrid::edited, this,
            [this](const Directive &directive) { apply(withDirectives(text(), {directive})); });
    connect(m_grid, &DirectiveGrid::removalRequested, this, &TestEditor::removeStep);
    connect(m_findings, &FindingsView::lineActivated, this, &TestEditor::showLine);
    playAgain(BackgroundJob::Start::Now);
}

QWidget *TestEditor::makeSteps()
{
    m_steps->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    m_steps->setAccessibleName(Tr::tr("Steps of the test"));
    QPushButton *add = makeButton(Tr::tr("Add Step"), ButtonLook::Outlined, "plus-lg");
    add->setAutoDefault(false);
    add->setMenu(m_addMenu);
    connect(m_addMenu, &QMenu::aboutToShow, this, &TestEditor::fillAddMenu);
    auto *side = new Panel;
    side->setFixedWidth(theme::scaled(300));
    auto *layout = new QVBoxLayout(side);
    layout->setContentsMargins(0, 0, 0, space::m);
    layout->addWidget(m_steps, 1);
    layout->addWidget(add, 0, Qt::AlignHCenter);
    return side;
}

QWidget *TestEditor::makeFooter()
{
    QPushButton *close = makeButton(Tr::tr("Done"), ButtonLook::Primary);
    for (QPushButton *button : {m_accept, m_run, close})
        button->setAutoDefault(false);
    m_accept->setToolTip(plainToolTip(Tr::tr("Make the rows and counts that came out the expected ones")));
    QWidget *footer =
        makeDialogFooter(Tr::tr("It runs in a throw-away warehouse, and is saved with the project."),
                         {m_accept, m_run, close});
    auto *layout = static_cast<QBoxLayout *>(footer->layout());
    layout->insertWidget(0, m_verdictIcon);
    layout->insertWidget(1, m_verdict);
    connect(close, &QPushButton::clicked, this, &QDialog::accept);
    connect(m_accept, &QPushButton::clicked, this,
            [this] { apply(withFindingsAccepted(text(), findings())); });
    connect(m_run, &QPushButton::clicked, this, [this] { m_plays.play({m_name}); });
    return footer;
}

void TestEditor::addHistoryKeys()
{
    // Steps from before it opened are about what it does not show.
    QUndoStack &stack = m_document.undoStack();
    addAction({}, QKeySequence::Undo, this, [&stack, first = stack.index()] {
        if (stack.index() > first)
            stack.undo();
    });
    addAction({}, QKeySequence::Redo, &stack, &QUndoStack::redo);
}

void TestEditor::done(int result)
{
    m_grid->finishEditing();
    QDialog::done(result);
}

QString TestEditor::text() const
{
    const SavedTest *test = findNamed(m_document.project().tests, m_name);
    return test ? test->text : QString();
}

ScenarioFindings TestEditor::findings() const
{
    const SavedTestResult *result = m_plays.resultOf(m_name);
    return result ? result->findings : ScenarioFindings();
}

Names TestEditor::columnsFor(const Directive &directive) const
{
    const Project &project = m_document.project();
    Names columns;
    if (directive.kind() == DirectiveKind::ExpectCounts) {
        if (directive.subject().isEmpty() || project.load(directive.subject())) {
            for (const auto &count : labelledCounts({}))
                columns.append(count.first);
        }
        return columns;
    }
    columns = usualHeading(project, directive.subject());
    for (const Column &column : project.declaredColumns(directive.subject())
                                    .value_or(m_document.analysis().columns.value(directive.subject()))) {
        if (!columns.contains(column.name))
            columns.append(column.name);
    }
    return columns;
}

void TestEditor::refresh()
{
    const ScenarioFindings found = findings();
    m_directives = parseScenario({}, text());
    const QList<int> nights = nightsOf(m_directives);
    QList<SummaryList::Entry> entries;
    for (const Directive &directive : std::as_const(m_directives))
        entries.append(entryOfDirective(directive, nights[entries.size()], found));
    const int current = std::min(std::max(m_steps->currentRow(), 0), int(entries.size()) - 1);
    {
        const QSignalBlocker quiet(m_steps);
        m_steps->setEntries(entries);
        m_steps->setCurrentRow(current);
    }
    showStep();

    const Look verdict = m_plays.verdictOf(m_name);
    m_verdictIcon->setLook(verdict);
    m_verdict->setText(verdict.label);
    m_accept->setEnabled(
        std::ranges::any_of(found, [](const ScenarioFinding &each) { return !each.rows.isEmpty(); }));
    m_run->setVisible(m_plays.isOnServer());
    m_run->setEnabled(!m_plays.isBusy());
    // While it is played again the last findings stay, so that the grid does not jump under the typing.
    m_findings->setEnabled(!m_plays.isBusy());
    if (!m_plays.isBusy()) {
        m_findings->setFindings(found);
        m_findings->setHidden(found.isEmpty());
    }
}

void TestEditor::showStep()
{
    const int row = m_steps->currentRow();
    m_grid->setHidden(row < 0);
    if (row >= 0)
        m_grid->showDirective(m_directives[row], columnsFor(m_directives[row]), findings());
}

void TestEditor::showLine(int line)
{
    const auto step =
        std::ranges::find_if(m_directives, [line](const Directive &each) { return each.lastLine() >= line; });
    if (step == m_directives.end())
        return;
    m_steps->setCurrentRow(int(step - m_directives.begin()));
    m_grid->showLine(line);
}

void TestEditor::apply(const QString &changed)
{
    const SavedTest masked = PersonalCells(m_document.project()).masked({m_name, changed});
    m_notices->setMessages(
        masked.text == changed
            ? QList<Message>()
            : QList<Message>{
                {Tone::Info,
                 Tr::tr("A test holds no personal data, so a made-up value was put in. You can type your "
                        "own: text that starts with “fake”, a number below 1000 or a day of 1900.")}});
    m_document.apply(Tr::tr("Change test %1").arg(m_name.text()), putting(m_document.project(), {masked}));
}

int TestEditor::placeInNight(bool isBeforeRun) const
{
    const QList<int> nights = nightsOf(m_directives);
    int place = 0;
    for (qsizetype index = 0;
         index < m_directives.size() && nights[index] <= nights.value(m_steps->currentRow()); ++index) {
        if (isBeforeRun && m_directives[index].kind() == DirectiveKind::Run
            && nights[index] == nights.value(m_steps->currentRow()))
            return m_directives[index].line - 1;
        place = m_directives[index].lastLine();
    }
    return place;
}

void TestEditor::insertLines(int after, const QStringList &lines)
{
    const QStringList all = text().isEmpty() ? QStringList() : text().split(u'\n');
    apply((all.mid(0, after) + lines + all.mid(after)).join(u'\n'));
    showLine(after + 1);
}

void TestEditor::addRows(const QString &verb, const Name &object)
{
    const int place = placeInNight(verb == "given");
    Directive added{.verb = verb, .argument = object.text()};
    const Names usual = usualHeading(m_document.project(), object);
    added.body =
        ScenarioRows{usual.isEmpty() ? namesOf(m_document.analysis().columns.value(object)) : usual}.body();
    // A night's rows mostly differ little from those of the night before.
    for (const Directive &earlier : std::as_const(m_directives)) {
        if (earlier.line <= place && earlier.verb == verb && earlier.argument == added.argument)
            added.body = earlier.body;
    }
    insertLines(place, added.lines());
}

void TestEditor::addNight()
{
    const QList<int> nights = nightsOf(m_directives);
    QStringList lines = {QString()};
    for (qsizetype index = 0; index < m_directives.size(); ++index) {
        if (nights[index] != nights.last())
            continue;
        Directive copy = m_directives[index];
        QStringList words = copy.kind() == DirectiveKind::Run ? runWords(copy.argument) : QStringList();
        if (const qsizetype at = words.indexOf("at"); at >= 0 && at + 1 < words.size()) {
            words[at + 1] = QDate::fromString(words[at + 1], Qt::ISODate).addDays(1).toString(Qt::ISODate);
            copy.argument = runArgument(words);
        }
        lines += copy.lines();
    }
    if (std::ranges::find(m_directives, DirectiveKind::Run, &Directive::kind) == m_directives.end())
        lines = {"run at " + QDate::currentDate().toString(Qt::ISODate) + " 06:00"};
    insertLines(text().isEmpty() ? 0 : int(text().count(u'\n')) + 1, lines);
}

void TestEditor::removeStep()
{
    m_grid->finishEditing();
    const Directive &step = m_directives[m_steps->currentRow()];
    QStringList lines = text().split(u'\n');
    lines.remove(step.line - 1, step.lastLine() - step.line + 1);
    apply(lines.join(u'\n'));
}

void TestEditor::fillAddMenu()
{
    m_grid->finishEditing();
    m_addMenu->clear();
    qDeleteAll(m_addMenu->findChildren<QMenu *>());
    const Project &project = m_document.project();
    const auto addChoices = [this](const QString &title, const Names &names,
                                   const std::function<void(const Name &)> &add) {
        QMenu *menu = m_addMenu->addMenu(title);
        menu->setEnabled(!names.isEmpty());
        for (const Name &name : names)
            menu->addAction(QString(name.text()).replace(u'&', "&&"), this, [add, name] { add(name); });
    };
    Names results;
    for (const Table &table : project.tables)
        results += table.hasHistory() ? Names{table.name, table.historyName()} : Names{table.name};
    m_addMenu->addAction(Tr::tr("Next Night"), this, &TestEditor::addNight);
    addChoices(Tr::tr("Given Rows"), namesOf(project.sources),
               [this](const Name &name) { addRows("given", name); });
    addChoices(Tr::tr("Expected Rows"), results + namesOf(project.transformations),
               [this](const Name &name) { addRows("expect", name); });
    addChoices(Tr::tr("Expected Counts"), namesOf(project.loads), [this](const Name &name) {
        insertLines(placeInNight(false), {"expect " + name.text() + ": Insert 0, Update 0, Delete 0"});
    });
    m_addMenu->addAction(Tr::tr("Expected Error"), this, [this] {
        const auto run = std::ranges::find_if(
            m_directives, [this](const Directive &each) { return each.line > placeInNight(true); });
        insertLines(run == m_directives.end() ? placeInNight(false) : run->lastLine(), {"expect error"});
    });
}

} // namespace starwright
