#include "engine/database/database.h"
#include "engine/run/warehousestate.h"
#include "tests/support/warehousetest.h"

#include <QProcess>
#include <QUuid>

#include <future>
#include <sqlite3.h>

using namespace starwright;
using namespace std::chrono_literals;

/// Runs that are killed, cancelled or denied, or that meet other runs and other programs.
class InterferenceTest : public WarehouseTest
{
    Q_OBJECT

    /// Has the database do something for each row that is inserted and meets the condition.
    void addTrigger(const QString &table, const QString &condition, const QString &onSqlite,
                    const QString &onPostgres);
    void dropTrigger(const QString &table);
    /// A run that inserts such a row stands still until `openGate`.
    void closeGate(const QString &table, const QString &condition);
    bool isRunAtGate() const;
    void openGate();
    bool isServerWaiting(const QString &event) const;
    std::future<RunReport> start(Job &job, const RunOptions &options = {}) const;
    void killWhileItWrites(const QString &table, const QString &condition);

    std::unique_ptr<Database> m_gatekeeper;

private slots:
    void initTestCase_data() { addDatabaseRows(); }
    void initTestCase();
    void init() { startAfresh(); }
    void cleanup() { openGate(); }

    void killedReloadLeavesTableAndHistory();
    void killedIncrementalLeavesItsWatermark();
    void killedDeployLeavesTheOldState();
    void secondRunWaitsAndComparesAfresh();
    void nextRunFinishesALoop_data();
    void nextRunFinishesALoop();
    void finishingAnAskedWindowLeavesLaterDaysAlone();
    void cancelBreaksIntoALongStatement();
    void replacingKeepsWhatWasMadeByHand_data();
    void replacingKeepsWhatWasMadeByHand();
    void anotherProgramsLockIsNamed();
    void denialNamesThePrivilege();
    void longNamesAreNeverCut();
};

namespace {

std::atomic<bool> isSqliteGateClosed = false;
std::atomic<bool> isSqliteAtGate = false;

void waitAtGate(sqlite3_context *, int, sqlite3_value **)
{
    isSqliteAtGate = true;
    while (isSqliteGateClosed)
        std::this_thread::sleep_for(5ms);
    isSqliteAtGate = false;
}

int addGateFunction(sqlite3 *connection, char **, const void *)
{
    return sqlite3_create_function(connection, "gate", 0, SQLITE_UTF8, nullptr, waitAtGate, nullptr, nullptr);
}

constexpr auto endlessCount =
    "(WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n)";

bool becomes(const std::function<bool()> &condition)
{
    return QTest::qWaitFor(condition, 60'000);
}

} // namespace

void InterferenceTest::initTestCase()
{
    sqlite3_auto_extension(reinterpret_cast<void (*)()>(addGateFunction));
}

void InterferenceTest::addTrigger(const QString &table, const QString &condition, const QString &onSqlite,
                                  const QString &onPostgres)
{
    if (isPostgres())
        alter(sql("CREATE OR REPLACE FUNCTION by_hand() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN %1; "
                  "RETURN NULL; END$$",
                  onPostgres));
    alter(sql("CREATE TRIGGER by_hand AFTER INSERT ON {%1} FOR EACH ROW WHEN (%2) %3", table, condition,
              isPostgres() ? QString("EXECUTE FUNCTION by_hand()") : sql("BEGIN %1; END", onSqlite)));
}

void InterferenceTest::dropTrigger(const QString &table)
{
    alter(isPostgres() ? sql("DROP TRIGGER by_hand ON {%1}", table) : QString("DROP TRIGGER by_hand"));
}

void InterferenceTest::closeGate(const QString &table, const QString &condition)
{
    addTrigger(table, condition, "SELECT gate()", "PERFORM pg_advisory_xact_lock(1)");
    isSqliteGateClosed = true;
    if (isPostgres()) {
        m_gatekeeper = openWarehouse(project(), Access::Read);
        m_gatekeeper->execute("SELECT pg_advisory_lock(1)");
    }
}

bool InterferenceTest::isServerWaiting(const QString &event) const
{
    return rows("SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event = "
                + literal(event))
           == "1";
}

bool InterferenceTest::isRunAtGate() const
{
    return isPostgres() ? isServerWaiting("advisory") : isSqliteAtGate.load();
}

void InterferenceTest::openGate()
{
    isSqliteGateClosed = false;
    m_gatekeeper.reset();
}

std::future<RunReport> InterferenceTest::start(Job &job, const RunOptions &options) const
{
    return std::async(std::launch::async,
                      [&job, options, copy = project()] { return runLoads(copy, options, job); });
}

/// The trigger never ends, so the server has to notice by itself that its client is gone.
void InterferenceTest::killWhileItWrites(const QString &table, const QString &condition)
{
    alter("CREATE TABLE ballast (bytes bytea)");
    addTrigger(table, condition,
               sql("INSERT INTO ballast VALUES (randomblob(40000000)); SELECT %1", endlessCount),
               "PERFORM pg_sleep(600)");
    QProcess process;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("XDG_DATA_HOME", m_folder->path());
    process.setProcessEnvironment(environment);
    process.start(STARWRIGHT_BINARY_DIR "/starwright", {"run", m_folder->path()});
    QVERIFY(becomes([&] {
        return isPostgres() ? isServerWaiting("PgSleep")
                            : QFileInfo(m_folder->path("warehouse.sqlite-wal")).size() > 10'000'000;
    }));
    process.kill();
    QVERIFY(process.waitForFinished());
    QCOMPARE(process.exitStatus(), QProcess::CrashExit);
    dropTrigger(table);
}

void InterferenceTest::killedReloadLeavesTableAndHistory()
{
    play(R"(
        project history
        given SHOP.Customers
          id | town
          1  | Lyon
          2  | Cork
        run at 2026-03-01 06:00
        given SHOP.Customers
          id | town
          1  | Nice
          3  | Graz
          4  | Bern
          5  | Oslo)");
    const Names tables = {"STAR.DIM_Customer", "STAR.DIM_Customer_History"};
    const auto before = dumpTables(project(), tables);
    killWhileItWrites("STAR.DIM_Customer", "NEW.id = '5'");
    QCOMPARE(dumpTables(project(), tables), before);
    const Result<WarehouseState> state = readWarehouseState(project(), m_job);
    VERIFY_RESULT(state);
    QCOMPARE(state->runs.first().status, Status::Interrupted);

    play(R"(
        run at 2026-03-02 06:00
        expect Insert 3, Update 1, Delete 1)");
    QCOMPARE(rows("SELECT id, city, delete_flag, is_current FROM {STAR.DIM_Customer_History} WHERE "
                  "version_key > 0"),
             "1 Lyon false false | 1 Nice false true | 2 Cork false false | 2 Cork true true | "
             "3 Graz false true | 4 Bern false true | 5 Oslo false true");
    QCOMPARE(rows("SELECT process_id, status FROM {sw_runs}"), "1 succeeded | 2 interrupted | 3 succeeded");
}

void InterferenceTest::killedDeployLeavesTheOldState()
{
    play(R"(
        project history
        given SHOP.Customers
          id | town
          1  | Lyon
        run at 2026-03-01 06:00
        table STAR.DIM_Customer {"name": "CRM.DIM_Client", "id": "STAR.DIM_Customer"}
          id integer
          town text {"id": "city"}
        load Customers {"into": "CRM.DIM_Client", "mapping": null})");
    const Names tables = {"STAR.DIM_Customer",
                          "STAR.DIM_Customer_History",
                          "STAR.DIM_Customer_Result",
                          "CRM.DIM_Client",
                          "sw_model",
                          "sw_definitions"};
    const auto before = dumpTables(project(), tables);
    // The definitions are written last. SQLite's trial of the plan, on a copy without rows, must get past.
    killWhileItWrites("sw_definitions", isPostgres() ? "TRUE" : "EXISTS (SELECT 1 FROM {sw_runs})");
    QCOMPARE(dumpTables(project(), tables), before);
    play("run at 2026-03-02 06:00\nexpect Unchanged 1");
    QCOMPARE(rows("SELECT id + 1, town FROM {CRM.DIM_Client_History} WHERE version_key > 0"), "2 Lyon");
}

void InterferenceTest::killedIncrementalLeavesItsWatermark()
{
    play(R"(
        source APP.Events
          id integer
        table PSA.Events
          id integer
        load Events {"from": "APP.Events", "into": "PSA.Events", "pattern": "incremental", "incrementalColumn": "id"}
        given APP.Events
          id
          1
        run
        given APP.Events
          id
          2
          3
          4)");
    killWhileItWrites("PSA.Events", "NEW.id = 4");
    QCOMPARE(rows("SELECT id, watermark FROM {PSA.Events}, {sw_loads}"), "1 1");
    play("run");
    QCOMPARE(rows("SELECT id, watermark FROM {PSA.Events}, {sw_loads}"), "1 4 | 2 4 | 3 4 | 4 4");
}

void InterferenceTest::secondRunWaitsAndComparesAfresh()
{
    play(R"(
        project history
        given SHOP.Customers
          id | town
          1  | red
        run at 2026-03-01 06:00
        given SHOP.Customers
          id | town
          1  | blue
          2  | red)");
    closeGate("STAR.DIM_Customer", "NEW.id = '2'");
    Job firstJob;
    Job secondJob;
    std::future<RunReport> first = start(firstJob);
    const bool firstIsWriting = becomes([&] { return isRunAtGate(); });
    const QString seenByReaders = rows("SELECT id, city FROM {STAR.DIM_Customer} WHERE surrogate_key > 0");
    const RunReport impatient = run({.patience = 100ms});
    std::future<RunReport> second = start(secondJob);
    const bool secondWaits = becomes([&] { return secondJob.progress().step == "Waiting for another run"; });
    openGate();

    QVERIFY(firstIsWriting && secondWaits);
    QCOMPARE(seenByReaders, "1 red");
    QCOMPARE(impatient.status, Status::Failed);
    VERIFY_CONTAINS(errorsIn(impatient), isPostgres()
                                             ? "Table is busy: STAR.DIM_Customer. Run 2, which started"
                                             : "The warehouse is busy. Run 2, which started");
    QCOMPARE(errorsIn(first.get()), "");
    const RunReport waited = second.get();
    QCOMPARE(errorsIn(waited), "");
    QCOMPARE(waited.loads.first().counts.unchanged, 2);
    QCOMPARE(rows("SELECT id, city, is_current FROM {STAR.DIM_Customer_History} WHERE version_key > 0"),
             "1 blue true | 1 red false | 2 red true");
    QCOMPARE(rows("SELECT id, city FROM {STAR.DIM_Customer} WHERE surrogate_key > 0"), "1 blue | 2 red");
}

void InterferenceTest::nextRunFinishesALoop_data()
{
    QTest::addColumn<bool>("isCancelled");
    QTest::addColumn<bool>("isFirstFill");
    QTest::newRow("cancelled first fill") << true << true;
    QTest::newRow("failed first fill") << false << true;
    QTest::newRow("cancelled window") << true << false;
    QTest::newRow("failed window") << false << false;
}

void InterferenceTest::nextRunFinishesALoop()
{
    QFETCH(const bool, isCancelled);
    QFETCH(const bool, isFirstFill);
    play(R"(
        project nightly
        load Sales {"pattern": "truncate-insert-periodic-loop", "loopIncrement": 2, "fullReloadWhenPartitionEmpty": true}
        given ERP.Sales
          sale | day        | amount
          old  | 2026-03-01 | 9
          lost | 2026-03-04 | 9
        run at 2026-03-07 05:00
        given ERP.Sales
          sale | day        | amount
          a    | 2026-03-01 | 1
          b    | 2026-03-02 | 1
          c    | 2026-03-03 | 1
          d    | 2026-03-05 | 1
          e    | 2026-03-07 | 1)");
    RunOptions options{.now = QDateTime({2026, 3, 7}, {6, 0}, Qt::UTC)};
    if (isFirstFill)
        alter("DELETE FROM {DWH.FACT_Sales}");
    else
        options.synchronizeDays = 6;
    if (isCancelled)
        closeGate("DWH.FACT_Sales", "NEW.source_id = 'c'");
    else
        addTrigger("DWH.FACT_Sales", "NEW.source_id = 'c'", "SELECT RAISE(ABORT, 'no')", "RAISE 'no'");

    Job job;
    std::future<RunReport> running = start(job, options);
    if (isCancelled && becomes([&] { return isRunAtGate(); }))
        job.cancel();
    openGate();
    const RunReport report = running.get();
    QCOMPARE(report.status, isCancelled ? Status::Cancelled : Status::Failed);
    VERIFY_CONTAINS(errorsIn(report), "keeps the days before 2026-03-03, and the next run loads the rest");
    QCOMPARE(report.loads.first().counts.inserted, 2);
    QCOMPARE(rows("SELECT source_id FROM {DWH.FACT_Sales}"), isFirstFill ? "a | b" : "a | b | lost");

    dropTrigger("DWH.FACT_Sales");
    // As after a missed night, a day that the source lacks is left alone: today's file may not reach back so
    // far.
    play(R"(
        run at 2026-03-08 06:00
        expect warning The source has no rows for 2026-03-04)");
    QCOMPARE(rows("SELECT source_id FROM {DWH.FACT_Sales}"),
             isFirstFill ? "a | b | c | d | e" : "a | b | c | d | e | lost");
    QCOMPARE(rows("SELECT last_night, unfinished_from FROM {sw_loads}"), "2026-03-08 NULL");
}

void InterferenceTest::finishingAnAskedWindowLeavesLaterDaysAlone()
{
    play(R"(
        project nightly
        load Sales {"pattern": "truncate-insert-periodic-loop", "fullReloadWhenPartitionEmpty": true}
        given ERP.Sales
          sale | day        | amount
          june | 2025-06-01 | 1
        run at 2026-03-07 06:00)");
    for (const QString finish : {"", "run at 2026-03-07 08:00 --from 2025-01-01 --to 2025-01-31"}) {
        alter("DELETE FROM {DWH.FACT_Sales} WHERE source_id <> 'june'");
        play(R"(
            given ERP.Sales
              sale | day        | amount
              a    | 2025-01-01 | 2
              b    | 2025-01-31 | 2
              june | 2025-06-01 | 2)");
        addTrigger("DWH.FACT_Sales", "NEW.source_id = 'b'", "SELECT RAISE(ABORT, 'no')", "RAISE 'no'");
        VERIFY_CONTAINS(errorsIn(run({.from = {2025, 1, 1}, .to = {2025, 1, 31}})),
                        "keeps the days before 2025-01-31");
        dropTrigger("DWH.FACT_Sales");
        play(finish + "\nrun at 2026-03-07 09:00\nexpect no warning");
        QCOMPARE(rows("SELECT source_id, amount FROM {DWH.FACT_Sales}"), "a 2 | b 2 | june 1");
    }
}

void InterferenceTest::cancelBreaksIntoALongStatement()
{
    play(sql(R"(
        transformation DWH.V_Slow
          SELECT %1 AS n
        table DWH.Slow
          n integer
        load Slow {"from": "DWH.V_Slow", "into": "DWH.Slow", "pattern": "full"})",
             isPostgres() ? "(SELECT 1 FROM pg_sleep(600))" : endlessCount));
    Job job;
    std::future<RunReport> running = start(job);
    const bool isUnderWay = becomes([&] {
        return isPostgres() ? isServerWaiting("PgSleep") : job.progress().step == "Reading DWH.V_Slow";
    });
    job.cancel();
    QVERIFY(isUnderWay);
    QCOMPARE(running.wait_for(10s), std::future_status::ready);
    QCOMPARE(running.get().status, Status::Cancelled);
    QCOMPARE(rows("SELECT r.status AS a, l.status AS b FROM {sw_runs} r, {sw_run_loads} l"),
             "cancelled cancelled");
}

void InterferenceTest::replacingKeepsWhatWasMadeByHand_data()
{
    QTest::addColumn<QString>("settings");
    QTest::newRow("Fact") << R"(
        table DWH.Stock {"kind": "fact", "snapshot": "none"}
        load Stock {"pattern": "truncate-insert-full", "sourceId": ["item"]})";
    for (const char *strategy : {"truncate", "partition-switching", "renaming"})
        QTest::newRow(strategy) << sql(R"(load Stock {"replacement": "%1"})", strategy);
}

void InterferenceTest::replacingKeepsWhatWasMadeByHand()
{
    QFETCH(const QString, settings);
    const auto load = [&](int amount) { play(sql("given ERP.Stock\n item | amount\n a | %1\nrun", amount)); };
    play(R"(
        source ERP.Stock
          item text
          amount integer
        table DWH.Stock
          item text
          amount integer
        load Stock {"from": "ERP.Stock", "into": "DWH.Stock", "pattern": "full"})");
    play(settings);
    load(1);
    alter("CREATE VIEW amounts AS SELECT amount FROM {DWH.Stock}");
    alter(sql("CREATE INDEX by_amount ON %1 (amount)", isPostgres() ? "dwh.stock" : "DWH_Stock"));
    alter("CREATE TABLE noted (amount integer)");
    const QString note = "INSERT INTO noted VALUES (NEW.amount)";
    addTrigger("DWH.Stock", "NEW.amount > 9", note, note);
    if (isPostgres())
        alter("GRANT SELECT ON {DWH.Stock} TO pg_monitor");

    for (const int amount : {2, 3}) {
        load(amount);
        QCOMPARE(rows("SELECT amount FROM amounts"), QString::number(amount));
    }
    alter(settings.contains("fact") ? "INSERT INTO {DWH.Stock} (surrogate_key, amount) VALUES (99, 10)"
                                    : "INSERT INTO {DWH.Stock} (amount) VALUES (10)");
    QCOMPARE(rows("SELECT amount FROM noted"), "10");
    if (isPostgres()) {
        QCOMPARE(rows("SELECT tablename FROM pg_indexes WHERE indexname = 'by_amount'"), "stock");
        QCOMPARE(rows("SELECT has_table_privilege('pg_monitor', 'dwh.stock', 'SELECT')"), "true");
    } else {
        QCOMPARE(rows("SELECT tbl_name FROM sqlite_schema WHERE name = 'by_amount'"), "DWH_Stock");
    }
}

void InterferenceTest::anotherProgramsLockIsNamed()
{
    play(R"(
        project shop
        load Customers {"querySettings": {"text": "lock_wait_seconds = 1"}}
        given SHOP.Customers
          id | town
          1  | Lyon
        run
        given SHOP.Customers
          id | town
          1  | Nice)");
    {
        const std::unique_ptr<Database> other = openWarehouse(project(), Access::Write);
        const Transaction transaction(*other);
        other->execute(sql("UPDATE %1 SET city = 'Bern'", other->dialect().table("STAR.DIM_Customer")));
        const RunReport report = run();
        QCOMPARE(report.status, Status::Failed);
        VERIFY_CONTAINS(errorsIn(report), "Table is busy: another program holds a lock");
        QVERIFY(report.seconds < 20);
    }
    play("run\nexpect Update 1");
}

void InterferenceTest::denialNamesThePrivilege()
{
    if (!isPostgres())
        QSKIP("SQLite has no roles.");
    play(R"(
        project shop
        given SHOP.Customers
          id | town
          1  | Lyon)");
    const QString role = "role_" + QUuid::createUuid().toString(QUuid::Id128);
    qputenv("STARWRIGHT_TEST_ROLE_PASSWORD", QUuid::createUuid().toByteArray(QUuid::Id128));
    alter(sql("CREATE ROLE %1 LOGIN PASSWORD %2", role,
              literal(qEnvironmentVariable("STARWRIGHT_TEST_ROLE_PASSWORD"))));
    Connection connection = project().settings.warehouse();
    connection.connectionString.replace(QRegularExpression("Uid=[^;]*"), "Uid=" + role);
    connection.passwordVariable = "STARWRIGHT_TEST_ROLE_PASSWORD";
    const auto errorsAsRole = [&] {
        Project restricted = project();
        restricted.settings.setConnection(connection);
        return errorsIn(runLoads(restricted, {}, m_job));
    };
    const QString denied = "Access denied. Required permission(s): ";
    const auto grant = [&](const QString &what) { alter(sql("GRANT %1 TO %2", what, role)); };

    VERIFY_CONTAINS(errorsAsRole(), denied + "CREATE on database test_");
    play(R"(
        run
        given SHOP.Customers
          id | town
          1  | Nice
          2  | Cork)");
    VERIFY_CONTAINS(errorsAsRole(), denied + "USAGE on schema");
    grant("USAGE ON SCHEMA star, starwright");
    grant("SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA starwright");
    for (const QString privilege : {"SELECT", "UPDATE", "INSERT"}) {
        VERIFY_CONTAINS(errorsAsRole(), denied + privilege + " on table dim_customer.");
        QCOMPARE(rows("SELECT city FROM {STAR.DIM_Customer} WHERE surrogate_key > 0"), "Lyon");
        grant(privilege + " ON {STAR.DIM_Customer}");
    }
    QCOMPARE(errorsAsRole(), "");
    QCOMPARE(rows("SELECT city FROM {STAR.DIM_Customer} WHERE surrogate_key > 0"), "Cork | Nice");
}

void InterferenceTest::longNamesAreNeverCut()
{
    // With `_History_Result`, 48 bytes are the 63 that PostgreSQL allows.
    const QString fitting = "STAR." + QString(23, u'é') + "xx";
    const auto define = [&](const QString &table, const QString &load) {
        play(sql(R"(
            table %1 {"kind": "dimension", "storeHistory": true}
              town text
            load %2 {"from": "SHOP.Customers", "into": "%1", "pattern": "full-reload", "sourceId": ["id"]})",
                 table, load));
    };
    play("project shop\ngiven SHOP.Customers\n id | town\n 1 | Lyon");
    define(fitting, QString(70, u'a'));
    play("run\nrun\nexpect Unchanged 1");
    QCOMPARE(rows(sql("SELECT town FROM {%1_History} WHERE version_key > 0", fitting)), "Lyon");

    define(fitting + u'y', "Longer");
    play(isPostgres() ? "run\nexpect refused y_History\n 63" : "run\nexpect Longer: Insert 1");
}

QTEST_GUILESS_MAIN(InterferenceTest)
#include "interference_test.moc"
