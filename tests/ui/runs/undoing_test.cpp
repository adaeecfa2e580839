#include "tests/support/widgets/workbench.h"
#include "ui/results/rowgrid.h"
#include "ui/runs/executiontab.h"
#include "ui/runs/undodialog.h"
#include "ui/trace/tracedialog.h"

#include <QTest>
#include <QtWidgets>

using namespace starwright;

class UndoingTest : public QObject
{
    Q_OBJECT

private slots:
    void secondDayIsTracedAndUndone()
    {
        Workbench bench;
        QVERIFY(!bench.controller.undoRunAction()->isEnabled());
        bench.perform(bench.controller.runAllAction());
        const auto firstCounts = bench.document.warehouse().rowCounts;
        bench.document.setEnvironment("day2");
        bench.perform(bench.controller.runAllAction());
        VERIFY_SHOWS(*bench.bar, "Run 2 succeeded");
        QVERIFY(bench.document.warehouse().rowCounts != firstCounts);

        bench.document.select({ObjectKind::Table, "STAR.DIM_Customer"});
        auto *grid = bench.showPanel("DataPanel").findChild<RowGrid *>();
        QTRY_VERIFY(rowText(*grid, 1).contains("C-1001"));
        emit grid->menuRequested(1, 1, grid->mapToGlobal(QPoint(40, 40)));
        auto *menu = qobject_cast<QMenu *>(QApplication::activePopupWidget());
        QVERIFY(menu);
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(menu->actions().first()).center());
        auto *trace = bench.window.findChild<TraceDialog *>();
        QVERIFY(trace);
        QCOMPARE(drive::control<QLineEdit>(*trace, "Source ID")->text(), "C-1001");
        VERIFY_SHOWS(*trace, "1 row in the Table");
        QVERIFY(drive::type(*trace, "Source ID", "C-1005") && drive::click(*trace, "Trace"));
        QTRY_VERIFY(drive::control<QListWidget>(*trace, "Timeline"));
        const QListWidget *timeline = drive::control<QListWidget>(*trace, "Timeline");
        QCOMPARE(timeline->count(), 2);
        QVERIFY2(timeline->item(0)->text().contains("city, was Malmö, now Leipzig"),
                 qPrintable(timeline->item(0)->text()));
        screenshotBothThemes(*trace, "trace");
        QVERIFY(drive::type(*trace, "Source ID", "C-0") && drive::click(*trace, "Trace"));
        VERIFY_SHOWS(*trace, "It is not in DWH.V_Customer, which Customers_shop reads.");
        QVERIFY(drive::click(*trace, "Close"));

        QWidget &log = bench.showPanel("RunLogPanel");
        QVERIFY(drive::click(log, "Undo Run…"));
        bench.settle();
        auto *preview = bench.window.findChild<UndoDialog *>();
        QVERIFY(preview);
        const auto *tables = preview->findChild<QTreeWidget *>();
        const QTreeWidgetItem *customers = tables->findItems("STAR.DIM_Customer", Qt::MatchExactly).value(0);
        QVERIFY(customers);
        // Day 2 brings five customers, changes five and loses three.
        QCOMPARE(customers->text(1) + ' ' + customers->text(2), "5 8");
        screenshotBothThemes(*preview, "undo-run");
        QVERIFY(drive::click(*preview, "Undo Run 2"));
        bench.settle();
        VERIFY_SHOWS(*bench.bar, "Run 2 is undone.");
        QCOMPARE(bench.document.warehouse().rowCounts, firstCounts);
        const auto *runs = drive::control<QListWidget>(log, "Runs");
        QVERIFY(runs->item(0)->toolTip().contains("Took back run 2"));
        QVERIFY(runs->item(1)->toolTip().contains("Undone by run 3"));
        screenshotBothThemes(bench.window, "undone");

        bench.document.select({ObjectKind::Load, "Customers_shop"});
        ExecutionTab execution(bench.document, bench.controller);
        execution.show();
        VERIFY_SHOWS(execution, "Undone by run 3");
    }
};

QTEST_MAIN(UndoingTest)
#include "undoing_test.moc"
