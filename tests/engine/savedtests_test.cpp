#include "engine/load/personalkey.h"
#include "engine/scenarios/testproposal.h"
#include "model/columnedits.h"
#include "model/edits.h"
#include "model/files/projectfolder.h"
#include "model/scenario/madeupvalues.h"
#include "tests/support/textfiles.h"
#include "tests/support/warehousetest.h"

using namespace starwright;

class SavedTestsTest : public WarehouseTest
{
    Q_OBJECT

private slots:
    void initTestCase_data() { addDatabaseRows(); }
    void init();

    void samplesTestsPass();
    void wrongCellIsShownAndCanBeAccepted();
    void sourcesAndWarehouseAreLeftAlone();
    void everyValueSurvivesTheFile();
    void malformedTestNamesItsLine_data();
    void malformedTestNamesItsLine();
    void trustedTestChangesOnlyACopy();
    void testsFollowRenames();
    void rehearsalOfNewSampleGivesTheRunsCounts();
    void proposalRepeatsTheNightsChanges();
    void proposalOfAFactStillJoins();
    void personalValuesAreMadeUp();

private:
    /// With this test's warehouse, and the exports of that day.
    Project sample(const QString &day = "day1") const;
    SavedTestResult played(const Project &model, const QString &text, bool isTrusted = false);
    QString found(const Project &model, const QString &text, bool isTrusted = false);
    Result<TestProposal> proposed(const Project &model, const Name &load);
};

void SavedTestsTest::init()
{
    qunsetenv(personalKeyVariable);
    startAfresh();
}

Project SavedTestsTest::sample(const QString &day) const
{
    Project model = ProjectFolder::open(STARWRIGHT_SOURCE_DIR "/resources/sample")->project();
    model.settings.setConnection({"exports", Driver::Files, model.absolutePath("data/" + day)});
    model.settings.setConnection(project().settings.warehouse());
    model.folder = m_folder->path();
    return model;
}

SavedTestResult SavedTestsTest::played(const Project &model, const QString &text, bool isTrusted)
{
    return playSavedTest(model, {"t", text}, {.onServer = isPostgres(), .isTrusted = isTrusted}, m_job);
}

QString SavedTestsTest::found(const Project &model, const QString &text, bool isTrusted)
{
    QStringList lines;
    for (const ScenarioFinding &finding : played(model, text, isTrusted).findings)
        lines.append(finding.place() + ": " + finding.lines().join(u'\n'));
    return lines.join(u'\n');
}

Result<TestProposal> SavedTestsTest::proposed(const Project &model, const Name &load)
{
    const RunOptions options{.names = {load}, .upstream = true};
    return proposeTest(model, load, *testLoads(model, options, m_job), options, {.onServer = isPostgres()},
                       m_job);
}

void SavedTestsTest::samplesTestsPass()
{
    QCOMPARE(sample().tests.size(), 3);
    for (const SavedTest &test : sample().tests)
        QCOMPARE(found(sample(), test.text), "");
}

void SavedTestsTest::wrongCellIsShownAndCanBeAccepted()
{
    QString text = findNamed(sample().tests, "Sales amounts")->text;
    text.replace("8.50", "10.00").replace("\"2|1\" ", "\"2|7\" ").replace("Delete 1", "Delete 0");
    QCOMPARE(found(sample(), text), "tests/t.scenario:22: The rows of STAR.FACT_Sales differ.\n"
                                    "Line 25, amount: expected 10, found 8.5\n"
                                    "Line 26, source_id: expected \"2|7\", found \"2|1\"\n"
                                    "tests/t.scenario:33: The counts of Sales_shop differ.\n"
                                    "Line 33, Delete: expected 0, found 1");
    const SavedTestResult result = played(sample(), text);
    QCOMPARE(result.status, Status::Failed);
    const QString accepted = withFindingsAccepted(text, result.findings);
    QCOMPARE(found(sample(), accepted), "");
    QVERIFY(accepted.startsWith("# The amount is"));
    VERIFY_CONTAINS(accepted, "23.70");
}

void SavedTestsTest::sourcesAndWarehouseAreLeftAlone()
{
    Project model = sample();
    model.settings.setConnection({"erp", Driver::Odbc, {}, "Driver={No Such Driver}"});
    Source stores = *model.source("STG.Stores");
    stores.connection = "erp";
    stores.file.clear();
    stores.table = "stores";
    model.put(stores);
    QCOMPARE(found(model, "given STG.Stores\n  id | name\n  1 | Quay\nrun\nexpect STAR.DIM_Store\n  name | "
                          "city\n  Quay | NULL\n"
                          "expect STAR.DIM_Product\n  name"),
             "");
    QVERIFY(!QFile::exists(m_folder->path("warehouse.sqlite")));
    QCOMPARE(dumpTables(model, {"STAR.DIM_Store", "sw_runs"}).size(), 0);
    if (isPostgres()) {
        const QString name = played(model, "key x\nexpect SELECT current_database()\n  name", true)
                                 .findings.value(0)
                                 .rows.value(0)
                                 .found.value(0)
                                 .value_or("");
        QVERIFY(name.startsWith("starwright_test_"));
        QCOMPARE(rows("SELECT count(*) FROM pg_database WHERE datname = " + literal(name)), "0");
    }
}

void SavedTestsTest::everyValueSurvivesTheFile()
{
    const ScenarioRow values = {{},  "NULL",  "",  " a ", "a|b", "\"q\"", "e\"x\"", "two\nlines\\n\t",
                                "#", "a,b;c", "\\"};
    ScenarioRows stated{{"id", "city", "name"}};
    for (const ScenarioCell &value : values)
        stated.rows.append({QString::number(stated.rows.size()), value, "Shop"});
    const QString body = "\n  " + stated.body().join("\n  ");
    QVERIFY(ScenarioRows::of(parseScenario({}, "given X" + body).first()).rows == stated.rows);

    const ScenarioFindings findings =
        played(sample(),
               "given STG.Stores" + body + "\nrun Stores_shop\nexpect STAR.DIM_Store\n  source_id | city")
            .findings;
    QCOMPARE(findings.value(0).rows.size(), values.size());
    for (const RowDifference &row : findings.first().rows)
        QCOMPARE(writtenCell(row.found[1]), writtenCell(values[row.found[0]->toInt()]));
}

void SavedTestsTest::malformedTestNamesItsLine_data()
{
    QTest::addColumn<QString>("text");
    QTest::addColumn<QString>("finding");
    const auto add = [](const char *text, const char *finding) { QTest::newRow(finding) << text << finding; };
    add("# Nothing\nrun", ":2: The test expects nothing");
    add("run\nexpekt Insert 1", ":2: “expekt” is no directive");
    add("given STG.Store\n  id\nexpect Insert 1",
        ":1: The project has no Source STG.Store. Did you mean STG.Stores?");
    add("given ../../x\n  id\nexpect Insert 1", ":1: The project has no Source ../../x.");
    add("given STG.Stores\n  id | nmae\nexpect Insert 1", ":2: STG.Stores has no column nmae.");
    add("given STG.Stores\n  id | name\n\n  1 | a | b\nexpect Insert 1",
        ":4: This row has 3 cells, and the heading has 2.");
    add("run at 2026-02-30 06:00\nexpect Insert 1", ":1: Write the time of a run");
    add("run --fast\nexpect Insert 1", ":1: There is no option --fast.");
    add("expect Insert 1", ":1: No Load has run yet.");
    add("expect STAR.DIM_Store\n  name", ":1: STAR.DIM_Store does not exist yet.");
    add("run\nexpect Inserts 1", ":2: “Inserts 1” is no count.");
    add("run\nexpect STAR.DIM_Store\n  town", ":2: STAR.DIM_Store has no column town.");
    add("run\nexpect OTHER.Secrets\n  name", ":2: The project has no Table or Transformation OTHER.Secrets.");
    add("sql DELETE FROM {sw_runs}\nexpect Insert 1", ":1: A saved test holds no SQL.");
    add("run\nexpect SELECT 1\n  one\n  1", ":2: A saved test holds no SQL.");
    add("source STG.Stores {\"file\": \"../other.csv\"}\nexpect Insert 1",
        "One with “source” is played only");
    add("settings {}\nexpect Insert 1", "One with “settings” is played only");
    add("project shop\nexpect Insert 1", "One with “project” is played only");
}

void SavedTestsTest::malformedTestNamesItsLine()
{
    QFETCH(const QString, text);
    QFETCH(const QString, finding);
    if (isPostgres())
        QSKIP("The faults are in the text.");
    VERIFY_CONTAINS(found(sample(), text), finding);
    QCOMPARE(played(sample(), text).status, Status::Refused);
}

void SavedTestsTest::trustedTestChangesOnlyACopy()
{
    QCOMPARE(found(sample(),
                   "given STG.Stores\n  id | name\n  1 | Quay\nrun Stores_shop\n"
                   "load Stores_shop {\"pattern\": \"diff-insert\"}\n"
                   "given STG.Stores\n  id | name\n  1 | Dock\n  2 | Mill\nrun Stores_shop\n"
                   "expect SELECT name FROM {STAR.DIM_Store} WHERE surrogate_key > 0\n  name\n  Quay\n  Mill",
                   true),
             "");
    QVERIFY(project().loads.isEmpty());
}

void SavedTestsTest::testsFollowRenames()
{
    Project model = sample();
    for (const auto &[object, name] :
         {std::pair{ObjectRef{ObjectKind::Table, "STAR.DIM_Customer"}, "STAR.Dear Client"},
          {{ObjectKind::Source, "STG.Customers"}, "STG.Clients"},
          {{ObjectKind::Load, "Sales_shop"}, "All sales"}}) {
        const Result<Edit> edit = renaming(model, object, name);
        VERIFY_RESULT(edit);
        model.replace(edit->before, edit->after);
    }
    VERIFY_RESULT(followColumnRename(model, "STG.Clients", "town", "place"));
    Source clients = *model.source("STG.Clients");
    clients.columns[3].name = "place";
    model.put(clients);
    VERIFY_RESULT(followColumnRename(model, "STAR.DIM_Product", "name", "title"));
    Table products = *model.table("STAR.DIM_Product");
    products.columns[namesOf(products.columns).indexOf("name")].name = "title";
    Load load = *model.load("Products_shop");
    load.setMapping({"title", {"name"}});
    model.replace({}, {products, load});

    for (const SavedTest &test : std::as_const(model.tests))
        QCOMPARE(found(model, test.text), "");
    VERIFY_CONTAINS(model.tests.last().text, "product_sk.title");
    VERIFY_CONTAINS(model.tests.last().text, "run \"All sales\" at");
}

void SavedTestsTest::rehearsalOfNewSampleGivesTheRunsCounts()
{
    for (const char *day : {"day1", "day2"}) {
        Project model = sample(day);
        Load sales = *model.load("Sales_shop");
        sales.orphans = Orphans::Fail;
        model.put(sales);
        const RunOptions night{.names = {"Nightly"}};
        const RunReport rehearsed = testLoads(model, night, m_job)->report();
        QCOMPARE(errorsIn(rehearsed), "");
        QVERIFY(findNamed(rehearsed.loads, "Customers_shop")->counts.inserted > 0);
        QVERIFY(findNamed(rehearsed.loads, "Sales_shop")->counts.inserted > 0);
        // Alone, the Fact misses tonight's members.
        QCOMPARE(testLoads(model, {.names = {"Sales_shop"}}, m_job)->report().status, Status::Failed);

        const RunReport real = runLoads(model, night, m_job);
        QCOMPARE(real.loads.size(), 5);
        QVERIFY(
            std::ranges::equal(real.loads, rehearsed.loads, {}, &LoadReport::counts, &LoadReport::counts));
    }
}

void SavedTestsTest::proposalRepeatsTheNightsChanges()
{
    QCOMPARE(errorsIn(runLoads(sample(), {}, m_job)), "");
    const Result<TestProposal> proposal = proposed(sample("day2"), "Customers_shop");
    VERIFY_RESULT(proposal);
    QCOMPARE(proposal->nights, 2);
    const Counts night =
        testLoads(sample("day2"), {.names = {"Customers_shop"}}, m_job)->report().loads[0].counts;
    QCOMPARE(proposal->counts.inserted, std::min<qint64>(night.inserted, 3));
    QCOMPARE(proposal->counts.updated, std::min<qint64>(night.updated, 3));
    QCOMPARE(proposal->counts.deleted, std::min<qint64>(night.deleted, 3));
    QCOMPARE(proposal->counts.unchanged, 3);
    QCOMPARE(found(sample(), proposal->text), "");

    Project broken = sample();
    broken.transformations[0].sql.replace("trim(c.town)", "upper(c.town)");
    VERIFY_CONTAINS(found(broken, proposal->text), ", city: expected ");
}

void SavedTestsTest::proposalOfAFactStillJoins()
{
    const Result<TestProposal> proposal = proposed(sample(), "Sales_shop");
    VERIFY_RESULT(proposal);
    QCOMPARE(proposal->nights, 1);
    QCOMPARE(proposal->counts.inserted, 6);
    QVERIFY(proposal->givenRows < 25);
    QCOMPARE(found(sample(), proposal->text + "\nexpect Sales_shop: Orphans 0"), "");
    // 10 at 29.00, less 29.00.
    QVERIFY2(proposal->text.contains(QRegularExpression(R"("5001\|1" .* C-1030 +\| P-121 .* 261\n)")),
             qPrintable(proposal->text));
}

void SavedTestsTest::personalValuesAreMadeUp()
{
    play(R"(
        source CRM.People
          email text
          first text
          last text
          born date
          town text
        source CRM.Notes
          author text
          note text
        transformation DWH.V_People
          SELECT p.email, p.first || ' ' || p.last AS name, p.born, p.town, n.note
          FROM CRM.People p JOIN CRM.Notes n ON n.author = p.email
        table STAR.DIM_Person {"kind": "dimension"}
          email text {"pii": true}
          name text {"pii": true}
          born date {"pii": true}
          town text
          note text
        load People {"from": "DWH.V_People", "into": "STAR.DIM_Person", "pattern": "full-reload", "sourceId": ["email"]}
        key the real key
        given CRM.Notes
          author          | note
          ann@example.org | early
          bob@example.org | late
        given CRM.People
          email           | first | last  | born       | town
          ann@example.org | Annie | Quill | 1984-05-06 | Lyon
          bob@example.org | Bobby | Stoat | 1991-07-08 | Cork
        run
        given CRM.People
          email           | first | last  | born       | town
          ann@example.org | Annie | Quill | 1984-05-06 | Nice
          bob@example.org | Bobby | Stoat | 1991-07-08 | Cork)");
    const Result<TestProposal> proposal = proposed(project(), "People");
    VERIFY_RESULT(proposal);
    QVERIFY2(!proposal->text.contains(QRegularExpression("example.org|Annie|Bobby|Quill|Stoat|1984-|1991-")),
             qPrintable(proposal->text));
    QCOMPARE(proposal->madeUp.size(), 5);
    QCOMPARE(proposal->counts.updated, 1);
    QCOMPARE(proposal->counts.unchanged, 1);
    qunsetenv(personalKeyVariable);
    QCOMPARE(found(project(), proposal->text), "");

    const QString typed =
        "given CRM.People\n  email | town\n  eve@example.org | Bern\ngiven CRM.Notes\n  author\n  "
        "eve@example.org\n"
        "run\nexpect STAR.DIM_Person\n  source_id | email | town\n  eve@example.org | eve@example.org | Bern";
    const QString refusal = found(project(), typed);
    VERIFY_CONTAINS(refusal, ":3: email of CRM.People is personal data");
    VERIFY_CONTAINS(refusal, ":6: author of CRM.Notes is personal data");
    QVERIFY(!refusal.contains("eve@"));
    const QString masked = PersonalCells(project()).masked({"t", typed}).text;
    QCOMPARE(masked.count("fake1@example.com"), 4);
    QCOMPARE(found(project(), masked), "");
}

QTEST_GUILESS_MAIN(SavedTestsTest)
#include "savedtests_test.moc"
