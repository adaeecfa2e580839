#include "engine/load/procedure.h"
#include "engine/rows/preview.h"
#include "engine/rows/versions.h"
#include "engine/run/maintenance.h"
#include "engine/run/rehearsal.h"
#include "tests/support/sourcefolder.h"
#include "tests/support/textfiles.h"
#include "tests/support/warehousetest.h"

using namespace starwright;

/// What the designer asks of the engine beside runs, and the shortcuts that must not change a result.
class InspectionTest : public WarehouseTest
{
    Q_OBJECT

    void loadTwoDays();
    QString cellsOf(const Result<SharedRows> &rows);

private slots:
    void initTestCase_data() { addDatabaseRows(); }
    void init() { startAfresh(); }

    void statisticsCountLiveRows();
    void truncateForgetsRowsButNotKeys();
    void keptWorkTablesCanBeReadAndDropped();
    void versionsComeNewestFirst();
    void procedureShowsEachPatternsStatements();
    void manualStartingTextDoesWhatThePatternDid_data();
    void manualStartingTextDoesWhatThePatternDid();
    void previewAndProfileReadATransformation();
    void pushedDownWindowLosesNoSpelling();
    void limitsNeverChangeALookUp_data();
    void limitsNeverChangeALookUp();
    void stepsShowWhatTheyWorkWith();
};

namespace {

QString joinedCells(const QList<Cell> &cells)
{
    QStringList texts;
    for (const Cell &cell : cells)
        texts.append(cell.value_or("NULL"));
    return texts.join(u' ');
}

} // namespace

QString InspectionTest::cellsOf(const Result<SharedRows> &rows)
{
    if (!rows)
        return rows.problem().message;
    const Result<QList<Row>> page = (*rows)->fetch(0, 100, m_job);
    if (!page)
        return page.problem().message;
    QStringList lines;
    for (const Row &row : *page)
        lines.append(joinedCells(row.cells));
    lines.sort();
    return lines.join(" | ");
}

void InspectionTest::loadTwoDays()
{
    play(R"(
        project late-customer
        table STAR.DIM_Customer {"storeHistory": true}
        load Sales {"orphans": "quarantine"}
        given SHOP.Customers
          id | town
          C1 | Lyon
          C2 | Cork
        run at 2026-03-01 06:00
        given SHOP.Customers
          id | town
          C1 | NULL
        run at 2026-03-02 06:30)");
}

void InspectionTest::statisticsCountLiveRows()
{
    play("project shop");
    const auto undeployed = tableStatistics(project(), "STAR.DIM_Customer", m_job);
    VERIFY_RESULT(undeployed);
    QVERIFY(!*undeployed);

    loadTwoDays();
    const auto customers = tableStatistics(project(), "STAR.DIM_Customer", m_job);
    VERIFY_RESULT(customers);
    QCOMPARE(customers->value().rows, 1);
    QCOMPARE(customers->value().flaggedRows, 1);
    QCOMPARE(customers->value().versions, 4);
    QVERIFY(customers->value().bytes >= 8192);
    const auto sales = tableStatistics(project(), "STAR.FACT_Sales", m_job);
    VERIFY_RESULT(sales);
    QCOMPARE(sales->value().rows, 1);
    QCOMPARE(sales->value().quarantinedRows, 1);
}

void InspectionTest::truncateForgetsRowsButNotKeys()
{
    loadTwoDays();
    const RunReport refused = truncateTable(project(), "STAR.DIM_Customer", m_job);
    QCOMPARE(refused.status, Status::Refused);
    VERIFY_CONTAINS(errorsIn(refused), "Truncate STAR.FACT_Sales first");

    QCOMPARE(truncateTable(project(), "STAR.FACT_Sales", m_job).status, Status::Succeeded);
    QCOMPARE(truncateTable(project(), "STAR.DIM_Customer", m_job).status, Status::Succeeded);
    QCOMPARE(rows("SELECT 1 FROM {STAR.FACT_Sales} UNION SELECT 2 FROM {sw_quarantine} UNION SELECT 3 FROM "
                  "{sw_loads}"),
             "");
    QCOMPARE(rows("SELECT surrogate_key, city FROM {STAR.DIM_Customer}"), "0 Unknown");
    QCOMPARE(rows("SELECT process_id, deleted, r.status FROM {sw_run_loads} JOIN {sw_runs} r USING "
                  "(process_id) WHERE load_name = 'Truncate'"),
             "3 1 succeeded | 4 2 succeeded");

    play("run at 2026-03-02 07:00");
    QCOMPARE(rows("SELECT version_key, surrogate_key FROM {STAR.DIM_Customer_History}"), "0 0 | 5 3");
    QCOMPARE(rows("SELECT customer_sk FROM {STAR.FACT_Sales}"), "3");
}

void InspectionTest::keptWorkTablesCanBeReadAndDropped()
{
    play(R"(
        project shop
        load Customers {"querySettings": {"emptySourceOutput": false, "emptyTargetOutput": false}})");
    loadTwoDays();
    const Result<QList<WorkTable>> kept = workTables(project(), m_job);
    VERIFY_RESULT(kept);
    QCOMPARE(namesOf(*kept), (Names{"sw_Customers_SOURCE_OUTPUT", "sw_Customers_TARGET_OUTPUT"}));
    QCOMPARE(kept->last().rows, 2);
    QCOMPARE(cellsOf(openWorkTable(project(), kept->first().name, m_job)), "C1 C1 NULL");
    QCOMPARE(cellsOf(openWorkTable(project(), kept->last().name, m_job)),
             "Delete C2 C2 Cork | Update C1 C1 NULL");

    QVERIFY(dropWorkTables(project(), {kept->first().name, "STAR.DIM_Customer"}, m_job));
    QCOMPARE(namesOf(*workTables(project(), m_job)), Names{kept->last().name});
    QCOMPARE(rows("SELECT count(*) FROM {STAR.DIM_Customer}"), "3");
    play(R"(
        load Customers {"querySettings": null}
        run at 2026-03-02 07:00)");
    QVERIFY(workTables(project(), m_job)->isEmpty());
}

void InspectionTest::versionsComeNewestFirst()
{
    loadTwoDays();
    const QDateTime change({2026, 3, 2}, {6, 30}, Qt::UTC);
    const Result<QList<Version>> versions =
        versionsOf(project(), "STAR.DIM_Customer", "default", "C1", m_job);
    VERIFY_RESULT(versions);
    QCOMPARE(versions->size(), 2);
    QCOMPARE(joinedCells(versions->first().cells), "C1 NULL");
    QCOMPARE(versions->first().validFrom, change);
    QCOMPARE(versions->first().validTo, QDateTime());
    QCOMPARE(versions->first().processId, 2);
    QCOMPARE(joinedCells(versions->last().cells), "C1 Lyon");
    QCOMPARE(versions->last().validFrom, QDateTime());
    QCOMPARE(versions->last().validTo, change);
    QVERIFY(!versions->first().isDeleted);
    QVERIFY(versionsOf(project(), "STAR.DIM_Customer", "default", "C2", m_job)->first().isDeleted);
    QVERIFY(versionsOf(project(), "STAR.DIM_Customer", "other", "C1", m_job)->isEmpty());
}

void InspectionTest::procedureShowsEachPatternsStatements()
{
    play(R"(
        project late-customer
        table STAR.DIM_Customer {"storeHistory": true}
        table PSA.Sales
          sale text
          day date
        load Copy {"from": "SHOP.Sales", "into": "PSA.Sales", "pattern": "full"})");
    const auto verbsOf = [&](const Name &load, const QString &table) {
        const Result<QString> text = procedureOf(project(), load, m_job);
        if (!text)
            return text.problem().message + text.problem().details;
        const QRegularExpression write(
            sql(R"((?im)^(INSERT|UPDATE|DELETE|ALTER)\b[a-z. "]*?[._]"?%1")", table));
        QStringList verbs;
        for (const QRegularExpressionMatch &match : write.globalMatch(*text))
            verbs.append(match.captured(1));
        verbs.removeDuplicates();
        return verbs.isEmpty() || !text->endsWith("COMMIT;\n") ? *text : verbs.join(u' ');
    };
    for (const bool isDeployed : {false, true}) {
        play(R"(load Copy {"pattern": "full", "replacement": null})");
        if (isDeployed)
            play("run at 2026-03-01 06:00");
        const auto before = dumpTables(project(), namesOf(project().tables));
        QCOMPARE(verbsOf("Customers", "DIM_Customer"), "UPDATE INSERT");
        QCOMPARE(verbsOf("Customers", "DIM_Customer_History"), "UPDATE INSERT");
        QCOMPARE(verbsOf("Sales", "FACT_Sales"), "DELETE UPDATE INSERT");
        QCOMPARE(verbsOf("Copy", "Sales"), "DELETE INSERT");
        play(R"(load Copy {"replacement": "renaming"})");
        VERIFY_CONTAINS(verbsOf("Copy", "Sales"), "ALTER");
        play(R"(load Copy {"pattern": "merge", "replacement": null, "sourceId": ["sale"]})");
        QCOMPARE(verbsOf("Copy", "Sales"), "DELETE UPDATE INSERT");
        play(R"(load Copy {"pattern": "incremental", "sourceId": null, "incrementalColumn": "day"})");
        QCOMPARE(verbsOf("Copy", "Sales"), "INSERT");
        play(R"(load Copy {"incrementalColumn": null})");
        QCOMPARE(dumpTables(project(), namesOf(project().tables)), before);
    }
}

void InspectionTest::manualStartingTextDoesWhatThePatternDid_data()
{
    QTest::addColumn<QString>("settings");
    QTest::addColumn<QString>("expected");
    QTest::newRow("Full") << R"({"pattern": "full"})"
                          << "2 new | 3 new | 4 new";
    QTest::newRow("Merge") << R"({"pattern": "merge", "sourceId": ["version_key"]})"
                           << "2 new | 3 new | 4 new";
    QTest::newRow("Historical") << R"({"pattern": "historical"})"
                                << "1 old | 2 new | 3 new | 4 new";
    QTest::newRow("Incremental")
        << R"({"pattern": "incremental", "incrementalColumn": "valid_from", "sourceId": ["version_key"]})"
        << "1 old | 2 old | 3 new | 4 new";
    QTest::newRow("Incremental without a key")
        << R"({"pattern": "incremental", "incrementalColumn": "valid_from"})"
        << "1 old | 2 new | 2 old | 3 new | 4 new";
}

void InspectionTest::manualStartingTextDoesWhatThePatternDid()
{
    QFETCH(const QString, settings);
    QFETCH(const QString, expected);
    play(R"(
        source ERP.Prices
          version_key integer
          valid_from date
          valid_to date
          note text
        table PSA.Prices
          version_key integer
          valid_from date
          valid_to date
          Our Note text
        load Prices {"from": "ERP.Prices", "into": "PSA.Prices", "mapping": {"Our Note": "note"}}
        given ERP.Prices
          version_key | valid_from | valid_to | note
          1           | 2026-03-01 | NULL     | old
          2           | 2026-03-02 | NULL     | old)");
    play("load Prices " + settings + "\nrun at 2026-03-09 06:00");
    const QString text = manualStartingText(project(), *project().load("Prices"));
    play(R"(load Prices {"pattern": "manual", "sourceId": null, "incrementalColumn": null})");
    writeTextFile(m_folder->path("loads/Prices.sql"), text.toUtf8());
    play(R"(
        given ERP.Prices
          version_key | valid_from | valid_to | note
          2           | 2026-03-02 | NULL     | new
          3           | 2026-03-02 | NULL     | new
          4           | 2026-03-03 | NULL     | new
        run at 2026-03-10 06:00
        run at 2026-03-11 06:00)");
    QCOMPARE(rows(sql("SELECT version_key, %1 FROM {PSA.Prices}", R"("Our Note")")), expected);
}

void InspectionTest::previewAndProfileReadATransformation()
{
    play(R"(
        project late-customer
        transformation DWH.V_Sales
          SELECT s.sale AS sale_id, s.day, c.town, s.amount / 4 AS quarter
          FROM SHOP.Sales s LEFT JOIN SHOP.Customers c ON c.id = s.customer)");
    QCOMPARE(cellsOf(openRows(project(), "SHOP.Sales", Extent::Sample, m_job)),
             "s1 2026-03-01 C1 10.00 | s2 2026-03-01 C9 5.00");
    QCOMPARE(cellsOf(openRows(project(), "STAR.FACT_Sales", Extent::Whole, m_job)), "");
    QCOMPARE(cellsOf(openRows(project(), "DWH.V_Sales", Extent::Whole, m_job)),
             "s1 2026-03-01 Lyon 2.50 | s2 2026-03-01 NULL 1.25");

    const Result<Profile> profile = profileRows(project(), "DWH.V_Sales", m_job);
    VERIFY_RESULT(profile);
    QCOMPARE(profile->rowCount, 2);
    QCOMPARE(profile->likelyKey, Names{"sale_id"});
    QCOMPARE(profile->columnsWithNulls, Names{"town"});
    QCOMPARE(profile->columns[1].type, Type{TypeKind::Date});
    QCOMPARE(profile->columns[3].type.kind, TypeKind::Decimal);
    QCOMPARE(profile->columns[3].type.scale, 2);
}

void InspectionTest::pushedDownWindowLosesNoSpelling()
{
    const QStringList sales = {"old,2026-02-01",     "plain,2026-03-13",  "clock,2026-03-14T00:00:00",
                               "short,2026-3-13",    "dotted,13.03.2026", "named,14 Mar 2026",
                               "padded, 2026-03-13", "early,12.03.2026",  "late,2026-03-15"};
    const SourceFolder erp;
    const QString database = erp.execute(
        sql("CREATE TABLE sales (sale, day, amount DEFAULT 1); INSERT INTO sales (sale, day) VALUES ('%1')",
            QStringList(sales).replaceInStrings(",", "','").join("'), ('"))
            .toUtf8());
    play(R"(
        project nightly
        given ERP.Sales
          sale | day        | amount
          gone | 2026-03-13 | 1
        run at 2026-03-13 06:00)");
    writeTextFile(m_folder->path("data/ERP.Sales.csv"),
                  ("sale,day,amount\n" + sales.join(",1\n") + ",1\n").toUtf8());
    play("run at 2026-03-14 06:00\nexpect Read 6, Insert 6, Delete 1");

    m_folder->amend([database](Project &project) {
        project.settings.setConnection({.name = "erp", .path = database});
        Source &source = project.sources.first();
        source.connection = "erp";
        source.file.clear();
        source.table = "sales";
    });
    play("run at 2026-03-14 07:00\nexpect Read 6, Unchanged 6, Delete 0\nexpect no warning");
    QCOMPARE(rows("SELECT source_id FROM {DWH.FACT_Sales}"),
             "clock | dotted | named | padded | plain | short");
}

void InspectionTest::limitsNeverChangeALookUp_data()
{
    QTest::addColumn<QString>("settings");
    QTest::newRow("Balanced") << "{}";
    QTest::newRow("Turbo") << R"({"preset": "turbo"})";
    QTest::newRow("Eco") << R"({"preset": "eco"})";
    QTest::newRow("least memory") << R"({"text": "memory_mb = 16"})";
}

/// The keys are so long that the Dimension does not fit the least memory. Every seventh sale is an orphan.
void InspectionTest::limitsNeverChangeALookUp()
{
    QFETCH(const QString, settings);
    constexpr int members = 6000;
    const auto key = [](int number) { return QByteArray::number(number) + QByteArray(800, 'k'); };
    QByteArray customers = "id,town\n";
    QByteArray sales = "sale,day,customer,amount\n";
    int orphans = 0;
    for (int i = 0; i < members; ++i) {
        const int buyer = i * 31 % members;
        const bool isOrphan = i % 7 == 0;
        orphans += isOrphan;
        customers += key(i) + ',' + QByteArray::number(i) + '\n';
        sales += QByteArray::number(i) + ",2026-03-01," + (isOrphan ? key(buyer).toUpper() : key(buyer)) + ','
                 + QByteArray::number(buyer) + '\n';
    }
    writeTextFile(m_folder->path("data/SHOP.Customers.csv"), customers);
    writeTextFile(m_folder->path("data/SHOP.Sales.csv"), sales);
    play(sql("project shop\nproject sales\nload Customers {%1: %2}\nload Sales {%1: %2}",
             R"("querySettings")", settings));

    const RunReport report = run();
    QCOMPARE(errorsIn(report), "");
    QCOMPARE(report.loads.last().counts.orphans, orphans);
    QCOMPARE(rows("SELECT count(*) FROM {STAR.FACT_Sales} WHERE customer_sk = 0"), QString::number(orphans));
    QCOMPARE(rows("SELECT count(*) FROM {STAR.FACT_Sales} f JOIN {STAR.DIM_Customer} c ON c.surrogate_key = "
                  "f.customer_sk "
                  "WHERE c.city = CAST(CAST(f.amount AS integer) AS text)"),
             QString::number(members - orphans));
}

void InspectionTest::stepsShowWhatTheyWorkWith()
{
    play(R"(
        source APP.People
          id integer
          email text
          turn integer
          op text
        table STAR.DIM_Person {"kind": "dimension"}
          email text {"pii": true}
        load People {"from": "APP.People", "into": "STAR.DIM_Person", "pattern": "full-reload", "sourceId": ["id"],
          "deduplicate": {"method": "latest", "by": ["turn"]}, "deleteDetection": {"indicator": "op = 'D'"}}
        key Jefe
        given APP.People
          id | email                        | turn | op
          1  | old                          | 7    | I
          1  | what do ya want for nothing? | 8    | U
          2  | gone                         | 9    | D)");
    const std::shared_ptr<Rehearsal> test = testLoads(project(), {.names = {"People"}}, m_job);
    const auto leftAt = [&](ChainStep step) { return cellsOf(test->setAside("People", {step}, {}, m_job)); };
    QVERIFY2(leftAt(ChainStep::Deduplication).endsWith(" 1 old 7"),
             qPrintable(leftAt(ChainStep::Deduplication)));
    QVERIFY2(leftAt(ChainStep::DeleteDetection).endsWith(" D"),
             qPrintable(leftAt(ChainStep::DeleteDetection)));
    VERIFY_CONTAINS(cellsOf(test->stepOutput("People", ChainStep::Source, {}, m_job)), "1 old 7 I");
    // The second case of RFC 4231.
    QCOMPARE(
        cellsOf(test->stepOutput("People", ChainStep::Hashing, {}, m_job)),
        "1 what do ya want for nothing? 5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843");
}

QTEST_GUILESS_MAIN(InspectionTest)
#include "inspection_test.moc"
