#include "engine/secrets/passwords.h"
#include "model/connectionstring.h"
#include "tests/support/sourceserver.h"
#include "tests/support/testkeyring.h"
#include "tests/support/widgets/workbench.h"
#include "ui/connections/connectionsdialog.h"
#include "ui/forms/sqleditor.h"
#include "wizards/database/tabletree.h"
#include "wizards/frame/wizard.h"
#include "wizards/wizards.h"

#include <QLineEdit>
#include <QMessageBox>
#include <QPointer>
#include <QTest>

using namespace starwright;

class ConnectionsTest : public QObject
{
    Q_OBJECT

    static void addConnection(Document &document, const Connection &connection)
    {
        Settings settings = document.project().settings;
        settings.setConnection(connection);
        document.apply("Connect", putting(document.project(), {settings}));
    }

private slots:
    void connectionStringKeepsWhatItDoesNotChange()
    {
        ConnectionString settings(" Driver={A;B}; pwd = {a;b}}c} ;Server=db;Odd={x}y");
        QCOMPARE(settings.value("DRIVER"), "A;B");
        QCOMPARE(settings.takePassword(), QString("a;b}c"));
        settings.set("server", "x;y");
        QCOMPARE(settings.toString(), "Driver={A;B};server={x;y};Odd={x}y");
    }

    void typedPasswordMovesToTheKeychain()
    {
        const std::optional<Connection> erp = newSourceDatabase(TestServer::MariaDb);
        if (!erp || !startTestKeyring())
            QSKIP("./dev test starts the server and installs the keyring.");
        const QString password = qEnvironmentVariable("STARWRIGHT_TEST_MARIADB_PASSWORD");
        Workbench bench;
        const QPointer<ConnectionsDialog> dialog = openConnections(bench.document, {}, &bench.window);
        QVERIFY(drive::click(*dialog, "Add Connection"));
        QVERIFY(drive::click(*dialog, "OK"));
        VERIFY_SHOWS(*dialog, "needs a connection string");

        QVERIFY(drive::type(*dialog, "Name", "erp"));
        QVERIFY(drive::choose(*dialog, "Driver or DSN", "MariaDB Unicode"));
        QVERIFY(drive::type(*dialog, "Connection string", erp->connectionString + ";PWD=" + password));
        QCOMPARE(drive::control<QLineEdit>(*dialog, "Server")->text(), "127.0.0.1");
        QVERIFY(drive::click(*dialog, "Test Connection"));
        VERIFY_SHOWS(*dialog, "Connected: MariaDB 10.");
        QVERIFY(drive::click(*dialog, "OK"));
        QTRY_VERIFY(!dialog);

        const Connection saved = *bench.document.project().settings.connection("erp");
        QCOMPARE(
            saved,
            (Connection{.name = "erp", .driver = Driver::Odbc, .connectionString = erp->connectionString}));
        QCOMPARE(*passwordOf(saved), password);
        QVERIFY(bench.document.save());
    }

    void connectionInUseStays()
    {
        Workbench bench;
        const Settings before = bench.document.project().settings;
        ConnectionsDialog *dialog = openConnections(
            bench.document, bench.document.project().sources.first().connection, &bench.window);
        QVERIFY(!drive::control<QLineEdit>(*dialog, "Name")->isEnabled());
        QVERIFY(drive::click(*dialog, "Remove Connection"));
        VERIFY_SHOWS(*dialog, "This connection is used by");
        QCOMPARE(dialog->settings(), before);
    }

    void productionAsksBeforeARun()
    {
        Workbench bench;
        ConnectionsDialog *dialog = openConnections(bench.document, {}, &bench.window);
        QVERIFY(drive::click(*dialog, "Add Environment"));
        QVERIFY(drive::click(*dialog, "OK"));
        bench.document.setEnvironment("prod");
        for (const QString answer : {"Cancel", "Run in prod"}) {
            QVERIFY(!QFile::exists(bench.path("warehouse.sqlite")));
            bench.perform(bench.controller.runAllAction());
            // A periodic Load asks for its Run Parameters first.
            if (!drive::control<QMessageBox>(bench.window))
                drive::control<QDialog>(bench.window)->accept();
            const QMessageBox *question = drive::control<QMessageBox>(bench.window);
            QVERIFY(question && question->text().startsWith("prod is a production environment."));
            QVERIFY(drive::click(*question, answer));
            bench.settle();
        }
        QVERIFY(QFile::exists(bench.path("warehouse.sqlite")));
    }

    void tablesAndAQueryBecomeSources()
    {
        const std::optional<Connection> erp = newSourceDatabase(TestServer::Postgres);
        if (!erp)
            QSKIP("./dev test starts the server.");
        executeOn(*erp, "CREATE TABLE towns (id integer PRIMARY KEY);\nINSERT INTO towns VALUES (7);\n"
                        "CREATE TABLE people (id integer PRIMARY KEY, town integer REFERENCES towns)");
        Workbench bench;
        addConnection(bench.document, *erp);
        Wizard &tables = drive::open(tableSourceWizard(bench.document, &bench.window));
        QTRY_VERIFY(drive::control<TableTree>(tables));
        QVERIFY(drive::click(tables, "Tick All Shown"));
        QVERIFY(drive::next(tables));
        QTRY_VERIFY(tables.status().isEmpty());
        QVERIFY(drive::typeInCell(tables, "STG.towns", 0, "ERP.Town"));
        QVERIFY(drive::finish(tables));
        QCOMPARE(bench.document.project().source("STG.people")->foreignKeys,
                 (QList<ForeignKey>{{{"town"}, "ERP.Town", {"id"}}}));

        Wizard &query = drive::open(querySourceWizard(bench.document, &bench.window));
        auto *sql = drive::control<SqlEditor>(query);
        QTest::keyClicks(sql, "SELECT id * 1.5 AS x FROM town");
        QVERIFY(drive::click(query, "Preview"));
        VERIFY_SHOWS(query, "Its query failed on erp");
        QTest::keyClicks(sql, "s");
        QVERIFY(drive::click(query, "Preview"));
        VERIFY_SHOWS(query, "1 row");
        QVERIFY(drive::finish(query));
        QCOMPARE(bench.document.project().source("STG.Query")->columns,
                 (Columns{{"x", Type::decimal(18, 2)}}));
    }
};

QTEST_MAIN(ConnectionsTest)
#include "connections_test.moc"
