#include "tests/support/textfiles.h"
#include "tests/support/widgets/workbench.h"
#include "ui/inspector/inspector.h"
#include "ui/results/resultsdialog.h"
#include "ui/results/rowgrid.h"
#include "ui/runs/deploydialog.h"
#include "ui/runs/steplist.h"

#include <QTest>
#include <QtWidgets>

using namespace starwright;

namespace {

void replaceCustomers(const Workbench &bench, const QByteArray &rows)
{
    writeTextFile(bench.path("data/day1/customers.csv"), "id,name,email,town,country,segment,since\n" + rows);
}

QString figure(const QWidget &dialog, const QString &title)
{
    const QAbstractButton *card = visibleButton(dialog, title);
    return card ? card->accessibleName() : QString();
}

qint64 rowsOf(const Workbench &bench, const Name &table)
{
    return bench.document.warehouse().rowCounts.value(table, -1);
}

} // namespace

class RunsTest : public QObject
{
    Q_OBJECT

private slots:
    void scopeFollowsTheSelection()
    {
        const Workbench bench;
        const Project &project = bench.document.project();
        const auto loadsOf = [&](ObjectKind kind, const Name &name) {
            return listed(scopeOf(project, {kind, name}).loads);
        };
        QCOMPARE(loadsOf(ObjectKind::Source, "STG.Orders"), "Sales_shop");
        QCOMPARE(loadsOf(ObjectKind::Transformation, "DWH.V_Customer"), "Customers_shop");
        QCOMPARE(loadsOf(ObjectKind::Table, "STAR.Targets"), "Targets_persist");
        QCOMPARE(scopeOfPackage(project, "Nightly").loads.size(), 5);
        QCOMPARE(listed(withUpstream(project, {"Sales_shop"})),
                 "Sales_shop, Customers_shop, Products_shop, Stores_shop");
    }

    void sourceWithoutLoadsRunsNothing()
    {
        Workbench bench;
        bench.document.apply("Delete",
                             deleting(bench.document.project(), {ObjectKind::Load, "Targets_persist"}));
        bench.document.select({ObjectKind::Source, "STG.Targets"});
        bench.perform(bench.controller.runAction());
        VERIFY_SHOWS(*bench.bar, "No Load is connected to STG.Targets");
        QVERIFY(bench.controller.runs().isEmpty());
    }

    void secondDayShowsItsChanges()
    {
        Workbench bench;
        QVERIFY(drive::click(bench.showPanel("RunLogPanel"), "Run"));
        bench.settle();
        VERIFY_SHOWS(*bench.bar, "Run 1 succeeded");
        bench.document.setEnvironment("day2");
        bench.document.select({ObjectKind::Load, "Customers_shop"});
        QVERIFY(drive::click(*bench.inspector, "Test"));
        bench.settle();
        VERIFY_SHOWS(*bench.bar, "5 inserted, 5 updated, 3 deleted");
        screenshotBothThemes(bench.window, "tested");

        QVERIFY(drive::click(*bench.bar, "Show Results"));
        auto *dialog = bench.window.findChild<ResultsDialog *>();
        dialog->resize(1360, 840);
        const auto *grid = dialog->findChild<RowGrid *>();
        QTRY_VERIFY(rowText(*grid, 0).contains("Pia Rossi"));
        QCOMPARE(grid->model()->rowCount(), 62);
        screenshotBothThemes(*dialog, "source-table");

        QVERIFY(drive::click(*dialog, "Next: Target Output"));
        QTRY_VERIFY(rowText(*grid, 0).startsWith("Insert|C-1061|"));
        VERIFY_SHOWS(*dialog, "62 read = 0 + 0 + 5 + 5 + 52");
        VERIFY_SHOWS(*dialog, "would change 13 rows in DIM_Customer");
        QCOMPARE(figure(*dialog, "All"), "All, 65");
        QVERIFY(!visibleButton(*dialog, "Finalize"));
        screenshotBothThemes(*dialog, "target-output");

        QVERIFY(drive::click(*dialog, "Updated"));
        QTRY_COMPARE(grid->model()->rowCount(), 5);
        QVERIFY(drive::click(*dialog, "Delete"));
        QTRY_COMPARE(grid->model()->rowCount(), 8);
        auto *search = dialog->findChild<QLineEdit *>();
        QTest::keyClicks(search, "pereira");
        QTRY_COMPARE(grid->model()->rowCount(), 1);
        QTRY_COMPARE(grid->model()->index(0, 4).data(Qt::AccessibleTextRole).toString(),
                     "city, was Utrecht, now Lyon");
        QTest::keyClicks(search, "zzz");
        VERIFY_SHOWS(*dialog, "No row matches");
        QVERIFY(drive::click(*dialog, "Clear"));
        QTRY_COMPARE(grid->model()->rowCount(), 65);

        bench.document.refreshWarehouse();
        bench.settle();
        QCOMPARE(rowsOf(bench, "STAR.DIM_Customer"), 60);
    }

    void draftsAreTestedTogetherAndFinalizedAsOneStep()
    {
        Workbench bench;
        for (const Name &name : Names{"Customers_shop", "Sales_shop"})
            bench.changeLoad(name, [](Load &load) { load.draft = true; });
        bench.document.select({ObjectKind::Load, "Sales_shop"});
        bench.perform(bench.controller.testAction());
        QVERIFY(drive::click(*bench.bar, "Show Results"));
        auto *dialog = bench.window.findChild<ResultsDialog *>();
        dialog->resize(1200, 680);
        VERIFY_SHOWS(*dialog, "Test results: Sales_shop");
        QVERIFY(drive::click(*dialog, "Next: Target Output"));
        QTRY_VERIFY(rowText(*dialog->findChild<RowGrid *>(), 0).startsWith("Insert|"));
        screenshotBothThemes(*dialog, "target-output-loads");
        auto *grid = dialog->findChild<RowGrid *>();
        grid->setCurrentIndex(grid->model()->index(0, 0));
        QTest::keyClick(grid, Qt::Key_End, Qt::ControlModifier);
        const auto *frozen = grid->findChild<QTableView *>();
        QVERIFY(grid->columnViewportPosition(1) < frozen->columnViewportPosition(1));
        QCOMPARE(frozen->rowViewportPosition(353), grid->rowViewportPosition(353));
        QTRY_VERIFY(!grid->isFetching());
        screenshotBothThemes(*dialog, "target-output-scrolled");

        auto *loads = dialog->findChild<QListWidget *>();
        QCOMPARE(loads->count(), 4);
        loads->setCurrentItem(loads->findItems("Customers_shop", Qt::MatchExactly).value(0));
        QCOMPARE(figure(*dialog, "Inserted"), "Inserted, 60");
        QVERIFY(drive::click(*dialog, "Finalize 2 Loads"));
        QVERIFY(!bench.document.project().load("Sales_shop")->draft);
        bench.document.undoStack().undo();
        QVERIFY(bench.document.project().load("Sales_shop")->draft);
        QVERIFY(bench.document.project().load("Customers_shop")->draft);
        QVERIFY(!QFile::exists(bench.path("warehouse.sqlite")));
    }

    void runSavesFirstAndOffersToFinalizeDrafts()
    {
        Workbench bench;
        bench.changeLoad("Targets_persist", [](Load &load) { load.draft = true; });
        bench.perform(bench.controller.runAction());
        QVERIFY(ProjectFolder::open(bench.path({}))->project().load("Targets_persist")->draft);
        VERIFY_SHOWS(*bench.bar, "The project was saved first.");
        VERIFY_SHOWS(*bench.bar, "1 draft did not run: Targets_persist.");
        screenshotBothThemes(bench.window, "run-log");

        auto *steps = bench.window.findChild<StepList *>();
        QVERIFY2(rowText(*steps, 0).startsWith("Customers_shop|60|60|0|0|"), qPrintable(rowText(*steps, 0)));
        QTest::mouseClick(steps->viewport(), Qt::LeftButton, {},
                          steps->visualRect(steps->model()->index(0, 0)).center());
        QCOMPARE(bench.document.selection().name.text(), "Customers_shop");

        bench.window.resize(1050, 720);
        QTRY_VERIFY(steps->isColumnHidden(1));
        QVERIFY(steps->header()->length() <= steps->viewport()->width());
        screenshotBothThemes(bench.window, "run-log-narrow");

        QVERIFY(drive::click(*bench.bar, "Finalize"));
        QVERIFY(drive::click(*bench.bar, "Run Now"));
        bench.settle();
        QCOMPARE(rowsOf(bench, "STAR.Targets"), 12);
    }

    void failureSaysWhatHappenedToTheData()
    {
        Workbench bench;
        replaceCustomers(bench,
                         "C-1,Ann,,Cork,Ireland,Home,2022-01-18\nC-1,Bo,,Cork,Ireland,Home,2022-01-18\n");
        bench.perform(bench.controller.runAction());
        VERIFY_SHOWS(*bench.bar, "3 Loads succeeded, 1 failed, 1 skipped");
        VERIFY_SHOWS(*bench.window.findChild<StepList *>(), "C-1");
        QCOMPARE(bench.controller.latestRunOf("Sales_shop")->status, Status::Skipped);
        QCOMPARE(rowsOf(bench, "STAR.DIM_Customer"), 0);
        screenshotBothThemes(bench.window, "run-failed");

        bench.perform(bench.controller.testAction());
        QVERIFY(drive::click(*bench.bar, "Show Results"));
        auto *dialog = bench.window.findChild<ResultsDialog *>();
        dialog->resize(1200, 680);
        VERIFY_SHOWS(*dialog, "C-1");
        screenshotBothThemes(*dialog, "test-failed");
    }

    void guardIsOverriddenByAButtonThatNamesTheLoss()
    {
        Workbench bench;
        bench.document.select({ObjectKind::Table, "STAR.DIM_Customer"});
        bench.perform(bench.controller.runAction());
        replaceCustomers(bench, "C-1001,Pia Rossi,pia.rossi@example.com,Ghent,Belgium,Home,2022-01-18\n");
        bench.perform(bench.controller.runAction());
        QCOMPARE(rowsOf(bench, "STAR.DIM_Customer"), 60);
        screenshotBothThemes(bench.window, "guard");

        QVERIFY(drive::click(*bench.bar, "Override the Guard and Delete These Rows"));
        bench.settle();
        QCOMPARE(rowsOf(bench, "STAR.DIM_Customer"), 1);
        QVERIFY(bench.controller.runs().first().overrodeGuards);
    }

    void testStoppedByGuardStillShowsItsRows()
    {
        Workbench bench;
        bench.document.select({ObjectKind::Table, "STAR.DIM_Customer"});
        bench.perform(bench.controller.runAction());
        replaceCustomers(bench, "C-1001,Pia Rossi,pia.rossi@example.com,Ghent,Belgium,Home,2022-01-18\n");
        bench.perform(bench.controller.testAction());
        QVERIFY(!visibleButton(*bench.bar, "Override the Guard and Delete These Rows"));
        QVERIFY(drive::click(*bench.bar, "Show Results"));
        auto *dialog = bench.window.findChild<ResultsDialog *>();
        dialog->resize(1200, 680);
        QVERIFY(drive::click(*dialog, "Next: Target Output"));
        QTRY_VERIFY(rowText(*dialog->findChild<RowGrid *>(), 0).startsWith("Delete|C-1002|"));
        screenshotBothThemes(*dialog, "test-guard");
        VERIFY_SHOWS(*dialog, "With the guard overridden, it would delete 59 rows of DIM_Customer.");
        QCOMPARE(figure(*dialog, "Deleted"), "Deleted, 59");
        VERIFY_SHOWS(*dialog, "1 read = 0 + 0 + 0 + 0 + 1");
    }

    void rowsThatThePatternLeavesAreIgnored()
    {
        Workbench bench;
        bench.document.select({ObjectKind::Table, "STAR.DIM_Customer"});
        bench.perform(bench.controller.runAction());
        bench.changeLoad("Customers_shop", [](Load &load) { load.pattern = Pattern::DiffInsert; });
        bench.document.setEnvironment("day2");
        bench.perform(bench.controller.testAction());
        bench.changeLoad("Customers_shop", [](Load &load) { load.sourceSystem = "crm"; });
        QVERIFY(drive::click(*bench.bar, "Show Results"));
        auto *dialog = bench.window.findChild<ResultsDialog *>();
        dialog->resize(1200, 680);
        VERIFY_SHOWS(*dialog, "The project has changed since this test.");
        QVERIFY(drive::click(*dialog, "Next: Target Output"));
        QCOMPARE(figure(*dialog, "Ignored"), "Ignored, 5");
        QVERIFY(drive::click(*dialog, "Ignored"));
        QTRY_VERIFY(rowText(*dialog->findChild<RowGrid *>(), 0).startsWith("Update, Ignored|C-1003|"));
        screenshotBothThemes(*dialog, "test-ignored");
    }

    void projectWithErrorsIsRefused()
    {
        Workbench bench;
        bench.changeLoad("Customers_shop", [](Load &load) { load.sourceId = {"client_no"}; });
        bench.perform(bench.controller.runAction());
        VERIFY_SHOWS(*bench.bar, "could not start");
        QVERIFY(drive::click(*bench.bar, "Go to Customers_shop"));
        QCOMPARE(bench.document.selection().name.text(), "Customers_shop");
    }

    void deployListsItsSqlFirst()
    {
        Workbench bench;
        bench.perform(bench.controller.deployAction());
        auto *dialog = bench.window.findChild<DeployDialog *>();
        QVERIFY(dialog);
        QVERIFY(dialog->findChild<QPlainTextEdit *>()->toPlainText().contains("CREATE TABLE"));
        QVERIFY(!QFile::exists(bench.path("warehouse.sqlite")));
        screenshotBothThemes(*dialog, "deploy");

        QVERIFY(drive::click(*dialog, "Deploy"));
        bench.settle();
        QCOMPARE(rowsOf(bench, "STAR.FACT_Sales"), 0);
        bench.perform(bench.controller.deployAction());
        VERIFY_SHOWS(*bench.bar, "already matches");
    }

    void onlyTheButtonThatNamesALossCausesIt()
    {
        Workbench bench;
        replaceCustomers(
            bench,
            "C-1,Ann,ann@example.org,Cork,Ireland,Home,2022-01-18\nC-2,Bob,,Lyon,France,Home,2022-01-19\n");
        bench.perform(bench.controller.runAction());
        Table table = *bench.document.project().table("STAR.DIM_Customer");
        table.columns.removeIf([](const Column &column) { return column.name == "email"; });
        table.columns.last().type = {TypeKind::Timestamp};
        bench.document.apply("Change", putting(bench.document.project(), {table}));
        bench.perform(bench.controller.runAction());
        VERIFY_SHOWS(*bench.bar, "Drop column email of STAR.DIM_Customer");
        QCOMPARE(bench.document.warehouse().runs.size(), 1);
        screenshotBothThemes(bench.window, "run-would-lose");

        QVERIFY(drive::click(*bench.bar, "Review and Deploy"));
        bench.settle();
        auto *dialog = bench.window.findChild<DeployDialog *>();
        QVERIFY(dialog);
        VERIFY_SHOWS(*dialog, "2 values would be lost, counting its history.");
        QVERIFY(!visibleButton(*dialog, "Deploy"));
        QVERIFY(qobject_cast<QPushButton *>(visibleButton(*dialog, "Cancel"))->isDefault());
        screenshotBothThemes(*dialog, "deploy-loss");

        QVERIFY(drive::click(*dialog, "Save Script…"));
        auto *chooser = dialog->findChild<QFileDialog *>();
        chooser->findChild<QLineEdit *>("fileNameEdit")->setText(bench.path("review.sql"));
        static_cast<QDialog *>(chooser)->accept();
        QVERIFY(textOfFile(bench.path("review.sql")).contains("-- LOSES DATA: Drop column email"));

        QVERIFY(drive::click(*dialog, "Deploy and Lose 2 values"));
        bench.settle();
        VERIFY_SHOWS(*bench.bar, "Deployed");
        QVERIFY(bench.document.warehouse().plan.changes.isEmpty());
        QCOMPARE(rowsOf(bench, "STAR.DIM_Customer"), 2);
    }

    void cancelledRunChangesNoRow()
    {
        Workbench bench;
        QByteArray rows;
        for (int i = 0; i < 1'000'000; ++i)
            rows += "C-" + QByteArray::number(i) + ",Ann,,Cork,Ireland,Home,2022-01-18\n";
        replaceCustomers(bench, rows);
        bench.controller.runAction()->trigger();
        QTRY_COMPARE(bench.controller.stateOf("Customers_shop"), RunController::LoadState::Running);
        QCOMPARE(bench.controller.stateOf("Sales_shop"), RunController::LoadState::Waiting);
        QVERIFY(!bench.controller.testAction()->isEnabled());

        bench.perform(bench.controller.cancelAction());
        VERIFY_SHOWS(*bench.bar, "The run was cancelled. No row was changed.");
        QCOMPARE(rowsOf(bench, "STAR.DIM_Customer"), 0);
        screenshotBothThemes(bench.window, "run-cancelled");
    }
};

QTEST_MAIN(RunsTest)
#include "runs_test.moc"
