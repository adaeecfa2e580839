#include "model/groupedits.h"
#include "model/lineage.h"
#include "model/validation.h"

#include <QTest>

using namespace starwright;

namespace {

QString spelled(const ObjectColumn &column)
{
    return column.object.local() + u'.' + column.column.text();
}

QString originsOf(const Lineage &lineage, const ObjectColumn &column)
{
    QStringList origins;
    for (const ColumnFlow &flow : lineage.flowsInto(column))
        origins.append(spelled(flow.from));
    origins.sort();
    return origins.join(u' ');
}

QString tracedFrom(const Project &project, const ObjectColumn &column)
{
    QStringList columns;
    for (const ObjectColumn &each : Lineage(project).traceOf(column).columns)
        columns.append(spelled(each));
    columns.sort();
    return columns.join(u' ');
}

QString namesIn(const Objects &objects)
{
    QStringList names;
    for (const Object &object : objects)
        names.append(refOf(object).name.text());
    names.sort();
    return names.join(u' ').trimmed();
}

Project smallStar()
{
    Project project;
    project.replace(
        {},
        {Settings{.connections = {{"files", Driver::Files, "data"}}},
         Source{.name = "S.People", .connection = "files", .file = "p.csv", .columns = {{"id"}, {"town"}}},
         Source{.name = "S.Sales",
                .connection = "files",
                .file = "s.csv",
                .columns = {{"id"}, {"who"}, {"qty"}, {"price"}}},
         Transformation{.name = "W.V", .sql = "SELECT p.id, trim(p.town) AS city FROM S.People p"},
         Table{.name = "W.Dim",
               .id = "W.Old",
               .kind = TableKind::Dimension,
               .storeHistory = true,
               .columns = {{"city"}}},
         Table{.name = "W.Fact",
               .kind = TableKind::Fact,
               .snapshot = Snapshot::None,
               .columns = {{.name = "sk", .type = {TypeKind::Integer}, .references = "W.Dim_History"},
                           {"qty"}}},
         Load{.name = "People", .from = {"W.V"}, .into = "W.Dim", .sourceId = {"id"}},
         Load{.name = "Sales",
              .from = {"S.Sales"},
              .into = "W.Fact",
              .pattern = patternsFor(TableKind::Fact).first(),
              .sourceId = {"id"},
              .mapping = {{"sk", {"who"}}}}});
    return project;
}

} // namespace

class LineageTest : public QObject
{
    Q_OBJECT

private slots:
    void selectListTellsOrigins_data()
    {
        QTest::addColumn<QString>("sql");
        QTest::addColumn<QString>("origins");
        QTest::addColumn<QString>("expression");
        const auto row = [](const char *sql, const char *origins, const char *expression) {
            QTest::newRow(sql) << sql << origins << expression;
        };
        row("SELECT s.id AS x FROM S.People p JOIN S.Sales s ON s.who = p.id", "Sales.id", "");
        row("SELECT s.qty * price x FROM S.People, S.Sales s WHERE town = 'a'", "Sales.price Sales.qty",
            "qty * price");
        row("SELECT S.People.town AS \"x\" FROM S.People -- qty", "People.town", "");
        row("SELECT * FROM (SELECT upper(town) AS x FROM S.People) q", "People.town", "upper(town)");
        row("SELECT q.* FROM S.Sales s LEFT JOIN (SELECT id x FROM S.People) AS q ON 1", "People.id", "");
        row("WITH a(k) AS (SELECT qty FROM S.Sales), b AS (SELECT k FROM a) SELECT sum(k) AS x FROM b",
            "Sales.qty", "sum(k)");
        row("SELECT town AS x FROM S.People UNION ALL SELECT who FROM S.Sales ORDER BY 1",
            "People.town Sales.who", "");
        row("SELECT town AS x FROM S.People EXCEPT SELECT who FROM S.Sales", "People.town", "");
        row("SELECT (SELECT max(id) FROM S.Sales) AS x FROM S.People", "Sales.id",
            "(SELECT max(id) FROM S.Sales)");
        row("SELECT CASE WHEN id IS DISTINCT FROM 1 THEN 'town' END x FROM S.People", "People.id",
            "CASE WHEN id IS DISTINCT FROM 1 THEN 'town' END");
        row("SELECT DISTINCT city AS x FROM W.Dim_History_Result", "Dim.city", "");
        row("SELECT count(*) AS x FROM S.People", "", "count(*)");
        row("SELECT x FROM W.T", "", "x");
        row("SELECT ((, FROM ) WITH (", "", "");
    }

    void selectListTellsOrigins()
    {
        QFETCH(QString, sql);
        Project project = smallStar();
        project.put(Transformation{.name = "W.T", .sql = sql});
        const Lineage lineage(project);
        QTEST(originsOf(lineage, {"W.T", "x"}), "origins");
        QTEST(lineage.expressionOf({"W.T", "x"}), "expression");
    }

    void halfTypedSqlTracesNothingFalse()
    {
        const QString sql =
            "WITH a(k) AS (SELECT (qty) FROM (S.Sales s)) SELECT a.*, k + 1 AS x FROM a UNION (SELECT 1, 2)";
        Project project = smallStar();
        for (const QString &typed :
             {QString(100'000, u'('), QString("SELECT * FROM " + QString(100'000, u'('))}) {
            project.put(Transformation{.name = "W.T", .sql = typed});
            QCOMPARE(originsOf(Lineage(project), {"W.T", "x"}), "");
        }
        for (qsizetype length = 0; length <= sql.size(); ++length) {
            project.put(Transformation{.name = "W.T", .sql = sql.left(length)});
            QVERIFY(QString("Sales.qty").startsWith(originsOf(Lineage(project), {"W.T", "x"})));
        }
        QCOMPARE(originsOf(Lineage(project), {"W.T", "x"}), "Sales.qty");
    }

    void regularAndUnionAreExact()
    {
        Project project = smallStar();
        project.put(Transformation{
            .name = "W.R",
            .type = TransformationType::Regular,
            .inputs = {{"s", "S.Sales"}, {"p", "S.People", JoinKind::Left, {{"id", "s", "who"}}}},
            .columns = {{"id", "p", "id"},
                        {.name = "total", .expression = "s.qty * s.price", .aggregate = Aggregate::Sum}}});
        project.put(Transformation{.name = "W.U",
                                   .type = TransformationType::Union,
                                   .inputs = {{.name = "r", .from = "W.R", .mapping = {{"place", {}}}},
                                              {.name = "v", .from = "W.V", .mapping = {{"place", "city"}}}},
                                   .columns = {{"id"}, {"place"}}});
        const Lineage lineage(project);
        QCOMPARE(originsOf(lineage, {"W.R", "id"}), "People.id");
        QCOMPARE(originsOf(lineage, {"W.R", "total"}), "Sales.price Sales.qty");
        QCOMPARE(lineage.expressionOf({"W.R", "total"}), "sum(qty * price)");
        QCOMPARE(originsOf(lineage, {"W.U", "id"}), "R.id V.id");
        QCOMPARE(originsOf(lineage, {"W.U", "place"}), "V.city");
    }

    void traceGoesBothWaysThroughLoadsAndLookups()
    {
        const Project project = smallStar();
        QCOMPARE(tracedFrom(project, {"W.V", "city"}), "Dim.city People.town V.city");
        QCOMPARE(tracedFrom(project, {"W.Fact", "sk"}), "Dim.source_id Fact.sk People.id Sales.who V.id");
        QCOMPARE(tracedFrom(project, {"S.People", "id"}), "Dim.source_id Fact.sk People.id V.id");
        QCOMPARE(tracedFrom(project, {"S.Sales", "price"}), "Sales.price");
    }

    void manualLoadFollowsItsInsert()
    {
        Project project = smallStar();
        project.put(Table{.name = "W.P", .columns = {{"a"}, {"b"}}});
        project.put(Load{.name = "M",
                         .from = {"S.Sales"},
                         .into = "W.P",
                         .pattern = Pattern::Manual,
                         .sql = "DELETE FROM W.P; INSERT INTO W.P (b, a) SELECT qty, who FROM S.Sales"});
        QCOMPARE(originsOf(Lineage(project), {"W.P", "a"}), "Sales.who");
    }

    void copiesReferToOneAnother()
    {
        Project project = smallStar();
        const Project original = project;
        const Objects copied = withLoadsBetween(project, {*project.node("S.People"), *project.node("W.V"),
                                                          *project.node("W.Dim"), *project.node("W.Fact")});
        const Result<Edit> edit = pasting(project, copied);
        QVERIFY(edit && edit->before.isEmpty());
        QCOMPARE(namesIn(edit->after), "People_2 S.People_2 W.Dim_2 W.Fact_2 W.V_2");
        project.replace({}, edit->after);
        QCOMPARE(project.transformation("W.V_2")->sql, "SELECT p.id, trim(p.town) AS city FROM S.People_2 p");
        QCOMPARE(project.table("W.Fact_2")->columns.first().references.text(), "W.Dim_2_History");
        QVERIFY(project.table("W.Dim_2")->id.isEmpty());
        const Load &load = *project.load("People_2");
        QVERIFY(load.draft && load.from == Names{"W.V_2"} && load.into == "W.Dim_2" && load.id.isEmpty());
        QCOMPARE(hasErrors(validate(project)), hasErrors(validate(original)));
        QCOMPARE(namesIn(pasting(project, copied)->after), "People_3 S.People_3 W.Dim_3 W.Fact_3 W.V_3");
        QCOMPARE(namesIn(pasting({}, copied)->after), "People S.People W.Dim W.Fact W.V");
    }

    void deletingSeveralNamesWhatDangles()
    {
        Project project = smallStar();
        project.layout.positions = {{"S.People", {1, 1}}, {"W.Dim", {2, 2}}, {"W.V", {3, 3}}};
        const Project original = project;
        const Edit edit = deletingAll(
            project, {*project.node("S.People"), *project.node("W.Dim"), {ObjectKind::Load, "People"}});
        QCOMPARE(namesIn(edit.before), "People S.People W.Dim");
        QCOMPARE(listed(namesOf(leftDangling(project, edit))), "W.V, W.Fact");
        project.replace(edit.before, edit.after);
        QCOMPARE(listed(project.layout.positions.keys()), "W.V");
        project.replace(edit.after, edit.before);
        QVERIFY(project == original);
    }
};

QTEST_GUILESS_MAIN(LineageTest)
#include "lineage_test.moc"
