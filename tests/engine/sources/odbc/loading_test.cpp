#include "engine/failure.h"
#include "engine/secrets/passwords.h"
#include "engine/sources/catalogue.h"
#include "engine/sources/rowreader.h"
#include "model/connectionstring.h"
#include "tests/support/shareddata.h"
#include "tests/support/sourcefolder.h"
#include "tests/support/sourceserver.h"
#include "tests/support/testkeyring.h"
#include "tests/support/valuetext.h"
#include "tests/support/warehousetest.h"

#include <QDir>
#include <QRegularExpression>

#include <future>

using namespace starwright;

#define NEW_SOURCE_DATABASE(connection, server)                                                              \
    const std::optional<Connection> connection = newSourceDatabase(server);                                  \
    if (!(connection))                                                                                       \
    QSKIP("./dev test starts the server.")

class OdbcLoadingTest : public WarehouseTest
{
    Q_OBJECT

    /// From now on the project has the connection, and a Source for each of these tables or else for all.
    void addSources(const Connection &connection, const QStringList &names = {});
    void addCustomers(const Connection &connection, const QString &table);

private slots:
    void initTestCase_data() { addDatabaseRows(); }
    void init() { startAfresh(); }

    void f27LongTextIsReadAndWrittenWhole();
    void f12PostgresDateFindsItsMember();
    void chinookInMariaDbHoldsItsTotal();
    void stoppedServerDeletesNothing();
    void watermarkIsPushedDown();
    void warehouseCanBeASource();
    void sqliteIsReadThroughItsOdbcConnection();
    void sqliteLeavesOutOnlyWhatIsSurelyEarlier();
    void passwordBelongsToItsServer();
    void driverLogsNoStatement();
    void connectionStringCannotLoadCode();
};

void OdbcLoadingTest::addSources(const Connection &connection, const QStringList &names)
{
    Project connected = project();
    connected.settings.setConnection(connection);
    Result<DatabaseTables> tables = listTables(connected, connection.name, m_job);
    VERIFY_RESULT(tables);
    tables->removeIf([&](const DatabaseTable &table) {
        return names.isEmpty() ? !table.schema.isEmpty() : !names.contains(table.name);
    });
    const auto sources = proposeTables(connected, connection.name, *tables, m_job);
    VERIFY_RESULT(sources);
    m_folder->amend([connection, sources = *sources](Project &project) {
        project.settings.setConnection(connection);
        for (const ProposedSource &proposed : sources)
            project.put(proposed.source);
    });
}

void OdbcLoadingTest::addCustomers(const Connection &connection, const QString &table)
{
    addSources(connection, {table});
    play(sql(R"(
        table DWH.DIM_Customer {"kind": "dimension"}
          note text
        load Customers {"from": "STG.%1", "into": "DWH.DIM_Customer", "pattern": "full-reload", "sourceId": ["id"]})",
             table));
}

void OdbcLoadingTest::f27LongTextIsReadAndWrittenWhole()
{
    NEW_SOURCE_DATABASE(erp, TestServer::Postgres);
    executeOn(*erp, "CREATE TABLE notes AS SELECT id, repeat('é', id - 2) || '😀a' AS note FROM "
                    "unnest(ARRAY[256, 8191, 70000]) AS id");
    addCustomers(*erp, "notes");
    play("run at 2026-03-01 06:00\nexpect Insert 3");
    executeOn(*erp, "UPDATE notes SET note = left(note, -1) || 'b'");
    play("run at 2026-03-02 06:00\nexpect Update 3");
    for (const qsizetype length : {256, 8191, 70'000}) {
        QCOMPARE(rows(sql("SELECT note FROM {DWH.DIM_Customer} WHERE source_id = '%1'", length)),
                 QString(length - 2, u'é') + "😀b");
    }
}

void OdbcLoadingTest::f12PostgresDateFindsItsMember()
{
    NEW_SOURCE_DATABASE(erp, TestServer::Postgres);
    executeOn(*erp, "CREATE TABLE visits (id integer, day date);\nINSERT INTO visits VALUES (1, "
                    "'2026-03-04'), (2, '2026-03-05');\n"
                    "ALTER DATABASE "
                        + ConnectionString(erp->connectionString).value("Database")
                        + " SET DateStyle = 'SQL, MDY'");
    addSources(*erp, {"visits"});
    play(R"(
        settings {"timeZone": "Pacific/Auckland"}
        source STG.Days
          day date
        given STG.Days
          day
          2026-03-04
        table DWH.DIM_Day {"kind": "dimension"}
          day date
        table DWH.FACT_Visits {"kind": "fact"}
          day -> DWH.DIM_Day
        load Days {"from": "STG.Days", "into": "DWH.DIM_Day", "pattern": "full-reload", "sourceId": ["day"]}
        load Visits {"from": "STG.visits", "into": "DWH.FACT_Visits", "pattern": "truncate-insert-full",
          "sourceId": ["id"], "snapshot": "day"}
        run at 2026-03-06 06:00
        expect Visits: Insert 2, Orphans 1
        expect SELECT f.source_id FROM {DWH.FACT_Visits} f JOIN {DWH.DIM_Day} d ON d.surrogate_key = f.day AND d.source_id = '2026-03-04'
          source_id
          1)");
}

void OdbcLoadingTest::chinookInMariaDbHoldsItsTotal()
{
    if (!QFile::exists(sharedData("chinook")))
        QSKIP("The data set chinook is absent.");
    NEW_SOURCE_DATABASE(erp, TestServer::MariaDb);
    copyIntoMariaDb(sharedData("chinook/chinook.sqlite"), *erp);
    addSources(*erp);
    QCOMPARE(project().sources.size(), 11);
    QCOMPARE(project().source("STG.InvoiceLine")->foreignKeys,
             (QList<ForeignKey>{{{"InvoiceId"}, "STG.Invoice", {"InvoiceId"}},
                                {{"TrackId"}, "STG.Track", {"TrackId"}}}));
    play(R"(
        transformation DWH.V_Sales
          SELECT l.InvoiceLineId, l.TrackId, i.CustomerId, i.InvoiceDate, l.UnitPrice * l.Quantity AS amount
          FROM STG.InvoiceLine l JOIN STG.Invoice i ON i.InvoiceId = l.InvoiceId
        table DWH.DIM_Customer {"kind": "dimension"}
          LastName text
        table DWH.DIM_Track {"kind": "dimension"}
          Name text
        table DWH.FACT_Sales {"kind": "fact"}
          CustomerId -> DWH.DIM_Customer
          TrackId -> DWH.DIM_Track
          amount decimal(12,2)
        load Customers {"from": "STG.Customer", "into": "DWH.DIM_Customer", "pattern": "full-reload", "sourceId": ["CustomerId"]}
        load Tracks {"from": "STG.Track", "into": "DWH.DIM_Track", "pattern": "full-reload", "sourceId": ["TrackId"]}
        load Sales {"from": "DWH.V_Sales", "into": "DWH.FACT_Sales", "pattern": "truncate-insert-full",
          "sourceId": ["InvoiceLineId"], "snapshot": "InvoiceDate"}
        run at 2026-03-01 06:00
        expect Customers: Insert 59
        expect Tracks: Insert 3503
        expect Sales: Insert 2240, Orphans 0, Rounded 0)");
    QCOMPARE(rows("SELECT CAST(round(sum(amount) * 100) AS bigint) AS cents FROM {DWH.FACT_Sales}"),
             "232860");
    QCOMPARE(rows("SELECT LastName FROM {DWH.DIM_Customer} WHERE source_id = '1'"), "Gonçalves");
}

void OdbcLoadingTest::stoppedServerDeletesNothing()
{
    if (!qEnvironmentVariableIsSet("STARWRIGHT_TEST_MARIADB"))
        QSKIP("./dev test installs the server.");
    OwnMariaDb server;
    const Connection &erp = server.connection();
    executeOn(erp, "CREATE TABLE base (id integer PRIMARY KEY, note text) SELECT seq AS id, 'a' AS note FROM "
                   "seq_1_to_500;\n"
                   "CREATE TABLE big (id integer PRIMARY KEY) SELECT seq AS id FROM seq_1_to_300000;\n"
                   "CREATE VIEW customers AS SELECT * FROM base");
    addCustomers(erp, "customers");
    play("run at 2026-03-01 06:00\nexpect Insert 500");
    const auto before = dumpTables(project(), {"DWH.DIM_Customer"});

    // One read is between two pages, and the other within a statement.
    Job paging;
    const auto big = openSource(
        project(), {.name = "STG.big", .connection = "erp", .table = "big", .columns = {{"id"}}}, {}, paging);
    QVERIFY(big->next());
    executeOn(erp, "ALTER VIEW customers AS SELECT * FROM base WHERE id < 490 OR sleep(300) = 0");
    auto running = std::async(std::launch::async, [this] { return run({.overrideGuards = true}); });
    const bool isAsleep = QTest::qWaitFor(
        [&] {
            return executeOn(erp,
                             "SELECT count(*) FROM information_schema.processlist WHERE state = 'User sleep'")
                   == "1";
        },
        60'000);
    server.stop();
    QVERIFY(isAsleep);

    const RunReport report = running.get();
    QCOMPARE(report.status, Status::Failed);
    VERIFY_CONTAINS(errorsIn(report), "STG.customers cannot be read. The read from erp broke off");
    QCOMPARE(dumpTables(project(), {"DWH.DIM_Customer"}), before);
    const Result<Done> rest = attempt([&] {
        while (big->next()) {
        }
        return Done();
    });
    QVERIFY(!rest);
    VERIFY_CONTAINS(rest.problem().message, "broke off");
}

void OdbcLoadingTest::watermarkIsPushedDown()
{
    NEW_SOURCE_DATABASE(erp, TestServer::Postgres);
    executeOn(
        *erp,
        R"(CREATE TABLE base AS SELECT id, timestamptz '2026-03-01 00:00Z' + id * interval '1 minute' AS changed,
            1 AS divisor FROM generate_series(1, 3) AS id;
        CREATE VIEW events AS SELECT id, changed, id / divisor AS amount FROM base)");
    addSources(*erp, {"events"});
    play(R"(
        table PSA.Events
          id integer
          changed timestamptz
          amount integer
        load Events {"from": "STG.events", "into": "PSA.Events", "pattern": "incremental", "sourceId": ["id"],
          "incrementalColumn": "changed"}
        run at 2026-03-01 06:00
        expect Insert 3)");
    // The server would fail on an old row if it were asked for it.
    executeOn(
        *erp,
        "UPDATE base SET divisor = 0 WHERE id < 3;\nINSERT INTO base VALUES (4, '2026-03-01 07:00Z', 1)");
    play("run at 2026-03-02 06:00\nexpect Read 2, Insert 1");
}

void OdbcLoadingTest::warehouseCanBeASource()
{
    alter("CREATE TABLE landed (id integer, note text)");
    alter("INSERT INTO landed VALUES (1, 'a'), (2, 'b')");
    addCustomers(project().settings.warehouse(), "landed");
    play("run at 2026-03-01 06:00\nexpect Insert 2");
}

void OdbcLoadingTest::sqliteIsReadThroughItsOdbcConnection()
{
    if (!qEnvironmentVariableIsSet("STARWRIGHT_TEST_MARIADB"))
        QSKIP("./dev test installs the driver.");
    const SourceFolder folder;
    const QString file =
        folder.execute("CREATE TABLE a (id INTEGER PRIMARY KEY, note TEXT, r REAL, parent REFERENCES a);"
                       "INSERT INTO a VALUES (1, 'X''00''', 0.1 + 0.2, 1)");
    addCustomers(
        {.name = "erp", .driver = Driver::Odbc, .connectionString = "Driver={SQLite3};Database=" + file},
        "a");
    QCOMPARE(project().source("STG.a")->foreignKeys, (QList<ForeignKey>{{{"parent"}, "STG.a", {"id"}}}));
    play("run at 2026-03-01 06:00\nexpect Insert 1");
    QCOMPARE(rows("SELECT note FROM {DWH.DIM_Customer} WHERE source_id = '1'"), "X'00'");
}

void OdbcLoadingTest::sqliteLeavesOutOnlyWhatIsSurelyEarlier()
{
    const SourceFolder folder;
    folder.execute(
        R"(CREATE TABLE t (id INTEGER, day DATE); CREATE INDEX by_day ON t (day); CREATE INDEX by_id ON t (id);
        INSERT INTO t VALUES (1, '2019-03-20'), (2, '2026-01-01'), (3, '2026-03-20'), (4, '20.03.2026'), (5, 20260320),
            (6, '2026/03/20'), (7, '2026-3-20'), (8, '2026-03-18 23:00-12:00'), (9, NULL), (NULL, '2026-12-01'))");
    const auto handedOver = [&](qsizetype column, const RowFilter::Bounds &bounds) {
        Source source = fileSource("id integer; day timestamp");
        source.connection = "db";
        source.file.clear();
        source.table = "t";
        const auto filter = std::make_shared<RowFilter>(
            RowFilter{.column = column, .wants = [](const Value &) { return true; }, .bounds = bounds});
        QStringList ids;
        for (const auto rows = openSource(folder.project, source, {}, m_job, filter, Misfits::Noted);
             rows->next();)
            ids.append(valueText(rows->row()[0]));
        ids.sort();
        return ids.join(u' ');
    };
    QCOMPARE(handedOver(1, {{TypeKind::Date}, "2026-03-19", "2026-03-20"}), "3 4 5 6 7 8 9");
    QCOMPARE(handedOver(0, {{TypeKind::Integer}, "8"}), "8 9 NULL");
}

void OdbcLoadingTest::passwordBelongsToItsServer()
{
    NEW_SOURCE_DATABASE(admin, isPostgres() ? TestServer::Postgres : TestServer::MariaDb);
    if (!startTestKeyring())
        QSKIP("gnome-keyring is not installed.");
    ConnectionString settings(admin->connectionString);
    const QString user = settings.value("Database").right(20).prepend(u'u');
    const QString password = "a;b}c {%41+é=";
    executeOn(*admin, sql(isPostgres() ? "CREATE USER %1 PASSWORD %2"
                                       : "GRANT SELECT ON *.* TO %1@'127.0.0.1' IDENTIFIED BY %2",
                          user, literal(password)));
    settings.set("Uid", user);
    Connection connection{.name = "erp", .driver = Driver::Odbc, .connectionString = settings.toString()};
    VERIFY_CONTAINS(testConnection(project(), connection).problem().message, "No password is saved");

    VERIFY_RESULT(savePassword(connection, password));
    const Result<QString> connected = testConnection(project(), connection);
    VERIFY_RESULT(connected);
    Connection namesake = connection;
    settings.set("Port", "1");
    namesake.connectionString = settings.toString();
    QCOMPARE(*passwordOf(namesake), std::nullopt);

    VERIFY_RESULT(forgetPassword(connection));
    QVERIFY(!testConnection(project(), connection));
}

void OdbcLoadingTest::driverLogsNoStatement()
{
    NEW_SOURCE_DATABASE(erp, TestServer::Postgres);
    executeOn(*erp, "CREATE TABLE customers AS SELECT 1 AS id, 'a' AS note");
    Connection chatty = *erp;
    chatty.connectionString += ";CommLog=1;Debug=1";
    addCustomers(chatty, "customers");
    play("run at 2026-03-01 06:00\nexpect Insert 1");
    // Once the last connection has closed, the driver's own setting is back in force for one line.
    const QString pid = QString::number(QCoreApplication::applicationPid());
    QString logged;
    for (const QFileInfo &log :
         QDir("/tmp").entryInfoList({"psqlodbc_*" + pid + ".log", "mylog_*" + pid + ".log"})) {
        QFile file(log.filePath());
        QVERIFY(file.open(QIODevice::ReadOnly));
        logged += QString::fromUtf8(file.readAll());
    }
    QCOMPARE(logged.remove(QRegularExpression("PQfinish: 0x[0-9a-f]+\n")), "");
}

void OdbcLoadingTest::connectionStringCannotLoadCode()
{
    const auto refusal = [this](const QString &text) {
        return testConnection(project(), {.name = "erp", .driver = Driver::Odbc, .connectionString = text})
            .problem()
            .message;
    };
    for (const QString &driver :
         {QString("./absent.so"), u'{' + m_folder->path("absent.so") + u'}', QString("/usr/../absent.so")})
        VERIFY_CONTAINS(refusal("Driver=" + driver), "its setting Driver names a file");
    VERIFY_CONTAINS(refusal("Driver={Nothing Of The Kind}"),
                    "No ODBC driver named Nothing Of The Kind is installed");
    VERIFY_CONTAINS(refusal("DSN=nothing_of_the_kind"), "no DSN named nothing_of_the_kind");
}

QTEST_GUILESS_MAIN(OdbcLoadingTest)
#include "loading_test.moc"
