#include "engine/run/rehearsal.h"
#include "engine/sources/proposal.h"
#include "model/files/projectfolder.h"
#include "tests/support/shareddata.h"
#include "tests/support/textfiles.h"
#include "tests/support/warehousetest.h"

using namespace starwright;

/// The expected figures are those that come with each data set.
class DataSetsTest : public WarehouseTest
{
    Q_OBJECT

    void addSources(const QString &folder, const QStringList &files);

private slots:
    void initTestCase_data() { addDatabaseRows(); }
    void init() { startAfresh(); }

    void northwindStarHoldsItsNetSales_data();
    void northwindStarHoldsItsNetSales();
    void jaffleShopGivesBothTables();
    void restatedDaysFollowTheWindow_data();
    void restatedDaysFollowTheWindow();
    void sampleLoadsBothDays();
};

void DataSetsTest::addSources(const QString &folder, const QStringList &files)
{
    QList<Proposal> proposals;
    for (const QString &file : files) {
        const Result<Proposal> proposal = proposeSources(project(), folder + u'/' + file, {}, m_job);
        VERIFY_RESULT(proposal);
        proposals.append(*proposal);
    }
    m_folder->amend([proposals](Project &project) {
        for (const Proposal &proposal : proposals) {
            project.settings.setConnection(proposal.connection);
            for (ProposedSource proposed : proposal.sources) {
                proposed.source.name = QString(proposed.source.name.text()).remove(u' ');
                project.put(proposed.source);
            }
        }
    });
}

void DataSetsTest::northwindStarHoldsItsNetSales_data()
{
    QTest::addColumn<QStringList>("files");
    QTest::newRow("from SQLite") << QStringList{"northwind.sqlite"};
    QTest::newRow("from CSV") << QStringList{"csv/Customers.csv", "csv/Products.csv", "csv/Orders.csv",
                                             "csv/OrderDetails.csv"};
}

void DataSetsTest::northwindStarHoldsItsNetSales()
{
    QFETCH(const QStringList, files);
    if (!QFile::exists(sharedData("northwind")))
        QSKIP("The data set northwind is absent.");
    addSources(sharedData("northwind"), files);
    play(R"(
        transformation DWH.V_Sales
          SELECT d.OrderID, d.ProductID, o.CustomerID, o.OrderDate,
            d.UnitPrice * d.Quantity * (1 - d.Discount) AS net
          FROM STG.OrderDetails d JOIN STG.Orders o ON o.OrderID = d.OrderID
        table DWH.DIM_Customer {"kind": "dimension"}
          CompanyName text
        table DWH.DIM_Product {"kind": "dimension"}
          ProductName text
          CategoryID integer
        table DWH.FACT_Sales {"kind": "fact"}
          CustomerID -> DWH.DIM_Customer
          ProductID -> DWH.DIM_Product
          net decimal(14,4)
        load Customers {"from": "STG.Customers", "into": "DWH.DIM_Customer", "pattern": "full-reload",
          "sourceId": ["CustomerID"]}
        load Products {"from": "STG.Products", "into": "DWH.DIM_Product", "pattern": "full-reload",
          "sourceId": ["ProductID"]}
        load Sales {"from": "DWH.V_Sales", "into": "DWH.FACT_Sales", "pattern": "truncate-insert-full",
          "sourceId": ["OrderID", "ProductID"], "snapshot": "OrderDate"})");

    const RunReport foretold = testLoads(project(), {}, m_job)->report();
    QCOMPARE(errorsIn(foretold), "");
    QCOMPARE(foretold.loads.last().counts.inserted, 2155);
    QCOMPARE(foretold.loads.last().counts.orphans, 0);
    if (isPostgres())
        QCOMPARE(rows("SELECT tablename FROM pg_tables WHERE schemaname IN ('dwh', 'starwright')"), "");
    else
        QVERIFY(!QFile::exists(m_folder->path("warehouse.sqlite")));

    play(R"(
        run at 2026-03-01 06:00
        expect Customers: Insert 93
        expect Products: Insert 77
        expect Sales: Insert 2155, Orphans 0, Rounded 0)");
    const QString totals =
        "SELECT count(*) AS n, CAST(round(sum(net) * 10000) AS bigint) AS net FROM {DWH.FACT_Sales} f";
    QCOMPARE(rows(totals), "2155 12657930395");
    QCOMPARE(rows(totals
                  + " JOIN {DWH.DIM_Customer} c ON c.surrogate_key = f.CustomerID "
                    "WHERE CompanyName = 'QUICK-Stop'"),
             "86 1102773050");
    QCOMPARE(rows(totals + " JOIN {DWH.DIM_Product} p ON p.surrogate_key = f.ProductID WHERE CategoryID = 1"),
             "404 2678681800");
    QCOMPARE(rows(totals + " WHERE snapshot_date BETWEEN '1997-01-01' AND '1997-12-31'"), "1059 6170852035");

    const Names star = namesOf(project().tables);
    const auto before = dumpTables(project(), star);
    play(R"(
        run at 2026-03-02 06:00
        expect Sales: Unchanged 2155)");
    QCOMPARE(dumpTables(project(), star), before);
}

void DataSetsTest::jaffleShopGivesBothTables()
{
    if (!QFile::exists(sharedData("jaffle_shop")))
        QSKIP("The data set jaffle_shop is absent.");
    addSources(sharedData("jaffle_shop"), {"raw_customers.csv", "raw_orders.csv", "raw_payments.csv"});
    play(R"(
        transformation DWH.V_Orders
          SELECT o.id AS order_id, o.user_id AS customer_id, o.order_date, o.status,
            sum(CASE p.payment_method WHEN 'credit_card' THEN p.amount ELSE 0 END) / 100.0 AS card,
            sum(CASE p.payment_method WHEN 'coupon' THEN p.amount ELSE 0 END) / 100.0 AS coupon,
            sum(CASE p.payment_method WHEN 'bank_transfer' THEN p.amount ELSE 0 END) / 100.0 AS transfer,
            sum(CASE p.payment_method WHEN 'gift_card' THEN p.amount ELSE 0 END) / 100.0 AS gift,
            sum(p.amount) / 100.0 AS amount
          FROM STG.raw_orders o JOIN STG.raw_payments p ON p.order_id = o.id
          GROUP BY o.id, o.user_id, o.order_date, o.status
        transformation DWH.V_Customers
          SELECT c.id, c.first_name, c.last_name, min(o.order_date) AS earliest, max(o.order_date) AS latest,
            nullif(count(o.order_id), 0) AS orders, sum(o.amount) AS worth
          FROM STG.raw_customers c LEFT JOIN DWH.Orders o ON o.customer_id = c.id
          GROUP BY c.id, c.first_name, c.last_name
        table DWH.Orders
          order_id integer
          customer_id integer
          order_date date
          status text
          card decimal(10,2)
          coupon decimal(10,2)
          transfer decimal(10,2)
          gift decimal(10,2)
          amount decimal(10,2)
        table DWH.Customers
          id integer
          first_name text
          last_name text
          earliest date
          latest date
          orders integer
          worth decimal(10,2)
        load Customers {"from": "DWH.V_Customers", "into": "DWH.Customers", "pattern": "full"}
        load Orders {"from": "DWH.V_Orders", "into": "DWH.Orders", "pattern": "full"}
        run at 2026-03-01 06:00)");

    for (const QString name : {"customers", "orders"}) {
        QStringList expected = QString(textOfFile(sharedData("jaffle_shop/expected/" + name + ".csv")))
                                   .trimmed()
                                   .split(u'\n')
                                   .mid(1);
        QStringList actual;
        for (const QStringList &row : queryWarehouse(project(), "SELECT * FROM {DWH." + name + "}"))
            actual.append(row.join(u',').remove("NULL"));
        // The warehouse's fixed spelling has no trailing zeros.
        expected.replaceInStrings(QRegularExpression(R"(\.00\b)"), "");
        expected.sort();
        actual.sort();
        QCOMPARE(actual, expected);
    }
}

void DataSetsTest::restatedDaysFollowTheWindow_data()
{
    QTest::addColumn<QString>("settings");
    QTest::addColumn<QString>("totals");
    QTest::newRow("in full") << R"({"pattern": "truncate-insert-full"})"
                             << "624 196477 197369 576";
    QTest::newRow("7 days") << R"({"synchronizeDays": 7})"
                            << "624 192008 199976 576";
    QTest::newRow("7 days in a loop")
        << R"({"synchronizeDays": 7, "pattern": "truncate-insert-periodic-loop", "loopIncrement": 3})"
        << "624 192008 199976 576";
    QTest::newRow("1 day") << R"({"synchronizeDays": 1})"
                           << "624 183130 159140 464";
}

void DataSetsTest::restatedDaysFollowTheWindow()
{
    QFETCH(const QString, settings);
    QFETCH(const QString, totals);
    if (!QFile::exists(sharedData("daily_restated")))
        QSKIP("The data set daily_restated is absent.");
    play(R"(
        source RKI.Daily {"nullValues": ["NA"]}
          Datum date
          Bundesland_Id text
          cases integer {"header": "aktualisierte_7T_Hospitalisierung_Faelle"}
          estimate integer {"header": "PS_adjustierte_7T_Hospitalisierung_Faelle"}
        transformation DWH.V_States
          SELECT * FROM RKI.Daily WHERE Bundesland_Id <> '00'
        table DWH.FACT_Cases {"kind": "fact", "oneRowPerSourceId": false}
          cases integer
          estimate integer
        load Cases {"from": "DWH.V_States", "into": "DWH.FACT_Cases", "pattern": "truncate-insert-periodic",
          "sourceId": ["Bundesland_Id"], "snapshot": "Datum", "fullReloadWhenPartitionEmpty": true})");
    play("load Cases " + settings);
    for (int day = 20; day <= 27; ++day) {
        const QString date = QString("2022-01-%1").arg(day);
        writeTextFile(m_folder->path("data/RKI.Daily.csv"),
                      textOfFile(sharedData("daily_restated/" + date + ".csv")));
        play("run at " + date + " 06:00");
    }
    QCOMPARE(rows("SELECT count(*) AS a, sum(cases) AS b, sum(estimate) AS c, count(estimate) AS d FROM "
                  "{DWH.FACT_Cases}"),
             totals);
}

void DataSetsTest::sampleLoadsBothDays()
{
    if (!isPostgres())
        QSKIP("The PostgreSQL row loads both databases, and compares them.");
    const Result<ProjectFolder> sample = ProjectFolder::open(STARWRIGHT_SOURCE_DIR "/resources/sample");
    VERIFY_RESULT(sample);
    Names tables;
    for (const Table &table : sample->project().tables)
        tables << table.name << table.historyName();
    const QList<Connection> warehouses = {*newWarehouse(TestDatabase::Postgres),
                                          {.name = "warehouse", .path = m_folder->path("sample.sqlite")}};
    RunOptions options{.now = QDateTime::currentDateTimeUtc()};
    for (const QString day : {"day1", "day2"}) {
        Project shop = day == "day1" ? sample->project() : *sample->project().inEnvironment(day);
        QList<QMap<Name, QStringList>> dumps;
        for (const Connection &warehouse : warehouses) {
            shop.settings.setConnection(warehouse);
            QCOMPARE(errorsIn(runLoads(shop, options, m_job)), "");
            const qsizetype customers =
                textOfFile(shop.absolutePath("data/" + day + "/customers.csv")).count('\n') - 1;
            QCOMPARE(
                queryWarehouse(
                    shop, "SELECT 1 FROM {STAR.DIM_Customer} WHERE surrogate_key <> 0 AND NOT delete_flag")
                    .size(),
                customers);
            dumps.append(dumpTables(shop, tables));
        }
        for (const Name &table : tables)
            QCOMPARE(dumps[0].value(table), dumps[1].value(table));
        options.now = options.now.addDays(1);
    }
}

QTEST_GUILESS_MAIN(DataSetsTest)
#include "datasets_test.moc"
