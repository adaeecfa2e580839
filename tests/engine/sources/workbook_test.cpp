#include "engine/failure.h"
#include "engine/sources/rowreader.h"
#include "tests/support/shareddata.h"
#include "tests/support/sourcefolder.h"
#include "tests/support/workbookfile.h"

#include <QDir>
#include <QTest>

using namespace starwright;

namespace {

Source bookSource(const QString &columns, const QString &sheet = {}, const QString &range = {})
{
    Source source = fileSource(columns);
    source.file = "book.xlsx";
    source.sheet = sheet;
    source.range = range;
    return source;
}

TestWorkbook oneSheet(const QByteArray &table, const QByteArrayList &formats = {})
{
    return {.sheets = {{"Data", sheetRows(table)}}, .formats = formats};
}

} // namespace

class WorkbookTest : public QObject
{
    Q_OBJECT

    void save(const TestWorkbook &book) const { m_folder->write(book.bytes(), "book.xlsx"); }

    std::optional<SourceFolder> m_folder;

private slots:
    void init() { m_folder.emplace(); }

    void f26SerialDatesFollowTheirSystem()
    {
        save(oneSheet("day|time|plain\n46085@1|46085.75@2|46085", {"14", "22"}));
        VERIFY_READ(*m_folder, bookSource("day date; time timestamp; plain integer"),
                    "'2026-03-04' '2026-03-04 18:00:00' 46085");
        VERIFY_READ(*m_folder, bookSource("plain date"), "[columns[0].format]…46085…not a date");
        TestWorkbook book = oneSheet("day\n44623@1\n0@1", {"14"});
        book.isFrom1904 = true;
        save(book);
        VERIFY_READ(*m_folder, bookSource("day date"), "'2026-03-04' | '1904-01-01'");
    }

    void formatsDecideWhatANumberIs_data()
    {
        QTest::addColumn<QByteArray>("format");
        QTest::addColumn<QByteArray>("number");
        QTest::addColumn<QString>("expected");
        const auto add = [](const char *format, const char *number, const QString &expected) {
            QTest::addRow("%s as %s", number, format) << QByteArray(format) << QByteArray(number) << expected;
        };
        add("dd\\.mm\\.yyyy;@", "46085", "2026-03-04");
        add("[$-F800]dddd\\,\\ mmmm\\ dd", "46085", "2026-03-04");
        add("mmm", "46085", "2026-03-04");
        add("YYYY-MM-DD HH:MM", "46085", "2026-03-04 00:00:00");
        add("14", "46085.5", "2026-03-04 12:00:00");
        add("22", "46085.999999999", "2026-03-05 00:00:00");
        add("22", "46085.00000143519", "2026-03-04 00:00:00.124000");
        add("14", "1", "1900-01-01");
        add("14", "59", "1900-02-28");
        add("14", "61", "1900-03-01");
        add("14", "2958465", "9999-12-31");
        add("14", "2958466", "2958466");
        add("h:mm AM/PM", "0.5625", "13:30:00");
        add("[h]:mm", "1.0625", "25:30:00");
        add("00000", "8123", "08123");
        add("#,##0.00\\ \"days\";[Red]\\-0.00", "3.5", "3.5");
        add("[$CHF-807] 0.00_);General", "3.5", "3.5");
        add("0.00E+00", "1.5E3", "1500");
        add("9", "0.30000000000000004", "0.3");
    }
    void formatsDecideWhatANumberIs()
    {
        QFETCH(QByteArray, format);
        QFETCH(QByteArray, number);
        QFETCH(QString, expected);
        save(oneSheet("a\n" + number + "@1", {format}));
        VERIFY_READ(*m_folder, bookSource("a text"), '\'' + expected + '\'');
    }

    void everyKindOfCellIsRead()
    {
        TestWorkbook book =
            oneSheet("id|<c t='s'><v>0</v></c>\n"
                     "1|<c t='s'><v>1</v></c>\n"
                     "2|<c t='s'><v>2</v></c>\n"
                     "3|<c t='inlineStr'><is><r><t>in</t></r><r><t>line</t></r><rPh><t>x</t></rPh></is></c>\n"
                     "4|<c t='str'><f>A1</f><v>result</v></c>\n"
                     "5|<c><f>1+1</f><v>2</v></c>\n"
                     "6|<c t='b'><v>1</v></c>\n"
                     "7|<c t='d'><v>2026-03-04</v></c>\n\n"
                     "8|<c t='str'><f>\"\"</f><v></v></c>\n"
                     "|<c s='1'/>\n"
                     "9");
        book.sharedStrings =
            "<si><t>note</t></si>"
            "<si><r><rPr><b/></rPr><t>Rich </t></r><r><t>&amp; Zoë</t></r><rPh><t>x</t></rPh></si>"
            "<si><t>a_x000D_b _x005F_x000D_ _xD83D__xDE00_ _x</t></si>";
        save(book);
        VERIFY_READ(*m_folder, bookSource("id integer; note text"),
                    "1 'Rich & Zoë' | 2 'a\rb _x000D_ 😀 _x' | 3 'inline' | 4 'result' | 5 '2' | 6 'TRUE' | "
                    "7 '2026-03-04' | 8 NULL | 9 NULL");
    }

    void prefixesAndMissingReferencesAreRead()
    {
        TestWorkbook book = oneSheet("");
        book.parts["xl/sheet1.xml"] =
            "<x:worksheet xmlns:x='x'><x:sheetData><x:row><x:c/><x:c t='str'><x:v>n</x:v></x:c></x:row>\n"
            "<x:row><x:c><x:v>1</x:v></x:c> <x:c><x:v>2</x:v></x:c></x:row></x:sheetData></x:worksheet>";
        save(book);
        VERIFY_READ(*m_folder, bookSource("n integer"), "2");
    }

    void numbersOweNothingToTheDecimalSeparator()
    {
        save(oneSheet("n\n1.234\n19.990000000000002\n1.204,50"));
        Source source = bookSource("n decimal(8,3)");
        source.decimalSeparator = ",";
        VERIFY_READ(*m_folder, source, "1.234d | 19.99d | 1204.5d");
    }

    void errorCellIsABadRow()
    {
        save(oneSheet("id|note\n1|<c t='e'><f>1/0</f><v>#DIV/0!</v></c>\n2|<c><f>A1</f><v/></c>\n3|#DIV/0!"));
        Source source = bookSource("id integer; note text");
        VERIFY_READ(*m_folder, source, "[file]…row 2 of sheet Data of book.xlsx…column note…#DIV/0!");
        VERIFY_READ(*m_folder, bookSource("id integer"), "1 | 2 | 3");
        QCOMPARE(m_folder->read(source, Misfits::Noted),
                 R"(1 NULL '{"note":"#DIV/0!"}' | 2 NULL '{"note":"#UNCALCULATED"}' | 3 '#DIV/0!' NULL)");
        source.nullValues = {"#DIV/0!"};
        VERIFY_READ(*m_folder, source, "[file]…row 3 …never saved");
    }

    void sheetAndRangeAreFoundOrStated()
    {
        save({.sheets = {{"Read me", sheetRows("These figures are not final yet.\nAsk before you use them.")},
                         {"March", sheetRows("|Sales\n\n|id|n||id|n\n|1|10||7|70\n|2|20")},
                         {"Stock", sheetRows("Stock\nitem|n\nOak|3")},
                         {"Orders", sheetRows("item|n|by\nElm|4|Jo")}}});
        VERIFY_READ(*m_folder, bookSource("by text"), "'Jo'");
        VERIFY_READ(*m_folder, bookSource("item text"), "[sheet]…Stock, Orders");
        VERIFY_READ(*m_folder, bookSource("item text", "stock"), "'Oak'");
        VERIFY_READ(*m_folder, bookSource("item text", "April"), "[sheet]…no sheet April…March, Stock");
        VERIFY_READ(*m_folder, bookSource("id integer", "March"), "[columns[0].header]…more than once");
        VERIFY_READ(*m_folder, bookSource("id integer; n integer", "March", "B3:C"), "1 10 | 2 20");
        VERIFY_READ(*m_folder, bookSource("id integer; n integer", "March", "$b$3:$c$4"), "1 10");
        VERIFY_READ(*m_folder, bookSource("id integer; n integer", "March", "E:F"), "7 70");
        VERIFY_READ(*m_folder, bookSource("id integer", "March", "C3:B4"), "[range]…not a range");
        VERIFY_READ(*m_folder, bookSource("id integer", "March", "K3"), "[range]…no values");

        const Proposal proposal = m_folder->accepted(m_folder->project.folder + "/book.xlsx");
        QStringList names;
        for (const ProposedSource &proposed : proposal.sources)
            names.append(proposed.source.name.text());
        QCOMPARE(names.join(' '), "STG.March STG.Stock STG.Orders");
        VERIFY_READ(*m_folder, proposal.sources[0].source, "1 10 7 70 | 2 20 NULL NULL");
        Job job;
        QCOMPARE(sheetNames(m_folder->project, bookSource("id text"), job)->join('/'),
                 "Read me/March/Stock/Orders");
    }

    void typesAreProposedAsTheSheetShowsThem()
    {
        save(oneSheet("sum|share|day|code|ok\n"
                      "19.990000000000002|0.33333333333333331|46085@1|42@2|<c t='b'><v>0</v></c>\n"
                      "<c t='e'><v>#N/A</v></c>|1|46086@1|7@2|<c t='b'><v>1</v></c>",
                      {"14", "0000"}));
        const ProposedSource proposed =
            m_folder->accepted(m_folder->project.folder + "/book.xlsx").sources.first();
        QCOMPARE(columnsText(proposed.source.columns),
                 "sum decimal(12,2); share real; day date; code text; ok boolean");
        QCOMPARE(proposed.source.name.text(), "STG.book");
        QVERIFY(proposed.notes.join(' ').contains("errors, the first in row 3"));
    }

    void oneTableGivesTheSameRowsHoweverItIsSaved_data()
    {
        QTest::addColumn<QByteArray>("content");
        const auto add = [](const char *name, const QByteArray &content) { QTest::newRow(name) << content; };
        add("plain", "id,name,day,sum\n007,Zoë,2026-03-25,1204.5\n008,,2026-04-01,-3\n");
        add("German",
            "\xEF\xBB\xBFid;name;day;sum\r\n007;Zoë;25.03.2026;1.204,50 €\r\n008;;01.04.2026;-3,00 €\r\n");
        add("American",
            "Sales,,,\n,,,\nid,name,day,sum\n007,Zoë,3/25/2026,\"$1,204.50\"\n008,,4/1/2026,($3.00)\n");
        add("with totals",
            "id\tname\tday\tsum\n007\tZoë\t25 Mar 2026\t1204.5\n008\t\t1 Apr 2026\t-3\nTotal\t\t\t1201.5");
        add("workbook",
            oneSheet("|Sales\n\n|id|name|day|sum\n|7@2|Zoë|46106@1|1204.5\n|8@2||46113@1|-3", {"14", "000"})
                .bytes());
    }
    void oneTableGivesTheSameRowsHoweverItIsSaved()
    {
        QFETCH(QByteArray, content);
        const QString rows = "'007' 'Zoë' '2026-03-25' 1204.5d | '008' NULL '2026-04-01' -3d";
        VERIFY_READ(*m_folder, m_folder->accepted(m_folder->write(content)).sources.first().source, rows);
        Source declared = fileSource("id text; name text; day date; sum decimal(8,2)");
        declared.skipRows = {"Total"};
        VERIFY_READ(*m_folder, declared, rows);
    }

    void otherSpreadsheetsSayHowToSaveThem()
    {
        const QByteArray compound = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";
        const auto read = [this](const QByteArray &content, const QString &name) {
            m_folder->write(content, name);
            Source source = fileSource("a text");
            source.file = name;
            return m_folder->read(source);
        };
        QVERIFY(isAsExpected(read(compound, "a.xls"), "[file]…old .xls format…save it as .xlsx"));
        QVERIFY(isAsExpected(read(compound, "a.xlsx"), "[file]…encrypted…without a password"));
        QVERIFY(isAsExpected(read("PK\x03\x04", "a.ods"), "[file]…save it as .xlsx"));
        QVERIFY(isAsExpected(read("a\n1\n", "a.xlsx"), "[file]…is no xlsx workbook"));
        QCOMPARE(read(oneSheet("a\nx").bytes(), "a.csv"), "'x'");
    }

    void damageIsNeverTakenForRows()
    {
        const Source source = bookSource("a text");
        TestWorkbook book = oneSheet("a\nOak\n<c t='s'><v>0</v></c>");
        book.sharedStrings = "<si><t>Elm</t></si>" + QByteArray("<si><t/></si>").repeated(500);
        const QByteArray sound = book.bytes();
        for (const QByteArray &spoilt :
             {QByteArray(sound).replace("Oak", "Oaf"), QByteArray(sound).replace("Elm", "Elk"),
              sound.left(sound.size() / 2)}) {
            m_folder->write(spoilt, "book.xlsx");
            VERIFY_READ(*m_folder, source, "[file]…damaged");
        }
        for (const QByteArray &rows :
             {sheetRows("a\n<c t='s'><v>7</v></c>"), sheetRows("a\nx") + "<row>",
              sheetRows("a") + "<row><c r='XFE2'><v>1</v></c></row>", QByteArray("<a>").repeated(500)}) {
            save({.sheets = {{"Data", rows}}});
            VERIFY_READ(*m_folder, source, "[file]…damaged");
        }
        book.parts["xl/sheet1.xml"] = "<!DOCTYPE a [<!ENTITY b 'c'>]><a/>";
        save(book);
        VERIFY_READ(*m_folder, source, "[file]…damaged");
    }

    void limitsAreRefused()
    {
        save(oneSheet("a\n" + QByteArray(17 << 20, 'x')));
        VERIFY_READ(*m_folder, bookSource("a text"), "[file]…16 MiB");
        TestWorkbook book = oneSheet("a\nx");
        book.parts["xl/styles.xml"] = QByteArray(65 << 20, ' ');
        save(book);
        VERIFY_READ(*m_folder, bookSource("a text"), "[file]…xl/styles.xml…more than 64 MiB");
    }

    void sharedStringsBeyondMemoryAreRead()
    {
        constexpr int count = 2000;
        const auto textOf = [](int number) { return QByteArray::number(number).leftJustified(30'000, '.'); };
        QByteArray table = "a";
        QByteArray strings;
        for (int i = 0; i < count; ++i) {
            strings += "<si><t>" + textOf(i) + "</t></si>";
            table += "\n<c t='s'><v>" + QByteArray::number(i * 7 % count) + "</v></c>";
        }
        save({.sheets = {{"Data", sheetRows(table)}}, .sharedStrings = strings});
        Job job;
        int row = 0;
        for (const auto reader = openSource(m_folder->project, bookSource("a text"), {}, job); reader->next();
             ++row)
            QVERIFY(std::get<std::string_view>(reader->row()[0]) == textOf(row * 7 % count).toStdString());
        QCOMPARE(row, count);
    }

    void workbookThatChangesFailsTheRead()
    {
        save({.sheets = {
                  {"Data", sheetRows("a") + QByteArray("<row><c><v>1</v></c></row>").repeated(200'000)}}});
        Job job;
        const auto reader = openSource(m_folder->project, bookSource("a integer"), {}, job);
        QVERIFY(reader->next());
        save(oneSheet("a\n1"));
        const auto result = attempt([&] {
            while (reader->next()) {
            }
            return Done();
        });
        QVERIFY(!result);
        QVERIFY2(result.problem().message.contains("changed while"), qPrintable(result.problem().message));
    }

    void deathsGivesItsKnownAnswers()
    {
        if (!QFile::exists(sharedData("xlsx")))
            QSKIP("The xlsx data set is absent.");
        const Proposal proposal = m_folder->accepted(sharedData("xlsx/deaths.xlsx"));
        QCOMPARE(proposal.sources.size(), 2);
        const QStringList firstRows{"'David Bowie' 'musician' 69 1 '1947-01-08' '2016-01-10'",
                                    "'Vera Rubin' 'scientist' 88 1 '1928-07-23' '2016-12-25'"};
        for (const int sheet : {0, 1}) {
            Source source = proposal.sources[sheet].source;
            QCOMPARE(columnsText(source.columns),
                     "Name text; Profession text; Age integer; Has kids boolean; "
                     "Date of birth date; Date of death date");
            const QStringList rows = m_folder->read(source).split(" | ");
            QCOMPARE(rows.size(), 10);
            QCOMPARE(rows.first(), firstRows[sheet]);
            int ages = 0;
            int parents = 0;
            for (const QString &row : rows) {
                ages += row.section(' ', -4, -4).toInt();
                parents += row.section(' ', -3, -3).toInt();
            }
            QCOMPARE(ages, sheet == 0 ? 729 : 754);
            QCOMPARE(parents, sheet == 0 ? 7 : 8);

            source.skipRows.clear();
            source.range = "A5:F15";
            QCOMPARE(m_folder->read(source).split(" | "), rows);
        }
    }

    void typeMeGivesItsKnownAnswers()
    {
        if (!QFile::exists(sharedData("xlsx")))
            QSKIP("The xlsx data set is absent.");
        const QMap<QString, QString> expected{
            {"logical_coercion",
             "NULL | '0' | '1' | '2016-01-01' | 'TRUE' | 'FALSE' | 'cabbage' | 'true' | 'F' | 'False'"},
            {"numeric_coercion", "NULL | 'TRUE' | 'FALSE' | '2014-12-23' | '123456' | '123456' | 'cabbage'"},
            {"date_coercion",
             "NULL | '2016-05-23' | '2016-04-28 11:30:00' | 'TRUE' | 'cabbage' | '4.3' | '39448'"},
            {"text_coercion", "NULL | 'cabbage' | 'TRUE' | '1.3' | '2016-09-24' | '36436153'"}};
        QMap<QString, QString> actual;
        for (ProposedSource proposed : m_folder->accepted(sharedData("xlsx/type-me.xlsx")).sources) {
            proposed.source.columns.resize(1);
            actual[proposed.source.sheet] = m_folder->read(proposed.source);
        }
        QCOMPARE(actual.values(), expected.values());
    }
};

QTEST_GUILESS_MAIN(WorkbookTest)
#include "workbook_test.moc"
