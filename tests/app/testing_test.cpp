#include "model/tr.h"
#include "tests/support/textfiles.h"
#include "tests/support/widgets/desk.h"
#include "tests/support/widgets/workbench.h"
#include "ui/forms/editgrid.h"
#include "ui/forms/forms.h"
#include "ui/results/resultsdialog.h"
#include "ui/savedtests/saveastestdialog.h"
#include "ui/savedtests/testeditor.h"
#include "ui/savedtests/testspanel.h"

#include <QListWidget>
#include <QMenu>
#include <QPushButton>
#include <QTableWidget>
#include <QTest>

using namespace starwright;

namespace {

bool comesToShow(const QWidget &window, const QString &text)
{
    if (QTest::qWaitFor([&] { return drive::visibleText(window).contains(text); }, 40'000))
        return true;
    qWarning().noquote() << drive::visibleText(window);
    return false;
}

/// Of the menu of the visible button with this text.
bool chooseFromButton(const QWidget &window, const QString &button, const QStringList &path)
{
    const auto *opener = qobject_cast<QPushButton *>(visibleButton(window, button));
    QMenu *menu = opener ? opener->menu() : nullptr;
    if (menu)
        emit menu->aboutToShow();
    for (const QString &text : path) {
        const QList<QAction *> actions = menu ? menu->actions() : QList<QAction *>();
        const auto found = std::ranges::find(actions, text, &QAction::text);
        if (found == actions.end())
            return false;
        menu = (*found)->menu();
        (*found)->trigger();
    }
    return true;
}

} // namespace

class TestingTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { installTranslations(); }
    void init();
    void cleanup() { m_desk.reset(); }

    void rehearsalShowsCountsOnEveryLoad();
    void wrongTestFailsAndShowsTheCell();
    void saveAsTestThenEditInTheGrid();
    void newTestIsFilledRenamedAndDeleted();
    void markingAColumnMakesUpItsValues();

private:
    const diagram::Item &pill(const Name &load) const;
    void clickBadge(const Name &load) const;
    TestsPanel &panel() const { return *m_desk->window().findChild<TestsPanel *>(); }
    QString textOf(const Name &test) const;
    QString file(const QString &path) const { return m_desk->document().project().absolutePath(path); }

    std::optional<Desk> m_desk;
};

void TestingTest::init()
{
    m_desk.emplace(QSize(1440, 900));
    QVERIFY(m_desk->openSample());
}

const diagram::Item &TestingTest::pill(const Name &load) const
{
    const diagram::Content &content = m_desk->diagram().picture().content;
    return content.items[content.indexOf({ObjectKind::Load, load}).value_or(0)];
}

void TestingTest::clickBadge(const Name &load) const
{
    const QRect rect = m_desk->diagram().rectOf({ObjectKind::Load, load});
    QTest::mouseClick(m_desk->diagram().viewport(), Qt::LeftButton, {},
                      {rect.center().x(), rect.top() + rect.height() * 4 / 5});
}

QString TestingTest::textOf(const Name &test) const
{
    const SavedTest *found = findNamed(m_desk->document().project().tests, test);
    return found ? found->text : QString();
}

void TestingTest::rehearsalShowsCountsOnEveryLoad()
{
    using Shown = QList<std::pair<Mark, qint64>>;
    Document &document = m_desk->document();
    document.selectPackage("Nightly");
    QVERIFY(m_desk->choose("Test") && m_desk->settle());
    QHash<Name, Shown> rehearsed;
    for (const Load &load : document.project().loads) {
        QVERIFY(pill(load.name).isTested);
        rehearsed[load.name] = pill(load.name).counts;
    }
    QCOMPARE(rehearsed["Customers_shop"], (Shown{{Mark::Insert, 60}}));
    QVERIFY(!QFile::exists(file("warehouse.sqlite")));
    screenshotBothThemes(m_desk->window(), "rehearsal");

    clickBadge("Products_shop");
    auto *results = drive::control<ResultsDialog>(m_desk->window());
    QVERIFY(results && comesToShow(*results, "Test results: Products_shop")
            && comesToShow(*results, "Data Changes"));
    results->reject();
    QVERIFY(document.selectedObjects().isEmpty());

    Load changed = *document.project().load("Stores_shop");
    changed.sourceId = {"name"};
    document.apply("Change", putting(document.project(), {changed}));
    QTRY_VERIFY(!pill("Sales_shop").isTested);
    document.undoStack().undo();
    QTRY_VERIFY(pill("Sales_shop").isTested);

    QVERIFY(m_desk->choose("Run All") && m_desk->settle());
    for (const Load &load : document.project().loads) {
        QVERIFY(!pill(load.name).isTested);
        QCOMPARE(pill(load.name).counts, rehearsed[load.name]);
    }
}

void TestingTest::wrongTestFailsAndShowsTheCell()
{
    QVERIFY(m_desk->choose("Run Saved Tests") && comesToShow(panel(), "3 of 3 tests passed."));
    const QString path = file("tests/Sales amounts.scenario");
    writeTextFile(path, textOfFile(path).replace("8.50", "10.00"));
    QVERIFY(comesToShow(panel(), "2 of 3 tests passed."));
    QVERIFY(drive::click(panel(), "Run Tests")
            && comesToShow(panel(), "Line 22: The rows of STAR.FACT_Sales differ."));
    const auto *table = drive::control<QTableWidget>(panel(), "Differences");
    QCOMPARE(table->rowCount(), 2);
    QCOMPARE(table->item(0, 4)->text(), "10");
    QCOMPARE(table->item(1, 4)->text(), "8.5");
    for (int column = 0; column < table->columnCount(); ++column)
        QCOMPARE(table->item(1, column)->data(Qt::AccessibleDescriptionRole).isValid(), column == 4);
    QVERIFY(m_desk->settle());
    screenshotBothThemes(m_desk->window(), "tests-panel");
    QVERIFY(!QFile::exists(file("warehouse.sqlite")));
}

void TestingTest::saveAsTestThenEditInTheGrid()
{
    Document &document = m_desk->document();
    QVERIFY(m_desk->choose("Run All") && m_desk->settle());
    document.setEnvironment("day2");
    QVERIFY(m_desk->settle() && m_desk->choose("Test") && m_desk->settle());
    clickBadge("Customers_shop");
    auto *results = drive::control<ResultsDialog>(m_desk->window());
    QVERIFY(results && drive::click(*results, "Save as Test…"));
    auto *sheet = drive::control<SaveAsTestDialog>(*results);
    QVERIFY(comesToShow(*sheet, "A first night fills the Table as it was"));
    screenshotBothThemes(*sheet, "save-as-test");
    const QString proposed = drive::control<QLineEdit>(*sheet, "Name")->text();
    QCOMPARE(proposed, "Customers_shop");
    QVERIFY(drive::type(*sheet, "Name", "a/b") && drive::click(*sheet, "Add Test")
            && comesToShow(*sheet, "cannot be a file’s name"));
    QVERIFY(drive::type(*sheet, "Name", proposed) && drive::click(*sheet, "Add Test"));
    const QString saved = textOf(proposed);
    QVERIFY(saved.contains("expect STAR.DIM_Customer"));
    screenshotBothThemes(*results, "results-with-test");

    QVERIFY(drive::click(*results, "Edit Test"));
    auto *editor = drive::control<TestEditor>(*results);
    QVERIFY(editor && comesToShow(*editor, "Passed"));
    drive::control<QListWidget>(*editor)->setCurrentRow(2);
    const QString id = drive::control<EditGrid>(*editor)->rows().first().first().text;
    QVERIFY(drive::typeInCell(*editor, id, 3, "Far | Away")
            && comesToShow(*editor, "The rows of STAR.DIM_Customer differ."));
    QVERIFY(textOf(proposed).contains("\"Far | Away\""));
    drive::control<QListWidget>(*editor)->setCurrentRow(5);
    screenshotBothThemes(*editor, "test-editor");
    QVERIFY(drive::click(*editor, "Expect What Was Found") && comesToShow(*editor, "Passed"));
    QCOMPARE(textOf(proposed).count("Far | Away"), 2);

    document.undoStack().undo();
    document.undoStack().undo();
    QCOMPARE(textOf(proposed), saved);
    QVERIFY(document.save());
    QCOMPARE(textOfFile(file("tests/Customers_shop.scenario")), saved.toUtf8() + '\n');
}

void TestingTest::newTestIsFilledRenamedAndDeleted()
{
    Document &document = m_desk->document();
    QVERIFY(m_desk->choose("Tests") && chooseFromButton(panel(), "New Test", {"Stores_shop"}));
    auto *editor = drive::control<TestEditor>(panel());
    QVERIFY(editor && drive::click(*editor, "Add Row"));
    drive::control<EditGrid>(*editor)->finishEditing();
    QVERIFY(drive::typeInCell(*editor, "NULL", 0, "1") && drive::typeInCell(*editor, "1", 1, "Quay"));
    QVERIFY(chooseFromButton(*editor, "Columns", {"channel"}));
    QVERIFY2(textOf("Stores_shop")
                 .startsWith("given STG.Stores\n  id | name | city\n  1  | Quay | NULL\nrun Stores_shop at"),
             qPrintable(textOf("Stores_shop")));
    QVERIFY(chooseFromButton(*editor, "Add Step", {"Next Night"})
            && drive::typeInCell(*editor, "1", 1, "Dock"));
    QVERIFY(chooseFromButton(*editor, "Add Step", {"Expected Rows", "STAR.Targets"})
            && drive::click(*editor, "Remove Step"));
    QVERIFY(comesToShow(*editor, "Failed") && drive::click(*editor, "Expect What Was Found")
            && comesToShow(*editor, "Passed"));
    QVERIFY2(textOf("Stores_shop")
                 .contains(QRegularExpression("Insert 1, Update 0[^~]*Quay[^~]*Dock[^~]*Insert 0, Update 1")),
             qPrintable(textOf("Stores_shop")));
    QVERIFY(!textOf("Stores_shop").contains("Targets"));
    QVERIFY(drive::click(*editor, "Done") && document.save()
            && QFile::exists(file("tests/Stores_shop.scenario")));

    QVERIFY(drive::click(panel(), "Rename Test…"));
    auto *sheet = drive::control<SheetDialog>(panel());
    QVERIFY(drive::type(*sheet, "Name", "late CUSTOMER") && drive::click(*sheet, "Rename")
            && comesToShow(*sheet, "already"));
    QVERIFY(drive::type(*sheet, "Name", "Stores") && drive::click(*sheet, "Rename") && document.save());
    QVERIFY(QFile::exists(file("tests/Stores.scenario"))
            && !QFile::exists(file("tests/Stores_shop.scenario")));
    QVERIFY(drive::click(panel(), "Delete Test") && document.save());
    QCOMPARE(QDir(file("tests")).entryList(QDir::Files).size(), 3);
}

void TestingTest::markingAColumnMakesUpItsValues()
{
    Document &document = m_desk->document();
    const Table before = *document.project().table("STAR.DIM_Customer");
    Table after = before;
    after.columns[0].pii = true;
    after.columns[2].name = "town";
    after.name = "STAR.DIM_Client";
    const Result<Edit> edit = formEdit(document.project(), before, after);
    QVERIFY(edit);
    document.apply("Change", *edit);
    for (const SavedTest &test : document.project().tests)
        QVERIFY2(!test.text.contains(QRegularExpression("Moss|Okoro|Voss|Rao")), qPrintable(test.text));
    QVERIFY(m_desk->choose("Run Saved Tests") && comesToShow(panel(), "3 of 3 tests passed."));
}

QTEST_MAIN(TestingTest)
#include "testing_test.moc"
