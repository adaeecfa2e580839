#include "engine/run/run.h"
#include "model/choices.h"
#include "model/tr.h"
#include "model/validation.h"
#include "tests/support/shareddata.h"
#include "tests/support/textfiles.h"
#include "tests/support/widgets/driving.h"
#include "tests/support/widgets/screenshot.h"
#include "ui/document/document.h"
#include "ui/forms/editgrid.h"
#include "ui/forms/sqleditor.h"
#include "ui/results/resultsdialog.h"
#include "ui/results/rowgrid.h"
#include "ui/runs/runcontroller.h"
#include "wizards/frame/wizard.h"
#include "wizards/load/patternmatrix.h"
#include "wizards/load/planeditor.h"
#include "wizards/wizards.h"

#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QRadioButton>
#include <QTemporaryDir>
#include <QTest>
#include <QTreeWidget>

#include <sqlite3.h>

using namespace starwright;

namespace {

void screenshots(QWidget &window, const QString &name)
{
    if (!qEnvironmentVariableIsSet("STARWRIGHT_SCREENSHOTS"))
        return;
    for (const Appearance appearance : {Appearance::Dark, Appearance::Light}) {
        theme::apply(appearance);
        QVERIFY(drive::settle(window));
        screenshot(window, name + (appearance == Appearance::Dark ? "-dark" : "-light"));
    }
}

/// A row of the grid that is showing, with bars between its cells.
QString shownRow(const QWidget &window, int row)
{
    const RowGrid *grid = drive::settle(window) ? drive::control<RowGrid>(window) : nullptr;
    QStringList cells;
    for (int column = 0; grid && column < grid->model()->columnCount(); ++column)
        cells.append(grid->model()->index(row, column).data().toString());
    return cells.join(u'|');
}

const QByteArray threeCustomers = "id,name,town\nC-1,Ada,Lyon\nC-2,Ben,Cork\nC-3,Cy,Pune\n";

} // namespace

class WizardsTest : public QObject
{
    Q_OBJECT

    const Project &project() const { return m_document->project(); }

    QString file(const QString &name, const QByteArray &content) const
    {
        writeTextFile(m_folder->filePath(name), content);
        return m_folder->filePath(name);
    }

    Wizard &opened(auto make, const auto &argument)
    {
        return drive::open(make(*m_document, argument, m_window.get()));
    }

    bool finish(Wizard &wizard)
    {
        return drive::finish(wizard) && QTest::qWaitFor([this] { return !m_document->isBusy(); }, 60'000);
    }

    bool addSource(const QString &name, const QByteArray &content)
    {
        return finish(opened(sourceWizard, QStringList{file(name, content)}));
    }

    bool perform(RunController &controller, QAction *action)
    {
        action->trigger();
        return QTest::qWaitFor([&] { return !controller.isBusy(); }, 60'000);
    }

    /// The first row of a query on the warehouse's file, read without the product.
    QString inWarehouse(const char *sql) const
    {
        sqlite3 *database = nullptr;
        sqlite3_open_v2(qPrintable(m_folder->filePath("warehouse.sqlite")), &database, SQLITE_OPEN_READONLY,
                        nullptr);
        sqlite3_stmt *statement = nullptr;
        sqlite3_prepare_v2(database, sql, -1, &statement, nullptr);
        QStringList cells;
        if (sqlite3_step(statement) != SQLITE_ROW)
            cells.append(sqlite3_errmsg(database));
        for (int index = 0; index < sqlite3_data_count(statement); ++index)
            cells.append(reinterpret_cast<const char *>(sqlite3_column_text(statement, index)));
        sqlite3_finalize(statement);
        sqlite3_close(database);
        return cells.join(u'|');
    }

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
        QVERIFY(drive::type(query, "Name", "DWH.V_Sales"));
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

    std::unique_ptr<QTemporaryDir> m_folder;
    std::unique_ptr<Document> m_document;
    std::unique_ptr<QWidget> m_window;

private slots:
    void initTestCase()
    {
        QLocale::setDefault(QLocale(QLocale::English, QLocale::UnitedStates));
        installTranslations();
        theme::apply(Appearance::Light);
    }

    void init()
    {
        m_folder = std::make_unique<QTemporaryDir>();
        m_document = std::make_unique<Document>(*ProjectFolder::create(m_folder->path(), {.name = "Shop"}));
        m_window = std::make_unique<QWidget>();
    }

    void cleanup()
    {
        m_window.reset();
        QTRY_VERIFY(!m_document->isBusy());
        m_document.reset();
    }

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
        QCOMPARE(
            inWarehouse("SELECT count(*), sum(CAST(round(NetSales * 10000) AS INTEGER)) FROM DWH_FACT_Sales"),
            "2155|12657930395");
        QCOMPARE(inWarehouse("SELECT count(*), printf('%.4f', sum(NetSales)) FROM DWH_FACT_Sales f "
                             "JOIN DWH_DIM_Customers c ON c.surrogate_key = f.Customer_sk WHERE CompanyName "
                             "= 'QUICK-Stop'"),
                 "86|110277.3050");
        QCOMPARE(
            inWarehouse("SELECT count(*), printf('%.4f', sum(NetSales)) FROM DWH_FACT_Sales f "
                        "JOIN DWH_DIM_Products p ON p.surrogate_key = f.Product_sk WHERE CategoryID = 1"),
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
        QVERIFY(!drive::control(wizard, "Encoding"));
        QVERIFY(drive::click(wizard, "Leave It Out"));
        QVERIFY(drive::settle(wizard));
        QVERIFY(!wizard.nextButton().isEnabled());
        screenshots(wizard, "source-encoding");
        QVERIFY(drive::choose(wizard, "Encoding", "ISO-8859-1"));
        QVERIFY(drive::click(wizard, "Read Again"));
        QVERIFY(drive::goTo(wizard, "Columns"));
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
        auto *objects = drive::control<QTreeWidget>(wizard);
        const QPoint first = objects->visualItemRect(objects->topLevelItem(0)).center();
        QTest::mouseClick(objects->viewport(), Qt::LeftButton, {}, first);
        QTest::mouseDClick(objects->viewport(), Qt::LeftButton, {}, first);
        QCOMPARE(shownRow(wizard, 1), "C-2|Ben|Cork");

        QVERIFY(drive::type(wizard, "SQL", "SELECT village FROM STG.customers"));
        QVERIFY(drive::settle(wizard));
        QVERIFY2(!wizard.nextButton().isEnabled() && wizard.status().contains("village"),
                 qPrintable(wizard.status()));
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

    void backLosesNothingAndAnErrorHoldsNext()
    {
        QVERIFY(addSource("customers.csv", threeCustomers));
        Wizard &wizard = opened(loadWizard, Name());
        QVERIFY(drive::goTo(wizard, "Mapping"));
        QVERIFY(drive::typeInCell(wizard, "town", PlanEditor::ColumnName, "city"));
        QVERIFY(drive::clickCell(wizard, "name", PlanEditor::Tick));
        QVERIFY(drive::toggleColumns(wizard, "Source ID", {"id"}));
        QVERIFY(!wizard.nextButton().isEnabled() && wizard.status().contains("needs a Source ID"));
        QVERIFY(drive::toggleColumns(wizard, "Source ID", {"id"}));

        QVERIFY(drive::click(wizard, "Back") && drive::click(wizard, "New Fact")
                && drive::goTo(wizard, "Mapping"));
        QVERIFY(drive::click(wizard, "Back") && drive::click(wizard, "New Dimension"));
        QVERIFY(drive::type(wizard, "Name of the new Table", "STG.customers"));
        QVERIFY(!wizard.nextButton().isEnabled());
        QVERIFY(drive::type(wizard, "Name of the new Table", "DWH.DIM_Client"));
        QVERIFY(finish(wizard));
        QCOMPARE(listed(namesOf(project().table("DWH.DIM_Client")->columns)), "id, city");
        QCOMPARE(project().load("Client_load")->mapping, (QList<Mapping>{{"city", {"town"}}}));
        QVERIFY(project().load("Client_load")->draft);
    }

    void referenceOfAnotherNameIsAddedByHand()
    {
        QVERIFY(addSource("customers.csv", threeCustomers));
        QVERIFY(finish(opened(loadWizard, Name())));
        QVERIFY(addSource("gifts.csv", "gift,receiver\n1,C-2\n2,C-9\n"));
        Wizard &wizard = opened(loadWizard, Name());
        QVERIFY(drive::click(wizard, "New Fact") && drive::goTo(wizard, "Mapping"));
        // Clicking the button would run the menu's own event loop.
        drive::control<PlanEditor>(wizard)->findChild<QMenu *>()->actions().first()->trigger();
        QCOMPARE(wizard.status(), "Choose where customers_sk comes from, or untick it.");
        QVERIFY(drive::chooseInCell(wizard, "customers_sk", PlanEditor::From, "receiver"));
        QVERIFY(drive::goTo(wizard, "Pattern"));
        QVERIFY(!drive::control<PatternMatrix>(wizard)->effect().warnings.isEmpty());
        QVERIFY(drive::choose(wizard, "Orphan Handling", labelOf(Orphans::Fail)) && drive::settle(wizard));
        QVERIFY(drive::control<PatternMatrix>(wizard)->effect().problem.value_or(Problem()).message.contains(
            "C-9"));
        QVERIFY(wizard.status().contains("would not run"));
        QVERIFY(finish(wizard));
        QCOMPARE(project().load("gifts_load")->mapping, (QList<Mapping>{{"customers_sk", {"receiver"}}}));
        QCOMPARE(project().table("DWH.FACT_gifts")->snapshot, Snapshot::None);
    }

    void wizardMayBeDestroyedWhileItIsTypedIn()
    {
        QVERIFY(addSource("customers.csv", threeCustomers));
        QVERIFY(drive::type(opened(loadWizard, Name()), "Name of the new Table", "DWH.Half"));
        m_window.reset();
        QVERIFY(project().tables.isEmpty());
    }

    void duplicateKeyShowsBeforeTheLoadExists()
    {
        QVERIFY(addSource("customers.csv", threeCustomers + "C-4,Di,Cork\n"));
        Wizard &wizard = opened(loadWizard, Name());
        QVERIFY(drive::goTo(wizard, "Mapping"));
        QVERIFY(drive::toggleColumns(wizard, "Source ID", {"id", "town"}));
        QVERIFY(drive::goTo(wizard, "Pattern"));
        QVERIFY2(drive::visibleText(wizard).contains("Cork"), qPrintable(drive::visibleText(wizard)));
        screenshots(wizard, "load-duplicate");
    }

    void patternsAreComparedOnRealRows()
    {
        QVERIFY(addSource("customers.csv", threeCustomers));
        QVERIFY(finish(opened(loadWizard, Name())));
        RunController controller(*m_document, m_window.get());
        controller.finalizeAction()->trigger();
        QVERIFY(perform(controller, controller.runAllAction()));
        QVERIFY(
            addSource("today.csv", "id,name,town\nC-1,Ada,Nantes\nC-2,Ben,Cork\nC-4,Di,Oslo\nC-5,Eve,\n"));

        Wizard &wizard = opened(loadWizard, Name("STG.today"));
        QVERIFY(drive::click(wizard, "Existing Table") && drive::goTo(wizard, "Pattern"));
        QVERIFY(!drive::click(wizard, "Diff Delete"));
        QVERIFY(drive::visibleText(wizard).contains("Diff Update and Diff Delete"));
        QVERIFY(drive::choose(wizard, "Source System", "default"));
        QVERIFY(!wizard.nextButton().isEnabled()
                && wizard.status().contains("each would delete the other's"));
        QVERIFY(drive::click(wizard, "Diff Upsert") && drive::settle(wizard));
        QCOMPARE(drive::control<PatternMatrix>(wizard)->effect().counts,
                 (QMap<Mark, qint64>{
                     {Mark::Insert, 2}, {Mark::Update, 1}, {Mark::Delete, 1}, {Mark::Unchanged, 1}}));
        QVERIFY2(drive::visibleText(wizard).contains("1 row gone from the source would stay active."),
                 qPrintable(drive::visibleText(wizard)));
        screenshots(wizard, "load-pattern");
        QVERIFY(finish(wizard));
        QCOMPARE(project().loads.last().pattern, Pattern::DiffUpsert);
        QCOMPARE(inWarehouse("SELECT town FROM DWH_DIM_customers WHERE id = 'C-1'"), "Lyon");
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
