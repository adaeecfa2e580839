#include "tests/support/commandtest.h"

#include <QDeadlineTimer>
#include <QJsonArray>
#include <QJsonObject>
#include <QProcess>
#include <QTest>

#include <csignal>
#include <fcntl.h>
#include <netinet/in.h>
#include <sqlite3.h>
#include <unistd.h>

using namespace starwright;

namespace {

/// A loopback port that is ours for as long as this lives, and on which nothing listens.
class ClosedPort
{
public:
    ClosedPort() : m_socket(socket(AF_INET, SOCK_STREAM, 0))
    {
        sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
        auto *generic = reinterpret_cast<sockaddr *>(&address);
        socklen_t size = sizeof address;
        if (bind(m_socket, generic, size) == 0 && getsockname(m_socket, generic, &size) == 0)
            m_number = ntohs(address.sin_port);
    }
    ~ClosedPort() { close(m_socket); }
    Q_DISABLE_COPY_MOVE(ClosedPort)

    int number() const { return m_number; }

private:
    int m_socket;
    int m_number = 0;
};

QByteArray countingSql(int rows)
{
    return "WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n WHERE id < "
           + QByteArray::number(rows)
           + ") SELECT id, 'Town ' || id AS city FROM n, (SELECT count(*) FROM STG.Customers) c";
}

} // namespace

class CommandLineTest : public CommandTest
{
    Q_OBJECT

    QString query(const char *sql) const
    {
        QStringList values;
        const auto collect = [](void *list, int count, char **cells, char **) {
            for (int index = 0; index < count; ++index)
                static_cast<QStringList *>(list)->append(cells[index]);
            return 0;
        };
        sqlite3 *database = nullptr;
        sqlite3_open_v2(qPrintable(path("shop/warehouse.sqlite")), &database, SQLITE_OPEN_READWRITE, nullptr);
        sqlite3_busy_timeout(database, 30'000);
        if (sqlite3_exec(database, sql, collect, &values, nullptr) != SQLITE_OK)
            values.append(sqlite3_errmsg(database));
        sqlite3_close(database);
        return values.join(u' ');
    }

    QString members() const
    {
        return query("SELECT source_id, city, delete_flag FROM DWH_DIM_Customer WHERE surrogate_key > 0 "
                     "ORDER BY source_id LIMIT 9");
    }

    /// Loads three members, then starts a long run and returns once it has written to the warehouse's log.
    void startLongWrite(QProcess &process)
    {
        constexpr qint64 midWrite = 1 << 20;
        QCOMPARE(invoke("run shop").status, 0);
        write("transformations/v.sql", countingSql(1'000'000));
        start(process, {"run", "shop", "--json"});
        const QDeadlineTimer deadline(120'000);
        while (QFileInfo(path("shop/warehouse.sqlite-wal")).size() < midWrite)
            QVERIFY(!process.waitForFinished(2) && !deadline.hasExpired());
    }

    const QString m_firstMembers = "1 Lyon 0 2 Cork 0 3 Graz 0";

private slots:
    void init() { startInNewHome(); }

    void starIsBuiltOnceAndRuns()
    {
        write("sales.csv",
              "id,customer_id,day,price,quantity\n1,3,2025-01-02,2.50,2\n2,1,2025-01-03,0.75,1\n");
        QCOMPARE(invoke("add-source shop shop/sales.csv").status, 0);
        const Ending unknown = invoke("star shop Sails");
        QCOMPARE(unknown.status, 2);
        QVERIFY2(unknown.errors.contains("STG.sales"), qPrintable(unknown.errors));

        const QJsonObject first = invoke("star shop sales --history Customers --json").json();
        QCOMPARE(first["fact"], "DWH.FACT_Sales");
        QCOMPARE(first["objects"].toArray().size(), 8);
        const Ending second = invoke("star shop STG.sales --json");
        QCOMPARE(second.status, 0);
        QCOMPARE(second.json()["objects"], QJsonArray());
        QCOMPARE(invoke("run shop").errors, "");
        QCOMPARE(query("SELECT city, day_sk, amount FROM DWH_FACT_Sales JOIN DWH_DIM_Customers_History "
                       "ON version_key = customer_version ORDER BY day_sk"),
                 "Graz 20250102 5.0 Lyon 20250103 0.75");
    }

    void wrongUsageIsRefusedWithAHint_data()
    {
        QTest::addColumn<QString>("words");
        QTest::newRow("rnu shop") << "Did you mean run?";
        QTest::newRow("run shop --overide-guards") << "Did you mean --override-guards?";
        QTest::newRow("validate shop --now 2025-01-01") << "validate has no option --now";
        QTest::newRow("run") << "starwright run PROJECT";
        QTest::newRow("deploy shop more") << "more";
        QTest::newRow("run nowhere") << "no project at nowhere";
        QTest::newRow("run shop Nobody") << "Nobody";
        QTest::newRow("run shop --env prod") << "no environment prod";
        QTest::newRow("run shop --env=") << "--env is empty";
        QTest::newRow("run shop --now") << "--now";
        QTest::newRow("run shop --now yesterday") << "2025-03-01T02:00:00";
        QTest::newRow("run shop --now 2025-03-30T02:30:00") << "Europe/Berlin";
        QTest::newRow("run shop --synchronize-days few") << "takes a whole number, not few";
        QTest::newRow("run shop --from 1.3.2025") << "takes a day such as 2025-03-01";
        QTest::newRow("run shop --synchronize-days 3") << "none of these Loads is periodic";
        QTest::newRow("shop") << "needs a command";
    }

    void wrongUsageIsRefusedWithAHint()
    {
        QFETCH(QString, words);
        const Ending ending = invoke("--json " + QString(QTest::currentDataTag()));
        QCOMPARE(ending.status, 2);
        QVERIFY2(ending.errors.contains(words), qPrintable(ending.errors));
        QCOMPARE(ending.json().value("status"), "refused");
        QCOMPARE(ending.json().value("problems").toArray().size(), 1);
        QVERIFY(!QFile::exists(path("shop/warehouse.sqlite")));
    }

    void helpHasExamples()
    {
        const Ending overall = invoke("--help");
        QCOMPARE(overall.status, 0);
        for (const QString name :
             {"add-source", "validate", "plan", "deploy", "test", "verify", "run", "export"}) {
            const QString example = "  starwright " + name + " shop";
            QVERIFY(overall.output.contains(example));
            QVERIFY(invoke(name + " --help").output.contains(example));
        }
        QVERIFY(invoke("--version").output.startsWith("starwright 0."));
    }

    void designerSaysThatItNeedsADisplay()
    {
        m_environment.insert("QT_QPA_PLATFORM", "xcb");
        const Ending ending = invoke("shop");
        QCOMPARE(ending.status, 2);
        QVERIFY2(ending.errors.contains("needs a display"), qPrintable(ending.errors));
    }

    void onlyDeployAndRunWrite()
    {
        QCOMPARE(invoke("validate shop").output, "No problems.\n");
        QVERIFY(invoke("plan shop").output.contains("CREATE TABLE"));
        QCOMPARE(invoke("test shop --json").firstLoad().value("inserted"), 3);
        QVERIFY(!QFile::exists(path("shop/warehouse.sqlite")));

        QCOMPARE(invoke("deploy shop").status, 0);
        QCOMPARE(query("SELECT city FROM DWH_DIM_Customer"), "Unknown");
        QCOMPARE(invoke("plan shop --json").json().value("changes"), QJsonArray());
    }

    void exportWritesByExtension()
    {
        QCOMPARE(invoke("export shop DWH.DIM_Customer d.csv").status, 1);
        QCOMPARE(invoke("run shop").status, 0);
        QCOMPARE(invoke("export shop DWH.DIM_Customer_Result d.xlsx --json").json().value("rows"), 4);
        QVERIFY(textOfFile(path("d.xlsx")).startsWith("PK"));
        QCOMPARE(invoke("export shop DWH.V_Customers v.csv").status, 0);
        QCOMPARE(textOfFile(path("v.csv")), "id,city\n1,Lyon\n2,Cork\n3,Graz\n");
        for (const QString wrong :
             {"DWH.Nothing v.csv", "STG.Customers v.pdf", "STG.Customers shop/customers.csv"})
            QCOMPARE(invoke("export shop " + wrong).status, 2);
    }

    void runReportsItsCounts()
    {
        const Ending first = invoke("run shop");
        QCOMPARE(first.errors, "");
        QCOMPARE(first.output.section(u'\n', 0, 0),
                 "Load           Status     Read  Inserted  Updated  Unchanged  Deleted  Seconds");
        QVERIFY(
            first.output.contains("Customers_crm  Succeeded     3         3        0          0        0  "));

        write("customers.csv", "id,city\n1,Lyon\n2,Bern\n4,Oslo\n5,Riga\n");
        const Ending second = invoke("run shop/starwright.json --json --now 2099-03-01T02:00:00");
        QCOMPARE(second.status, 0);
        QCOMPARE(second.json().value("processId"), 2);
        const QJsonObject expected = {{"name", "Customers_crm"},
                                      {"status", "succeeded"},
                                      {"read", 4},
                                      {"deduplicated", 0},
                                      {"quarantined", 0},
                                      {"ignored", 0},
                                      {"inserted", 2},
                                      {"updated", 1},
                                      {"deleted", 1},
                                      {"unchanged", 1},
                                      {"orphans", 0},
                                      {"repaired", 0},
                                      {"warnings", QJsonArray()},
                                      {"error", QJsonValue()}};
        for (const QString &key : expected.keys())
            QCOMPARE(second.firstLoad().value(key), expected.value(key));
        QVERIFY(second.firstLoad().value("seconds").isDouble());
    }

    void badInputLeavesTheWarehouseUnchanged_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<int>("status");
        QTest::addColumn<QStringList>("words");
        const auto row = [](const char *name, const char *file, const QByteArray &content, int status,
                            const QStringList &words) {
            QTest::newRow(name) << file << content << status << words;
        };
        row("broken project file", "tables/d.json", "{\n\"name\": ", 2, {"tables/d.json", "line 2"});
        row("missing file", "customers.csv", {}, 1, {"customers.csv", "STG.Customers"});
        row("missing column", "customers.csv", "id,town\n1,Bern\n", 1, {"city", "STG.Customers"});
        row("unmapped column", "transformations/v.sql", "SELECT id FROM STG.Customers", 2,
            {"city", "loads/l.json"});
        row("bad SQL", "transformations/v.sql", "SELECT id, citty AS city FROM STG.Customers", 2,
            {"citty", "DWH.V_Customers", "transformations/v.sql"});
        row("misfit value", "customers.csv", "id,city\n1,Bern\nx\x1b[2J,Oslo\n", 1, {"line 3", "id", "[2J"});
        row("duplicate key", "customers.csv", "id,city\n1,Bern\n77,Oslo\n77,Riga\n", 1,
            {"77", "Customers_crm"});
        row("empty source", "customers.csv", "id,city\n", 1, {"--override-guards", "Customers_crm"});
    }

    void badInputLeavesTheWarehouseUnchanged()
    {
        QFETCH(QString, file);
        QFETCH(QByteArray, content);
        QFETCH(int, status);
        QFETCH(QStringList, words);
        QCOMPARE(invoke("run shop").status, 0);
        if (content.isEmpty())
            QVERIFY(QFile::remove(path("shop/" + file)));
        else
            write(file, content);

        for (const QString name : {"test", "run"}) {
            const Ending ending = invoke(name + " shop --json");
            QVERIFY2(ending.status == status, qPrintable(ending.errors));
            QCOMPARE(ending.json().value("status"), status == 2 ? "refused" : "failed");
            for (const QString &word : std::as_const(words))
                QVERIFY2(ending.errors.contains(word), qPrintable(ending.errors));
            QVERIFY(!(ending.errors + ending.output).contains(u'\x1b'));
            QCOMPARE(members(), m_firstMembers);
        }
        QCOMPARE(invoke("validate shop").status, status == 2 ? 2 : 0);
    }

    void guardCanBeOverridden()
    {
        QCOMPARE(invoke("run shop").status, 0);
        write("customers.csv", "id,city\n");
        QCOMPARE(invoke("run shop --override-guards").status, 0);
        QCOMPARE(members(), "1 Lyon 1 2 Cork 1 3 Graz 1");
    }

    void runParametersHoldForOneRun()
    {
        write("sales.csv", "id,day\n1,2025-03-01\n2,2025-03-11\n3,2025-03-13\n4,2025-03-14\n");
        write("sources/s.json", R"({"name": "STG.Sales", "connection": "files", "file": "sales.csv",
            "columns": [{"name": "id", "type": "integer"}, {"name": "day", "type": "date"}]})");
        write("tables/f.json", R"({"name": "DWH.FACT_Sales", "kind": "fact", "oneRowPerSourceId": false})");
        write("loads/s.json", R"({"name": "Sales", "from": "STG.Sales", "into": "DWH.FACT_Sales",
            "pattern": "truncate-insert-periodic-loop", "sourceId": ["id"], "snapshot": "day"})");
        const auto run = [&](const QString &options) {
            return invoke("run shop Sales --json --now 2025-03-14T02:00:00 " + options);
        };
        QCOMPARE(run("--synchronize-days 3 --loop-increment 2").firstLoad().value("inserted"), 3);
        const Ending usual = run({});
        QCOMPARE(usual.firstLoad().value("read"), 2);
        QVERIFY2(usual.errors.contains("Sales --from 2025-03-01 --to 2025-03-01"), qPrintable(usual.errors));
        QJsonObject settings = QJsonDocument::fromJson(smallShop().value("starwright.json")).object();
        settings["environments"] = QJsonObject{{"prod", QJsonObject()}};
        write("starwright.json", QJsonDocument(settings).toJson());
        QVERIFY(run("--env prod").errors.contains("Sales --env prod --from 2025-03-01"));
        QCOMPARE(run("--from 2025-03-01 --to 2025-03-01").firstLoad().value("inserted"), 1);

        for (const auto &[options, words] : {std::pair{"--synchronize-days 5 --loop-increment 10",
                                                       "(10) cannot be greater than synchronize days (5)"},
                                             {"--synchronize-days 0", "from 1 to 9999, not 0"},
                                             {"--loop-increment 0", "at least 1, not 0"},
                                             {"--from 2025-03-02", "both its first and its last day"},
                                             {"--from 2025-03-02 --to 2025-03-01", "is after its last"}}) {
            const Ending refused = run(options);
            QCOMPARE(refused.status, 2);
            QVERIFY2(refused.errors.contains(words), qPrintable(refused.errors));
        }
        QCOMPARE(query("SELECT source_id FROM DWH_FACT_Sales ORDER BY 1"), "1 2 3 4");
    }

    void rereadFindsRowsBeforeTheWatermark()
    {
        write("tables/p.json",
              R"({"name": "PSA.Customers", "columns": [{"name": "id", "type": "integer"}]})");
        write("loads/p.json", R"({"name": "Copy", "from": "STG.Customers", "into": "PSA.Customers",
            "pattern": "incremental", "incrementalColumn": "id"})");
        QCOMPARE(invoke("run shop Copy").status, 0);
        write("customers.csv", "id,city\n0,Bern\n3,Graz\n");
        QCOMPARE(invoke("run shop Copy --json").firstLoad().value("inserted"), 0);
        QCOMPARE(invoke("run shop Copy --json --reread").firstLoad().value("inserted"), 1);
    }

    void unreachableServerFailsWithoutShowingThePassword()
    {
        const ClosedPort port;
        QVERIFY(port.number() > 0);
        const QJsonObject server = {
            {"driver", "odbc"},
            {"connectionString",
             QString("Driver={PostgreSQL Unicode};Server=127.0.0.1;Port=%1;Uid=etl").arg(port.number())},
            {"passwordVariable", "DWH_PASSWORD"}};
        QJsonObject settings = QJsonDocument::fromJson(smallShop().value("starwright.json")).object();
        settings["environments"] =
            QJsonObject{{"prod", QJsonObject{{"connections", QJsonObject{{"warehouse", server}}}}}};
        write("starwright.json", QJsonDocument(settings).toJson());
        m_environment.insert("DWH_PASSWORD", "made-up-secret");

        for (const QString name : {"plan", "deploy", "test", "run"}) {
            const Ending ending = invoke(name + " shop --env prod");
            QCOMPARE(ending.status, 1);
            QVERIFY2(ending.errors.contains("warehouse") && ending.errors.contains("refused"),
                     qPrintable(ending.errors));
            QVERIFY(!(ending.errors + ending.output).contains("made-up-secret"));
        }
        const QByteArray log = textOfFile(path(".local/share/starwright/starwright.log"));
        QVERIFY(log.contains("failed") && !log.contains("made-up-secret"));
        QVERIFY(!QFile::exists(path("shop/warehouse.sqlite")));
    }

    void aDroppedColumnStopsTheRunUntilItsLossIsAllowed()
    {
        QCOMPARE(invoke("run shop").status, 0);
        write("customers.csv", "id,city\n1,Lyon\n2,Cork\n3,Graz\n4,Oslo\n");
        write(
            "tables/d.json",
            R"({"name": "DWH.DIM_Customer", "kind": "dimension", "columns": [{"name": "id", "type": "integer"}]})");
        for (const QString command : {"run shop", "deploy shop"}) {
            const Ending refused = invoke(command);
            QCOMPARE(refused.status, 2);
            QVERIFY2(refused.errors.contains("3 values would be lost"), qPrintable(refused.errors));
        }
        const Ending plan = invoke("plan shop --script plan.sql");
        QCOMPARE(plan.status, 0);
        QVERIFY2(plan.output.startsWith("LOSES DATA: Drop column city of DWH.DIM_Customer"),
                 qPrintable(plan.output));
        QVERIFY(textOfFile(path("plan.sql")).contains(R"(ADD COLUMN "id" INTEGER;)"));
        QCOMPARE(invoke("plan shop --json").json().value("changes")[0]["atStake"], 3);
        QCOMPARE(invoke("plan shop --script nowhere/plan.sql").status, 1);
        QCOMPARE(members(), m_firstMembers);
        QCOMPARE(query("SELECT count(*) FROM sw_runs"), "1");

        const Ending allowed = invoke("deploy shop --allow-data-loss");
        QCOMPARE(allowed.status, 0);
        QVERIFY2(allowed.output.endsWith("Deployed 2 changes.\n"), qPrintable(allowed.output));
        QCOMPARE(invoke("run shop").status, 0);
        QCOMPARE(query("SELECT id FROM DWH_DIM_Customer WHERE surrogate_key > 0 ORDER BY surrogate_key"),
                 "1 2 3 4");
    }

    void unusableHomeDoesNotStopARun()
    {
        m_environment.insert("HOME", path("shop/customers.csv"));
        const Ending ending = invoke("run shop");
        QCOMPARE(ending.errors, "");
        QCOMPARE(members(), m_firstMembers);
    }

    void addSourceCreatesTheProject()
    {
        writeTextFile(path("orders.csv"), "no;town;day\n1;K\xf6ln;01/02/2025\n");
        const Ending undecoded = invoke("add-source new orders.csv");
        QCOMPARE(undecoded.status, 2);
        QVERIFY2(undecoded.errors.contains("--encoding"), qPrintable(undecoded.errors));
        QVERIFY(!QFile::exists(path("new")));

        const Ending added = invoke("add-source new orders.csv --encoding latin1 --json");
        QCOMPARE(added.status, 0);
        QVERIFY2(added.errors.contains("\"format\" dd/MM/yyyy"), qPrintable(added.errors));
        const QJsonValue source = added.json().value("sources")[0];
        QCOMPARE(source["columns"][0]["type"], "integer");
        QCOMPARE(source["columns"][2]["type"], "text");
        QVERIFY(QFile::exists(path("new/" + source["file"].toString())));
        QCOMPARE(invoke("validate new").status, 0);
    }

    void signalCancelsCleanly_data()
    {
        QTest::addColumn<int>("number");
        QTest::newRow("Ctrl-C") << SIGINT;
        QTest::newRow("SIGTERM") << SIGTERM;
    }

    void signalCancelsCleanly()
    {
        QFETCH(int, number);
        QProcess process;
        startLongWrite(process);
        QVERIFY(process.processId() > 0 && kill(process.processId(), number) == 0);
        const Ending ending = endingOf(process);
        QCOMPARE(ending.status, 1);
        QCOMPARE(ending.json().value("status"), "cancelled");
        QCOMPARE(ending.firstLoad().value("status"), "cancelled");
        QCOMPARE(members(), m_firstMembers);
    }

    void killedRunLeavesNothingBehind()
    {
        QProcess process;
        startLongWrite(process);
        process.kill();
        QCOMPARE(endingOf(process).status, -1);
        QCOMPARE(members(), m_firstMembers);

        write("transformations/v.sql", countingSql(4));
        QCOMPARE(invoke("run shop").status, 0);
        QCOMPARE(members(), "1 Town 1 0 2 Town 2 0 3 Town 3 0 4 Town 4 0");
    }

    void twoRunsAtOnceLoadEachRowOnce()
    {
        write("transformations/v.sql", countingSql(50'000));
        std::array<QProcess, 2> processes;
        for (QProcess &process : processes)
            start(process, {"run", "shop", "--json"});

        QSet<int> inserted;
        for (QProcess &process : processes) {
            const Ending ending = endingOf(process);
            QVERIFY2(ending.status == 0, qPrintable(ending.errors));
            inserted.insert(ending.firstLoad().value("inserted").toInt());
        }
        QCOMPARE(inserted, (QSet{0, 50'000}));
        QCOMPARE(query("SELECT count(*) FROM DWH_DIM_Customer"), "50001");
    }

    void terminalShowsProgress()
    {
        QFile terminal;
        QVERIFY(terminal.open(posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK),
                              QFile::ReadOnly | QFile::Unbuffered, QFile::AutoCloseHandle));
        QVERIFY(grantpt(terminal.handle()) == 0 && unlockpt(terminal.handle()) == 0);
        write("transformations/v.sql", countingSql(1'000'000'000));
        QProcess process;
        process.setStandardErrorFile(ptsname(terminal.handle()));
        start(process, {"test", "shop"});

        QByteArray shown;
        QTRY_VERIFY_WITH_TIMEOUT(shown.append(terminal.read(1024)).contains("\rCustomers_crm"), 30'000);
        process.terminate();
        QVERIFY(endingOf(process).output.contains("The test was cancelled."));
    }
};

QTEST_GUILESS_MAIN(CommandLineTest)
#include "commandline_test.moc"
