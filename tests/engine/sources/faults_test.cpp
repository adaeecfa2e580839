#include "tests/support/sourcefolder.h"
#include "tests/support/textfiles.h"
#include "tests/support/warehousetest.h"
#include "tests/support/workbookfile.h"

#include <QLocale>

using namespace starwright;

/// Faults that are known from other tools, each followed from the file to the warehouse.
class FileFaultsTest : public WarehouseTest
{
    Q_OBJECT

    /// From now on STG.data reads this file.
    void give(const QByteArray &content) const { writeTextFile(m_folder->path("data.csv"), content); }
    ProposedSource proposed()
    {
        const auto proposal = proposeSources(project(), m_folder->path("data.csv"), {}, m_job);
        return proposal ? proposal->sources.first() : ProposedSource();
    }
    void put(Source source)
    {
        source.connection = "here";
        m_sources.append(source);
        m_folder->amend([sources = m_sources](Project &project) {
            project.settings.setConnection({"here", Driver::Files, "."});
            for (const Source &one : sources)
                project.put(one);
        });
    }
    /// Loads a Source with the columns `id` and `v` into a dimension.
    void model(const Source &source)
    {
        put(source);
        play(sql(R"(
            table DWH.DIM {"kind": "dimension"}
              v %1
            load Rows {"from": "STG.Data", "into": "DWH.DIM", "pattern": "full-reload", "sourceId": ["id"]})",
                 source.columns.last().type.toString()));
    }
    QString loaded() const
    {
        return rows(
            "SELECT source_id, v FROM {DWH.DIM} WHERE surrogate_key > 0 AND NOT delete_flag ORDER BY 1");
    }

    QList<Source> m_sources;

private slots:
    void initTestCase_data() { addDatabaseRows(); }
    void init()
    {
        m_sources.clear();
        startAfresh();
    }
    void cleanup() { QLocale::setDefault(QLocale::c()); }

    void f12DateFindsItsMemberInEverySpelling();
    void f19MarkIsDroppedAndBadBytesAreRefused();
    void f20CodesKeepTheirDigits();
    void f21LateValuesAreNotChanged();
    void f22DecimalCommaIsReadOrRefused();
    void f23DecimalsAreExactOrRefused();
    void f24DayAndMonthAreNotGuessed();
    void f25BrokenRecordDeletesNothing();
    void f28HeadingsAreKeptAsTyped();
    void f29NoTwoNamesBecomeOne();
};

void FileFaultsTest::f12DateFindsItsMemberInEverySpelling()
{
    const QByteArray zone = qgetenv("TZ");
    const auto restore = qScopeGuard([&] { zone.isNull() ? qunsetenv("TZ") : qputenv("TZ", zone); });
    qputenv("TZ", isPostgres() ? "America/Los_Angeles" : "Pacific/Auckland");
    writeTextFile(m_folder->path("visits_1.csv"), "id,day\n1,2026-03-04\n4,2026-03-05\n");
    writeTextFile(m_folder->path("visits_2.csv"), "day;id\n04.03.2026;2\n");
    writeTextFile(
        m_folder->path("visits_3.xlsx"),
        TestWorkbook{.sheets = {{"Data", sheetRows("id|day\n3|46085@1")}}, .formats = {"14"}}.bytes());
    Source visits = fileSource("id integer; day date dd.MM.yyyy");
    visits.file = "visits_*";
    put(visits);
    play(R"(
        source STG.Days
          day date
        given STG.Days
          day
          2026-03-04
        table DWH.DIM_Day {"kind": "dimension"}
          day date
        table DWH.FACT_Visits {"kind": "fact", "snapshot": "none"}
          day -> DWH.DIM_Day
        load Days {"from": "STG.Days", "into": "DWH.DIM_Day", "pattern": "full-reload", "sourceId": ["day"]}
        load Visits {"from": "STG.Data", "into": "DWH.FACT_Visits", "pattern": "truncate-insert-full", "sourceId": ["id"]}
        run at 2026-03-06 06:00
        expect Visits: Insert 4, Orphans 1)");
    QCOMPARE(
        rows("SELECT f.source_id FROM {DWH.FACT_Visits} f JOIN {DWH.DIM_Day} d ON d.surrogate_key = f.day "
             "AND d.source_id = '2026-03-04' ORDER BY 1"),
        "1 | 2 | 3");
}

void FileFaultsTest::f19MarkIsDroppedAndBadBytesAreRefused()
{
    Source source = fileSource("id integer; v text");
    model(source);
    give("\"id\",v\n1,Zoë\n");
    play("run at 2026-03-01 06:00\nexpect Insert 1");
    give("\xEF\xBB\xBF\"id\",v\n1,Zoë\n");
    QCOMPARE(columnsText(proposed().source.columns), "id integer; v text");
    play("run at 2026-03-02 06:00\nexpect Unchanged 1");
    give("\"id\",v\n1,Zo\xEB\n");
    play("run at 2026-03-03 06:00\nexpect error Line 2 of data.csv");
    source.encoding = "windows-1252";
    put(source);
    play("run at 2026-03-04 06:00\nexpect Unchanged 1");
    QCOMPARE(loaded(), "1 Zoë");
}

void FileFaultsTest::f20CodesKeepTheirDigits()
{
    give("id,v\n0042,a\n42,b\n4E2,c\n81000000000000000001,d\n81000000000000000002,e\n");
    QCOMPARE(columnsText(proposed().source.columns), "id text; v text");
    model(fileSource("id integer; v text"));
    play("run at 2026-03-01 06:00\nexpect error 81000000000000000001");
    put(fileSource("id text; v text"));
    play("run at 2026-03-02 06:00\nexpect Insert 5");
    QCOMPARE(loaded(), "0042 a | 42 b | 4E2 c | 81000000000000000001 d | 81000000000000000002 e");
}

void FileFaultsTest::f21LateValuesAreNotChanged()
{
    QByteArray start = "id,v\n";
    for (int id = 1; id <= 30'000; ++id)
        start += QByteArray::number(id) + ",2\n";
    model(fileSource("id integer; v integer"));
    give(start + "30001,2.6\n30002,seven\n");
    QCOMPARE(columnsText(proposed().source.columns), "id integer; v text");
    play("run at 2026-03-01 06:00\nexpect error line 30002 of data.csv\n  column v\n  2.6");
    give(start + "30001,3\n30002,seven\n");
    play("run at 2026-03-02 06:00\nexpect error line 30003 of data.csv\n  column v\n  seven");
    QCOMPARE(loaded(), "");
}

void FileFaultsTest::f22DecimalCommaIsReadOrRefused()
{
    give("id;v\n1;3,75\n2;1.204,50\n");
    Source source = fileSource("id integer; v decimal(10,2)");
    model(source);
    play("run at 2026-03-01 06:00\nexpect DWH.DIM\n  v\n  3.75\n  1204.5");
    QLocale::setDefault(QLocale(QLocale::German));
    source.decimalSeparator = ",";
    put(source);
    play("run at 2026-03-02 06:00\nexpect Unchanged 2");
    source.decimalSeparator = ".";
    put(source);
    play("run at 2026-03-03 06:00\nexpect error 3,75");
    give("id;v\n2;1.204,50\n");
    play("run at 2026-03-04 06:00\nexpect error 1.204,50");
}

void FileFaultsTest::f23DecimalsAreExactOrRefused()
{
    const QByteArray amounts = "id,v\n1,0.10\n2,0.20\n3,19.99\n4,7654321098765.43\n";
    give(amounts);
    model(fileSource("id integer; v decimal(18,2)"));
    play(R"(
        run at 2026-03-01 06:00
        expect DWH.DIM
          v
          0.1
          0.2
          19.99
          7654321098765.43
        expect SELECT sum(v) FROM {DWH.DIM} WHERE v < 100
          sum
          20.29)");
    give(amounts + "5,87654321098765.43\n");
    play("run at 2026-03-02 06:00\n"
         + QString(isPostgres() ? "expect SELECT max(v) FROM {DWH.DIM}\n  v\n  87654321098765.43"
                                : "expect error column v\n  15 significant digits"));
}

void FileFaultsTest::f24DayAndMonthAreNotGuessed()
{
    give("id,v\n1,03/04/2026\n2,05/06/2026\n");
    const ProposedSource open = proposed();
    QCOMPARE(open.questions.size(), 1);
    QCOMPARE(open.questions.first().setting, Question::Setting::Format);
    QCOMPARE(open.questions.first().columns, Names{"v"});
    model(fileSource("id integer; v date"));
    play("run at 2026-03-01 06:00\nexpect error column v\n  format");
    put(answered(open.source, open.questions.first().answers.first()));
    play("run at 2026-03-02 06:00");
    give("id,v\n1,03/04/2026\n2,04/25/2026\n");
    play("run at 2026-03-03 06:00\nexpect error 04/25/2026");
    QCOMPARE(loaded(), "1 2026-04-03 | 2 2026-06-05");
}

void FileFaultsTest::f25BrokenRecordDeletesNothing()
{
    const QByteArray start = "id,v\n1,\"top\nbottom\"\n2,\"a \"\"b\"\", c\"\n";
    model(fileSource("id integer; v text"));
    give(start + "4,ok\n");
    play("run at 2026-03-01 06:00");
    for (const char *broken : {"3,\"never closed\n", "3,x,extra\n"}) {
        give(start + broken + "4,ok\n");
        play("run at 2026-03-02 06:00\nexpect error line 5 of data.csv");
        QCOMPARE(loaded(), "1 top\nbottom | 2 a \"b\", c | 4 ok");
    }
}

void FileFaultsTest::f28HeadingsAreKeptAsTyped()
{
    const QByteArray header = "group,Net Price,mass [kg],pipe 2\",buyer's ref,ok?,a:b,Größe\n";
    give(header + "1,2,3,4,5,6,7,8\n2,2,3,4,5,6,7,8\n");
    const Source source = proposed().source;
    QCOMPARE(listed(namesOf(source.columns)), QString(header.trimmed()).replace(',', ", "));
    put(source);
    QString columns;
    for (const Column &column : source.columns)
        columns += "\n  " + column.name.text() + " integer";
    play(R"(table DWH.Order Lines {"kind": "dimension", "storeHistory": true})" + columns);
    play(R"(
        table DWH.Returns {"kind": "fact", "snapshot": "none"}
          group -> DWH.Order Lines
        load Lines {"from": "STG.data", "into": "DWH.Order Lines", "pattern": "full-reload", "sourceId": ["group"]}
        load Returns {"from": "STG.data", "into": "DWH.Returns", "pattern": "truncate-insert-full", "sourceId": ["group"]}
        run at 2026-03-01 06:00
        expect Returns: Insert 2, Orphans 0)");
    give(header + "1,2,3,40,5,6,7,8\n3,2,3,4,5,6,7,8\n");
    play("run at 2026-03-02 06:00\nexpect Lines: Insert 1, Update 1, Delete 1");
    QCOMPARE(rows("SELECT \"Net Price\", \"mass [kg]\", \"pipe 2\"\"\", \"buyer's ref\", \"ok?\", \"a:b\", "
                  "\"Größe\" FROM {DWH.Order Lines_History} WHERE \"group\" = 1 ORDER BY 3"),
             "2 3 4 5 6 7 8 | 2 3 40 5 6 7 8");
}

void FileFaultsTest::f29NoTwoNamesBecomeOne()
{
    give("id,cost,cost,Cost\n1,2,3,4\n");
    put(proposed().source);
    play(R"(
        table DWH.DIM {"kind": "dimension"}
          cost integer
          cost_2 integer
          Cost_3 integer
        load Rows {"from": "STG.data", "into": "DWH.DIM", "pattern": "full-reload", "sourceId": ["id"]}
        run at 2026-03-01 06:00
        expect DWH.DIM
          source_id | cost | cost_2 | Cost_3
          1         | 2    | 3      | 4)");
    if (!isPostgres())
        return;
    const QString stem = QString(31, u'é') + 'x';
    play(sql("table DWH.Wide {\"kind\": \"dimension\"}\n  %1a text\n  %1b text\n"
             "table DWH.%2 {\"kind\": \"dimension\", \"storeHistory\": true}\n  v text",
             stem, QString(30, u'é')));
    const RunReport report = run();
    VERIFY_CONTAINS(errorsIn(report), stem + 'a');
    VERIFY_CONTAINS(errorsIn(report), stem + 'b');
    VERIFY_CONTAINS(errorsIn(report), QString(30, u'é') + "_History");
    QCOMPARE(rows("SELECT count(*) FROM pg_tables WHERE tablename = 'Wide' OR tablename LIKE 'é%'"), "0");
}

QTEST_GUILESS_MAIN(FileFaultsTest)
#include "faults_test.moc"
