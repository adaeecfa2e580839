#include "engine/failure.h"
#include "engine/sources/rowreader.h"
#include "tests/support/shareddata.h"
#include "tests/support/sourcefolder.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStringConverter>
#include <QTest>

using namespace starwright;

namespace {

void addFile(const char *name, const QByteArray &content, const QString &columns, const QString &expected)
{
    QTest::newRow(name) << content << columns << expected;
}

void addFileColumns()
{
    QTest::addColumn<QByteArray>("content");
    QTest::addColumn<QString>("columns");
    QTest::addColumn<QString>("expected");
}

void readFile()
{
    QFETCH(QByteArray, content);
    QFETCH(QString, columns);
    QFETCH(QString, expected);
    const SourceFolder folder;
    folder.write(content);
    VERIFY_READ(folder, fileSource(columns), expected);
}

QByteArray numberedRows(int count, const QByteArray &lineEnd = "\n")
{
    QByteArray rows;
    for (int i = 1; i <= count; ++i)
        rows += QByteArray::number(i) + ",Zoë €" + QByteArray::number(i % 1000) + lineEnd;
    return rows;
}

Source databaseSource(const QString &columns, const QString &table, const QString &query = {})
{
    return {.name = "STG.Data",
            .connection = "db",
            .table = table,
            .query = query,
            .columns = fileSource(columns).columns};
}

} // namespace

class RowReaderTest : public QObject
{
    Q_OBJECT

private slots:
    void filesAsPeopleSaveThemGiveTheSameRows_data()
    {
        addFileColumns();
        const auto add = [](const char *name, const QByteArray &content) {
            addFile(name, content, "id integer; name text", "1 'Zoë' | 2 NULL");
        };
        add("clean", "id,name\n1,Zoë\n2,\n");
        add("semicolon", "id;name\n1;Zoë\n2;\n");
        add("tab", "id\tname\n1\tZoë\n2\t\n");
        add("bar", "id|name\n1|Zoë\n2|\n");
        add("CR LF", "id,name\r\n1,Zoë\r\n2,\r\n");
        add("CR", "id,name\r1,Zoë\r2,\r");
        add("no last line end", "id,name\n1,Zoë\n2,");
        add("UTF-8 mark", "\xEF\xBB\xBF\"id\",name\n1,Zoë\n2,\"\"");
        add("UTF-16 mark", QStringEncoder(QStringEncoder::Utf16BE).encode(u"\uFEFFid,name\r\n1,Zoë\r\n2,"));
        add("titles", "\"Best\" customers, by name\nname,March\n\nid;name\n1;Zoë\n2;\n");
        add("title with an open quote", "\"Customers\nid,name\n1,\"Zoë\"\n2,\n");
        add("empty rows", "\nid,name\n\n1,Zoë\n,\n  \n2,\n\n\n");
        add("other header", " NAME ,extra,Id\nZoë,x,1\n,y,2\n");
        add("header again", "id,name\n1,Zoë\n\xEF\xBB\xBFid,name\n2,\n");
        add("blanks after commas", "id, name\n1, Zoë\n2,\n");
        add("blanks", "id,name\n 1 ,\"Zoë\" \n2,\n");
    }
    void filesAsPeopleSaveThemGiveTheSameRows() { readFile(); }

    void recordsAreWholeOrRefused_data()
    {
        addFileColumns();
        const QByteArray start = "id,note\n1,\"top\nbottom\"\n2,\"a \"\"b\"\", c\"\n";
        const auto add = [](const char *name, const QByteArray &content, const char *expected) {
            addFile(name, content, "id integer; note text", expected);
        };
        add("quoted", start, "1 'top\nbottom' | 2 'a \"b\", c'");
        add("kept exactly", "id,note\n1,Monitor 27\"\n2, De Wit \n3,5\" by 7\"\"\n4, \n",
            "1 'Monitor 27\"' | 2 ' De Wit ' | 3 '5\" by 7\"\"' | 4 ' '");
        add("open quote", start + "3,\"never closed\n4,ok\n", "[file]…line 5 of data.csv…never closed");
        add("open quote before another", start + "3,\"open\n4,\"ok\"\n", "[file]…line 5 …never closed");
        add("text after quote", start + "3,\"Big\" one\n", "[file]…line 5 …follows the closing quote");
        add("long row", start + "3,x,extra\n4,ok\n", "[file]…line 5 …has 3 field…header has 2");
        add("short row", start + "3\n4,ok\n", "[file]…line 5 …has 1 field");
        add("header only", "id,note\n", "");
        add("empty", "", "[file]…data.csv is empty");
        add("missing column", "Report\nid,remark\n1,x\n",
            "[columns[1].name]…STG.Data…no column note…id, remark");
        add("heading twice", "id,note,note\n1,a,b\n", "[columns[1].header]…note#2");
        add("heading in two cases", "id,Note,note\n1,a,b\n", "1 'b'");
        add("invalid byte", "id,note\r1,x\r\xEB,y\r", "[encoding]…Line 3 …UTF-8…encoding");
        add("cut-off character", "id,note\n1,Zo\xC3", "[encoding]…Line 2 ");
        add("NUL", QByteArray("id,note\n1,a\0b\n", 14), "[encoding]…Line 2 ");
        add("endless line", "id,note\n1," + QByteArray(17 << 20, 'x'), "[file]…Line 2 …16 MiB");
        add("endless quote", "id,note\n1,\"" + QByteArray(99, 'x').append('\n').repeated(180'000),
            "[file]…line 2 …16 MiB");
        add("endless fields", "id,note\n1" + QByteArray(20'000, ','), "[file]…line 2 …16384 fields");
        addFile("one column", "id\n1\n\n\"\"\n", "id text", "'1' | NULL");
        addFile("one ragged column", "id\n1,x\n", "id text", "[file]…line 2 ");
    }
    void recordsAreWholeOrRefused() { readFile(); }

    void numbersAreReadOrRefused_data()
    {
        addFileColumns();
        const auto add = [](const char *name, const QByteArray &content, const char *expected) {
            addFile(name, content, "n decimal(10,3)", expected);
        };
        add("decimal comma", "id;n\n1;3,75\n2;1.204,50\n", "3.75d | 1204.5d");
        add("one column of commas", "n\n3,75\n", "3.75d");
        add("thousands", "id,n\n1,\"1,204.5\"\n2,1 204\n3,1'204\n4,\"1,204\"\n",
            "1204.5d | 1204d | 1204d | 1204d");
        add("signs", "id,n\n1,(1.5)\n2,1.5-\n3,−1.5\n4,+15e-1\n", "-1.5d | -1.5d | -1.5d | 1.5d");
        add("a point by default", "id,n\n1,1.234\n", "1.234d");
        add("open comma", "id,n\n1,\"1,234\"\n",
            "[decimalSeparator]…line 2 …column n …\"1,234\"…decimalSeparator");
        add("open point among semicolons", "id;n\n1;1.234\n2;7\n", "[decimalSeparator]…ambiguous");
        add("a later row decides", "id;n\n1;1.234\n2;0,5\n", "1234d | 0.5d");
        add("another column decides", "x\tn\n1\t1.234\n2,5\t1,234\n", "1234d | 1.234d");
        add("text does not decide", "x\tn\n2,5\t1.234\nOak\t1\n", "1.234d | 1d");
        add("two marks in a column", "id;n\n1;3.75\n2;3,75\n", "[decimalSeparator]…line 3 ");
        add("currency", "id;n\n1;$1204.50\n2;-$1,204.5\n3;($ 2)\n4;$-3\n5;4\n",
            "1204.5d | -1204.5d | -2d | -3d | 4d");
        add("currency behind", "id;n\n1;1.204,50\u00A0€\n2;-3 €\n", "1204.5d | -3d");
        add("two currencies", "id;n\n1;$5\n2;£5\n", "[columns[0].type]…line 3 …another currency");
        add("odd groups", "id;n\n1;1,23,4\n", "[columns[0].type]…not a number");
        add("unit", "id;n\n1;5%\n", "[columns[0].type]…\"5%\"…not a number");
        add("too many decimals", "id,n\n1,0.1234\n", "[columns[0].type]…Widen the column");
        add("too large", "id,n\n1,12345678\n", "[columns[0].type]…too large");
        addFile("long id", "n\n42\n81000000000000000001\n", "n integer",
                "[columns[0].type]…81000000000000000001");
        addFile("late fraction", "n,x\n" + numberedRows(30'000) + "2.6,\n", "n integer",
                "[columns[0].type]…line 30002 …column n …\"2.6\"…not a whole number");
        addFile("late word", "n,x\n" + numberedRows(30'000) + "seven,\n", "n integer",
                "[columns[0].type]…\"seven\"");
        addFile("15 digits", "n\n0.10\n7654321098765.43\n", "n decimal(18,2)", "0.1d | 7654321098765.43d");
        addFile("16 digits", "n\n87654321098765.43\n", "n decimal(18,2)",
                "[columns[0].type]…column n …15 significant");
        addFile("booleans", "b\nYes\nn\n TRUE \n0\nwahr\n", "b boolean", "1 | 0 | 1 | 0 | 1");
        addFile("no boolean", "b\n2\n", "b boolean", "[columns[0].type]…neither true nor false");
    }
    void numbersAreReadOrRefused() { readFile(); }

    void datesAreReadOrRefused_data()
    {
        addFileColumns();
        for (const char *text : {"2026-03-04", "2026/3/4", "20260304", "4 March 2026", "04-MAR-2026",
                                 "Mar 4, 2026", "2026-03-04T00:00:00.000"}) {
            addFile(text, QByteArray("id;d\n1;") + text, "d date", "'2026-03-04'");
        }
        const QByteArray open = "d\n03/04/2026\n05/06/2026\n";
        addFile("open order", open, "d date",
                "[columns[0].format]…column d …format to dd/MM/yyyy or MM/dd/yyyy");
        addFile("a later row decides", open + "04/25/2026\n", "d date",
                "'2026-03-04' | '2026-05-06' | '2026-04-25'");
        addFile("same either way", "d\n1.1.2026\n", "d date", "'2026-01-01'");
        addFile("both orders", "d\n25/04/2026\n04/25/2026\n", "d date",
                "[columns[0].format]…line 3 …opposite order");
        addFile("declared", open + "2026-01-02\n", "d date dd/MM/yyyy",
                "'2026-04-03' | '2026-06-05' | '2026-01-02'");
        addFile("against the format", open + "04/25/2026\n", "d date dd/MM/yyyy",
                "[columns[0].format]…04/25/2026");
        addFile("short year", "d\n3/4/26\n3/4/69\n", "d date M/d/yy", "'2026-03-04' | '1969-03-04'");
        addFile("undeclared short year", "d\n25/04/26\n", "d date", "[columns[0].format]…not a date");
        addFile("compact", "d\n04032026140530\n", "d timestamp ddMMyyyyHHmmss", "'2026-03-04 14:05:30'");
        addFile("month", "d\n2026-03\n", "d date yyyy-MM", "'2026-03-01'");
        addFile("senseless format", "d\n", "d date %d.%m", "[columns[0].format]…%d.%m");
        addFile("no such day", "d\n2025-02-29\n", "d date", "[columns[0].format]…not a date");
        addFile("serial", "d\n46085\n", "d date", "[columns[0].format]…not a date");
        addFile("time in a date", "d\n2026-03-04 10:00\n", "d date", "[columns[0].type]…timestamp");
        addFile("twelve hours", "d\n3/14/2026 12:05 AM\n3/14/2026 1:05:06.5 pm\n", "d timestamp",
                "'2026-03-14 00:05:00' | '2026-03-14 13:05:06.500000'");
        addFile("offset", "d\n14.03.2026 00:30 +02:00\n", "d timestamptz", "'2026-03-13 22:30:00'");
    }
    void datesAreReadOrRefused() { readFile(); }

    void settingsDecideWhatTheFileLeavesOpen()
    {
        const SourceFolder folder;
        folder.write("id:name:n\nid:name:n\n1:Zo\xEB \x80:1.234\n2::\\N\n3:\\N:3,75\n");
        Source source = fileSource("name text; n decimal(10,3)");
        VERIFY_READ(folder, source, "[encoding]…Line 3 ");
        source.encoding = "no-such-one";
        VERIFY_READ(folder, source, "[encoding]…no-such-one");
        source.encoding = "windows-1252";
        source.delimiter = "::";
        VERIFY_READ(folder, source, "[delimiter]");
        source.delimiter = ":";
        source.nullValues = {"\\N"};
        source.headerRow = 9;
        VERIFY_READ(folder, source, "[headerRow]…line 9 ");
        source.headerRow = 2;
        source.decimalSeparator = ",";
        VERIFY_READ(folder, source, "'Zoë €' 1234d | '' NULL | NULL 3.75d");
        source.decimalSeparator = ".";
        VERIFY_READ(folder, source, "[decimalSeparator]…line 5 …\"3,75\"");
    }

    void rowsThatAreNoDataAreNamedOrRefused()
    {
        const SourceFolder folder;
        Source source = fileSource("item text; n integer");
        folder.write("item,n\nOak,2\nElm,3\nTotal,5\n");
        VERIFY_READ(folder, source, "[skipRows]…line 4 …totals");
        folder.write("item,n\nOak,2\nElm,3\nTotal,9\n");
        VERIFY_READ(folder, source, "'Oak' 2 | 'Elm' 3 | 'Total' 9");
        source.skipRows = {"kg", "Total", "({n} rows)"};
        folder.write("item,n\n,kg\nTotal Recall,2\nTOTAL,2\n\n(12 rows)\nitem,n\n,kg\nElm,3\n");
        VERIFY_READ(folder, source, "'Total Recall' 2 | 'Elm' 3");
        folder.write("item,n\nOak,2\nTotal,2\nElm,3\n");
        VERIFY_READ(folder, source, "[skipRows]…line 3 …data follow");
    }

    void misfitsCanBeNoted()
    {
        const SourceFolder folder;
        const Source source = fileSource("n integer; d date");
        folder.write("n,d\n1,2026-03-04\n\"a\"\"b\",never\nx,2026-01-01\n");
        QCOMPARE(folder.read(source, Misfits::Noted),
                 QString("1 '2026-03-04' NULL | NULL NULL '{\"d\":\"never\",\"n\":\"a\\\"b\"}' | NULL "
                         "'2026-01-01' '{\"n\":\"x\"}'"));
        const auto filter = std::make_shared<RowFilter>(RowFilter{1, [](const Value &) { return false; }});
        QCOMPARE(folder.read(source, Misfits::Noted, filter).count("NULL"), 2);
        for (const char *rows : {"1,03/04/2026\n", "1,25/04/2026\n2,04/25/2026\n", "1\n"}) {
            folder.write(QByteArray("n,d\n") + rows);
            QVERIFY2(folder.read(source, Misfits::Noted).startsWith('['), rows);
        }
    }

    void personalDataIsWithheld()
    {
        const SourceFolder folder;
        Source source = fileSource("id integer; born date");
        source.columns[1].pii = true;
        for (const char *content : {"id,born\n1,secret\n", "1,secret\n2,secret\n"}) {
            folder.write(content);
            VERIFY_READ(folder, source, "[columns[…withheld as personal data");
            QVERIFY(!folder.read(source).contains("secret"));
        }
    }

    void serverDecimalsAreExact()
    {
        SourceFolder folder;
        folder.rules.decimals = DecimalForm::Text;
        folder.write("n\n87654321098765.43\n");
        VERIFY_READ(folder, fileSource("n decimal(18,2)"), "'87654321098765.43'");
    }

    void patternReadsEveryMatchInOrder()
    {
        const SourceFolder folder;
        Source source = fileSource("id integer; name text");
        VERIFY_READ(folder, source, "[file]…data.csv does not exist");
        source.file = "sales[1]_*.csv";
        VERIFY_READ(folder, source, "[file]…No file…sales[1]_*.csv");
        folder.write("name;id\nElm;2\n", "sales[1]_b.csv");
        folder.write("id,name\n1,Oak\n", "sales[1]_a.csv");
        folder.write("id,name\n9,Ash\n", "sales[1]_a.csv.old");
        VERIFY_READ(folder, source, "1 'Oak' | 2 'Elm'");
        folder.write("id\n3\n", "sales[1]_c.csv");
        VERIFY_READ(folder, source, "[columns[1].name]…sales[1]_c.csv");
    }

    void everyRowOfALargeFileArrivesWithItsLine()
    {
        const SourceFolder folder;
        folder.write("id,name\r\n" + numberedRows(200'000, "\r\n"));
        Job job;
        int64_t count = 0;
        for (const auto reader = openSource(folder.project, fileSource("id integer; name text"), {}, job);
             reader->next();) {
            const std::string name = "Zoë €" + std::to_string(++count % 1000);
            QVERIFY(reader->row()[0] == Value(count) && reader->row()[1] == Value(std::string_view(name)));
            QVERIFY(reader->line() == count + 1);
        }
        QCOMPARE(count, 200'000);
        QCOMPARE(job.progress().rows, 200'000);
        QCOMPARE(job.progress().fraction, 1.0);
    }

    void brokenOffReadIsAFailure_data()
    {
        QTest::addColumn<bool>("shrinks");
        QTest::addColumn<QString>("words");
        QTest::newRow("file shrinks") << true << "changed while it was being read";
        QTest::newRow("job is cancelled") << false << "Cancelled";
    }
    void brokenOffReadIsAFailure()
    {
        QFETCH(bool, shrinks);
        QFETCH(QString, words);
        const SourceFolder folder;
        const QString path = folder.write("id,name\n" + numberedRows(200'000));
        Job job;
        const auto reader = openSource(folder.project, fileSource("id integer; name text"), {}, job);
        QVERIFY(reader->next());
        if (shrinks)
            QVERIFY(QFile::resize(path, 8 + numberedRows(150'000).size()));
        else
            job.cancel();
        const auto result = attempt([&] {
            while (reader->next()) {
            }
            return Done();
        });
        QVERIFY(!result);
        QVERIFY2(result.problem().message.contains(words), qPrintable(result.problem().message));
    }

    void csvSpectrumGivesItsKnownAnswers()
    {
        const QDir root(sharedData("csv_spectrum"));
        if (!root.exists())
            QSKIP("The csv_spectrum data set is absent.");
        const QFileInfoList answers = QDir(root.filePath("json")).entryInfoList({"*.json"});
        QCOMPARE(answers.size(), 11);
        for (const QFileInfo &answer : answers) {
            QFile file(answer.filePath());
            QVERIFY(file.open(QIODevice::ReadOnly));
            const QJsonArray rows = QJsonDocument::fromJson(file.readAll()).array();
            QStringList expected;
            for (const auto &row : rows) {
                const QJsonObject object = row.toObject();
                QStringList values;
                for (const auto &value : object)
                    values.append('\'' + value.toString() + '\'');
                expected.append(values.join(' '));
            }
            Source source = fileSource(rows.first().toObject().keys().join(" text; ") + " text");
            source.file = root.filePath("csvs/" + answer.baseName() + ".csv");
            source.nullValues = {};
            QCOMPARE(SourceFolder().read(source), expected.join(" | "));
        }
    }

    void sqliteValuesAreCheckedNotCast()
    {
        const SourceFolder folder;
        folder.execute(R"(CREATE TABLE "a ""b" (id INTEGER, note TEXT, price NUMERIC, day DATE, data BLOB);
                          INSERT INTO "a ""b" VALUES (1, '', 10, '1996-07-04 00:00:00.000', x'00ff'),
                                                     ('12abc', NULL, 0.1 + 0.2, 20260304, x''))");
        VERIFY_READ(folder, databaseSource("NOTE text; price decimal(5,2); day date; data binary", "a \"b"),
                    "'' 10d '1996-07-04' x00ff | NULL 0.3d '2026-03-04' x");
        VERIFY_READ(folder, databaseSource("id integer", "a \"b"),
                    "[columns[0].type]…row 2 of a \"b…\"12abc\"");
        VERIFY_READ(folder, databaseSource("data text", "a \"b"), "[columns[0].type]…binary");
        VERIFY_READ(folder, databaseSource("gone text", "a \"b"), "[columns[0].name]…no column gone");
        VERIFY_READ(folder, databaseSource("id text", "gone"), "[table]…no such table: gone");
    }

    void sqliteQueriesOnlyRead()
    {
        const SourceFolder folder;
        const auto query = [](const char *sql) { return databaseSource("n integer", {}, sql); };
        VERIFY_READ(folder, query("SELECT 1 AS n"), "[connection]…data.sqlite does not exist");
        QVERIFY(QDir(folder.project.folder).isEmpty());
        folder.execute("CREATE TABLE t (n); INSERT INTO t VALUES (1), (-9223372036854775808)");
        VERIFY_READ(folder, query("SELECT \"nmae\" AS n FROM t"), "[query]…no such column: nmae");
        VERIFY_READ(folder, query("DELETE FROM t RETURNING n"), "[query]…one SELECT");
        VERIFY_READ(folder, query("SELECT n FROM t; SELECT 2"), "[query]…one SELECT");
        VERIFY_READ(folder, query("-- nothing"), "[query]…one SELECT");
        VERIFY_READ(folder, query("SELECT abs(n) AS n FROM t"), "[query]…integer overflow");
        VERIFY_READ(folder, query("SELECT count(*) AS n FROM t; -- all"), "2");
        folder.write("This is not a database, whatever its name says.", "data.sqlite");
        VERIFY_READ(folder, query("SELECT n FROM t"), "[connection]…not a database");
    }

    void destroyingTheReaderStopsAnEndlessQuery()
    {
        const SourceFolder folder;
        folder.execute("CREATE TABLE t (n)");
        const Source source = databaseSource(
            "n integer", {},
            "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r) SELECT max(n) AS n FROM r");
        Job job;
        const QDeadlineTimer deadline(10'000);
        openSource(folder.project, source, {}, job).reset();
        QVERIFY(!deadline.hasExpired());
    }
};

QTEST_GUILESS_MAIN(RowReaderTest)
#include "rowreader_test.moc"
