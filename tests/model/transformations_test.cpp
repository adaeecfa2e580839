#include "model/columnedits.h"
#include "model/files/projectfolder.h"
#include "model/sql/generated.h"
#include "model/sql/renamedcolumn.h"

#include <QTemporaryDir>
#include <QTest>

using namespace starwright;

namespace {

Transformation regularSales()
{
    return {.name = "DWH.V_Regular",
            .type = TransformationType::Regular,
            .inputs = {{.name = "c", .from = "STG.Customers"},
                       {.name = "o",
                        .from = "STG.Orders",
                        .join = JoinKind::Full,
                        .on = {{"town", "c", "town", true}}}},
            .columns = {{.name = "town", .input = "c", .column = "town"},
                        {.name = "size",
                         .expression = "length(c.town) + length(o.town)",
                         .aggregate = Aggregate::Sum,
                         .condition = "c.town <> 'town'",
                         .ifEmpty = "0"}},
            .filter = "c.town IS NOT NULL",
            .isDistinct = true};
}

Transformation unionOfTowns()
{
    return {.name = "DWH.V_Union",
            .type = TransformationType::Union,
            .inputs = {{.name = "c", .from = "STG.Customers"},
                       {.name = "o", .from = "STG.Orders", .mapping = {{"id", {}}}}},
            .columns = {{.name = "town"}, {.name = "id", .asText = true}}};
}

Transformation fiscalCalendar()
{
    return {.name = "DWH.V_Days",
            .type = TransformationType::Calendar,
            .calendar = {QDate(2024, 2, 29), QDate(2025, 12, 31), {{"STG.Customers", "since"}}, 4, "de"}};
}

Project townsProject()
{
    Project project;
    project.put(Source{.name = "STG.Customers", .columns = {{"id"}, {"town"}, {"since"}}, .key = {"town"}});
    project.put(Source{
        .name = "STG.Orders", .columns = {{"town"}}, .foreignKeys = {{{"town"}, "STG.Customers", {"town"}}}});
    project.put(Table{.name = "DWH.Towns", .columns = {{"place"}}});
    project.put(Transformation{.name = "DWH.V_All", .sql = "SELECT * FROM STG.Customers"});
    project.put(Load{.name = "Towns",
                     .from = {"DWH.V_All"},
                     .into = "DWH.Towns",
                     .sourceId = {"town"},
                     .mapping = {{"place", {"town"}}},
                     .checks = {{"filled", "town <> '' AND place <> ''"},
                                {"some", "count(place) > 0", CheckTime::After}}});
    for (const Transformation &each : {regularSales(), unionOfTowns(), fiscalCalendar()})
        project.put(each);
    return project;
}

} // namespace

class TransformationsTest : public QObject
{
    Q_OBJECT

private slots:
    void divisionIsExact_data()
    {
        QTest::addColumn<QString>("written");
        QTest::addColumn<QString>("run");
        QTest::newRow("by a number") << "a / 100"
                                     << "a * 1.0 / 100";
        QTest::newRow("by zero") << "a/0"
                                 << "a * 1.0 / NULLIF(0, 0)";
        QTest::newRow("by a column") << "a / t.b + 1"
                                     << "a * 1.0 / NULLIF(t.b, 0) + 1";
        QTest::newRow("by a call") << "a / -sum(b) * 2"
                                   << "a * 1.0 / NULLIF(-sum(b), 0) * 2";
        QTest::newRow("nested") << "a / (b / c)"
                                << "a * 1.0 / NULLIF((b * 1.0 / NULLIF(c, 0)), 0)";
        QTest::newRow("by a CASE") << "a / CASE WHEN b THEN 1 END"
                                   << "a * 1.0 / NULLIF(CASE WHEN b THEN 1 END, 0)";
        QTest::newRow("in a text") << "'a / b' || \"c/d\" -- e / f"
                                   << "'a / b' || \"c/d\"";
        QTest::newRow("half-typed") << "a /"
                                    << "a * 1.0 / ";
    }

    void divisionIsExact()
    {
        QFETCH(const QString, written);
        QTEST(withExactDivision(written), "run");
    }

    void eachTypeIsSavedAndOpened()
    {
        const QTemporaryDir path;
        ProjectFolder folder = *ProjectFolder::create(path.path(), {.name = "Towns"});
        Project project = folder.project();
        Transformation halfTyped = regularSales();
        halfTyped.name = "DWH.V_Half";
        halfTyped.inputs.last().on.clear();
        halfTyped.columns.append(OutputColumn{.name = "open", .expression = "round('a"});
        for (const Transformation &each :
             {regularSales(), unionOfTowns(), fiscalCalendar(), halfTyped, asManual(halfTyped)}) {
            project.put(each);
            QVERIFY(folder.save(project));
            const Result<ProjectFolder> opened = ProjectFolder::open(path.path());
            QVERIFY(opened && opened->problems().isEmpty());
            Transformation read = *opened->project().transformation(each.name);
            read.sql = read.sql.trimmed();
            QCOMPARE(read, each);
        }
    }

    void columnIsRenamedInSql_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        const auto left = [](const char *name, const QString &sql) { QTest::newRow(name) << sql << sql; };
        QTest::newRow("the result keeps its name")
            << "SELECT town, upper(town) AS t, 'town' FROM S.C WHERE \"Town\" > '' -- town"
            << "SELECT city AS town, upper(city) AS t, 'town' FROM S.C WHERE city > '' -- town";
        QTest::newRow("by alias") << "SELECT c.town x, o.town FROM S.C c JOIN S.O o ON o.town = c.town"
                                  << "SELECT c.city x, o.town FROM S.C c JOIN S.O o ON o.town = c.city";
        QTest::newRow("by full name") << "SELECT S.C.town FROM S.C"
                                      << "SELECT S.C.city AS town FROM S.C";
        QTest::newRow("in WITH") << "WITH w AS (SELECT town FROM S.C) SELECT town FROM w"
                                 << "WITH w AS (SELECT city AS town FROM S.C) SELECT town FROM w";
        QTest::newRow("in a union")
            << "SELECT town FROM S.O UNION SELECT town FROM S.C ORDER BY town"
            << "SELECT town FROM S.O UNION SELECT city AS town FROM S.C ORDER BY town";
        QTest::newRow("in a subquery")
            << "SELECT 1 FROM S.C c WHERE EXISTS (SELECT 1 FROM S.O WHERE town = c.town)"
            << "SELECT 1 FROM S.C c WHERE EXISTS (SELECT 1 FROM S.O WHERE town = c.city)";
        QTest::newRow("ordered by an alias") << "SELECT lower(town) AS town FROM S.C ORDER BY town"
                                             << "SELECT lower(city) AS town FROM S.C ORDER BY town";
        QTest::newRow("written") << "INSERT INTO S.C (town) SELECT town FROM S.O; UPDATE S.C SET town = ''"
                                 << "INSERT INTO S.C (city) SELECT town FROM S.O; UPDATE S.C SET city = ''";
        left("a hidden alias", "SELECT 1 FROM S.C c WHERE 1 IN (SELECT c.town FROM (SELECT 1 AS town) c)");
        left("behind a star", "SELECT town FROM (SELECT * FROM S.C) AS t");
        left("USING", "SELECT town FROM S.C JOIN S.X USING (town)");
        left("the new name is in use", "SELECT lower(town) AS city FROM S.C GROUP BY city");
    }

    void columnIsRenamedInSql()
    {
        QFETCH(const QString, before);
        const auto isKnownToHave = [](const Name &object) { return object == "S.O"; };
        QTEST(withRenamedColumn(before, {{"S.C"}, "town", "city"}, isKnownToHave).sql, "after");
    }

    void renameReachesAllThatNamesTheColumn()
    {
        Project project = townsProject();
        QVERIFY(followColumnRename(project, "STG.Customers", "town", "city"));
        QVERIFY(followColumnRename(project, "STG.Customers", "since", "joined"));
        QVERIFY(followColumnRename(project, "DWH.Towns", "place", "spot"));
        QCOMPARE(listed(project.source("STG.Customers")->key), "city");
        QCOMPARE(project.source("STG.Orders")->foreignKeys.first(),
                 (ForeignKey{{"town"}, "STG.Customers", {"city"}}));
        QCOMPARE(selectOf(*project.transformation("DWH.V_Regular")).simplified(),
                 "SELECT c.city AS town, coalesce(sum(length(c.city) + length(o.town)) FILTER (WHERE c.city "
                 "<> 'town'), 0) AS size "
                 "FROM STG.Customers AS c FULL JOIN STG.Orders AS o ON CAST(o.town AS TEXT) = CAST(c.city AS "
                 "TEXT) "
                 "WHERE c.city IS NOT NULL GROUP BY 1");
        const QList<TransformationInput> united = project.transformation("DWH.V_Union")->inputs;
        QCOMPARE(listed({united[0].columnFor("town"), united[1].columnFor("town")}), "city, town");
        QCOMPARE(project.transformation("DWH.V_Days")->calendar.covers.first().column.text(), "joined");
        const Load load = project.loads.first();
        QCOMPARE(listed(load.sourceId + load.mappingOf("place").columns), "city, city");
        QCOMPARE(load.checks[0].condition, "city <> '' AND spot <> ''");
        QCOMPARE(load.checks[1].condition, "count(spot) > 0");
    }

    void naturalJoinRefusesARename()
    {
        Project project = townsProject();
        project.put(Transformation{.name = "DWH.V_Natural",
                                   .sql = "SELECT id FROM DWH.V_All NATURAL JOIN STG.Orders"});
        const Result<> followed = followColumnRename(project, "STG.Customers", "town", "city");
        QVERIFY(!followed && followed.problem().message.contains("DWH.V_Natural"));
    }

    void renamedResultsAreRecognised()
    {
        using Renames = QList<std::pair<Name, Name>>;
        Transformation regular = regularSales();
        regular.columns[0].name = "city";
        regular.columns[1] = {.name = "other", .expression = "1"};
        QCOMPARE(renamedResults(regularSales(), regular), (Renames{{"town", "city"}}));
        QCOMPARE(renamedResults({.sql = "SELECT c.town, max(a, b) AS most, id FROM c"},
                                {.sql = "SELECT c.town AS city, max(a, b) AS top, since FROM c"}),
                 (Renames{{"town", "city"}, {"most", "top"}}));
    }
};

QTEST_GUILESS_MAIN(TransformationsTest)
#include "transformations_test.moc"
