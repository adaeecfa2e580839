#include "engine/run/run.h"
#include "model/validation.h"
#include "tests/support/shareddata.h"
#include "tests/support/widgets/wizardfixture.h"
#include "ui/forms/editgrid.h"
#include "ui/forms/sqleditor.h"
#include "ui/results/resultsdialog.h"
#include "ui/results/rowgrid.h"
#include "wizards/load/patternmatrix.h"
#include "wizards/load/planeditor.h"

#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QRadioButton>
#include <QTreeWidget>

using namespace starwright;

namespace {

/// A row of the grid that is showing, with bars between its cells.
QString shownRow(const QWidget &window, int row)
{
    const RowGrid *grid = drive::settle(window) ? drive::control<RowGrid>(window) : nullptr;
    QStringList cells;
    for (int column = 0; grid && column < grid->model()->columnCount(); ++column)
        cells.append(grid->model()->index(row, column).data().toString());
    return cells.join(u'|');
}

} // namespace

class WizardsTest : public WizardFixture
{
    Q_OBJECT

    void defineNorthwindStar(const QStringList &paths, const QString &lines)
    {
        Wizard &sources = opened(sourceWizard, paths);
        QVERIFY(drive::settle(sources));
        QVERIFY(drive::click(sources, "Tick None"));
        for (const QString &name : QStringList{"STG.Customers", "STG.Products", "STG.Orders", lines})
            QVERIFY(drive::clickCell(sources, name, 0));
        QVERIFY(drive::typeInCell(sources, lines, 1, "STG.Lines"));
        screenshots(sources, "source-files");
        QVERIFY(drive::goTo(sources, "Columns"));
        screenshots(sources, "source-columns");
        QVERIFY(finish(sources));

        Wizard &query = opened(transformationWizard, Name("STG.Lines"));
        QVERIFY(drive::click(query, "Manual") && drive::type(query, "Name", "DWH.V_Sales"));
        QVERIFY(drive::type(query, "SQL",
                            "-- One row for each order line\n"
                            "SELECT l.OrderID, l.ProductID, o.CustomerID, o.OrderDate, l.Quantity,\n"
                            "    l.UnitPrice * l.Quantity * (1 - l.Discount) AS NetSales\n"
                            "FROM STG.Lines l JOIN STG.Orders o ON o.OrderID = l.OrderID"));
        QVERIFY2(shownRow(query, 0).startsWith("10248|11|VINET|1996-07-04"), qPrintable(shownRow(query, 0)));
        screenshots(query, "transformation");
        QVERIFY(finish(query));

        QVERIFY(finish(opened(loadWizard, Name("STG.Customers"))));
        QVERIFY(finish(opened(loadWizard, Name("STG.Products"))));
        Wizard &fact = opened(loadWizard, Name());
        screenshots(fact, "load-table");
        QVERIFY(drive::goTo(fact, "Mapping"));
        QVERIFY(drive::typeInCell(fact, "NetSales", PlanEditor::ColumnType, "decimal(14,4)"));
        screenshots(fact, "load-mapping");
        QVERIFY(drive::goTo(fact, "Pattern"));
        QCOMPARE(drive::control<PatternMatrix>(fact)->effect().counts[Mark::Insert], 2155);
        QCOMPARE(drive::control<PatternMatrix>(fact)->effect().warnings, QStringList());
        screenshots(fact, "load-pattern-fact");
        QVERIFY(finish(fact));
    }

private slots:
    void initTestCase() { prepare(); }
    void init() { openProject(); }
    void cleanup() { closeProject(); }

    void northwindStarIsBuiltTestedAndRun_data()
    {
        QTest::addColumn<QStringList>("files");
        QTest::addColumn<QString>("lines");
        QTest::newRow("CSV") << QStringList{"csv/Customers.csv", "csv/Products.csv", "csv/Orders.csv",
                                            "csv/OrderDetails.csv"}
                             << "STG.OrderDetails";
        QTest::newRow("SQLite") << QStringList{"northwind.sqlite"} << "STG.Order Details";
    }

    void northwindStarIsBuiltTestedAndRun()
    {
        QFETCH(QStringList, files);
        QFETCH(QString, lines);
        for (QString &path : files)
            path = sharedData("northwind/" + path);
        if (!QFile::exists(files.first()))
            QSKIP("The Northwind data set is not there.");
        defineNorthwindStar(files, lines);
        if (QTest::currentTestFailed())
            return;
        QCOMPARE(m_document->undoStack().count(), 5);
        QCOMPARE(m_document->analysis().problems, Problems());

        RunController controller(*m_document, m_window.get());
        QVERIFY(perform(controller, controller.testAction()));
        controller.showResultsAction()->trigger();
        const ResultsDialog *results = drive::control<ResultsDialog>(*m_window);
        QVERIFY(results);
        QVERIFY2(shownRow(*results, 0).contains("VINET"), qPrintable(shownRow(*results, 0)));
        QCOMPARE(drive::control<RowGrid>(*results)->model()->rowCount(), 2155);
        QVERIFY(drive::click(*results, "Next: Target Output"));
        QVERIFY2(shownRow(*results, 0).startsWith("Insert|"), qPrintable(shownRow(*results, 0)));
        QCOMPARE(drive::control<RowGrid>(*results)->model()->rowCount(), 2155);
        QVERIFY(drive::type(*results, "Find in rows", "10248|72"));
        QVERIFY2(shownRow(*results, 0).endsWith("|10248|1996-07-04|5|174.0000"),
                 qPrintable(shownRow(*results, 0)));
        QVERIFY(!QFile::exists(m_folder->filePath("warehouse.sqlite")));
        QVERIFY(drive::click(*results, "Finalize 3 Loads"));

        QVERIFY(perform(controller, controller.runAllAction()));
        QCOMPARE(inWarehouse(
                     "SELECT count(*), sum(CAST(round(NetSales * 10000) AS INTEGER)) FROM STAR_FACT_Sales"),
                 "2155|12657930395");
        QCOMPARE(inWarehouse("SELECT count(*), printf('%.4f', sum(NetSales)) FROM STAR_FACT_Sales f "
                             "JOIN STAR_DIM_Customers c ON c.surrogate_key = f.Customer_sk WHERE CompanyName "
                             "= 'QUICK-Stop'"),
                 "86|110277.3050");
        QCOMPARE(
            inWarehouse("SELECT count(*), printf('%.4f', sum(NetSales)) FROM STAR_FACT_Sales f "
                        "JOIN STAR_DIM_Products p ON p.surrogate_key = f.Product_sk WHERE CategoryID = 1"),
            "404|267868.1800");
    }

    void droppedAndTypedFilesAreOneUndoStep()
    {
        Wizard &wizard = opened(sourceWizard, QStringList());
        QVERIFY(!wizard.nextButton().isEnabled());
        screenshots(wizard, "source-empty");
        QMimeData dropped;
        dropped.setUrls({QUrl::fromLocalFile(file("a/customers.csv", threeCustomers))});
        QDragEnterEvent enter({9, 9}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
        QApplication::sendEvent(&wizard.page(), &enter);
        QDropEvent drop({9, 9}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
        QApplication::sendEvent(&wizard.page(), &drop);
        file("b/customers.csv", "n\n1\n");
        QVERIFY(drive::type(wizard, "Path", "b/customers.csv\n"));
        QVERIFY(drive::settle(wizard));

        QVERIFY(drive::typeInCell(wizard, "STG.customers_2", 1, "stg.Customers"));
        QVERIFY(!wizard.nextButton().isEnabled());
        QVERIFY(wizard.status().contains("already"));
        QVERIFY(drive::typeInCell(wizard, "stg.Customers", 1, "STG.Numbers"));
        QVERIFY(finish(wizard));
        QCOMPARE(listed(namesOf(project().sources)), "STG.customers, STG.Numbers");
        QCOMPARE(project().settings.connection(project().sources.last().connection)->path, "b");
        QCOMPARE(m_document->selection().name.text(), "STG.customers");

        m_document->undoStack().undo();
        QVERIFY(project().sources.isEmpty() && project().settings.connections.isEmpty());
    }

    void missingFileIsLeftOutAndEncodingIsAskedFor()
    {
        Wizard &wizard = opened(
            sourceWizard, QStringList{m_folder->filePath("gone.csv"), file("towns.csv", "town\nK\xF6ln\n")});
        QVERIFY(drive::settle(wizard));
        QVERIFY(wizard.status().contains("gone.csv"));
        QVERIFY(drive::click(wizard, "Leave It Out"));
        QVERIFY(drive::goTo(wizard, "Columns"));
        QVERIFY(!wizard.nextButton().isEnabled());
        screenshots(wizard, "source-encoding");
        QVERIFY(drive::choose(wizard, "Encoding", "ISO-8859-1"));
        QCOMPARE(shownRow(wizard, 0), "Köln");
        QVERIFY(finish(wizard));
        QCOMPARE(project().sources.first().encoding, "ISO-8859-1");
    }

    void questionIsAnsweredAndATypeThatDoesNotFitIsRefused()
    {
        Wizard &wizard = opened(sourceWizard, QStringList{file("visits.csv", "who,day\nAda,01/02/2025\n")});
        QVERIFY(drive::goTo(wizard, "Columns"));
        QCOMPARE(shownRow(wizard, 0), "Ada|01/02/2025");
        QVERIFY(wizard.nextButton().isEnabled() && wizard.status().contains("question"));
        screenshots(wizard, "source-question");
        QVERIFY(drive::click(wizard, drive::control<QRadioButton>(wizard)->text()));
        QCOMPARE(shownRow(wizard, 0), "Ada|2025-02-01");

        QVERIFY(drive::chooseInCell(wizard, "who", 1, "integer"));
        QVERIFY(drive::settle(wizard));
        QVERIFY(!wizard.nextButton().isEnabled() && wizard.status().contains("Ada"));
        QVERIFY(drive::chooseInCell(wizard, "who", 1, "text"));
        QVERIFY(drive::click(wizard, "Back"));
        QVERIFY(finish(wizard));
        QCOMPARE(project().sources.first().columns.last().format, "dd/MM/yyyy");
    }

    void queryIsInsertedPreviewedAndEdited()
    {
        QVERIFY(addSource("customers.csv", threeCustomers));
        Wizard &wizard = opened(transformationWizard, Name());
        QVERIFY(drive::click(wizard, "Manual"));
        auto *objects = drive::control<QTreeWidget>(wizard);
        const QPoint first = objects->visualItemRect(objects->topLevelItem(0)).center();
        QTest::mouseClick(objects->viewport(), Qt::LeftButton, {}, first);
        QTest::mouseDClick(objects->viewport(), Qt::LeftButton, {}, first);
        QCOMPARE(shownRow(wizard, 1), "C-2|Ben|Cork");

        QVERIFY(drive::type(wizard, "SQL", "SELECT village FROM STG.customers"));
        QVERIFY(drive::settle(wizard));
        QVERIFY2(wizard.status().contains("village"), qPrintable(wizard.status()));
        screenshots(wizard, "transformation-error");
        QVERIFY(drive::click(wizard, "Cancel"));
        QVERIFY(drive::click(*drive::control<QMessageBox>(wizard), "Keep Editing"));
        QVERIFY(drive::type(wizard, "SQL", "SELECT town FROM STG.customers"));
        QVERIFY(finish(wizard));

        Wizard &editor = opened(transformationEditor, Name("DWH.V_customers"));
        QCOMPARE(shownRow(editor, 0), "Lyon");
        QVERIFY(drive::type(editor, "Name", "DWH.V_Names"));
        QVERIFY(drive::type(editor, "SQL", "SELECT name FROM STG.customers"));
        QVERIFY(finish(editor));
        QCOMPARE(listed(namesOf(project().transformations)), "DWH.V_Names");
        QCOMPARE(project().transformations.first().sql, "SELECT name FROM STG.customers");
        m_document->undoStack().undo();
        QCOMPARE(
            project().transformations,
            (QList<Transformation>{{.name = "DWH.V_customers", .sql = "SELECT town FROM STG.customers"}}));
    }

    void persistingFillsAPlainTableInItsPackage()
    {
        QVERIFY(addSource("customers.csv", threeCustomers));
        QVERIFY(finish(opened(transformationWizard, Name("STG.customers"))));
        Wizard &wizard = opened(persistingWizard, Name("DWH.V_customers"));
        QVERIFY(drive::settle(wizard));
        screenshots(wizard, "persisting");
        QVERIFY(drive::type(wizard, "Persist table", "V_customers"));
        QVERIFY(!wizard.nextButton().isEnabled());
        QVERIFY(drive::type(wizard, "Persist table", "Kept"));
        QVERIFY(drive::type(wizard, "Persist package", "Nightly copies"));
        QVERIFY(finish(wizard));
        QCOMPARE(project().loads, (QList<Load>{{.name = "Kept_persist",
                                                .from = {"DWH.V_customers"},
                                                .into = "DWH.Kept",
                                                .package = "Nightly copies",
                                                .pattern = Pattern::Full}}));
        Job job;
        QCOMPARE(runLoads(project(), {.names = {"Nightly copies"}}, job).status, Status::Succeeded);
        QCOMPARE(inWarehouse("SELECT count(*), max(town) FROM DWH_Kept"), "3|Pune");
    }

    void persistingTakesEachReplacementStrategy_data()
    {
        QTest::addColumn<QString>("card");
        QTest::addColumn<Replacement>("replacement");
        QTest::newRow("truncate") << "No partition switching" << Replacement::Truncate;
        QTest::newRow("switch") << "Partition switching" << Replacement::PartitionSwitching;
        QTest::newRow("rename") << "Renaming" << Replacement::Renaming;
    }

    void persistingTakesEachReplacementStrategy()
    {
        QFETCH(QString, card);
        QVERIFY(addSource("customers.csv", threeCustomers));
        Wizard &wizard = opened(persistingWizard, Name());
        QCOMPARE(drive::visibleText(wizard).count("older snapshot may see an empty table"), 2);
        QVERIFY(drive::click(wizard, card) && drive::type(wizard, "Persist table", "Kept"));
        QVERIFY(finish(wizard));
        QTEST(project().loads.first().replacement, "replacement");
        QVERIFY(runAll());
        file("customers.csv", threeCustomers + "C-4,Di,Oslo\n");
        QVERIFY(runAll());
        QCOMPARE(inWarehouse("SELECT count(*), max(name) FROM DWH_Kept"), "4|Di");
    }

    void persistingIntoAnExistingTableAsksFirst()
    {
        QVERIFY(addSource("customers.csv", threeCustomers));
        QVERIFY(finish(opened(persistingWizard, Name())) && runAll());
        QVERIFY(addSource("newer.csv", "id,name,town,age\nC-7,Gil,Bern,40\nC-8,Hal,Graz,51\n"));
        const Project before = project();

        Wizard &wizard = opened(persistingWizard, Name("STG.newer"));
        QVERIFY(drive::type(wizard, "Persist table", "DWH.customers_T") && drive::settle(wizard));
        QVERIFY(!wizard.nextButton().isEnabled() && wizard.status().contains("Confirm that its rows"));
        screenshots(wizard, "persisting-existing");
        QVERIFY(drive::click(wizard, "Replace the rows of DWH.customers_T at each run, and remove "
                                     "customers_T_persist, which fills it now"));
        QVERIFY(drive::clickCell(wizard, "age", PlanEditor::Tick));
        QVERIFY(finish(wizard) && runAll());
        QCOMPARE(project().loads.size(), 1);
        QCOMPARE(inWarehouse("SELECT count(*), min(name), sum(age) FROM DWH_customers_T"), "2|Gil|91");
        m_document->undoStack().undo();
        QVERIFY(project() == before);
    }

    void emptyProjectSaysWhatIsMissing()
    {
        for (const auto make : {loadWizard, persistingWizard}) {
            Wizard &wizard = opened(make, Name());
            QVERIFY(!wizard.nextButton().isEnabled() && wizard.status().startsWith("Add a Source first"));
            QVERIFY(drive::click(wizard, "Cancel"));
        }
        QCOMPARE(m_document->undoStack().count(), 0);
    }
};

QTEST_MAIN(WizardsTest)
#include "wizards_test.moc"
