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
