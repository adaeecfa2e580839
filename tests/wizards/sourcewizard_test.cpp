#include "tests/support/sourceserver.h"
#include "tests/support/widgets/wizardfixture.h"
#include "tests/support/widgets/workbench.h"
#include "tests/support/workbookfile.h"
#include "ui/forms/editgrid.h"
#include "ui/results/rowgrid.h"

#include <QPushButton>
#include <QRadioButton>
#include <QTabBar>

using namespace starwright;

/// Add Source's second page, and Refresh.
class SourceWizardTest : public WizardFixture
{
    Q_OBJECT

    static QString previewed(const Wizard &wizard, int row)
    {
        const RowGrid *grid = drive::settle(wizard) ? drive::control<RowGrid>(wizard) : nullptr;
        return grid ? rowText(*grid, row) : wizard.status();
    }

    static QString profiled(const Wizard &wizard, int column)
    {
        const QAbstractItemModel &model = *drive::control<RowGrid>(wizard)->model();
        return model.headerData(column, Qt::Horizontal, Qt::AccessibleDescriptionRole).toString();
    }

    static void showTab(const Wizard &wizard, const QString &bar, int tab)
    {
        auto *tabs = drive::control<QTabBar>(wizard, bar);
        QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(tab).center());
    }

    static QString changeRows(const Wizard &wizard)
    {
        QStringList lines;
        const EditGrid *grid = drive::settle(wizard) ? drive::control<EditGrid>(wizard) : nullptr;
        for (const GridRow &row : grid ? grid->rows() : QList<GridRow>())
            lines << QStringList{row[1].text, row[2].text, row[3].text, row[4].text}.join(u'|');
        return lines.join(u'\n');
    }

    QString columnsOf(const Name &source) const
    {
        QStringList columns;
        for (const Column &column : project().source(source)->columns)
            columns << QStringList{column.name.text(), column.type.toString(), column.header}
                           .join(u' ')
                           .trimmed();
        return columns.join(", ");
    }

    Wizard &onColumns(const QString &path)
    {
        Wizard &wizard = opened(sourceWizard, QStringList{path});
        if (!drive::goTo(wizard, "Columns"))
            qWarning("The wizard did not get to its second page.");
        return wizard;
    }

private slots:
    void initTestCase() { prepare(); }
    void init() { openProject(); }
    void cleanup() { closeProject(); }

    void profileAndTypesAreThoseOfAllRows()
    {
        QByteArray rows = "id,town,size\n";
        for (int i = 1; i <= 1000; ++i)
            rows += QByteArray::number(i)
                    + (i % 4 == 0   ? ",,"
                       : i % 4 == 1 ? ",Cork,"
                                    : ",Lyon,")
                    + (i < 900 ? "7\n" : "XL\n");
        Wizard &wizard = onColumns(file("shirts.csv", rows));
        QCOMPARE(previewed(wizard, 0), "1|Cork|7");
        QVERIFY2(profiled(wizard, 0).startsWith("1,000 distinct\nNo NULL\nLikely key: id\n1 to 1000\n"),
                 qPrintable(profiled(wizard, 0)));
        QCOMPARE(profiled(wizard, 1), "2 distinct\n250 NULL\nCork to Lyon\n\nLyon: 500 rows\nCork: 250 rows");
        screenshots(wizard, "source-profile");

        // No misfit is among the first rows.
        QVERIFY(drive::chooseInCell(wizard, "size", 1, "integer"));
        QVERIFY(drive::settle(wizard));
        QVERIFY2(wizard.status().contains("cannot hold 101 values of size"), qPrintable(wizard.status()));
        QVERIFY(!wizard.nextButton().isEnabled());
        screenshots(wizard, "source-misfits");
        showTab(wizard, "Settings", 1);
        QVERIFY(drive::type(wizard, "Also read as NULL", "XL"));
        QVERIFY(finish(wizard));
        QCOMPARE(columnsOf("STG.shirts"), "id integer, town text, size integer");
        QCOMPARE(project().sources.first().nullValues, (QStringList{"", "XL"}));
    }

    void rowsFollowTheSettingsAndRenamesOutlastThem()
    {
        file("sales_2.csv", "a;b,c\n3;4,y\n");
        Wizard &wizard = onColumns(file("sales_1.csv", "a;b,c\n1;2,x\n"));
        showTab(wizard, "Settings", 1);
        QVERIFY(drive::choose(wizard, "Delimiter", "Comma"));
        QCOMPARE(previewed(wizard, 0), "1;2|x");
        QVERIFY(drive::choose(wizard, "Delimiter", "Semicolon"));
        QCOMPARE(previewed(wizard, 0), "1|2,x");
        showTab(wizard, "Settings", 0);
        QVERIFY(drive::typeInCell(wizard, "a", 0, "amount"));
        showTab(wizard, "Settings", 1);
        QVERIFY(drive::type(wizard, "File", "nothing_*.csv"));
        QVERIFY2(previewed(wizard, 0).contains("nothing_*.csv"), qPrintable(previewed(wizard, 0)));
        QVERIFY(!wizard.nextButton().isEnabled());
        QVERIFY(drive::type(wizard, "File", "sales_*.csv"));
        QCOMPARE(previewed(wizard, 1), "3|4,y");
        screenshots(wizard, "source-settings");
        QVERIFY(finish(wizard));
        QCOMPARE(project().sources.first().file, "sales_*.csv");
        QCOMPARE(project().sources.first().delimiter, ";");
        QCOMPARE(columnsOf("STG.sales_1"), "amount integer a, b,c text");
    }

    void eachTickedSheetIsASource()
    {
        const TestWorkbook book{.sheets = {{"Towns", sheetRows("town|size\nLyon|5\nCork|2")},
                                           {"Notes", sheetRows("note\nnone")},
                                           {"Prices", sheetRows("item|price\nMug|9")}}};
        Wizard &wizard = opened(sourceWizard, QStringList{file("plan.xlsx", book.bytes())});
        QVERIFY(drive::settle(wizard));
        QVERIFY(drive::clickCell(wizard, "STG.Notes", 0));
        screenshots(wizard, "source-sheets");
        QVERIFY(drive::goTo(wizard, "Columns"));
        showTab(wizard, "Settings", 1);
        QVERIFY(!drive::control(wizard, "Delimiter"));
        QVERIFY(drive::choose(wizard, "Sheet", "Notes"));
        QCOMPARE(previewed(wizard, 0), "none");
        QVERIFY(drive::choose(wizard, "Sheet", "Towns"));
        QVERIFY(drive::type(wizard, "Range", "B1:B3"));
        QCOMPARE(previewed(wizard, 1), "2");
        screenshots(wizard, "source-sheet");
        showTab(wizard, "Source", 1);
        QCOMPARE(previewed(wizard, 0), "Mug|9");
        QVERIFY(finish(wizard));
        QCOMPARE(listed(namesOf(project().sources)), "STG.Prices, STG.Towns");
        QCOMPARE(project().source("STG.Towns")->range, "B1:B3");
        QCOMPARE(columnsOf("STG.Towns"), "size integer");
    }

    void bothReadingsAreShownAndTheAnswersSaved()
    {
        Wizard &wizard = onColumns(file("paid.csv", "day;sum\n03/03/2025;1,250\n01/02/2025;2,500\n"));
        const QString shown = drive::visibleText(wizard);
        for (const char *reading :
             {"01/02/2025  →  1 Feb 2025", "01/02/2025  →  2 Jan 2025", "1,250  →  1250", "1,250  →  1.250"})
            QVERIFY2(shown.contains(reading), qPrintable(shown));
        screenshots(wizard, "source-questions");
        for (QRadioButton *button : wizard.findChildren<QRadioButton *>()) {
            if (button->accessibleDescription().contains("2 Jan")
                || button->accessibleDescription().contains("1.250"))
                QVERIFY(drive::click(wizard, button->text()));
        }
        QCOMPARE(previewed(wizard, 1), "2025-01-02|2.500");
        QCOMPARE(wizard.status(), "");
        QVERIFY(finish(wizard));
        QCOMPARE(project().sources.first().columns.first().format, "MM/dd/yyyy");
        QCOMPARE(project().sources.first().decimalSeparator, ",");
    }

    void refreshShowsWhatEachChangeAffectsAndIsOneUndoStep()
    {
        QVERIFY(addSource("items.csv", "id,qty,price,note,colour\n1,2,3.50,a,red\n"));
        const Transformation totals{.name = "DWH.V_Items",
                                    .sql = "SELECT id, round(qty * price, 2) AS total, note FROM STG.items"};
        const Table table{.name = "DWH.Items",
                          .kind = TableKind::Plain,
                          .columns = {{"total", Type::decimal(12, 2)}, {"note"}}};
        const Load load{.name = "Items", .from = {totals.name}, .into = table.name, .pattern = Pattern::Full};
        m_document->apply("Model", putting(project(), {totals, table, load}));
        QTRY_VERIFY(!m_document->isBusy());

        // A price without decimals still fits.
        file("items.csv", "id,qty,price,remark,weight\n1,2.5,3,a,9\n");
        const Project before = project();
        Wizard &wizard = opened(refreshWizard, Name("STG.items"));
        QCOMPARE(changeRows(wizard).replace(QRegularExpression(R"(\(\d+,\d+\))"), ""),
                 "Missing|note|Remove it|1 Transformation, 1 Load, 1 Table column\n"
                 "Missing|colour|Remove it|Nothing\n"
                 "Retyped|qty|integer → decimal|1 Transformation, 1 Load, 1 Table column\n"
                 "Added|remark|Add it as text|Nothing\n"
                 "Added|weight|Add it as integer|Nothing");
        QVERIFY(drive::clickCell(wizard, "qty", 2));
        VERIFY_SHOWS(wizard, "Transformations: DWH.V_Items\nLoads: Items\nTable columns: DWH.Items.total");
        QVERIFY(drive::chooseInCell(wizard, "note", 3, "Read it from remark"));
        QVERIFY(drive::clickCell(wizard, "weight", 0));
        screenshots(wizard, "source-refresh");
        QVERIFY(finish(wizard));
        QCOMPARE(columnsOf("STG.items").remove(QRegularExpression(R"(\(\d+,\d+\))")),
                 "id integer, qty decimal, price decimal, note text remark");
        QVERIFY(runAll());
        QCOMPARE(inWarehouse("SELECT total, note FROM DWH_Items"), "7.5|a");

        m_document->undoStack().undo();
        QCOMPARE(project(), before);
    }

    void refreshFollowsAServersTable()
    {
        const std::optional<Connection> erp = newSourceDatabase(TestServer::Postgres);
        if (!erp)
            QSKIP("No PostgreSQL was started.");
        executeOn(*erp, "CREATE TABLE items (id integer, qty numeric(8,3), since date)");
        Settings settings = project().settings;
        settings.setConnection(*erp);
        const Type integer{TypeKind::Integer};
        const Source items{.name = "ERP.Items",
                           .connection = erp->name,
                           .table = "items",
                           .columns = {{"id", integer}, {"qty", integer}, {"code"}},
                           .key = {"code"}};
        m_document->apply("Model", putting(project(), {settings, items}));
        Wizard &wizard = opened(refreshWizard, items.name);
        QCOMPARE(changeRows(wizard),
                 "Missing|code|Remove it|Nothing\nRetyped|qty|integer → decimal(8,3)|Nothing\n"
                 "Added|since|Add it as date|Nothing");
        QVERIFY(finish(wizard));
        QCOMPARE(columnsOf(items.name), "id integer, qty decimal(8,3), since date");
        QVERIFY(project().sources.first().key.isEmpty());
    }

    void refreshSaysWhenNothingChangedOrTheFileIsGone()
    {
        QVERIFY(addSource("customers.csv", threeCustomers));
        QVERIFY(QFile::remove(m_folder->filePath("customers.csv")));
        Wizard &wizard = opened(refreshWizard, Name("STG.customers"));
        QVERIFY(drive::settle(wizard));
        QVERIFY(wizard.status().contains("customers.csv") && !wizard.nextButton().isEnabled());
        file("customers.csv", threeCustomers);
        QVERIFY(drive::click(wizard, "Try Again"));
        VERIFY_SHOWS(wizard, "No column was added");
        QVERIFY(finish(wizard));
        QCOMPARE(m_document->undoStack().count(), 1);
    }
};

QTEST_MAIN(SourceWizardTest)
#include "sourcewizard_test.moc"
