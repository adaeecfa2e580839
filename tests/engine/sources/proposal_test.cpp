#include "tests/support/shareddata.h"
#include "tests/support/sourcefolder.h"

#include <QTest>

using namespace starwright;

namespace {

ProposedSource proposedFor(SourceFolder &folder, const QByteArray &content)
{
    return folder.accepted(folder.write(content)).sources.first();
}

} // namespace

class ProposalTest : public QObject
{
    Q_OBJECT

private slots:
    void firstRowOfValuesIsNotTakenForAHeader()
    {
        SourceFolder folder;
        Job job;
        const Result<Proposal> proposal =
            proposeSources(folder.project, folder.write("1,Ann,2026-01-01\n2,Bob,2026-01-02\n"), {}, job);
        QVERIFY(!proposal);
        QCOMPARE(proposal.problem().field, "headerRow");
    }

    void columnsKeepEveryValue_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("columns");
        QTest::addColumn<QString>("rows");
        const auto add = [](const char *name, const QByteArray &content, const QString &columns,
                            const QString &rows) { QTest::newRow(name) << content << columns << rows; };
        add("codes", "a,b,c,d\n007,4E2,81000000000000000001,+4930123\n42,42,42,42\n",
            "a text; b text; c text; d text",
            "'007' '4E2' '81000000000000000001' '+4930123' | '42' '42' '42' '42'");
        add("codes that pass for numbers",
            "ShipPostalCode,a,b\n12209,612 345 678,1 204 000\n51100,700 100 200,950\n",
            "ShipPostalCode text; a text; b integer",
            "'12209' '612 345 678' 1204000 | '51100' '700 100 200' 950");
        add("numbers", "a,b,c,d\n-1,9.8,0.12345,0.30000000000000004\n0,14,1e-3,1\n",
            "a integer; b decimal(12,2); c decimal(12,5); d real",
            "-1 9.8d 0.12345d 0.30000000000000004d | 0 14d 0.001d 1d");
        add("more digits than SQLite keeps", "a\n12345678901234567.89\n", "a text", "'12345678901234567.89'");
        add("decimal commas", "id;a;b\n1;3,75;1.234\n2;1.204,50;7\n",
            "id integer; a decimal(12,2); b integer", "1 3.75d 1234 | 2 1204.5d 7");
        add("one column of commas", "a\n3,75\n4,5\n", "a decimal(12,2)", "3.75d | 4.5d");
        add("booleans", "a,b,c\nTRUE,yes,NO\nfalse,No,NO\n", "a boolean; b boolean; c text",
            "1 1 'NO' | 0 0 'NO'");
        add("times", "a,b,c\n2026-03-04 00:00:00,2026-03-04 10:00,2026-03-04T10:00+01:00\n",
            "a date; b timestamp; c timestamptz", "'2026-03-04' '2026-03-04 10:00:00' '2026-03-04 09:00:00'");
        add("day first", "a,b\n03.04.2026,01.02.2026\n25.04.2026,\n", "a date dd.MM.yyyy; b date dd.MM.yyyy",
            "'2026-04-03' '2026-02-01' | '2026-04-25' NULL");
        add("short year", "a\n3/25/26\n", "a date MM/dd/yy", "'2026-03-25'");
        add("versions", "a\n1.2.10\n", "a text", "'1.2.10'");
        add("repeated headings", "id,cost,cost,Cost\n1,2,3,4\n",
            "id integer; cost integer; cost_2 integer; Cost_3 integer", "1 2 3 4");
        add("empty headings", ",a,,column_1,\n0,x,y,z,\n",
            "column_2 integer; a text; column_3 text; column_1 text", "0 'x' 'y' 'z'");
        add("titles", "Sales, March\nBy day, in euros\n\nid;n\n1;3,75\n2;4,5\n",
            "id integer; n decimal(12,2)", "1 3.75d | 2 4.5d");
        add("titles of a spreadsheet", "Sales,,\nExported,2026-03-04,\n,,\na,b,c\nx,y,z\n",
            "a text; b text; c text", "'x' 'y' 'z'");
        add("blanks after commas", "id, name, city\n1, \"Elm, Jo\", Cork\n2, 27\" , \n",
            "id integer; name text; city text", "1 'Elm, Jo' 'Cork' | 2 '27\"' NULL");
        add("title right above", "Trees, by name\na,b,c\nx,y,z\n", "a text; b text; c text", "'x' 'y' 'z'");
        add("last heading empty", "a,b,\nx,y,z\n", "a text; b text; column_3 text", "'x' 'y' 'z'");
        add("years as headings", "name,2025,2026\nOak,1,2\n", "name text; 2025 integer; 2026 integer",
            "'Oak' 1 2");
        add("NULL", "a,b\nNULL,NULL\n1,x\n,\"\"\n2,\n", "a integer; b text", "NULL NULL | 1 'x' | 2 NULL");
        add("\\N beside empty text", "a,b\n\\N,\n1,\\N\n", "a integer; b text", "NULL '' | 1 NULL");
        add("NA among numbers", "a,b\nNA,x\n1,y\n", "a integer; b text", "NULL 'x' | 1 'y'");
        add("NA among countries", "a,b\n1,NA\n2,DE\n", "a integer; b text", "1 'NA' | 2 'DE'");
        add("currency", "a,b,c\n$1204.50,$5,EUR100\n-$3,£5,EUR200\n", "a decimal(12,2); b text; c text",
            "1204.5d '$5' 'EUR100' | -3d '£5' 'EUR200'");
        const QByteArray sales = "1,Oak,2.5\n2,Elm,4\n";
        const auto addSales = [&](const char *name, const QByteArray &above, const QByteArray &below) {
            add(name, "id,item,mass\n" + above + sales + below, "id integer; item text; mass decimal(12,2)",
                "1 'Oak' 2.5d | 2 'Elm' 4d");
        };
        addSales("units", ",,kg\n", "");
        addSales("totals", "", "Total,,6.5\n");
        addSales("totals under a text column", "", ",Sum:,6.50\n");
        addSales("units, totals and notes", "(no.),(name),(kg)\n",
                 "Total,,6.5\n\nExported on 2026-03-04\n(2 rows affected)\n");
        add("a customer called Total", "name,n\nOak,2\nElm,3\nTotal,9\n", "name text; n integer",
            "'Oak' 2 | 'Elm' 3 | 'Total' 9");
        add("a last row of NULLs", "a,b,c\nOak,2,3\nElm,3,4\nRed Ash,,\n", "a text; b integer; c integer",
            "'Oak' 2 3 | 'Elm' 3 4 | 'Red Ash' NULL NULL");
        add("a first row with a word", "a,b\nOak,unknown\nElm,3\nAsh,4\n", "a text; b text",
            "'Oak' 'unknown' | 'Elm' '3' | 'Ash' '4'");
        add("a first row with a code", "a,b\nA100,\n101,3\n102,4\n", "a text; b integer",
            "'A100' NULL | '101' 3 | '102' 4");
        const auto addTitle = [&](const char *name, const QByteArray &title) {
            add(name, title + "a,b\nw,x\ny,z\n", "a text; b text", "'w' 'x' | 'y' 'z'");
        };
        addTitle("narrow title with a comma", "Trees, by name\n");
        addTitle("narrow title with a date", "Exported,2026-03-04\n\n");
        addTitle("narrow titles with labels", "Report:,Trees\nBy:,Jo\n\n");
        add("title of one column", "Trees by name\n\na\nx\ny\n", "a text", "'x' | 'y'");
        add("empty line below the header", "a,b\n\nw,x\ny,z\n", "a text; b text", "'w' 'x' | 'y' 'z'");
        add("empty line below the first row", "a,b\nw,x\n\ny,z\nu,1\n", "a text; b text",
            "'w' 'x' | 'y' 'z' | 'u' '1'");
        add("header only", "a;b\n", "a text; b text", "");
    }
    void columnsKeepEveryValue()
    {
        QFETCH(QByteArray, content);
        SourceFolder folder;
        const ProposedSource proposed = proposedFor(folder, content);
        QTEST(columnsText(proposed.source.columns), "columns");
        QTEST(folder.read(proposed.source), "rows");
        QVERIFY(proposed.questions.isEmpty());
    }

    void theLastRowCounts()
    {
        SourceFolder folder;
        const ProposedSource proposed =
            proposedFor(folder, "a,b\n" + QByteArray("1,2\n").repeated(30'000) + "2.6,seven\n");
        QCOMPARE(columnsText(proposed.source.columns), "a decimal(12,2); b text");
        QCOMPARE(proposed.rowCount, 30'001);
    }

    void patternIsProposedFromAllItsFiles()
    {
        SourceFolder folder;
        folder.write("id,n\n1,2\n2,3\nTotal,5\n", "sales_1.csv");
        folder.write("n;id\n4,5;3\n", "sales_2.csv");
        const ProposedSource proposed =
            folder.accepted(folder.project.folder + "/sales_*.csv").sources.first();
        QCOMPARE(proposed.source.name.text(), "STG.sales");
        QCOMPARE(proposed.notes,
                 QStringList{"The totals in line 4 of sales_1.csv are left out, as skipRows says."});
        VERIFY_READ(folder, proposed.source, "1 2d | 2 3d | 3 4.5d");
    }

    void serverWarehouseKeepsLongDecimals()
    {
        SourceFolder folder;
        folder.project.settings.setConnection({"warehouse", Driver::Odbc});
        QCOMPARE(columnsText(proposedFor(folder, "a\n12345678901234567.89\n").source.columns),
                 "a decimal(22,2)");
    }

    void decimalCommaIsSavedForTomorrow()
    {
        SourceFolder folder;
        const Source source = proposedFor(folder, "id;n\n1;3,75\n").source;
        folder.write("id;n\n1;1.234\n");
        QCOMPARE(folder.read(source), "1 1234d");
    }

    void openDayOrderIsAsked()
    {
        SourceFolder folder;
        const ProposedSource proposed = proposedFor(folder, "a,b\n01/01/2026,05/06/2026\n03/04/2026,\n");
        QCOMPARE(columnsText(proposed.source.columns), "a text; b text");
        QCOMPARE(proposed.questions.size(), 1);
        const Question question = proposed.questions.first();
        QCOMPARE(question.text, "Which date is 03/04/2026 in a, b?");
        QCOMPARE(question.answers.size(), 2);
        QCOMPARE(folder.read(answered(proposed.source, question.answers[0])),
                 "'2026-01-01' '2026-06-05' | '2026-04-03' NULL");
        QCOMPARE(folder.read(answered(proposed.source, question.answers[1])),
                 "'2026-01-01' '2026-05-06' | '2026-03-04' NULL");
    }

    void openDecimalMarkIsAsked()
    {
        SourceFolder folder;
        const ProposedSource proposed = proposedFor(folder, "id;n\n1;1.234\n");
        QCOMPARE(columnsText(proposed.source.columns), "id integer; n text");
        QCOMPARE(proposed.questions.size(), 1);
        const QList<Question::Answer> answers = proposed.questions.first().answers;
        QCOMPARE(folder.read(answered(proposed.source, answers.value(0))), "1 1.234d");
        QCOMPARE(folder.read(answered(proposed.source, answers.value(1))), "1 1234");
    }

    void raggedRowsAreNotTakenForTheHeader_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::newRow("one field more") << QByteArray("id,name\n1,Oak,x\n2,Elm,y\n");
        QTest::newRow("only text") << QByteArray("id,name\na,Oak,x\n");
        QTest::newRow("a delimiter more") << QByteArray("id,name\na,Oak,\nb,Elm,\n");
    }
    void raggedRowsAreNotTakenForTheHeader()
    {
        QFETCH(QByteArray, content);
        const SourceFolder folder;
        Job job;
        const auto proposal = proposeSources(folder.project, folder.write(content), {}, job);
        QVERIFY(!proposal);
        QVERIFY(proposal.problem().message.contains("line 2 of data.csv has 3 field"));
    }

    void brokenRowIsNotTakenForTheHeader()
    {
        const SourceFolder folder;
        Job job;
        const auto proposal =
            proposeSources(folder.project, folder.write("id,note\n1,\"never closed\n"), {}, job);
        QVERIFY(!proposal);
        QVERIFY(proposal.problem().message.contains("line 2 of data.csv is never closed"));
    }

    void encodingIsAskedForAndSaved()
    {
        SourceFolder folder;
        const QString path = folder.write("\"id\",name\n1,Zo\xEB\n");
        Job job;
        QCOMPARE(proposeSources(folder.project, path, {}, job).problem().field, "encoding");
        QCOMPARE(folder.read(folder.accepted(path, "windows-1252").sources.first().source), "1 'Zoë'");
    }

    void connectionsAreReusedOrRelative()
    {
        SourceFolder folder;
        const Proposal first = folder.accepted(folder.write("a\n", "in/db/sales.csv"));
        QCOMPARE(first.connection, (Connection{"db_2", Driver::Files, "in/db"}));
        folder.project.put(first.sources.first().source);
        const Proposal second = folder.accepted(folder.write("a\n", "in/db/sales.txt"));
        QCOMPARE(second.connection, first.connection);
        QCOMPARE(second.sources.first().source.name.text(), "STG.sales_2");

        const SourceFolder elsewhere;
        QCOMPARE(folder.accepted(elsewhere.write("a\n")).connection.path, elsewhere.project.folder);
    }

    void sqliteColumnsAreJudgedByValuesAndDeclarations()
    {
        SourceFolder folder;
        const Proposal proposal = folder.accepted(folder.execute(R"(
            CREATE TABLE t (id INTEGER PRIMARY KEY AUTOINCREMENT, code TEXT, mixed INTEGER, price NUMERIC,
                            rate DECIMAL(6,4), flag BOOLEAN, day TEXT, never DATETIME, data);
            INSERT INTO t VALUES (1, '12', 1, 10, 1, 1, '2026-03-04', NULL, x'ff'),
                                 (2, '', 'abc', 9.125, 2, 0, NULL, NULL, 'a'))"));
        QCOMPARE(proposal.connection.name.text(), "db");
        QCOMPARE(proposal.sources.size(), 1);
        const Source source = proposal.sources.first().source;
        QCOMPARE(columnsText(source.columns),
                 "id integer; code text; mixed text; price decimal(12,3); rate decimal(12,4); "
                 "flag boolean; day date; never timestamp; data binary");
        QCOMPARE(folder.read(source),
                 "1 '12' '1' 10d 1d 1 '2026-03-04' NULL xff | 2 '' 'abc' 9.125d 2d 0 NULL NULL x61");
    }

    void publicDataIsProposedAndRead_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("pattern");
        QTest::addColumn<qint64>("rows");
        QTest::newRow("Northwind as CSV") << "northwind/csv"
                                          << "*.csv" << qint64(3310);
        QTest::newRow("Northwind as SQLite") << "northwind"
                                             << "*.sqlite" << qint64(3310);
        QTest::newRow("Jaffle shop") << "jaffle_shop"
                                     << "*.csv" << qint64(312);
        QTest::newRow("Chinook") << "chinook"
                                 << "*.sqlite" << qint64(15607);
    }
    void publicDataIsProposedAndRead()
    {
        QFETCH(QString, path);
        QFETCH(QString, pattern);
        const QDir data(sharedData(path));
        if (!data.exists())
            QSKIP("The public data set is absent.");
        SourceFolder folder;
        qint64 rows = 0;
        for (const QFileInfo &file : data.entryInfoList({pattern})) {
            for (const ProposedSource &proposed : folder.accepted(file.filePath()).sources) {
                const QString read = folder.read(proposed.source);
                QVERIFY2(!read.startsWith('['), qPrintable(read));
                QVERIFY(proposed.questions.isEmpty());
                rows += proposed.rowCount;
            }
        }
        QTEST(rows, "rows");
    }
};

QTEST_GUILESS_MAIN(ProposalTest)
#include "proposal_test.moc"
