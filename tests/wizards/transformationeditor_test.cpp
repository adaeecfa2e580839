#include "model/validation.h"
#include "tests/support/shareddata.h"
#include "tests/support/testwarehouse.h"
#include "tests/support/widgets/wizardfixture.h"
#include "ui/forms/editgrid.h"
#include "ui/forms/forms.h"
#include "ui/forms/sqleditor.h"
#include "ui/results/rowgrid.h"
#include "wizards/transformation/joincanvas.h"
#include "wizards/transformation/joinseditor.h"
#include "wizards/transformation/outputseditor.h"

#include <QApplication>
#include <QLineEdit>
#include <QPushButton>
#include <QTabWidget>
#include <QToolButton>
#include <QTreeWidget>

using namespace starwright;

namespace {

const QByteArray fourOrders = "order_id,customer_id,amount\n1,C-1,5\n2,C-1,7\n3,C-2,1\n4,C-9,2\n";

/// The preview's rows in order of text, with bars between cells and blanks between rows.
QString previewedRows(const QWidget &window)
{
    const RowGrid *grid = drive::settle(window) ? drive::control<RowGrid>(window) : nullptr;
    QStringList rows;
    for (int row = 0; grid && row < grid->model()->rowCount(); ++row) {
        QStringList cells;
        for (int column = 0; column < grid->model()->columnCount(); ++column)
            cells.append(grid->model()->index(row, column).data().toString());
        rows.append(cells.join(u'|'));
    }
    rows.sort();
    return rows.join(u' ');
}

bool addInput(const QWidget &window, const QString &object)
{
    auto *tree = drive::control<QTreeWidget>(window);
    tree->setCurrentItem(tree->findItems(object, Qt::MatchExactly).value(0));
    QTest::keyClick(tree, Qt::Key_Return);
    return tree->currentItem() && drive::settle(window);
}

void tick(const QWidget &window, qsizetype input, const Name &column)
{
    auto *canvas = drive::control<JoinCanvas>(window);
    QTest::mouseClick(canvas, Qt::LeftButton, {}, canvas->rectOf({input, column}).center());
}

void dragJoin(const QWidget &window, const drafting::InputColumn &from, const drafting::InputColumn &to)
{
    auto *canvas = drive::control<JoinCanvas>(window);
    const QPoint end = canvas->rectOf(to).center();
    QTest::mousePress(canvas, Qt::LeftButton, {}, canvas->rectOf(from).center());
    QMouseEvent move(QEvent::MouseMove, end, canvas->mapToGlobal(end), Qt::NoButton, Qt::LeftButton, {});
    QApplication::sendEvent(canvas, &move);
    QTest::mouseRelease(canvas, Qt::LeftButton, {}, end);
}

bool openTab(const QWidget &window, int index)
{
    drive::control<QTabWidget>(window)->setCurrentIndex(index);
    return drive::settle(window);
}

/// Typing would open a list of columns, which without a screen takes the focus from the cell.
bool pasteInCell(const QWidget &window, const QString &row, int column, const QString &text)
{
    QApplication::processEvents();
    auto *line = drive::clickCell(window, row, column)
                     ? drive::control<QLineEdit>(*drive::control<EditGrid>(window))
                     : nullptr;
    if (!line)
        return false;
    line->setText(text);
    QTest::keyClick(line, Qt::Key_Return);
    QApplication::processEvents();
    return true;
}

bool addExpression(const QWidget &window, const QString &name, const QString &expression,
                   const QString &aggregate = {})
{
    QTest::mouseClick(drive::control<QToolButton>(window, "Add expression"), Qt::LeftButton);
    drive::control<EditGrid>(window)->finishEditing();
    QApplication::processEvents();
    return drive::typeInCell(window, "value", OutputsEditor::NameCell, name)
           && pasteInCell(window, name, OutputsEditor::ValueCell, expression)
           && (aggregate.isEmpty()
               || drive::chooseInCell(window, name, OutputsEditor::AggregateCell, aggregate));
}

QString sqlOf(const QWidget &window)
{
    return drive::control<SqlEditor>(window, "SQL")->sql().simplified();
}

QString markedSql(const QWidget &window)
{
    QStringList marked;
    for (const auto &mark : drive::control<SqlEditor>(window, "SQL")->extraSelections())
        marked.append(mark.cursor.selectedText());
    return marked.join(u' ');
}

} // namespace

class TransformationEditorTest : public WizardFixture
{
    Q_OBJECT

    bool addShop()
    {
        return addSource("customers.csv", "customer_id,name\nC-1,Ada\nC-2,Ben\nC-3,Cy\n")
               && addSource("orders.csv", fourOrders);
    }

    void defineJaffleOrders()
    {
        Wizard &wizard = opened(transformationWizard, Name("STG.raw_orders"));
        QVERIFY(drive::type(wizard, "Name", "DWH.V_Orders") && addInput(wizard, "STG.raw_payments"));
        QVERIFY(drive::typeInCell(wizard, "id", OutputsEditor::NameCell, "order_id"));
        QVERIFY(drive::typeInCell(wizard, "user_id", OutputsEditor::NameCell, "customer_id"));
        for (const QString method : {"credit_card", "coupon", "bank_transfer", "gift_card"}) {
            const QString name = method + "_amount";
            QVERIFY(addExpression(wizard, name, "amount / 100", "Sum"));
            QVERIFY(
                pasteInCell(wizard, name, OutputsEditor::ConditionCell, "payment_method = '" + method + "'"));
            QVERIFY(pasteInCell(wizard, name, OutputsEditor::IfEmptyCell, "0"));
        }
        QVERIFY(addExpression(wizard, "amount", "amount / 100", "Sum"));
        screenshots(wizard, "regular-columns");
        QVERIFY(openTab(wizard, 1));
        QVERIFY2(drive::visibleText(wizard).contains("99 rows before, 113 rows after."),
                 qPrintable(drive::visibleText(wizard)));
        screenshots(wizard, "regular-joins");
        QVERIFY(finish(wizard));
    }

    void defineJaffleCustomers()
    {
        Wizard &wizard = opened(transformationWizard, Name("STG.raw_customers"));
        QVERIFY(drive::type(wizard, "Name", "DWH.V_Customers") && addInput(wizard, "DWH.V_Orders"));
        QVERIFY(sqlOf(wizard).endsWith("ON V_Orders.customer_id = raw_customers.id"));
        QVERIFY(drive::typeInCell(wizard, "id", OutputsEditor::NameCell, "customer_id"));
        QVERIFY(addExpression(wizard, "first_order", "order_date", "Minimum"));
        QVERIFY(addExpression(wizard, "most_recent_order", "order_date", "Maximum"));
        QVERIFY(addExpression(wizard, "number_of_orders", "nullif(count(order_id), 0)"));
        QVERIFY(addExpression(wizard, "customer_lifetime_value", "amount", "Sum"));
        QVERIFY(finish(wizard));
    }

private slots:
    void initTestCase() { prepare(); }
    void init() { openProject(); }
    void cleanup() { closeProject(); }

    void jaffleShopIsBuiltWithoutSql_data() { addDatabaseRows(); }

    void jaffleShopIsBuiltWithoutSql()
    {
        QFETCH(const TestDatabase, database);
        const std::optional<Connection> warehouse = newWarehouse(database);
        if (!warehouse || !QFile::exists(sharedData("jaffle_shop")))
            QSKIP("The data set jaffle_shop, or PostgreSQL, is absent.");
        Settings settings = project().settings;
        settings.setConnection(*warehouse);
        m_document->apply("Connect", putting(project(), {settings}));
        for (const QString name : {"customers", "orders", "payments"})
            QVERIFY(addSource("raw_" + name + ".csv",
                              textOfFile(sharedData("jaffle_shop/raw_" + name + ".csv"))));
        defineJaffleOrders();
        defineJaffleCustomers();
        QVERIFY(!QTest::currentTestFailed());
        QCOMPARE(validate(project()), Problems());
        for (const Name view : {"DWH.V_Customers", "DWH.V_Orders"}) {
            QCOMPARE(project().transformation(view)->type, TransformationType::Regular);
            QVERIFY(finish(opened(persistingWizard, view)));
        }
        QVERIFY(runAll());

        for (const QString name : {"Customers", "Orders"}) {
            QStringList expected =
                QString(textOfFile(sharedData("jaffle_shop/expected/" + name.toLower() + ".csv")))
                    .trimmed()
                    .split(u'\n');
            QCOMPARE(texts(namesOf(project().table("DWH.V_" + name + "_T")->columns)).join(u','),
                     expected.takeFirst());
            QStringList actual;
            for (const QStringList &row : queryWarehouse(project(), "SELECT * FROM {DWH.V_" + name + "_T}"))
                actual.append(row.join(u',').remove("NULL"));
            // The warehouse's fixed spelling has no trailing zeros.
            expected.replaceInStrings(QRegularExpression(R"(\.00\b)"), "");
            expected.sort();
            actual.sort();
            QCOMPARE(actual, expected);
        }
    }

    void joinSaysWhatItDoesToRows()
    {
        QVERIFY(addShop());
        Wizard &wizard = opened(transformationWizard, Name("STG.customers"));
        QVERIFY(addInput(wizard, "STG.orders") && openTab(wizard, 1));
        QVERIFY(sqlOf(wizard).endsWith(
            "LEFT JOIN STG.orders AS orders ON orders.customer_id = customers.customer_id"));
        QVERIFY(drive::visibleText(wizard).contains("3 rows before, 4 rows after. Some rows find several"));
        QVERIFY(drive::visibleText(wizard).contains("3 of 4 are found in STG.customers"));
        QVERIFY(drive::chooseInCell(wizard, "orders", JoinsEditor::KindCell, "Inner")
                && drive::settle(wizard));
        QVERIFY(drive::visibleText(wizard).contains("3 rows before, 3 rows after."));
        QVERIFY(drive::visibleText(wizard).contains("It loses 1 row without"));
        QVERIFY(drive::chooseInCell(wizard, "orders", JoinsEditor::KindCell, "Full")
                && drive::settle(wizard));
        QVERIFY(drive::visibleText(wizard).contains("3 rows before, 5 rows after."));
        QVERIFY(drive::visibleText(wizard).contains("It adds 1 row that only"));
    }

    void columnsAreJoinedByMouseAndByKeyboard()
    {
        QVERIFY(addSource("a.csv", "n,word\n1,one\n2,two\n") && addSource("b.csv", "label,size\n2,7\nx,8\n"));
        Wizard &wizard = opened(transformationWizard, Name("STG.a"));
        QVERIFY(addInput(wizard, "STG.b"));
        QVERIFY(wizard.status().contains("is not joined"));
        dragJoin(wizard, {0, "n"}, {1, "label"});
        tick(wizard, 1, "size");
        tick(wizard, 0, "n");
        QCOMPARE(previewedRows(wizard), "one|NULL two|7");
        const QString byMouse = sqlOf(wizard);
        QVERIFY(byMouse.endsWith("ON CAST(b.label AS TEXT) = CAST(a.n AS TEXT)"));

        for (int step = 0; step < 3; ++step)
            QTest::mouseClick(drive::control<QToolButton>(wizard, "Undo"), Qt::LeftButton);
        QVERIFY(wizard.status().contains("is not joined"));
        for (const Qt::Key key :
             {Qt::Key_Space, Qt::Key_Return, Qt::Key_Right, Qt::Key_Return, Qt::Key_Down, Qt::Key_Space})
            QTest::keyClick(drive::control<JoinCanvas>(wizard), key);
        QCOMPARE(sqlOf(wizard), byMouse);
    }

    void selectedInputsAreJoinedReorderedAndRenamed()
    {
        QVERIFY(addShop());
        m_document->selectObjects(
            {{ObjectKind::Source, "STG.customers"}, {ObjectKind::Source, "STG.orders"}});
        Wizard &wizard = opened(transformationWizard, Name("STG.orders"));
        QVERIFY(drive::settle(wizard) && addExpression(wizard, "twice", "(orders.amount * 2) || 'orders.'"));
        QCOMPARE(previewedRows(wizard), "C-1|Ada|10orders. C-1|Ada|14orders. C-2|Ben|2orders. C-3|Cy|NULL");
        dragJoin(wizard, {1, {}}, {0, {}});
        QCOMPARE(previewedRows(wizard),
                 "C-1|Ada|10orders. C-1|Ada|14orders. C-2|Ben|2orders. NULL|NULL|4orders.");

        auto *canvas = drive::control<JoinCanvas>(wizard);
        wizard.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&wizard));
        QTest::mouseDClick(canvas, Qt::LeftButton, {}, canvas->rectOf({0, {}}).center());
        QVERIFY(drive::type(wizard, "Name of the input", "my o"));
        QTest::keyClick(wizard.windowHandle(), Qt::Key_Return);
        QVERIFY2(sqlOf(wizard).endsWith(
                     R"(("my o".amount * 2) || 'orders.' AS twice FROM STG.orders AS "my o" LEFT JOIN )"
                     R"(STG.customers AS customers ON customers.customer_id = "my o".customer_id)"),
                 qPrintable(sqlOf(wizard)));
    }

    void halfTypedExpressionIsMarkedAndKept()
    {
        QVERIFY(addShop());
        Wizard &wizard = opened(transformationWizard, Name("STG.orders"));
        QVERIFY(addExpression(wizard, "half", "round(amount / ") && finish(wizard) && m_document->save());
        QCOMPARE(m_document->analysis().problems.value(0).field, "columns[3].expression");

        const Project before = project();
        Wizard &editor = opened(transformationEditor, Name("DWH.V_orders"));
        const auto problem = [&] {
            return drive::control<EditGrid>(editor)->rows()[3][OutputsEditor::ValueCell].problem;
        };
        QVERIFY(problem().contains("half"));
        QVERIFY(pasteInCell(editor, "half", OutputsEditor::ValueCell, "amont / 2") && drive::settle(editor));
        QVERIFY(problem().contains("amont"));
        screenshots(editor, "regular-problem");
        QVERIFY(pasteInCell(editor, "half", OutputsEditor::ValueCell, "amount / 2"));
        QVERIFY(openTab(editor, 2) && drive::type(editor, "Row filter", "order_id = 1"));
        QCOMPARE(previewedRows(editor), "1|C-1|5|2.50");
        QVERIFY(drive::click(editor, "Convert to Manual"));
        QCOMPARE(previewedRows(editor), "1|C-1|5|2.50");
        QVERIFY(finish(editor));
        QCOMPARE(project().transformations.first().type, TransformationType::Manual);
        m_document->undoStack().undo();
        QCOMPARE(project(), before);
    }

    void expressionOutlastsAnInputWithTheSameColumn()
    {
        QVERIFY(addShop());
        Wizard &wizard = opened(transformationWizard, Name("STG.orders"));
        QVERIFY(addExpression(wizard, "who", "lower(customer_id)") && addInput(wizard, "STG.customers"));
        QVERIFY(sqlOf(wizard).contains("lower(orders.customer_id) AS who"));
        QCOMPARE(previewedRows(wizard), "1|C-1|5|c-1 2|C-1|7|c-1 3|C-2|1|c-2 4|C-9|2|c-9");
    }

    void cycleIsAProblemThatCanBeSaved()
    {
        QVERIFY(addShop() && finish(opened(transformationWizard, Name("STG.orders"))));
        Wizard &second = opened(transformationWizard, Name("DWH.V_orders"));
        QVERIFY(drive::type(second, "Name", "DWH.V_Later") && finish(second));
        Wizard &editor = opened(transformationEditor, Name("DWH.V_orders"));
        QVERIFY(addInput(editor, "DWH.V_Later"));
        QVERIFY2(editor.status().contains("DWH.V_Later"), qPrintable(editor.status()));
        QVERIFY(finish(editor) && m_document->save());
    }

    void unionMatchesByNameAndMapsTheRest()
    {
        QVERIFY(addSource("north.csv", "id,Shop Name,town\n1,Ada,Lyon\n")
                && addSource("south.csv", "city,shop_name,id\nPune,Cy,S-1\n"));
        Wizard &wizard = opened(transformationWizard, Name("STG.north"));
        QVERIFY(drive::click(wizard, "Union") && addInput(wizard, "STG.south"));
        QCOMPARE(previewedRows(wizard), "1|Ada|Lyon|NULL S-1|Cy|NULL|Pune");
        screenshots(wizard, "union");
        QVERIFY(drive::chooseInCell(wizard, "town", 2, "city")
                && drive::typeInCell(wizard, "town", 0, "place"));
        QCOMPARE(previewedRows(wizard), "1|Ada|Lyon S-1|Cy|Pune");
        QVERIFY(drive::clickCell(wizard, "id", 3) && drive::settle(wizard));
        QVERIFY(drive::control<EditGrid>(wizard)->rows()[0][2].problem.contains("Take both as text"));
    }

    void manualSqlIsCompletedAndMarked()
    {
        QVERIFY(addShop());
        Wizard &wizard = opened(transformationWizard, Name());
        QVERIFY(drive::click(wizard, "Manual"));
        auto *sql = drive::control<SqlEditor>(wizard, "SQL");
        for (const char *start : {"SELECT 1 FROM ord", " o WHERE o.amo"}) {
            QTest::keyClicks(sql, start);
            QVERIFY(QApplication::activePopupWidget());
            QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Tab);
        }
        QCOMPARE(sql->sql(), "SELECT 1 FROM STG.orders o WHERE o.amount");

        QVERIFY(drive::type(wizard, "SQL", "SELECT o.amount, o.total\nFROM STG.orders o")
                && drive::settle(wizard));
        QCOMPARE(markedSql(wizard), "o.total");
        screenshots(wizard, "manual");
        QVERIFY(drive::type(wizard, "SQL", "SELECT 1 FROM STG.older"));
        QCOMPARE(markedSql(wizard), "STG.older");
    }

    void renamedColumnIsFollowedInOneStep()
    {
        QVERIFY(addShop() && finish(opened(transformationWizard, Name("STG.orders"))));
        m_document->apply(
            "Add", putting(project(), {Transformation{.name = "DWH.V_Sum",
                                                      .sql = "SELECT sum(amount) AS s FROM DWH.V_orders"}}));
        const Project before = project();
        Source renamed = *project().source("STG.orders");
        renamed.columns.last().name = "cents";
        renamed.columns.last().header = "amount";
        m_document->apply("Rename", *formEdit(project(), *project().source("STG.orders"), renamed));
        Wizard &editor = opened(transformationEditor, Name("DWH.V_orders"));
        QVERIFY(drive::typeInCell(editor, "orders.cents", OutputsEditor::NameCell, "paid") && finish(editor));
        QCOMPARE(project().transformation("DWH.V_Sum")->sql, "SELECT sum(paid) AS s FROM DWH.V_orders");
        QCOMPARE(previewedRows(opened(transformationEditor, Name("DWH.V_Sum"))), "15");
        m_document->undoStack().undo();
        m_document->undoStack().undo();
        QCOMPARE(project(), before);
    }
};

QTEST_MAIN(TransformationEditorTest)
#include "transformationeditor_test.moc"
