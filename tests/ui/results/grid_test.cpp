#include "tests/support/textfiles.h"
#include "tests/support/widgets/workbench.h"
#include "ui/results/celltext.h"
#include "ui/results/rowpreview.h"

#include <QTest>
#include <QtWidgets>

using namespace starwright;

namespace {

/// Puts a file in the place of the sample's products, and selects that Source.
RowPreview &showProducts(Workbench &bench, const QByteArray &rows)
{
    writeTextFile(bench.path("data/day1/products.csv"), "id,name,category,list_price,in_range\n" + rows);
    bench.document.select({ObjectKind::Source, "STG.Products"});
    return *bench.showPanel("DataPanel").findChild<RowPreview *>();
}

QByteArray manyProducts(int count)
{
    QByteArray rows;
    for (int i = 1; i <= count; ++i)
        rows += "P-" + QByteArray::number(i) + ",Mug,Equipment," + QByteArray::number(i % 1000) + ",true\n";
    return rows;
}

void clickHeading(const RowGrid &grid, int column)
{
    const QHeaderView &header = *grid.horizontalHeader();
    QTest::mouseClick(header.viewport(), Qt::LeftButton, {},
                      {header.sectionViewportPosition(column) + 20, 10});
}

void exportTo(const QWidget &view, const QString &path)
{
    QVERIFY(drive::click(view, "Export…"));
    QTRY_VERIFY(drive::control<QFileDialog>(view));
    auto *name = drive::control<QFileDialog>(view)->findChild<QLineEdit *>("fileNameEdit");
    name->setText(path);
    QTest::keyClick(name, Qt::Key_Return);
}

} // namespace

class GridTest : public QObject
{
    Q_OBJECT

private slots:
    void valuesHideNothing_data()
    {
        QTest::addColumn<QString>("locale");
        QTest::addColumn<Column>("column");
        QTest::addColumn<QString>("value");
        QTest::addColumn<QString>("shown");
        const Column text = {"city"};
        const Column amount = {"amount", Type::decimal(38, 4)};
        QTest::newRow("empty") << "en_US" << text << ""
                               << "\"\"";
        QTest::newRow("spaces") << "en_US" << text << "  New York "
                                << "··New York·";
        QTest::newRow("lines") << "en_US" << text << "a\r\nb"
                               << "a↵b";
        QTest::newRow("digits as text") << "en_US" << text << "0012345"
                                        << "0012345";
        QTest::newRow("grouped") << "de_DE" << amount << "-1265793.0390"
                                 << "-1.265.793,0390";
        QTest::newRow("below one") << "en_US" << amount << "-0.50"
                                   << "-0.50";
        QTest::newRow("past a double") << "en_US" << amount << "9007199254740993.0001"
                                       << "9,007,199,254,740,993.0001";
        QTest::newRow("key") << "en_US" << Column{"OrderID", {TypeKind::Integer}} << "10248"
                             << "10248";
        QTest::newRow("no key") << "en_US" << Column{"paid", {TypeKind::Integer}} << "10248"
                                << "10,248";
    }

    void valuesHideNothing()
    {
        QFETCH(QString, locale);
        QFETCH(Column, column);
        QFETCH(QString, value);
        const auto restore = qScopeGuard([usual = QLocale()] { QLocale::setDefault(usual); });
        QLocale::setDefault(QLocale(locale));
        QTEST(shownText(value, cellFormat(column, {})), "shown");
    }

    void copiedTextStaysText()
    {
        Workbench bench;
        RowGrid &grid = showProducts(bench, "007,=1+1,<b>,-1234.50,true\nP-2, padded ,,2,false\n").grid();
        QTRY_COMPARE(rowText(grid, 0), "007|=1+1|<b>|-1,234.50|true");
        QCOMPARE(rowText(grid, 1), "P-2|·padded·|NULL|2.00|false");
        screenshotBothThemes(bench.window, "data");

        QTest::keySequence(&grid, QKeySequence::SelectAll);
        QTest::keySequence(&grid, QKeySequence::Copy);
        QTRY_COMPARE(QGuiApplication::clipboard()->text(),
                     "007\t'=1+1\t<b>\t-1234.50\ttrue\nP-2\t padded \t\t2.00\tfalse");
        const QString html = QGuiApplication::clipboard()->mimeData()->html();
        QVERIFY(html.contains(R"(sdnum="1033;0;@">007</td>)"));
        QVERIFY(html.contains("&lt;b&gt;"));
    }

    void sampleCanBeReadWholeAndScrolledToItsEnd()
    {
        Workbench bench;
        QByteArray rows;
        for (int i = 1; i <= 50'000; ++i)
            rows += "P-" + QByteArray::number(i) + ",Mug,Equipment,9.90,true\n";
        RowPreview &preview = showProducts(bench, rows);
        VERIFY_SHOWS(preview, "20,000 rows  ·  Sampled");
        QVERIFY(drive::click(preview, "Read All Rows"));
        VERIFY_SHOWS(preview, "50,000 rows");
        QVERIFY(!visibleButton(preview, "Read All Rows"));
        QTest::keyClick(&preview.grid(), Qt::Key_End, Qt::ControlModifier);
        QTRY_COMPARE(rowText(preview.grid(), 49'999), "P-50000|Mug|Equipment|9.90|true");
        screenshotBothThemes(bench.window, "data-end");
    }

    void sortFilterAndSearchTakeInAllRows()
    {
        Workbench bench;
        RowPreview &preview = showProducts(bench, manyProducts(30'000) + "P-0,Urn,Equipment,1000,false\n");
        RowGrid &grid = preview.grid();
        VERIFY_SHOWS(preview, "20,000 rows  ·  Sampled");
        clickHeading(grid, 3);
        QTRY_COMPARE(rowText(grid, 0), "P-1000|Mug|Equipment|0.00|true");
        clickHeading(grid, 3);
        QTRY_COMPARE(rowText(grid, 0), "P-0|Urn|Equipment|1,000.00|false");
        VERIFY_SHOWS(preview, "30,001 rows");

        const auto filterPrices = [&](const QString &least) {
            QVERIFY(drive::click(preview, "Filter…"));
            QDialog &popup = *drive::control<QDialog>(preview, "Filter");
            QVERIFY(drive::choose(popup, "Column", "list_price"));
            QVERIFY(drive::choose(popup, "Condition", "Is at least"));
            QTest::keyClicks(drive::control(popup, "Value"), least);
            screenshotBothThemes(popup, "data-filter");
            QVERIFY(drive::click(popup, "Apply"));
        };
        filterPrices("cheap");
        VERIFY_SHOWS(preview, "list_price cannot be compared with “cheap”");
        VERIFY_SHOWS(preview, "30,001 rows");
        filterPrices("990");
        VERIFY_SHOWS(preview, "301 rows  ·  list_price is at least 990");
        QTest::keyClick(&grid, Qt::Key_End, Qt::ControlModifier);
        QTRY_COMPARE(rowText(grid, 300), "P-9990|Mug|Equipment|990.00|true");

        QVERIFY(drive::type(preview, "Search rows", "p-2999"));
        VERIFY_SHOWS(preview, "11 rows");
        screenshotBothThemes(bench.window, "data-chosen");
        exportTo(preview, bench.path("chosen.csv"));
        VERIFY_SHOWS(preview, "Exported 11 rows to chosen.csv.");
        QVERIFY(textOfFile(bench.path("chosen.csv"))
                    .startsWith("id,name,category,list_price,in_range\nP-2999,Mug,Equipment,999.00,true\n"));

        QVERIFY(drive::type(preview, "Search rows", "nothing"));
        VERIFY_SHOWS(preview, "No row matches the filter.");
        QVERIFY(drive::click(preview, "Clear"));
        VERIFY_SHOWS(preview, "30,001 rows");
    }

    void exportAndCopyOfASampleTakeAllRows()
    {
        Workbench bench;
        RowPreview &preview = showProducts(bench, manyProducts(21'000));
        VERIFY_SHOWS(preview, "20,000 rows  ·  Sampled");
        exportTo(preview, bench.path("all.csv"));
        VERIFY_SHOWS(preview, "Exported 21,000 rows to all.csv.");
        QCOMPARE(textOfFile(bench.path("all.csv")).count('\n'), 21'001);
        screenshotBothThemes(bench.window, "data-exported");

        drive::control<QToolButton>(preview, "Copy All Rows")->click();
        VERIFY_SHOWS(preview, "Copied 21,000 rows.");
        QVERIFY(QGuiApplication::clipboard()->text().startsWith("id\tname\t"));
        QVERIFY(QGuiApplication::clipboard()->text().endsWith("\nP-21000\tMug\tEquipment\t0.00\ttrue"));
    }

    void runLogCanBeSearchedAndExported()
    {
        Workbench bench;
        bench.perform(bench.controller.runAllAction());
        const QWidget &panel = bench.showPanel("RunLogPanel");
        screenshotBothThemes(bench.window, "run-log");
        QVERIFY(drive::click(panel, "Search and Export…"));
        const QDialog &dialog = *drive::control<QDialog>(panel);
        QVERIFY(drive::settle(dialog));
        QVERIFY(drive::type(dialog, "Search rows", "Targets_persist\n"));
        VERIFY_SHOWS(dialog, "1 row\n");
        exportTo(dialog, bench.path("log.csv"));
        VERIFY_SHOWS(dialog, "Exported 1 row to log.csv.");
        QVERIFY(textOfFile(bench.path("log.csv")).contains(",Targets_persist,STAR.Targets,succeeded,"));
    }

    void badValueIsExplained()
    {
        Workbench bench;
        const RowPreview &preview = showProducts(bench, "P-1,Mug,Equipment,cheap,true\n");
        VERIFY_SHOWS(preview, "cheap");
        screenshotBothThemes(bench.window, "data-error");
    }

    void dataPanelWorksOnlyWhileVisibleAndFollowsRuns()
    {
        Workbench bench;
        auto *preview = bench.window.findChild<RowPreview *>();
        bench.document.select({ObjectKind::Load, "Targets_persist"});
        QVERIFY(!preview->isBusy());
        bench.showPanel("DataPanel");
        VERIFY_SHOWS(*preview, "STAR.Targets has no rows yet");
        bench.perform(bench.controller.runAction());
        VERIFY_SHOWS(*preview, "12 rows");
    }
};

QTEST_MAIN(GridTest)
#include "grid_test.moc"
