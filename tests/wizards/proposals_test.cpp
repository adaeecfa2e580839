#include "wizards/load/loadproposal.h"
#include "wizards/naming.h"
#include "wizards/transformation/drafting.h"

#include <QTest>

using namespace starwright;

namespace {

Column typed(const char *name, const char *type)
{
    return {.name = name, .type = *Type::parse(type)};
}

void addDimension(Project &project, const QString &subject, const Names &sourceId)
{
    Source source{.name = "STG." + subject};
    for (const Name &key : sourceId)
        source.columns.append({.name = key});
    project.put(source);
    project.put(
        Table{.name = "STAR.DIM_" + subject, .kind = TableKind::Dimension, .columns = source.columns});
    project.put(Load{.name = subject,
                     .from = {source.name},
                     .into = "STAR.DIM_" + subject,
                     .package = "Nightly",
                     .sourceSystem = "erp",
                     .sourceId = sourceId});
}

Project shop()
{
    Project project;
    addDimension(project, "Customers", {"CustomerID"});
    addDimension(project, "Categories", {"id"});
    addDimension(project, "Shelves", {"aisle", "bay"});
    return project;
}

Profile sales()
{
    return {.columns = {typed("id", "integer"), typed("customer_id", "text"), typed("shipped", "date"),
                        typed("ordered", "timestamp"), typed("clerk_no", "integer"),
                        typed("paid", "decimal(12,2)"), typed("unit_price", "decimal(8,2)"),
                        typed("source_id", "text")},
            .rowCount = 9,
            .columnsWithNulls = {"shipped"},
            .likelyKey = {"id"}};
}

const Table newFact{.name = "STAR.FACT_Sales", .kind = TableKind::Fact};

} // namespace

class ProposalsTest : public QObject
{
    Q_OBJECT

private slots:
    void referencesAreFoundByName_data()
    {
        QTest::addColumn<QStringList>("columns");
        QTest::addColumn<QString>("expected");
        QTest::newRow("another spelling") << QStringList{"customer id"} << "customer_sk: customer id";
        QTest::newRow("a bare id is the input's own") << QStringList{"id"} << "";
        QTest::newRow("a bare id after the name")
            << QStringList{"id", "CategoryId"} << "Category_sk: CategoryId";
        QTest::newRow("in the key's order") << QStringList{"bay", "aisle"} << "Shelves_sk: aisle, bay";
        QTest::newRow("half a key") << QStringList{"bay"} << "";
    }

    void referencesAreFoundByName()
    {
        QFETCH(QStringList, columns);
        QStringList found;
        for (const PlannedColumn &each :
             proposeReferences(shop(), "DWH.V_Sales", {columns.begin(), columns.end()}))
            found.append(each.column.name.text() + ": " + listed(each.from));
        QTEST(found.join("; "), "expected");
    }

    void factGetsKeySnapshotMeasuresAndReferences()
    {
        const LoadPlan plan = proposeLoad(shop(), "DWH.V_Sales", sales(), newFact);
        const Columns columns = plan.plannedTable().columns;
        QCOMPARE(listed(namesOf(columns)),
                 "customer_sk, id, shipped, ordered, clerk_no, paid, unit_price, source_id_2");
        QCOMPARE(columns[0].references.text(), "STAR.DIM_Customers");
        QCOMPARE(columns[1].measure, Measure::None);
        QCOMPARE(columns[4].measure, Measure::None);
        QCOMPARE(columns[5].measure, Measure::Sum);
        QCOMPARE(columns[6].measure, Measure::Average);

        const Load load = plan.plannedLoad();
        QVERIFY(load.draft);
        QCOMPARE(load.pattern, Pattern::TruncateInsertFull);
        QCOMPARE(listed(load.sourceId), "id");
        QCOMPARE(load.snapshot.text(), "ordered");
        QCOMPARE(load.sourceSystem, "erp");
        QCOMPARE(load.package, "Nightly");
        QCOMPARE(load.mapping,
                 (QList<Mapping>{{"customer_sk", {"customer_id"}}, {"source_id_2", {"source_id"}}}));
    }

    void factWithoutACompleteDateHasNoSnapshot()
    {
        Profile profile = sales();
        profile.columnsWithNulls.append("ordered");
        QCOMPARE(proposeLoad(shop(), "DWH.V_Sales", profile, newFact).plannedTable().snapshot,
                 Snapshot::None);
    }

    void secondLoadOfATableGetsItsOwnSystemAndLeavesOtherColumnsAlone()
    {
        Project project = shop();
        Table customers = *project.table("STAR.DIM_Customers");
        customers.columns.append({.name = "city"});
        project.put(customers);
        const LoadPlan plan = proposeLoad(project, "STG.Web", sales(), customers);
        QCOMPARE(plan.plannedTable(), customers);
        QCOMPARE(plan.load.sourceSystem, "Web");
        QCOMPARE(plan.plannedLoad().mapping, (QList<Mapping>{{"CustomerID", {"customer_id"}}, {"city", {}}}));
    }

    void sameSourcesKeepTheirSourceSystem()
    {
        Project project = shop();
        project.put(Transformation{.name = "DWH.V_Clients", .sql = "SELECT * FROM STG.Customers"});
        const Profile profile{.columns = {typed("mail", "text"), typed("CustomerID", "text")},
                              .likelyKey = {"mail"}};
        for (const Name &input : Names{"STG.Customers", "DWH.V_Clients"}) {
            const Load load = proposeLoad(project, input, profile, *project.table("STAR.DIM_Customers")).load;
            QCOMPARE(load.sourceSystem, "erp");
            QCOMPARE(listed(load.sourceId), "CustomerID");
            QCOMPARE(load.pattern, Pattern::DiffUpsert);
        }
    }

    void anotherConnectionIsAnotherSourceSystem()
    {
        Project project = shop();
        project.put(Source{.name = "STG.Web", .connection = "web"});
        const Load load = proposeLoad(project, "STG.Web", sales(), *project.table("STAR.DIM_Customers")).load;
        QCOMPARE(load.sourceSystem, "Web");
        QCOMPARE(load.pattern, Pattern::FullReload);
    }

    void kindFollowsTheColumns()
    {
        QCOMPARE(proposeTableKind(shop(), "DWH.V_Sales", sales().columns), TableKind::Fact);
        const Columns products = {typed("id", "text"), typed("name", "text"), typed("category_id", "text"),
                                  typed("price", "decimal(8,2)")};
        QCOMPARE(proposeTableKind(shop(), "STG.Products", products), TableKind::Dimension);
    }

    void namesFollowTheProjectsHabits()
    {
        QCOMPARE(proposeTableName({}, "STG.Order Details", TableKind::Fact).text(),
                 "STAR.FACT_Order_Details");
        QCOMPARE(proposeTableName(shop(), "DWH.V_Customers", TableKind::Dimension).text(),
                 "STAR.DIM_Customers_2");
        QCOMPARE(proposeTransformationName(shop(), "STG.Customers").text(), "DWH.V_Customers");
        QCOMPARE(proposePackage({.settings = {.name = "My shop"}}, TableKind::Plain), "PERS_My_shop");
    }

    void firstSelectQuotesWhatNeedsIt()
    {
        QCOMPARE(drafting::firstSelect("STG.Order Details", {"id", "order", "Unit Price"}),
                 "SELECT\n    id,\n    \"order\",\n    \"Unit Price\"\nFROM STG.\"Order Details\"\n");
    }
};

QTEST_GUILESS_MAIN(ProposalsTest)
#include "proposals_test.moc"
