#include "engine/database/warehouseformat.h"
#include "engine/deploy/deploy.h"
#include "engine/run/locks.h"
#include "engine/run/maintenance.h"
#include "engine/run/rehearsal.h"
#include "engine/run/warehousestate.h"
#include "engine/undo/undo.h"
#include "model/files/projectfolder.h"
#include "tests/support/textfiles.h"
#include "tests/support/warehousetest.h"

#include <QDirIterator>

#include <sqlite3.h>

using namespace starwright;

/// Warehouses that other versions have written, and Tables that were deployed under other names.
class FormatsTest : public WarehouseTest
{
    Q_OBJECT

    static void unpack(int format, const QString &path)
    {
        const QDir fixture(sql(STARWRIGHT_SOURCE_DIR "/tests/engine/formats/%1", format));
        for (QDirIterator files(fixture.path(), QDir::Files, QDirIterator::Subdirectories);
             files.hasNext();) {
            const QString file = files.next();
            writeTextFile(path + fixture.relativeFilePath(file), textOfFile(file));
        }
        sqlite3 *warehouse = nullptr;
        sqlite3_open(qPrintable(path + "warehouse.sqlite"), &warehouse);
        const auto close = qScopeGuard([&] { sqlite3_close(warehouse); });
        QCOMPARE(sqlite3_exec(warehouse, textOfFile(path + "warehouse.sql"), nullptr, nullptr, nullptr),
                 SQLITE_OK);
    }

private slots:
    void initTestCase_data() { addDatabaseRows(); }
    void init() { startAfresh(); }

    void eachFormatLoadsOn_data()
    {
        QTest::addColumn<int>("format");
        for (int format = 1; format <= warehouseFormat; ++format)
            QTest::addRow("format %d", format) << format;
    }

    void eachFormatLoadsOn()
    {
        QFETCH(const int, format);
        // The fixtures are of SQLite.
        if (isPostgres())
            return;
        const QString path = m_folder->path("fixture/");
        unpack(format, path);
        const Result<ProjectFolder> folder = ProjectFolder::open(path);
        VERIFY_RESULT(folder);
        QCOMPARE(folder->problems().value(0).message, "");
        const Project &shop = folder->project();
        const auto column = [&](const QString &select) {
            QStringList values;
            for (const QStringList &row : queryWarehouse(shop, select))
                values += row.join(u' ');
            values.sort();
            return values.join(" | ");
        };
        const QString versions = "SELECT surrogate_key, city, is_current FROM {DWH.DIM_Customer_History} "
                                 "WHERE version_key > 0";
        const QString sales = "SELECT source_id, customer_sk, amount FROM {DWH.FACT_Sales}";
        const Result<Plan> plan = planDeployment(shop, m_job);
        VERIFY_RESULT(plan);
        QVERIFY(plan->refusals.isEmpty() && plan->losses().isEmpty());

        // Customer 1 moves on, and customer 3 arrives, for whom the sale c has waited.
        writeTextFile(path + "customers.csv", "id,city\n1,Bern\n2,Cork\n3,Graz\n");
        const RunReport report = runLoads(shop, {.names = {"Customers", "Sales"}}, m_job);
        QCOMPARE(errorsIn(report), "");
        QCOMPARE(report.processId, 3);
        QCOMPARE(report.loads.first().counts.unchanged, 1);
        QCOMPARE(column(versions), "1 Bern true | 1 Lyon false | 1 Nice false | 2 Cork true | 3 Graz true");
        QCOMPARE(column(sales), "a 1 1.5 | b 2 20 | c 3 3");
        QCOMPARE(column("SELECT source_id FROM {sw_quarantine}"), "d");

        for (const int run : {3, 2}) {
            const Result<UndoPlan> undone = undoRun(shop, {run}, m_job);
            VERIFY_RESULT(undone);
            QCOMPARE(undone->refusals.value(0).message, "");
        }
        QCOMPARE(column(versions), "1 Lyon true | 2 Cork true");
        QCOMPARE(column(sales), "a 1 1.5");
    }

    void newerFormatIsRefusedUntouched()
    {
        play("project shop\ngiven SHOP.Customers\n id | town\n 1 | Lyon\nrun");
        QCOMPARE(rows("SELECT version FROM {sw_format}"), QString::number(warehouseFormat));
        play("given SHOP.Customers\n id | town\n 1 | Nice\ntable STAR.Other\n  id text");
        const std::unique_ptr<Database> early = openWarehouse(project(), Access::Write);
        early->execute("UPDATE " + early->dialect().table("sw_format") + " SET version = 99");
        if (!isPostgres())
            early->execute("PRAGMA journal_mode = DELETE");
        const QByteArray bytes = textOfFile(m_folder->path("warehouse.sqlite"));

        const auto messageOf = [](const auto &result) {
            return result ? QString() : result.problem().message;
        };
        const Name table = "STAR.DIM_Customer";
        const QStringList messages = {
            errorsIn(run()),
            errorsIn(testLoads(project(), {}, m_job)->report()),
            errorsIn(truncateTable(project(), table, m_job)),
            messageOf(planDeployment(project(), m_job)),
            messageOf(deploy(project(), m_job)),
            messageOf(planUndo(project(), m_job)),
            messageOf(undoRun(project(), {}, m_job)),
            messageOf(readWarehouseState(project(), m_job)),
            messageOf(tableStatistics(project(), table, m_job)),
            messageOf(dropWorkTables(project(), {}, m_job)),
            // As if it had waited for the newer version's deploy.
            messageOf(attempt([&] { return lockWarehouse(*early, {}, m_job), Done(); })),
        };
        for (const QString &message : messages)
            VERIFY_CONTAINS(message, "The warehouse has format 99, and this version of Starwright knows");
        QVERIFY(textOfFile(m_folder->path("warehouse.sqlite")) == bytes);
        QVERIFY(!early->exists("STAR.Other"));
        QCOMPARE(early->count(early->dialect().table("sw_runs")), 1);
    }

    void truncateFollowsAPendingRename()
    {
        play(R"(
            project history
            project sales
            given SHOP.Customers
              id | town
              1  | Lyon
              2  | Cork
            given SHOP.Sales
              sale | day        | customer | amount
              a    | 2026-03-01 | 1        | 1
            run at 2026-03-01 06:00
            table STAR.DIM_Customer {"name": "CRM.DIM_Client", "id": "STAR.DIM_Customer"}
            load Customers {"into": "CRM.DIM_Client"}
            table STAR.FACT_Sales {"name": "STAR.DIM_Customer", "id": "STAR.FACT_Sales"}
              customer_sk -> CRM.DIM_Client
              amount decimal(10,2)
            load Sales {"into": "STAR.DIM_Customer"})");
        // The Fact now has the name under which the Dimension is stored.
        const QHash<Name, qint64> counts = {{"CRM.DIM_Client", 2}, {"STAR.DIM_Customer", 1}};
        QCOMPARE(readWarehouseState(project(), m_job)->rowCounts, counts);
        const auto statistics = tableStatistics(project(), "CRM.DIM_Client", m_job);
        VERIFY_RESULT(statistics);
        QVERIFY(*statistics && statistics->value().rows == 2 && statistics->value().versions == 2);
        VERIFY_CONTAINS(errorsIn(truncateTable(project(), "CRM.DIM_Client", m_job)),
                        "Truncate STAR.DIM_Customer first");

        const QString stored = "SELECT (SELECT count(*) FROM {STAR.DIM_Customer_History}) AS a, "
                               "(SELECT count(*) FROM {STAR.FACT_Sales}) AS b";
        QCOMPARE(errorsIn(truncateTable(project(), "STAR.DIM_Customer", m_job)), "");
        QCOMPARE(rows(stored), "3 0");
        QCOMPARE(errorsIn(truncateTable(project(), "CRM.DIM_Client", m_job)), "");
        QCOMPARE(rows(stored), "1 0");
        const Result<Plan> plan = deploy(project(), m_job);
        VERIFY_RESULT(plan);
        play("run Customers at 2026-03-02 06:00\nexpect Insert 2");
    }
};

QTEST_GUILESS_MAIN(FormatsTest)
#include "formats_test.moc"
