#include "ui/savedtests/testspanel.h"

#include "engine/scenarios/testproposal.h"
#include "model/scenario/madeupvalues.h"
#include "model/tr.h"
#include "ui/document/document.h"
#include "ui/problems/noticelist.h"
#include "ui/results/summarylist.h"
#include "ui/savedtests/findingsview.h"
#include "ui/savedtests/saveastestdialog.h"
#include "ui/savedtests/testeditor.h"
#include "ui/savedtests/testnaming.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QStackedLayout>
#include <QToolButton>

namespace starwright {

TestsPanel::TestsPanel(Document &document, QWidget *parent)
    : Panel(Token::Surface, {}, parent), m_document(document), m_plays(document), m_list(new SummaryList),
      m_pages(new QStackedLayout), m_state(new EmptyState), m_findings(new FindingsView),
      m_summary(new Label({}, FontRole::Body, Token::Muted)), m_onServer(makeOnServerBox()),
      m_runAll(makeButton(Tr::tr("Run Tests"), ButtonLook::Quiet, "play-fill")),
      m_cancel(makeButton(Tr::tr("Stop"), ButtonLook::Quiet, "stop-fill")),
      m_new(makeButton(Tr::tr("New Test"), ButtonLook::Quiet, "plus-lg")), m_newMenu(new QMenu(this)),
      m_mask(makeButton(Tr::tr("Replace Personal Data"), ButtonLook::Outlined, "shield-lock"))
{
    m_list->setAccessibleName(Tr::tr("Saved tests"));
    m_list->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_pages->addWidget(m_state);
    m_pages->addWidget(m_findings);
    auto *page = new Panel(Token::Surface, Qt::LeftEdge);
    auto *pageLayout = new QVBoxLayout(page);
    pageLayout->setContentsMargins(1, 0, 0, 0);
    pageLayout->addLayout(m_pages);
    auto *body = new QHBoxLayout;
    body->addWidget(m_list);
    body->addWidget(page, 1);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(makeBar());
    layout->addLayout(body, 1);
    setFocusProxy(m_runAll);

    connect(&m_plays, &TestPlays::changed, this, &TestsPanel::refresh);
    const auto followProject = [this] {
        m_onServer->setVisible(m_document.projectInForce().settings.warehouse().driver == Driver::Odbc);
        m_new->setEnabled(!m_document.project().loads.isEmpty());
    };
    connect(&document, &Document::changed, this, followProject);
    connect(&document, &Document::environmentChanged, this, followProject);
    connect(m_list, &SummaryList::currentRowChanged, this, [this](int row) {
        m_current = m_document.project().tests.value(row).name;
        showCurrent();
    });
    connect(m_list, &SummaryList::activated, this, [this] { edit(0); });
    connect(m_findings, &FindingsView::lineActivated, this, &TestsPanel::edit);
    followProject();
    refresh();
}

QWidget *TestsPanel::makeBar()
{
    auto *bar = new Panel(Token::Surface, Qt::BottomEdge);
    auto *layout = new QHBoxLayout(bar);
    layout->setContentsMargins(space::s, space::xs, space::s, space::xs);
    layout->setSpacing(space::xs);
    m_summary->setElided(true);
    m_new->setMenu(m_newMenu);
    m_mask->setToolTip(plainToolTip(Tr::tr("Put made-up values in place of those that may be real")));
    for (QWidget *widget : QList<QWidget *>{m_runAll, m_cancel, m_new, m_onServer})
        layout->addWidget(widget);
    layout->addSpacing(space::s);
    layout->addWidget(m_summary, 1);
    layout->addWidget(m_mask);

    const auto addTestAction = [&](const QString &iconName, const QString &text, const QKeySequence &keys,
                                   const std::function<void()> &perform) {
        QAction *action = m_list->addAction(theme::icon(iconName), text, keys, this, perform);
        action->setShortcutContext(Qt::WidgetShortcut);
        QToolButton *button = makeIconButton(iconName, text);
        button->setDefaultAction(action);
        layout->addWidget(button);
        m_actions.append(action);
    };
    addTestAction("play", Tr::tr("Run This Test"), {}, [this] { m_plays.play({m_current}); });
    addTestAction("pencil", Tr::tr("Edit Test…"), {}, [this] { edit(0); });
    addTestAction("input-cursor-text", Tr::tr("Rename Test…"), Qt::Key_F2, [this] { rename(); });
    addTestAction("files", Tr::tr("Duplicate Test"), {}, [this] { add(*currentTest()); });
    addTestAction("trash", Tr::tr("Delete Test"), QKeySequence::Delete, [this] {
        m_document.apply(Tr::tr("Delete test %1").arg(m_current.text()),
                         deleting(m_document.project(), currentTest()->ref()));
    });

    connect(m_runAll, &QPushButton::clicked, this, &TestsPanel::runAll);
    connect(m_cancel, &QPushButton::clicked, &m_plays, &TestPlays::cancel);
    connect(m_onServer, &QCheckBox::toggled, this, [this](bool isOn) { m_plays.wantsServer = isOn; });
    connect(m_newMenu, &QMenu::aboutToShow, this, &TestsPanel::fillNewMenu);
    connect(m_mask, &QPushButton::clicked, this, [this] {
        const Project &project = m_document.project();
        m_document.apply(Tr::tr("Change test %1").arg(m_current.text()),
                         putting(project, {PersonalCells(project).masked(*currentTest())}));
        m_plays.play({m_current});
    });
    return bar;
}

const SavedTest *TestsPanel::currentTest() const
{
    return findNamed(m_document.project().tests, m_current);
}

void TestsPanel::runAll()
{
    m_document.finishEditing();
    m_plays.play(namesOf(m_document.project().tests));
}

void TestsPanel::refresh()
{
    const Names names = namesOf(m_document.project().tests);
    QList<SummaryList::Entry> entries;
    Names failed;
    int passed = 0;
    for (const Name &name : names) {
        const Look verdict = m_plays.verdictOf(name);
        const SavedTestResult *result = m_plays.resultOf(name);
        if (result && result->status != Status::Succeeded)
            failed.append(name);
        passed += result && result->status == Status::Succeeded ? 1 : 0;
        entries.append(
            {verdict, name.text(), {}, verdict.label, failed.contains(name) ? verdict.token : Token::Muted});
    }
    const bool hasJustFailed =
        std::exchange(m_wasBusy, m_plays.isBusy()) && !m_plays.isBusy() && !failed.isEmpty();
    if (hasJustFailed && !failed.contains(m_current))
        m_current = failed.first();
    if (!names.contains(m_current))
        m_current = names.value(std::min(std::max(m_list->currentRow(), 0), int(names.size()) - 1));
    {
        const QSignalBlocker quiet(m_list);
        m_list->setEntries(entries);
        m_list->setCurrentRow(int(names.indexOf(m_current)));
    }
    m_list->setHidden(names.isEmpty());
    m_runAll->setEnabled(!names.isEmpty());
    m_cancel->setVisible(m_plays.isBusy());
    m_summary->setText(passed + failed.size() == 0
                           ? QString()
                           : Tr::tr("%1 of %n test(s) passed.", nullptr, int(names.size())).arg(passed));
    m_summary->setToken(failed.isEmpty() ? Token::Muted : Token::Danger);
    showCurrent();
    if (hasJustFailed)
        emit heightWanted(theme::scaled(260));
}

void TestsPanel::showCurrent()
{
    const SavedTest *test = currentTest();
    const SavedTestResult *result = m_plays.resultOf(m_current);
    for (QAction *action : std::as_const(m_actions))
        action->setEnabled(test);
    m_mask->setVisible(test && result && result->status == Status::Refused
                       && !PersonalCells(m_document.project()).leaksIn(*test).isEmpty());
    m_findings->setFindings(result ? result->findings : ScenarioFindings());
    m_pages->setCurrentIndex(result && !result->findings.isEmpty() ? 1 : 0);
    const QString iconName = test ? m_plays.verdictOf(m_current).iconName : lookOf(ObjectKind::Test).iconName;
    m_state->setContent(
        iconName,
        !test ? Tr::tr("There are no saved tests yet. Test a Load, then choose Save as Test in its results.")
        : result ? Tr::tr("All came out as this test expects.")
                 : Tr::tr("Tests run in a throw-away warehouse, on rows of their own."));
}

void TestsPanel::fillNewMenu()
{
    m_newMenu->clear();
    for (const Load &load : m_document.project().loads) {
        m_newMenu->addAction(QString(load.name.text()).replace(u'&', "&&"), this, [this, name = load.name] {
            add({name, blankTest(m_document.project(), name, QDate::currentDate())});
            edit(0);
        });
    }
}

void TestsPanel::add(const SavedTest &test)
{
    m_current = unusedTestName(m_document.project(), test.name);
    m_document.apply(Tr::tr("Add test %1").arg(m_current.text()), {{}, {SavedTest{m_current, test.text}}});
}

void TestsPanel::edit(int line)
{
    const SavedTestResult *result = m_plays.resultOf(m_current);
    const int shown = line == 0 && result ? result->findings.value(0).line : line;
    auto *editor = new TestEditor(m_document, m_current, m_plays.wantsServer, this);
    editor->showLine(shown);
    connect(editor, &QDialog::finished, this, [this, name = m_current] {
        if (!m_plays.isOnServer() && !m_plays.isBusy() && !m_plays.resultOf(name))
            m_plays.play({name});
    });
    editor->open();
}

void TestsPanel::rename()
{
    auto *dialog = new SheetDialog(lookOf(ObjectKind::Test).iconName, Tr::tr("Rename Test"),
                                   Tr::tr("Its file is renamed with it."), this);
    QLineEdit *field = addTestNameField(*dialog, m_current);
    auto *notices = new NoticeList;
    dialog->body().addWidget(notices);
    dialog->addDismissal(Tr::tr("Cancel"));
    connect(dialog->addPrimary(Tr::tr("Rename")), &QPushButton::clicked, this, [=, this, old = m_current] {
        const Name name = field->text().trimmed();
        const Result<Edit> edit = renaming(m_document.project(), {ObjectKind::Test, old}, name);
        if (!edit) {
            notices->showProblem(edit.problem());
            return;
        }
        m_current = name;
        m_document.apply(Tr::tr("Rename test %1").arg(old.text()), *edit);
        dialog->accept();
    });
    dialog->open();
}

} // namespace starwright
