#include "engine/database/database.h"
#include "engine/secrets/connectiongate.h"
#include "engine/undo/undo.h"
#include "model/connectionstring.h"
#include "tests/support/warehousetest.h"

#include <QFile>

#include <future>

using namespace starwright;

/// What only a warehouse on a server has: its login, COPY, and Loads that run side by side.
class PostgresTest : public WarehouseTest
{
    Q_OBJECT

    /// Plain tables PSA.A, PSA.B and so on, each with a Source and a Load of its name, all deployed.
    void addCopies(const QString &letters, const QString &loadSettings = {});
    /// A Load that inserts into one of these tables stands still until `openGate`.
    void closeGate(const QStringList &tables);
    void openGate() { m_gatekeeper.reset(); }
    bool comeToGate(int loads) const;
    std::future<RunReport> start();
    /// The result of a query, or why the warehouse cannot be opened with this connection string.
    QString answerThrough(const QString &connectionString, const QString &select = "SELECT 1",
                          Access access = Access::Write) const;

    QTemporaryDir m_home;
    std::unique_ptr<Database> m_gatekeeper;
    std::optional<Job> m_runJob;

private slots:
    void initTestCase_data();
    void initTestCase() { qputenv("ODBCINI", m_home.filePath("odbc.ini").toUtf8()); }
    void init() { startAfresh(); }
    void cleanup() { openGate(); }

    void dsnGivesWhatTheStringLeavesOut();
    void demandForSslIsKept();
    void gateAndReadOnlyAreKept();
    void edgeValuesArriveAsTheyAre();
    void firstFillKeepsItsIndexes();
    void materializedViewOutlastsASwap();
    void presetSaysHowManyLoadsRunAtOnce_data();
    void presetSaysHowManyLoadsRunAtOnce();
    void dependentLoadWaitsWhileOthersGoOn();
    void failureSkipsOnlyItsDependents();
    void cancelStopsEveryRunningLoad();
    void sharedSourceIsReadOnce();
    void oneConnectionIsEnough();
    void undoTakesBackLoadsThatRanSideBySide();
};

namespace {

QString statusesIn(const RunReport &report)
{
    QStringList statuses;
    for (const LoadReport &load : report.loads)
        statuses.append(load.name.text() + u' ' + statusKey(load.status));
    return statuses.join(" | ");
}

constexpr auto starOfTwo = R"(
    project shop
    given SHOP.Customers
      id | town
      1  | Lyon
    source SHOP.Orders
      id text
      customer text
    given SHOP.Orders
      id | customer
      7  | 1
    table STAR.FACT_Order {"kind": "fact", "snapshot": "none"}
      customer -> STAR.DIM_Customer
    load Orders {"from": "SHOP.Orders", "into": "STAR.FACT_Order", "pattern": "truncate-insert-full", "sourceId": ["id"]})";

} // namespace

void PostgresTest::initTestCase_data()
{
    QTest::addColumn<TestDatabase>("database");
    QTest::newRow("PostgreSQL") << TestDatabase::Postgres;
}

void PostgresTest::addCopies(const QString &letters, const QString &loadSettings)
{
    for (const QChar letter : letters) {
        play(sql(R"(
            source APP.%1
              id integer
            given APP.%1
              id
              1
              2
            table PSA.%1
              id integer
            load %1 {"from": "APP.%1", "into": "PSA.%1", "pattern": "full"%2})",
                 QString(letter), loadSettings));
    }
    // A run of one Load deploys all.
    QCOMPARE(errorsIn(run({.names = {letters.left(1)}})), "");
    alter(sql("DELETE FROM {PSA.%1}", letters.left(1)));
}

void PostgresTest::closeGate(const QStringList &tables)
{
    alter("CREATE FUNCTION gate() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN PERFORM "
          "pg_advisory_xact_lock_shared(1); RETURN NULL; END$$");
    for (const QString &table : tables)
        alter(sql("CREATE TRIGGER gate AFTER INSERT ON {%1} EXECUTE FUNCTION gate()", table));
    m_gatekeeper = openWarehouse(project(), Access::Read);
    m_gatekeeper->execute("SELECT pg_advisory_lock(1)");
}

bool PostgresTest::comeToGate(int loads) const
{
    return QTest::qWaitFor(
        [&] {
            return m_gatekeeper->count("pg_stat_activity",
                                       "datname = current_database() AND wait_event = 'advisory'")
                   == loads;
        },
        60'000);
}

std::future<RunReport> PostgresTest::start()
{
    return std::async(std::launch::async,
                      [&job = m_runJob.emplace(), copy = project()] { return runLoads(copy, {}, job); });
}

QString PostgresTest::answerThrough(const QString &connectionString, const QString &select,
                                    Access access) const
{
    Project other = project();
    Connection connection = other.settings.warehouse();
    connection.connectionString = connectionString;
    if (connectionString.startsWith("DSN="))
        connection.passwordVariable.clear();
    other.settings.setConnection(connection);
    const Result<QString> answer =
        attempt([&] { return openWarehouse(other, access)->records(select)[0].join(u' '); });
    return answer ? *answer : answer.problem().message;
}

void PostgresTest::dsnGivesWhatTheStringLeavesOut()
{
    const ConnectionString own(project().settings.warehouse().connectionString);
    const QString entries =
        sql("Driver=%1\nServername=%2\nPort=%3\nUsername=%4\nDatabase=%5\nPassword=%6\n", own.value("Driver"),
            own.value("Server"), own.value("Port"), own.value("Uid"), own.value("Database"),
            QString(qgetenv("STARWRIGHT_TEST_POSTGRES_PASSWORD").toPercentEncoding({}, "0123456789")));
    QFile file(m_home.filePath("odbc.ini"));
    QVERIFY(file.open(QIODevice::WriteOnly));
    file.write(sql("[plain]\n%1ConnSettings=SET search_path = chosen\n[secure]\n%1SSLmode=require\n", entries)
                   .toUtf8());
    file.close();

    const QString select = "SELECT current_database(), current_setting('search_path')";
    QCOMPARE(answerThrough("DSN=plain", select), own.value("Database") + " chosen");
    QCOMPARE(answerThrough("DSN=plain;Database=postgres;ConnSettings={SET search_path = other}", select),
             "postgres other");
    VERIFY_CONTAINS(answerThrough("DSN=secure"), "SSL was required");
    QCOMPARE(answerThrough("DSN=secure;SSLmode=prefer"), "1");
    VERIFY_CONTAINS(answerThrough("DSN=absent"), "no DSN named absent");
}

/// The server has no SSL.
void PostgresTest::demandForSslIsKept()
{
    const QString own = project().settings.warehouse().connectionString;
    for (const char *setting :
         {";SSLmode=require", ";sslmode=verify-full", ";CA=vc", ";pqopt={sslmode=require}"})
        VERIFY_CONTAINS(answerThrough(own + setting), "SSL was required");
    VERIFY_CONTAINS(answerThrough(own + ";SSLmode=disable;pqopt={sslmode=require}"), "states sslmode twice");
    VERIFY_CONTAINS(answerThrough(own + ";SSLmode=yes"), "invalid sslmode");
    QCOMPARE(answerThrough(own + ";SSLmode=allow"), "1");
}

void PostgresTest::gateAndReadOnlyAreKept()
{
    const QString own = project().settings.warehouse().connectionString;
    VERIFY_CONTAINS(answerThrough(own + ";ReadOnly=1"), "is set to ReadOnly");
    QCOMPARE(answerThrough(own + ";ReadOnly=1", "SELECT 1", Access::Read), "1");
    setConnectionGate([](const Connection &) { return false; });
    const QString refusal = answerThrough(own);
    setConnectionGate({});
    VERIFY_CONTAINS(refusal, "you have not allowed it");
}

void PostgresTest::edgeValuesArriveAsTheyAre()
{
    const QString columns = R"(
          amount decimal(38,10)
          whole integer
          ratio real
          flag boolean
          day date
          moment timestamp
          words text)";
    play(sql(R"(
        source APP.Edges%1
        table PSA.Edges%1
        load Edges {"from": "APP.Edges", "into": "PSA.Edges", "pattern": "full"}
        given APP.Edges
          amount                                   | whole                | ratio   | flag  | day        | moment                     | words
          0                                        | 1                    | 0.1     | true  | 0001-01-01 | 1999-12-31 23:59:59.999999 | \N
          -0.0000000001                            | -9223372036854775808 | -1e300  | false | 9999-12-31 | 0001-01-01 00:00:00        | ""
          10000.00001                              | 9223372036854775807  | NULL    | NULL  | 1999-12-31 | 9999-12-31 23:59:59        | Zoë
          -9999999999999999999999999999.9999999999 | 4                    | NULL    | NULL  | 2000-01-01 | NULL                       | NULL
        run)",
             columns));
    QCOMPARE(rows("SELECT CAST(t AS text) FROM {PSA.Edges} AS t"),
             R"((-0.0000000001,-9223372036854775808,-1e+300,f,9999-12-31,"0001-01-01 00:00:00","") | )"
             R"((-9999999999999999999999999999.9999999999,4,,,2000-01-01,,) | )"
             R"((0.0000000000,1,0.1,t,0001-01-01,"1999-12-31 23:59:59.999999","\\N") | )"
             R"((10000.0000100000,9223372036854775807,,,1999-12-31,"9999-12-31 23:59:59",Zoë))");
}

void PostgresTest::firstFillKeepsItsIndexes()
{
    play(R"(
        transformation APP.Numbers
          SELECT n FROM generate_series(1, 20000) AS n
        table STAR.DIM_Number {"kind": "dimension", "storeHistory": true}
          n integer
        load Numbers {"from": "APP.Numbers", "into": "STAR.DIM_Number", "pattern": "full-reload", "sourceId": ["n"]})");
    addCopies("A");
    alter("COMMENT ON INDEX star.dim_number_source_id_source_system_id_idx IS 'By hand'");
    const QString indexes =
        "SELECT pg_get_indexdef(oid), obj_description(oid), (SELECT contype FROM pg_constraint "
        "WHERE conindid = c.oid) FROM pg_class c WHERE relname LIKE 'dim_number%' AND relkind = 'i'";
    const QString before = rows(indexes);
    QCOMPARE(before.count("UNIQUE INDEX"), 4);
    QCOMPARE(errorsIn(run()), "");
    QCOMPARE(rows(indexes), before);
    QCOMPARE(rows("SELECT count(*) FROM {STAR.DIM_Number_History}"), "20001");
}

void PostgresTest::materializedViewOutlastsASwap()
{
    addCopies("A");
    alter("INSERT INTO {PSA.A} VALUES (7)");
    alter("CREATE MATERIALIZED VIEW totals AS SELECT sum(id) FROM {PSA.A}");
    for (const char *how : {"renaming", "partition-switching"}) {
        play(sql(R"(load A {"replacement": "%1"})", how));
        QCOMPARE(errorsIn(run()), "");
        QCOMPARE(rows("SELECT id FROM {PSA.A}"), "1 | 2");
        QCOMPARE(rows("SELECT * FROM totals"), "7");
    }
    alter("REFRESH MATERIALIZED VIEW totals");
    QCOMPARE(rows("SELECT * FROM totals"), "3");
}

void PostgresTest::presetSaysHowManyLoadsRunAtOnce_data()
{
    QTest::addColumn<QString>("preset");
    QTest::addColumn<int>("atOnce");
    QTest::addColumn<QString>("running");
    QTest::newRow("eco") << "eco" << 1 << "A";
    QTest::newRow("balanced") << "balanced" << 2 << "A | B";
    QTest::newRow("turbo") << "turbo" << 4 << "A | B | C | D";
}

void PostgresTest::presetSaysHowManyLoadsRunAtOnce()
{
    QFETCH(const QString, preset);
    QFETCH(const int, atOnce);
    addCopies("ABCDE", sql(R"(, "querySettings": {"preset": "%1"})", preset));
    closeGate({"PSA.A", "PSA.B", "PSA.C", "PSA.D", "PSA.E"});
    std::future<RunReport> started = start();
    const bool haveCome = comeToGate(atOnce);
    const QString running = rows("SELECT load_name FROM {sw_run_loads} WHERE status = 'running'");
    openGate();
    QVERIFY(haveCome);
    QTEST(running, "running");
    QCOMPARE(statusesIn(started.get()),
             "A succeeded | B succeeded | C succeeded | D succeeded | E succeeded");
    QCOMPARE(rows("SELECT step, load_name, status, inserted FROM {sw_run_loads} WHERE process_id = 2"),
             "1 A succeeded 2 | 2 B succeeded 2 | 3 C succeeded 2 | 4 D succeeded 2 | 5 E succeeded 2");
}

void PostgresTest::dependentLoadWaitsWhileOthersGoOn()
{
    play(starOfTwo);
    addCopies("YZ");
    closeGate({"STAR.DIM_Customer", "PSA.Z"});
    std::future<RunReport> started = start();
    const bool haveCome = comeToGate(2);
    const QString logged = rows("SELECT load_name, status FROM {sw_run_loads} WHERE process_id = 2");
    openGate();
    QVERIFY(haveCome);
    QCOMPARE(logged, "Customers running | Y succeeded | Z running");
    QCOMPARE(statusesIn(started.get()), "Customers succeeded | Orders succeeded | Y succeeded | Z succeeded");
    QCOMPARE(rows("SELECT source_id, customer FROM {STAR.FACT_Order}"), "7 1");
}

void PostgresTest::failureSkipsOnlyItsDependents()
{
    play(starOfTwo);
    addCopies("YZ");
    play(R"(
        given SHOP.Customers
          id | town
          1  | Lyon
          1  | Cork)");
    const RunReport report = run();
    QCOMPARE(report.status, Status::Failed);
    QCOMPARE(statusesIn(report), "Customers failed | Orders skipped | Y succeeded | Z succeeded");
    QCOMPARE(rows("SELECT load_name, status FROM {sw_run_loads} WHERE process_id = 2"), statusesIn(report));
}

void PostgresTest::cancelStopsEveryRunningLoad()
{
    addCopies("ABC");
    closeGate({"PSA.A", "PSA.B"});
    std::future<RunReport> started = start();
    const bool haveCome = comeToGate(2);
    const bool showsFirst = QTest::qWaitFor([&] { return m_runJob->progress().load == "A"; }, 60'000);
    m_runJob->cancel();
    const RunReport report = started.get();
    QVERIFY(haveCome);
    QVERIFY(showsFirst);
    QCOMPARE(report.status, Status::Cancelled);
    QCOMPARE(statusesIn(report), "A cancelled | B cancelled | C skipped");
    QCOMPARE(rows("SELECT load_name, status FROM {sw_run_loads} WHERE process_id = 2"), statusesIn(report));
    QCOMPARE(rows("SELECT count(*) FROM (TABLE {PSA.A} UNION TABLE {PSA.B} UNION TABLE {PSA.C}) AS t"), "0");
}

void PostgresTest::sharedSourceIsReadOnce()
{
    addCopies("ABC");
    play(R"(load C {"from": "APP.A"})");
    closeGate({"PSA.A"});
    std::future<RunReport> started = start();
    const bool haveCome = comeToGate(1);
    play(R"(
        given APP.A
          id
          9)");
    openGate();
    QVERIFY(haveCome);
    QCOMPARE(errorsIn(started.get()), "");
    QCOMPARE(rows("SELECT id FROM {PSA.C}"), "1 | 2");
}

void PostgresTest::oneConnectionIsEnough()
{
    addCopies("ABC");
    // The first checks the project, and the second is the run's own.
    int opened = 0;
    setConnectionGate([&](const Connection &) { return ++opened <= 2; });
    const RunReport report = run();
    setConnectionGate({});
    QCOMPARE(opened, 3);
    QCOMPARE(statusesIn(report), "A succeeded | B succeeded | C succeeded");
}

void PostgresTest::undoTakesBackLoadsThatRanSideBySide()
{
    addCopies("ABCD");
    for (const char *name : {"A", "B"}) {
        play(sql(R"(
            load %1 {"badRows": "quarantine"}
            given APP.%1
              id
              1
              one)",
                 name));
    }
    const QString counts =
        "SELECT (SELECT count(*) FROM {sw_quarantine}) AS held, count(*) FROM (TABLE {PSA.A} UNION ALL "
        "TABLE {PSA.B} UNION ALL TABLE {PSA.C} UNION ALL TABLE {PSA.D}) AS t";
    QCOMPARE(errorsIn(run()), "");
    QCOMPARE(rows(counts), "2 6");
    const Result<UndoPlan> undone = undoRun(project(), {}, m_job);
    VERIFY_RESULT(undone);
    QCOMPARE(undone->refusals.value(0).message, "");
    QCOMPARE(rows(counts), "0 0");
}

QTEST_GUILESS_MAIN(PostgresTest)
#include "postgres_test.moc"
