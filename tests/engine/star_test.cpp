#include "engine/sources/proposal.h"
#include "engine/star/starobjects.h"
#include "tests/support/shareddata.h"
#include "tests/support/textfiles.h"
#include "tests/support/warehousetest.h"

#include <QDir>

using namespace starwright;

/// The expected figures come with each data set, or are worked out by hand from the rows given here.
class StarTest : public WarehouseTest
{
    Q_OBJECT

    void addSources(const QString &path);
    void addFile(const QString &name, const QByteArray &content);
    /// Proposes, adds and loads a star. Without `events`, it takes the likeliest.
    void build(const Name &events = {}, const StarChoices &choices = {});
    QString usesOf(const Names &fields) const;
    Names sourcesAs(StarRole role) const;
    QString total(const QString &column) const;

    Project m_project;
    StarPlan m_plan;

private slots:
    void initTestCase_data() { addDatabaseRows(); }
    void init();

    void northwind_data();
    void northwind();
    void chinook();
    void jaffleShop();
    void shopSampleTakesItsDiscountAsAnAmount();
    void flatFileKeepsFreightOutOfTheSums();
    void rowsWithoutAKeyAreAllKept();
    void stockLevelsComeAgainEachDay();
    void repeatedKeyIsNeverJoined();
    void repeatedKeyInAFileIsPointedOut();
    void secondStarSharesDimensionsAndCalendar();
    void personalDataStaysPersonal();
    void historyGivesAVersionReference();
    void wholeNumbersAreTakenAsDays();
    void manyValuesAreNotAllCounted();
    void regularExtremesOfTextGoByBytes();
};

void StarTest::init()
{
    startAfresh();
    if (m_folder)
        m_project = project();
}

void StarTest::addSources(const QString &path)
{
    for (const QFileInfo &file :
         QFileInfo(path).isDir() ? QDir(path).entryInfoList({"*.csv"}) : QFileInfoList{QFileInfo(path)}) {
        const Result<Proposal> proposal = proposeSources(m_project, file.absoluteFilePath(), {}, m_job);
        VERIFY_RESULT(proposal);
        m_project.settings.setConnection(proposal->connection);
        for (const ProposedSource &proposed : proposal->sources)
            m_project.put(proposed.source);
    }
}

void StarTest::addFile(const QString &name, const QByteArray &content)
{
    writeTextFile(m_folder->path("data/" + name), content);
    addSources(m_folder->path("data/" + name));
}

void StarTest::build(const Name &events, const StarChoices &choices)
{
    const Result<StarSurvey> survey = surveySources(m_project, namesOf(m_project.sources), m_job);
    VERIFY_RESULT(survey);
    m_plan = proposeStar(m_project, *survey, events.isEmpty() ? likeliestEvents(m_project, *survey) : events,
                         choices);
    QCOMPARE(starProblems(m_project, m_plan).value(0).message, QString());
    const Objects objects = starObjects(m_project, m_plan);
    m_project.replace(objects, objects);
    const RunReport report = runLoads(m_project, {}, m_job);
    QCOMPARE(errorsIn(report), QString());
    for (const LoadReport &load : report.loads)
        QCOMPARE(load.warnings.join(u' '), QString());
}

QString StarTest::usesOf(const Names &fields) const
{
    QStringList uses;
    for (const Name &name : fields)
        uses.append(findNamed(m_plan.fields, name) ? starUseText(findNamed(m_plan.fields, name)->use)
                                                   : "none");
    return uses.join(", ");
}

Names StarTest::sourcesAs(StarRole role) const
{
    Names names;
    for (const StarLink &link : m_plan.links) {
        if (link.role == role)
            names.append(link.relation.to.local());
    }
    std::sort(names.begin(), names.end());
    return names;
}

QString StarTest::total(const QString &column) const
{
    const QStringList row =
        queryWarehouse(m_project, sql("SELECT count(*), sum(%1) FROM {%2}", column, m_plan.fact.text()))
            .first();
    return row[0] + u' ' + QString::number(row[1].toDouble(), 'f', 4);
}

void StarTest::northwind_data()
{
    QTest::addColumn<QString>("path");
    QTest::newRow("from SQLite") << "northwind/northwind.sqlite";
    QTest::newRow("from CSV") << "northwind/csv";
}

void StarTest::northwind()
{
    QFETCH(const QString, path);
    if (!QFile::exists(sharedData(path)))
        QSKIP("The data set northwind is absent.");
    addSources(sharedData(path));
    build();
    QCOMPARE(total("Amount"), "2155 1265793.0395");
    QCOMPARE(listed(sourcesAs(StarRole::Header)), "Orders");
    QCOMPARE(listed(sourcesAs(StarRole::Dimension)), "Customers, Employees, Products, Shippers");
    QCOMPARE(listed(sourcesAs(StarRole::Flattened)), "Categories, Suppliers");
    QCOMPARE(usesOf({"Quantity", "UnitPrice", "Discount", "Freight", "OrderID", "ShippedDate"}),
             "Sum, Average, Average, Left out, Attribute, Date");
    QCOMPARE(m_plan.links[1].evidence.text.left(20), "All 830 values found");
    QCOMPARE(m_project.table(m_plan.fact)->oneRowPerSourceId, true);

    const auto figure = [this](const char *select) {
        return queryWarehouse(m_project, sql(select, m_plan.fact.text())).first().first().toDouble();
    };
    QCOMPARE(figure("SELECT sum(Amount) FROM {%1} f JOIN {STAR.DIM_Products} p ON p.surrogate_key = "
                    "f.Product_sk WHERE CategoryName = 'Beverages'"),
             267868.18);
    QCOMPARE(figure("SELECT sum(Amount) FROM {%1} f JOIN {STAR.DIM_Date} d ON d.surrogate_key = "
                    "f.OrderDate_sk WHERE d.year = 1997"),
             617085.2035);
    QCOMPARE(figure("SELECT count(*) FROM {%1} WHERE ShippedDate_sk = 0"), 73);
}

void StarTest::chinook()
{
    if (!QFile::exists(sharedData("chinook")))
        QSKIP("The data set chinook is absent.");
    addSources(sharedData("chinook/chinook.sqlite"));
    build();
    QCOMPARE(total("Amount"), "2240 2328.6000");
    QCOMPARE(usesOf({"Total", "UnitPrice"}), "Left out, Average");
    QCOMPARE(listed(sourcesAs(StarRole::Flattened)), "Album, Artist, Employee, Genre, MediaType");
    QCOMPARE(queryWarehouse(m_project,
                            "SELECT count(*) FROM {STAR.FACT_InvoiceLine} f JOIN {STAR.DIM_Track} t "
                            "ON t.surrogate_key = f.Track_sk WHERE GenreName = 'Rock'"),
             QList<QStringList>{{"835"}});
}

void StarTest::jaffleShop()
{
    if (!QFile::exists(sharedData("jaffle_shop")))
        QSKIP("The data set jaffle_shop is absent.");
    addSources(sharedData("jaffle_shop"));
    build();
    QCOMPARE(total("amount"), "113 167200.0000");
    QCOMPARE(listed(sourcesAs(StarRole::Dimension)), "raw_customers");
    QCOMPARE(usesOf({"id", "payment_method", "status", "order_date"}),
             "Attribute, Dimension, Dimension, Date");
}

void StarTest::shopSampleTakesItsDiscountAsAnAmount()
{
    addSources(STARWRIGHT_SOURCE_DIR "/resources/sample/data/day1");
    build();
    QCOMPARE(listed(sourcesAs(StarRole::Dimension)), "customers, products, stores");
    QCOMPARE(usesOf({"line", "quantity", "unit_price", "discount"}), "Attribute, Sum, Average, Sum");
    // Ten at 29.00 less 29.00, and ten at 7.90 less 8.00.
    QCOMPARE(queryWarehouse(m_project, "SELECT CAST(sum(amount) AS integer) FROM {STAR.FACT_Order_lines} "
                                       "WHERE order_id = 5001 AND line <= 2"),
             QList<QStringList>{{"332"}});
}

void StarTest::flatFileKeepsFreightOutOfTheSums()
{
    addFile("sales.csv", "Order No,Line,Sold At,Region,Qty,Unit Price,Discount %,Freight\n"
                         "1,1,2025-01-02 10:30,N,2,10.00,10,5.00\n1,2,2025-01-02 10:30,N,1,3.33,,5.00\n"
                         "2,1,2025-01-03 09:00,S,3,1.01,5,7.50\n2,2,2025-01-03 09:00,S,1,4.00,0,7.50\n"
                         "2,3,2025-01-03 09:00,S,1,2.00,50,7.50\n");
    build();
    QCOMPARE(total("Amount"), "5 29.2085");
    QCOMPARE(usesOf({"Freight", "Region", "Qty", "Order No"}), "Attribute, Dimension, Sum, Attribute");
    QVERIFY(findNamed(m_project.table(m_plan.fact)->columns, "Sold At"));
}

void StarTest::rowsWithoutAKeyAreAllKept()
{
    addFile("tips.csv", "day,tip\n2025-01-02,1.50\n2025-01-02,1.50\n,2.00\n");
    build();
    QCOMPARE(total("tip"), "3 5.0000");
    QVERIFY(m_plan.grainEvidence.isDoubtful);
    QCOMPARE(m_project.table(m_plan.fact)->snapshot, Snapshot::None);
}

void StarTest::stockLevelsComeAgainEachDay()
{
    addFile("levels.csv",
            "sku,day,in_stock\nA,2025-01-02,5\nA,2025-01-03,5\nB,2025-01-02,1\nB,2025-01-03,2\n");
    build();
    QCOMPARE(usesOf({"in_stock"}), "Average");
    QCOMPARE(m_project.table(m_plan.fact)->oneRowPerSourceId, false);
    QCOMPARE(listed(m_project.loadsInto(m_plan.fact).first().sourceId), "sku");
}

void StarTest::repeatedKeyIsNeverJoined()
{
    addFile("orders.csv", "order_id,day\n1,2025-01-02\n1,2025-01-03\n2,2025-01-03\n");
    addFile("lines.csv", "line_id,order_id,amount\n1,1,10\n2,2,20\n");
    Source orders = *m_project.source("STG.orders");
    Source lines = *m_project.source("STG.lines");
    orders.key = {"order_id"};
    lines.foreignKeys = {{orders.key, orders.name, orders.key}};
    m_project.replace({orders, lines}, {orders, lines});
    build(lines.name);
    QCOMPARE(total("amount"), "2 30.0000");
    QCOMPARE(m_plan.links.first().offered, QList{StarRole::LeftOut});
    VERIFY_CONTAINS(m_plan.links.first().evidence.text, "would multiply rows");
}

void StarTest::repeatedKeyInAFileIsPointedOut()
{
    addFile("customers.csv", "id,town\n1,Lyon\n1,Cork\n2,Cork\n");
    addFile("fees.csv", "id,customer_id,day,amount\n1,1,2025-01-02,10\n2,2,2025-01-02,20\n");
    build();
    QCOMPARE(total("amount"), "2 30.0000");
    QCOMPARE(findNamed(m_plan.fields, "customer_id")->evidence.text,
             "customers.id is not unique, so a join would multiply rows");
}

void StarTest::secondStarSharesDimensionsAndCalendar()
{
    addFile("products.csv", "id,name,price\n1,Tea,2.50\n2,Jam,4.00\n");
    addFile("sold.csv", "id,product_id,day,quantity\n1,1,2025-01-02,2\n2,2,2025-01-02,1\n3,2,2025-01-05,1\n");
    addFile("refunds.csv", "id,product_id,day,amount\n1,2,2026-02-01,4.00\n");
    build("STG.sold");
    QCOMPARE(total("amount"), "3 13.0000");
    build();
    QCOMPARE(listed(namesOf(m_project.tables)),
             "STAR.DIM_Date, STAR.DIM_Products, STAR.FACT_Refunds, STAR.FACT_Sold");
    QCOMPARE(queryWarehouse(m_project, "SELECT day_sk FROM {STAR.FACT_Refunds}"),
             QList<QStringList>{{"20260201"}});
}

void StarTest::personalDataStaysPersonal()
{
    addFile("customers.csv", "id,mail\n1,ada@example.com\n2,ben@example.com\n");
    addFile("fees.csv", "id,customer_id,day,amount\n1,1,2025-01-02,10\n");
    m_project.put(
        Transformation{.name = "DWH.V_People", .sql = "SELECT lower(mail) AS address FROM STG.customers"});
    m_project.put(Table{.name = "DWH.People", .columns = {{.name = "address", .pii = true}}});
    m_project.put(
        Load{.name = "People", .from = {"DWH.V_People"}, .into = "DWH.People", .pattern = Pattern::Full});
    qputenv("STARWRIGHT_PII_KEY", "a key that only this test knows, and that is long enough");
    build();
    qunsetenv("STARWRIGHT_PII_KEY");
    QCOMPARE(queryWarehouse(m_project, "SELECT length(mail) FROM {STAR.DIM_Customers} WHERE source_id = '1'"),
             QList<QStringList>{{"64"}});
}

void StarTest::historyGivesAVersionReference()
{
    addFile("customers.csv", "id,town\n1,Lyon\n2,Cork\n");
    addFile("visits.csv", "id,customer_id,day,minutes\n1,2,2025-01-02,30\n");
    build("STG.visits", {.histories = {"STG.customers\t"}});
    QCOMPARE(queryWarehouse(m_project,
                            "SELECT town FROM {STAR.FACT_Visits} f JOIN {STAR.DIM_Customers_History} "
                            "h ON h.version_key = f.customer_version"),
             QList<QStringList>{{"Cork"}});
}

void StarTest::wholeNumbersAreTakenAsDays()
{
    addFile("fees.csv", "id,date_key,paid_date,odd_date,amount\n1,20241231,20250102,20250230,20250101\n"
                        "2,20250131,0,20250101,20250102\n");
    Source fees = *m_project.source("STG.fees");
    for (Column &column : fees.columns)
        column = {.name = column.name, .type = {TypeKind::Integer}};
    m_project.put(fees);
    build();
    QCOMPARE(usesOf({"date_key", "paid_date", "odd_date", "amount"}), "Date, Date, Attribute, Sum");
    QCOMPARE(findNamed(m_plan.fields, "paid_date")->evidence.text,
             "From 2025-01-02 to 2025-01-02, and 1 empty");
    QCOMPARE(m_plan.fields.value(m_plan.day).name.text(), "date_key");
    QCOMPARE(queryWarehouse(m_project, "SELECT date_key_sk, paid_date_sk FROM {STAR.FACT_Fees} ORDER BY 1"),
             QList<QStringList>({{"20241231", "20250102"}, {"20250131", "0"}}));
    QCOMPARE(queryWarehouse(m_project, "SELECT count(*) FROM {STAR.DIM_Date} WHERE surrogate_key > 0"),
             QList<QStringList>{{"731"}});
}

void StarTest::manyValuesAreNotAllCounted()
{
    QByteArray rows = "id,remark\n";
    for (int row = 0; row < 10'050; ++row)
        rows += QByteArray::number(row) + ",r" + QByteArray::number(row / 2 * 2 + int(row > 8) * (row % 2))
                + '\n';
    addFile("notes.csv", rows);
    const Result<StarSurvey> survey = surveySources(m_project, {"STG.notes"}, m_job);
    VERIFY_RESULT(survey);
    VERIFY_CONTAINS(findNamed(proposeStar(m_project, *survey, "STG.notes").fields, "remark")->evidence.text,
                    "More than " + QLocale().toString(10'000) + " different");
}

void StarTest::regularExtremesOfTextGoByBytes()
{
    addFile("towns.csv", "name,size\napt,10\nZug,9\n");
    // The test server's own collation is by bytes already.
    m_project.put(Transformation{.name = "DWH.V_Towns",
                                 .sql = sql("SELECT name%1 AS name, size FROM STG.towns",
                                            isPostgres() ? R"( COLLATE "en-x-icu")" : "")});
    m_project.put(Transformation{
        .name = "DWH.V_Ends",
        .type = TransformationType::Regular,
        .inputs = {{"t", "DWH.V_Towns"}},
        .columns = {{.name = "least", .input = "t", .column = "name", .aggregate = Aggregate::Minimum},
                    {.name = "most", .expression = "max(DISTINCT (name || '!'))"},
                    {.name = "size", .input = "t", .column = "size", .aggregate = Aggregate::Maximum}}});
    m_project.put(Table{.name = "DWH.Ends",
                        .columns = {{"least"}, {"most"}, {.name = "size", .type = {TypeKind::Integer}}}});
    m_project.put(Load{.name = "Ends", .from = {"DWH.V_Ends"}, .into = "DWH.Ends", .pattern = Pattern::Full});
    QCOMPARE(errorsIn(runLoads(m_project, {}, m_job)), QString());
    QCOMPARE(queryWarehouse(m_project, "SELECT * FROM {DWH.Ends}"),
             QList<QStringList>({{"Zug", "apt!", "10"}}));
}

QTEST_GUILESS_MAIN(StarTest)
#include "star_test.moc"
