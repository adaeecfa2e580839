#include "engine/database/database.h"
#include "tests/support/textfiles.h"
#include "tests/support/widgets/workbench.h"
#include "ui/inspector/inspector.h"
#include "ui/results/historypane.h"
#include "ui/results/resultsdialog.h"
#include "ui/results/rowgrid.h"
#include "ui/runs/quarantinedialog.h"
#include "ui/runs/runparametersdialog.h"
#include "ui/runs/steplist.h"
#include "ui/runs/worktablesdialog.h"

#include <QTest>
#include <QtWidgets>

using namespace starwright;

namespace {

void writeCustomers(const Workbench &bench, const QByteArray &rows)
{
    writeTextFile(bench.path("data/day1/customers.csv"), "id,name,email,town,country,segment,since\n" + rows);
}

void runOn(Workbench &bench, const ObjectRef &object)
{
    bench.document.select(object);
    bench.perform(bench.controller.runAction());
}

bool openInspectorTab(const Workbench &bench, const QString &title)
{
    QTabBar *tabs = drive::control<QTabBar>(*bench.inspector);
    for (int tab = 0; tabs && tab < tabs->count(); ++tab) {
        if (tabs->tabText(tab) == title) {
            tabs->setCurrentIndex(tab);
            return true;
        }
    }
    return false;
}

QString statistic(const Workbench &bench, const QString &title)
{
    const auto *label = bench.inspector->findChild<QLabel *>(title);
    return label && label->isVisible() ? label->text() : "hidden";
}

template<class Dialog>
Dialog *openDialogOf(const Workbench &bench)
{
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    return drive::control<Dialog>(bench.window);
}

/// Tests the selection and opens Target Output, by keyboard.
ResultsDialog &targetOutput(Workbench &bench)
{
    bench.perform(bench.controller.testAction());
    bench.controller.showResultsAction()->trigger();
    auto *dialog = openDialogOf<ResultsDialog>(bench);
    dialog->resize(1280, 760);
    QTest::keyClick(dialog->focusWidget(), Qt::Key_Return);
    return *dialog;
}

void clickRow(RowGrid &grid, const QString &text)
{
    const auto find = [&] {
        for (int row = 0; row < grid.model()->rowCount(); ++row) {
            if (rowText(grid, row).contains(text))
                return row;
        }
        return -1;
    };
    QTRY_VERIFY2(find() >= 0, qPrintable(text));
    const QModelIndex cell = grid.model()->index(find(), 3);
    grid.scrollTo(cell);
    QTest::mouseClick(grid.viewport(), Qt::LeftButton, {}, grid.visualRect(cell).center());
}

QString versionText(const QWidget &window, int row)
{
    const auto *list = drive::control<QListWidget>(window, "Versions");
    return list && row < list->count() ? list->item(row)->text() : QString();
}

const ObjectRef customersTable = {ObjectKind::Table, "STAR.DIM_Customer"};
const ObjectRef salesTable = {ObjectKind::Table, "STAR.FACT_Sales"};
const ObjectRef salesLoad = {ObjectKind::Load, "Sales_shop"};

} // namespace

class ExecutionTest : public QObject
{
    Q_OBJECT

private slots:
    void executionTabListsRunsButNotTests()
    {
        Workbench bench;
        bench.document.select({ObjectKind::Load, "Customers_shop"});
        QVERIFY(openInspectorTab(bench, "Execution"));
        bench.perform(bench.controller.testAction());
        VERIFY_SHOWS(*bench.inspector, "No run yet");
        QVERIFY(drive::click(*bench.inspector, "Run"));
        bench.settle();
        VERIFY_SHOWS(*bench.inspector, "60 read, 60 inserted");
        QVERIFY(!visibleButton(*bench.inspector, "Reread"));

        writeCustomers(bench,
                       "C-1,Ann,,Cork,Ireland,Home,2022-01-18\nC-1,Bo,,Cork,Ireland,Home,2022-01-18\n");
        QVERIFY(drive::click(*bench.inspector, "Run"));
        bench.settle();
        VERIFY_SHOWS(*bench.inspector, "C-1");
        const QString text = drive::visibleText(*bench.inspector);
        QVERIFY(text.indexOf("Run 2") >= 0 && text.indexOf("Run 2") < text.indexOf("Run 1"));
        screenshotBothThemes(bench.window, "execution");
    }

    void runIsListedWhileItRuns()
    {
        Workbench bench;
        QByteArray rows;
        for (int i = 0; i < 1'000'000; ++i)
            rows += "C-" + QByteArray::number(i) + ",Ann,,Cork,Ireland,Home,2022-01-18\n";
        writeCustomers(bench, rows);
        bench.document.select({ObjectKind::Load, "Customers_shop"});
        QVERIFY(openInspectorTab(bench, "Execution"));
        bench.controller.runAction()->trigger();
        QTRY_VERIFY(rowText(*bench.window.findChild<StepList *>(), 0).endsWith("|Running"));
        VERIFY_SHOWS(*bench.inspector, "Running · ");
        screenshotBothThemes(bench.window, "execution-live");
        bench.document.select(customersTable);
        QVERIFY(openInspectorTab(bench, "Statistics"));
        QTRY_VERIFY_WITH_TIMEOUT(statistic(bench, "Temp").endsWith("MB"), 30'000);
        bench.perform(bench.controller.cancelAction());
        QCOMPARE(bench.controller.runs().size(), 1);
        QCOMPARE(bench.controller.runs().first().status, Status::Cancelled);
        QCOMPARE(statistic(bench, "Temp"), "hidden");
    }

    void truncateAsksAndKeepsReferencesWhole()
    {
        Workbench bench;
        runOn(bench, {});
        bench.document.select(customersTable);
        QVERIFY(openInspectorTab(bench, "Statistics"));
        QTRY_COMPARE(statistic(bench, "Rows"), "60");
        VERIFY_SHOWS(*bench.inspector, "Run 1 · Customers_shop");
        QVERIFY(drive::click(*bench.inspector, "Truncate…"));
        QVERIFY(drive::click(*openDialogOf<QMessageBox>(bench), "Truncate DIM_Customer"));
        bench.settle();
        VERIFY_SHOWS(*bench.bar, "Truncate STAR.FACT_Sales first.");
        screenshotBothThemes(bench.window, "statistics");

        bench.document.select(salesTable);
        QVERIFY(drive::click(*bench.inspector, "Truncate…"));
        screenshotBothThemes(*openDialogOf<QMessageBox>(bench), "truncate");
        QTest::keyClick(openDialogOf<QMessageBox>(bench), Qt::Key_Return);
        bench.settle();
        QTRY_COMPARE(statistic(bench, "Rows"), "354");
        QVERIFY(drive::click(*bench.inspector, "Truncate…"));
        QVERIFY(drive::click(*openDialogOf<QMessageBox>(bench), "Truncate FACT_Sales"));
        bench.settle();
        QTRY_COMPARE(statistic(bench, "Rows"), "0");
        VERIFY_SHOWS(*bench.inspector, "Run 2 · Truncate");
    }

    void runParametersApplyToOneRun()
    {
        Workbench bench;
        Table sales = *bench.document.project().table(salesTable.name);
        sales.oneRowPerSourceId = true;
        bench.document.apply("Change", putting(bench.document.project(), {sales}));
        bench.changeLoad("Sales_shop",
                         [](Load &load) { load.pattern = Pattern::TruncateInsertPeriodicLoop; });
        bench.perform(bench.controller.runAction());
        auto *dialog = openDialogOf<RunParametersDialog>(bench);
        QCOMPARE(dialog->windowTitle(), "Execute Transformation");
        QVERIFY(!dialog->options().synchronizeDays && !dialog->options().loopIncrement);
        QVERIFY(drive::type(*dialog, "Synchronize Days", "5"));
        VERIFY_SHOWS(*dialog, "Sales_shop replaces 6 days");
        screenshotBothThemes(*dialog, "run-parameters");
        QVERIFY(drive::type(*dialog, "Loop Increment Value", "10"));
        VERIFY_SHOWS(*dialog, "Loop increment value (10) cannot be greater than synchronize days (5).");
        QVERIFY(!drive::click(*dialog, "Run"));
        screenshotBothThemes(*dialog, "run-parameters-refused");
        QVERIFY(drive::type(*dialog, "Loop Increment Value", "5"));
        QTest::keyClick(dialog->focusWidget(), Qt::Key_Return);
        bench.settle();
        QCOMPARE(bench.document.project().load("Sales_shop")->synchronizeDays, 1);
        VERIFY_SHOWS(*bench.bar, "354 rows outside the window");
        screenshotBothThemes(bench.window, "days-outside");

        QVERIFY(drive::click(*bench.bar, "Load These Days…"));
        dialog = openDialogOf<RunParametersDialog>(bench);
        VERIFY_SHOWS(*dialog, "71 days: 2 Jan 2025 to 13 Mar 2025");
        screenshotBothThemes(*dialog, "run-parameters-window");
        QTest::keyClick(dialog->focusWidget(), Qt::Key_Return);
        bench.settle();
        QCOMPARE(bench.document.warehouse().rowCounts.value(salesTable.name), 354);

        bench.document.select(salesLoad);
        bench.perform(bench.controller.testAction());
        dialog = openDialogOf<RunParametersDialog>(bench);
        QCOMPARE(dialog->windowTitle(), "Test Transformation");
        QVERIFY(drive::click(*dialog, "A window of days"));
        drive::control<QDateEdit>(*dialog, "To")->setDate({2025, 3, 13});
        VERIFY_SHOWS(*dialog, "is after its last");
        drive::control<QDateEdit>(*dialog, "From")->setDate({2025, 1, 2});
        QVERIFY(drive::click(*dialog, "Test"));
        bench.settle();
        VERIFY_SHOWS(*bench.bar, "A run would change no row.");
    }

    void rereadStartsBeforeTheWatermark()
    {
        Workbench bench;
        bench.changeLoad("Targets_persist", [](Load &load) {
            load.pattern = Pattern::Incremental;
            load.incrementalColumn = "month";
            load.sourceId = {"store_id", "month"};
        });
        runOn(bench, {ObjectKind::Load, "Targets_persist"});
        bench.perform(bench.controller.runAction());
        QVERIFY(bench.controller.latestRunOf("Targets_persist")->counts.read < 12);
        QVERIFY(openInspectorTab(bench, "Execution"));
        QVERIFY(drive::click(*bench.inspector, "Reread"));
        bench.settle();
        QCOMPARE(bench.controller.latestRunOf("Targets_persist")->counts.read, 12);
    }

    void historyShowsStoredAndPendingVersions()
    {
        Workbench bench;
        Table table = *bench.document.project().table(customersTable.name);
        table.storeHistory = true;
        for (Column &column : table.columns)
            column.onChange = column.name == "email" ? OnChange::Overwrite : OnChange::Version;
        bench.document.apply("Change", putting(bench.document.project(), {table}));
        const QByteArray bo = "C-2,Bo,bo@example.com,Oslo,Norway,Home,2022-01-18\n";
        const QByteArray cy = "C-3,Cy,,Rome,Italy,Home,2022-01-18\n";
        for (const QByteArray &rows :
             QByteArrayList{"C-1,Ann,,Paris,France,Home,2022-01-18\n" + bo + cy,
                            "C-1,Ann,,Lyon,France,Home,2022-01-18\n" + bo + cy, bo + cy,
                            "C-1,Ann,,Lyon,France,Trade,2022-01-18\n" + bo + cy}) {
            writeCustomers(bench, rows);
            runOn(bench, customersTable);
        }
        QWidget &data = bench.showPanel("DataPanel");
        clickRow(*data.findChild<RowGrid *>(), "C-1");
        VERIFY_SHOWS(data, "4 stored versions");
        QVERIFY(versionText(data, 0).endsWith("Run 4\nBack in the source\nsegment, was Home, now Trade"));
        QVERIFY(versionText(data, 1).endsWith("Run 3\nFlagged as deleted"));
        QVERIFY(versionText(data, 2).endsWith("city, was Paris, now Lyon"));
        QVERIFY(versionText(data, 3).startsWith("Version 1\nUntil "));
        screenshotBothThemes(bench.window, "history-data");
        auto *pane = data.findChild<HistoryPane *>();
        QTest::mouseClick(pane->findChild<QToolButton *>({}, Qt::FindDirectChildrenOnly), Qt::LeftButton);
        auto *stored = data.findChild<RowGrid *>();
        clickRow(*stored, "C-2");
        QVERIFY(pane->isHidden());
        QTest::mouseDClick(stored->viewport(), Qt::LeftButton, {},
                           stored->visualRect(stored->currentIndex()).center());
        VERIFY_SHOWS(data, "1 stored version");

        writeCustomers(bench, "C-1,Ann,,Nantes,France,Trade,2022-01-18\n"
                              "C-2,Bo,bo@example.org,Oslo,Norway,Home,2022-01-18\n");
        ResultsDialog &dialog = targetOutput(bench);
        RowGrid &grid = *dialog.findChild<RowGrid *>();
        clickRow(grid, "Update|C-1");
        QTRY_COMPARE(versionText(dialog, 0),
                     "Version 5\nWould be added\nFrom the next run\ncity, was Lyon, now Nantes");
        screenshotBothThemes(dialog, "history-test");
        clickRow(grid, "Update|C-2");
        VERIFY_SHOWS(dialog, "makes no version");
        QVERIFY(versionText(dialog, 0).startsWith("Version 1\nCurrent"));
        clickRow(grid, "Delete|C-3");
        QTRY_COMPARE(versionText(dialog, 0),
                     "Version 2\nWould be added\nFrom the next run\nFlagged as deleted");
        QVERIFY(drive::click(dialog, "Back: Source Table"));
        QVERIFY(dialog.findChild<HistoryPane *>()->isHidden());
    }

    void fillingAPlaceholderMakesNoVersion()
    {
        Workbench bench;
        bench.changeLoad("Sales_shop", [](Load &load) { load.orphans = Orphans::Infer; });
        writeCustomers(bench, "C-1,Ann,,Cork,Ireland,Home,2022-01-18\n");
        runOn(bench, {});
        writeCustomers(bench,
                       "C-1,Ann,,Cork,Ireland,Home,2022-01-18\nC-1030,Bo,,Oslo,Norway,Home,2022-01-18\n");
        bench.document.select(customersTable);
        const ResultsDialog &dialog = targetOutput(bench);
        clickRow(*dialog.findChild<RowGrid *>(), "|C-1030|Bo");
        VERIFY_SHOWS(dialog, "makes no version");
        QVERIFY(versionText(dialog, 0).endsWith("A placeholder, until its row arrives"));
    }

    void cancelledLoopSaysWhatItKept()
    {
        const LoadReport loop = {.name = "Sales_shop",
                                 .status = Status::Cancelled,
                                 .counts = {.inserted = 7},
                                 .error = Problem{.message = "Keeps the days before 2025-02-01."}};
        const QList<Message> messages = runOutcome({.status = Status::Cancelled, .loads = {loop}}, {});
        QVERIFY(!messages.first().text.contains("No row"));
        QCOMPARE(messages.last().text, loop.error->message);
        QCOMPARE(stepMessages(loop, {}).value(0).text, loop.error->message);
    }

    void factAloneOffersItsDimensions()
    {
        Workbench bench;
        runOn(bench, salesLoad);
        VERIFY_SHOWS(*bench.bar, "3 empty Dimensions");
        QVERIFY(bench.controller.runs().isEmpty());
        screenshotBothThemes(bench.window, "upstream");
        QVERIFY(drive::click(*bench.bar, "Run with Upstream Loads"));
        bench.settle();
        QCOMPARE(bench.controller.runs().first().loads.size(), 4);
        runOn(bench, salesLoad);
        QCOMPARE(bench.controller.runs().first().loads.size(), 1);
        bench.perform(bench.controller.testAction());
        VERIFY_SHOWS(*bench.bar, "1 Load passed");
    }

    void finalizedCopyTakesTheOriginalsPlace()
    {
        Workbench bench;
        Load copy = *bench.document.project().load("Sales_shop");
        copy.name = "Sales_new";
        copy.draft = true;
        bench.document.apply("Copy", putting(bench.document.project(), {copy}));
        bench.document.select(copy.ref());
        bench.perform(bench.controller.finalizeAction());
        VERIFY_SHOWS(*bench.bar, "Sales_new in place of Sales_shop");
        QVERIFY(bench.document.project().load("Sales_shop")->draft);
        QVERIFY(!hasErrors(bench.document.analysis().problems));
        bench.document.undoStack().undo();
        QVERIFY(!bench.document.project().load("Sales_shop")->draft);
        QVERIFY(bench.document.project().load("Sales_new")->draft);
    }

    void quarantinedRowsOpenWithTheirReason()
    {
        Workbench bench;
        bench.changeLoad("Sales_shop", [](Load &load) { load.orphans = Orphans::Quarantine; });
        writeCustomers(bench, "C-1030,Ann,,Cork,Ireland,Home,2022-01-18\n");
        bench.document.select(salesLoad);
        ResultsDialog &dialog = targetOutput(bench);
        QVERIFY(visibleButton(dialog, "Orphans"));
        QVERIFY(!visibleButton(dialog, "Repaired"));
        QVERIFY(drive::click(dialog, "Quarantined"));
        const auto *grid = dialog.findChild<RowGrid *>();
        QTRY_VERIFY(rowText(*grid, 0).contains("DIM_Customer"));
        const int held = grid->model()->rowCount();
        screenshotBothThemes(dialog, "test-quarantined");
        QVERIFY(drive::click(dialog, "Inserted"));
        QTRY_COMPARE(grid->model()->rowCount(), 354 - held);
        QVERIFY(drive::click(dialog, "Close"));

        runOn(bench, {});
        QVERIFY(drive::click(*bench.window.findChild<StepList *>(), "Show rows"));
        auto *rows = openDialogOf<QuarantineDialog>(bench);
        QTRY_VERIFY(rowText(*rows->findChild<RowGrid *>(), 0).contains("DIM_Customer"));
        QCOMPARE(rows->findChild<RowGrid *>()->model()->rowCount(), held);
        screenshotBothThemes(*rows, "quarantine");
        QVERIFY(drive::click(*rows, "Close"));
        bench.document.select(salesTable);
        QVERIFY(openInspectorTab(bench, "Statistics"));
        QTRY_COMPARE(statistic(bench, "Quarantined rows"), QString::number(held));
        screenshotBothThemes(bench.window, "statistics-quarantine");
    }

    void manualLoadIsNotPredicted()
    {
        Workbench bench;
        bench.changeLoad("Targets_persist", [](Load &load) {
            load.pattern = Pattern::Manual;
            load.sql = "DELETE FROM STAR.Targets";
        });
        bench.document.select({ObjectKind::Load, "Targets_persist"});
        const ResultsDialog &dialog = targetOutput(bench);
        VERIFY_SHOWS(*bench.bar, "cannot predict");
        VERIFY_SHOWS(dialog, "cannot predict its rows");
        QVERIFY(!drive::visibleText(bench.window).contains("would change no row"));
        QVERIFY(!drive::visibleText(dialog).contains("would not change"));
    }

    void lockedWarehouseIsToldOf()
    {
        Workbench bench;
        bench.changeLoad("Customers_shop",
                         [](Load &load) { load.querySettings.text = "lock_wait_seconds = 1"; });
        runOn(bench, customersTable);
        const std::unique_ptr<Database> other = openWarehouse(bench.document.project(), Access::Write);
        other->begin();
        bench.perform(bench.controller.runAction());
        screenshotBothThemes(bench.window, "busy");
        VERIFY_SHOWS(*bench.bar, "Table is busy");
        other->rollBack();
    }

    void keptWorkTablesAreShownAndEmptied()
    {
        Workbench bench;
        bench.changeLoad("Customers_shop", [](Load &load) {
            load.querySettings.emptySourceOutput = load.querySettings.emptyTargetOutput = false;
        });
        runOn(bench, customersTable);
        bench.controller.workTablesAction()->trigger();
        auto *dialog = openDialogOf<WorkTablesDialog>(bench);
        const auto *list = dialog->findChild<QListWidget *>();
        QTRY_COMPARE(list->count(), 2);
        QTRY_VERIFY(rowText(*dialog->findChild<RowGrid *>(), 0).contains("Pia Rossi"));
        screenshotBothThemes(*dialog, "work-tables");
        QVERIFY(drive::click(*dialog, "Empty This Work Table"));
        QTRY_COMPARE(list->count(), 1);
        QVERIFY(drive::click(*dialog, "Empty All"));
        VERIFY_SHOWS(*dialog, "No work table is kept.");
    }
};

QTEST_MAIN(ExecutionTest)
#include "execution_test.moc"
