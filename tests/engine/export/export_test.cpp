#include "engine/export/export.h"
#include "engine/rows/preview.h"
#include "engine/run/rehearsal.h"
#include "tests/support/textfiles.h"
#include "tests/support/warehousetest.h"

#include <QDir>
#include <QProcess>
#include <QThread>

using namespace starwright;

/// Rows on their way out of the warehouse: sorted, filtered and exported.
class ExportTest : public WarehouseTest
{
    Q_OBJECT

    QString path(const QString &name) const { return m_folder->path("out/" + name); }

    QString csvOf(const Name &node, bool isRaw = false)
    {
        const Result<qint64> rows = exportObject(project(), node, {path("a.csv"), {}, isRaw}, m_job);
        return rows ? QString::fromUtf8(textOfFile(path("a.csv"))) : rows.problem().message;
    }

    /// As another program reads it.
    QString sheetOf(const Name &node)
    {
        const Result<qint64> rows = exportObject(project(), node, {path("a.xlsx"), node.local()}, m_job);
        if (!rows)
            return rows.problem().message;
        QProcess reader;
        reader.setProcessChannelMode(QProcess::MergedChannels);
        reader.start("/usr/bin/python3",
                     {STARWRIGHT_SOURCE_DIR "/tests/engine/export/cells.py", path("a.xlsx")});
        reader.waitForFinished();
        return QString::fromUtf8(reader.readAll());
    }

    /// `DWH.V_Numbers`, whose `n` counts from 1.
    void count(int rows, const QString &more = {})
    {
        play(sql(
            "transformation DWH.V_Numbers\n  WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c "
            "WHERE n < %1) SELECT n%2 FROM c",
            rows, more));
    }

    /// The first cell of the rows from `first` on.
    QString firstCells(RowSet &rows, qint64 first = 0, int count = 100)
    {
        const Result<QList<Row>> page = rows.fetch(first, count, m_job);
        if (!page)
            return page.problem().message;
        QStringList cells;
        for (const Row &row : *page)
            cells.append(row.cells[0].value_or("NULL"));
        return cells.join(u' ');
    }

    QStringList files() const { return QDir(path({})).entryList(QDir::Files | QDir::Hidden); }

private slots:
    void initTestCase_data() { addDatabaseRows(); }
    void init()
    {
        startAfresh();
        if (m_folder)
            QDir().mkpath(path({}));
    }

    void f32SpreadsheetFindsNoFormulaAndRoundsNothing()
    {
        play(R"(
            source STG.Odd
              note text
              big integer
              amount decimal(12,2)
            table DWH.Odd {"kind": "plain"}
              note text
              big integer
              amount decimal(12,2)
            load Odd {"from": "STG.Odd", "into": "DWH.Odd", "pattern": "full"}
            given STG.Odd
              note         | big                | amount
              =2+3         | 810000000000000017 | -4.50
              +00 555 0100 | -7                 | 0
              @desk        | 999999999999999    | NULL
              0042         | NULL               | 1
              -5           | 1                  | 1
            run
            transformation DWH.V_Odd
              SELECT note, big, amount FROM DWH.Odd ORDER BY big NULLS LAST)");
        QCOMPARE(sheetOf("DWH.V_Odd"), "text:note|text:big|text:amount\n"
                                       "text:+00 555 0100|number:-7|number:0\n"
                                       "text:-5|number:1|number:1\n"
                                       "text:@desk|number:999999999999999|NULL\n"
                                       "text:=2+3|text:810000000000000017|number:-4.5\n"
                                       "text:0042|NULL|number:1\n");
        QCOMPARE(csvOf("DWH.V_Odd"),
                 "note,big,amount\n'+00 555 0100,-7,0.00\n'-5,1,1.00\n'@desk,999999999999999,\n"
                 "'=2+3,810000000000000017,-4.50\n0042,,1.00\n");
        VERIFY_CONTAINS(csvOf("DWH.Odd"), "'=2+3,810000000000000017,-4.50");
        VERIFY_CONTAINS(sheetOf("DWH.Odd"), "text:=2+3|text:810000000000000017|number:-4.5");
        VERIFY_CONTAINS(csvOf("STG.Odd", true), "\n=2+3,810000000000000017,-4.50\n+00 555 0100,-7,0.00\n");
    }

    void f28NamesAreKeptAsTyped()
    {
        const Names names = {"group",       "Net Price", "mass [kg]", "pipe 2\"",
                             "buyer's ref", "ok?",       "a:b",       "Größe"};
        play("source STG.Lines\n  group text");
        m_folder->amend([names](Project &project) {
            Source source = project.sources.first();
            source.columns.clear();
            for (const Name &name : names)
                source.columns.append({name});
            project.put(source);
            project.put(
                Table{.name = "DWH.Order Lines", .kind = TableKind::Dimension, .columns = source.columns});
            project.put(Load{
                .name = "Lines", .from = {source.name}, .into = "DWH.Order Lines", .sourceId = {"group"}});
        });
        const QByteArray heading = R"(group,Net Price,mass [kg],"pipe 2""",buyer's ref,ok?,a:b,Größe)";
        const Project named = project();
        const Source &source = named.sources.first();
        writeTextFile(QDir(named.absolutePath(named.settings.connection(source.connection)->path))
                          .filePath(source.file),
                      heading + "\na,b,c,d,e,f,g,h\n");
        QCOMPARE(errorsIn(run()), "");
        VERIFY_CONTAINS(csvOf("DWH.Order Lines"), QString::fromUtf8(heading));
        VERIFY_CONTAINS(csvOf("DWH.Order Lines"), "a,b,c,d,e,f,g,h");
        VERIFY_CONTAINS(sheetOf("DWH.Order Lines"),
                        R"(text:mass [kg]|text:pipe 2"|text:buyer's ref|text:ok?|text:a:b|text:Gr\xf6\xdfe)");
    }

    void textArrivesAsItIs()
    {
        play(QString(R"(
            transformation DWH.V_Text
              SELECT '' AS blank, CAST(NULL AS text) AS missing, ' a ' AS padded, 'x,"y";<&>' AS marks,
                'a' || %1(10) || 'b' || %1(1) AS lines, '_x0041_' AS "=code")")
                 .arg(isPostgres() ? "chr" : "char"));
        QCOMPARE(csvOf("DWH.V_Text"), "blank,missing,padded,marks,lines,'=code\n\"\",,\" a "
                                      "\",\"x,\"\"y\"\";<&>\",\"a\nb\x01\",_x0041_\n");
        QCOMPARE(sheetOf("DWH.V_Text").section(u'\n', 1),
                 "text:|NULL|text: a |text:x,\"y\";<&>|text:a\\nb\\x01|text:_x0041_\n");
    }

    void datesThatASheetCannotHoldAreText()
    {
        play(R"(
            source STG.Times
              day date
              at timestamp
              moment timestamptz
              ok boolean
              share real
            given STG.Times
              day        | at                         | moment                      | ok    | share
              2025-03-31 | 2025-03-31 23:59:59.5      | 2025-03-31T12:00:00+02:00   | true  | 0.125
              1899-12-31 | 2025-03-31 01:02:03.000004 | 2025-03-31T12:00:00.000001Z | false | 1e20
              9999-12-31 | 1900-02-28 00:00:00        | NULL                        | NULL  | NULL)");
        QCOMPARE(
            sheetOf("STG.Times").section(u'\n', 1),
            "date:2025-03-31 00:00:00|date:2025-03-31 23:59:59.500000|date:2025-03-31 10:00:00|boolean:True|"
            "number:0.125\n"
            "text:1899-12-31|text:2025-03-31 01:02:03.000004|text:2025-03-31 12:00:00.000001Z|boolean:False|"
            "number:1e+20\n"
            "date:9999-12-31 00:00:00|text:1900-02-28 00:00:00|NULL|NULL|NULL\n");
        VERIFY_CONTAINS(csvOf("STG.Times"),
                        "2025-03-31,2025-03-31 23:59:59.500000,2025-03-31 10:00:00Z,true,0.125");
    }

    void historyAndTestResultsAreExported()
    {
        play(R"(
            project shop
            table STAR.DIM_Customer {"storeHistory": true})");
        VERIFY_CONTAINS(csvOf("STAR.DIM_Customer_History"), "STAR.DIM_Customer is not deployed");
        play(R"(
            given SHOP.Customers
              id | town
              C1 | Lyon
            run STAR.DIM_Customer at 2026-03-01 06:00
            given SHOP.Customers
              id | town
              C1 | Cork
              C2 | Graz)");
        VERIFY_CONTAINS(csvOf("STAR.DIM_Customer_History"), "Lyon");
        VERIFY_CONTAINS(csvOf("STAR.DIM_Customer_Result"), "Lyon");
        const auto test = testLoads(project(), {.names = {"STAR.DIM_Customer"}}, m_job);
        const Result<SharedRows> rows =
            test->targetOutput(test->report().loads.first().name, Mark::Insert | Mark::Update, {}, m_job);
        VERIFY_RESULT(rows);
        const Result<SharedRows> sorted = (*rows)->chosen({.sortColumn = 3}, m_job);
        VERIFY_RESULT(sorted);
        QVERIFY(exportRows(**sorted, {path("a.csv")}, m_job));
        QCOMPARE(
            textOfFile(path("a.csv")),
            "DML Type,source_id,id,city,delete_flag\nInsert,C2,C2,Graz,false\nUpdate,C1,C1,Cork,false\n");
    }

    void whatASheetCannotHoldIsRefusedAndTheOldFileStays()
    {
        writeTextFile(path("a.xlsx"), "old");
        count(1'048'576);
        VERIFY_CONTAINS(sheetOf("DWH.V_Numbers"), "a sheet holds at most 1");
        // Spreadsheets count this letter twice.
        count(2, sql(", CASE WHEN n = 2 THEN '%1' END AS long", QString("😀").repeated(16'384)));
        VERIFY_CONTAINS(sheetOf("DWH.V_Numbers"), "In row 2, long has 32");
        QCOMPARE(textOfFile(path("a.xlsx")), "old");
        QCOMPARE(files(), QStringList{"a.xlsx"});
    }

    void cancelledExportKeepsTheOldFile()
    {
        count(300'000);
        const Result<SharedRows> rows = openRows(project(), "DWH.V_Numbers", Extent::Whole, m_job);
        VERIFY_RESULT(rows);
        for (const QString name : {"a.csv", "a.xlsx"}) {
            writeTextFile(path(name), "old");
            Job job;
            const std::unique_ptr<QThread> canceller(QThread::create([&job] {
                while (job.progress().rows == 0 && !job.isCancelled())
                    QThread::yieldCurrentThread();
                job.cancel();
            }));
            canceller->start();
            const Result<qint64> written = exportRows(**rows, {path(name)}, job);
            job.cancel();
            canceller->wait();
            QVERIFY(!written);
            QCOMPARE(written.problem().message, "Cancelled.");
            QCOMPARE(textOfFile(path(name)), "old");
        }
        QCOMPARE(files(), (QStringList{"a.csv", "a.xlsx"}));
        QCOMPARE(firstCells(**rows, 299'999), "300000");
    }

    void filtersCompareByType()
    {
        play(R"(
            source STG.Items
              id integer
              name text
              price decimal(8,2)
              at timestamp
            given STG.Items
              id | name | price | at
              1  | b    | 10    | 2025-03-31 18:00:00
              2  | B'%1 | 9.5   | 2025-04-01 00:00:00
              3  | NULL | NULL  | NULL
              4  | a    | -1    | 2025-03-30 00:00:00)");
        const Result<SharedRows> all = openRows(project(), "STG.Items", Extent::Whole, m_job);
        VERIFY_RESULT(all);
        const auto ids = [&](const RowChoice &choice) {
            const Result<SharedRows> rows = (*all)->chosen(choice, m_job);
            return rows ? firstCells(**rows) : rows.problem().message;
        };
        const auto where = [&](qsizetype column, const ColumnFilter &filter) {
            return ids({.filters = {{column, filter}}});
        };
        using Test = ColumnFilter::Test;
        QCOMPARE(ids({.sortColumn = 2}), "4 2 1 3");
        QCOMPARE(ids({.sortColumn = 2, .order = Qt::DescendingOrder}), "1 2 4 3");
        QCOMPARE(ids({.sortColumn = 1}), "2 4 1 3");
        QCOMPARE(ids({.search = "9.50"}), "2");
        QCOMPARE(where(1, {Test::Contains, "B"}), "1 2");
        QCOMPARE(where(1, {Test::Is, "B'%1"}), "2");
        QCOMPARE(where(1, {Test::IsNot, "b"}), "2 3 4");
        QCOMPARE(where(1, {Test::IsNull}), "3");
        QCOMPARE(where(2, {Test::Is, "9.500"}), "2");
        QCOMPARE(where(2, {Test::Is, "9.501"}), "");
        QCOMPARE(where(2, {Test::AtLeast, "9.501"}), "1");
        QCOMPARE(where(0, {Test::Between, "1.5", "3"}), "2 3");
        QCOMPARE(where(3, {Test::AtMost, "2025-03-31"}), "1 4");
        QCOMPARE(where(3, {Test::Is, "2025-03-31"}), "1");
        VERIFY_CONTAINS(where(2, {Test::AtLeast, "cheap"}), "price cannot be compared with “cheap”");
    }

    void firstRowsComeBeforeTheCount()
    {
        count(5000, ", n % 10 AS digit");
        const Result<SharedRows> all = openRows(project(), "DWH.V_Numbers", Extent::Whole, m_job);
        VERIFY_RESULT(all);
        QCOMPARE(firstCells(**all, 0, 3), "1 2 3");
        QVERIFY(!(*all)->isCounted());
        for (const QString digit : {"3", "7"}) {
            const Result<SharedRows> some = (*all)->chosen({.filters = {{1, {ColumnFilter::Test::Is, digit}}},
                                                            .sortColumn = 0,
                                                            .order = Qt::DescendingOrder},
                                                           m_job);
            VERIFY_RESULT(some);
            QCOMPARE(firstCells(**some, 0, 1), "499" + digit);
            QVERIFY(!(*some)->isCounted());
            QCOMPARE(firstCells(**some, 498), QString("1%1 %1").arg(digit));
            QCOMPARE((*some)->count(), 500);
        }
        QVERIFY((*all)->countAll(m_job));
        QCOMPARE((*all)->count(), 5000);
    }
};

QTEST_GUILESS_MAIN(ExportTest)
#include "export_test.moc"
