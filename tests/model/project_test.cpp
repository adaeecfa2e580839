#include "model/choices.h"
#include "model/edits.h"
#include "model/graph.h"
#include "model/validation.h"

#include <QElapsedTimer>
#include <QTest>

using namespace starwright;

namespace {

/// A star without problems, whose parts a test changes before it builds the project.
struct Star
{
    Settings settings{.connections = {{"files", Driver::Files, "data"}}};
    Source customers{
        .name = "STG.Customers", .connection = "files", .file = "c.csv", .columns = {{"id"}, {"city"}}};
    Transformation view{.name = "DWH.V", .sql = "SELECT * FROM STG.Customers"};
    Table dimension{.name = "DWH.DIM", .kind = TableKind::Dimension, .columns = {{"city"}}};
    Table fact{.name = "DWH.FACT",
               .kind = TableKind::Fact,
               .columns = {{.name = "sk", .type = {TypeKind::Integer}, .references = "DWH.DIM"}}};
    Load members{.name = "Members", .from = {"STG.Customers"}, .into = "DWH.DIM", .sourceId = {"id"}};
    Load sales{.name = "Sales",
               .from = {"DWH.V"},
               .into = "DWH.FACT",
               .pattern = Pattern::TruncateInsertFull,
               .sourceSystem = "erp",
               .sourceId = {"id"},
               .snapshot = "day",
               .mapping = {{"sk", {"id"}}}};
    Objects more;

    void addMembers(const Name &name, Pattern pattern, const QString &system = "default")
    {
        more.append(Load{.name = name,
                         .from = members.from,
                         .into = members.into,
                         .pattern = pattern,
                         .sourceSystem = system,
                         .sourceId = {"id"}});
    }

    Project project() const
    {
        Project built;
        built.replace({}, Objects{settings, customers, view, dimension, fact, members, sales} + more);
        return built;
    }
};

using StarChange = std::function<void(Star &)>;

QString placesOf(const Problems &problems)
{
    QStringList places;
    for (const Problem &problem : problems)
        places.append(problem.object.name.text() + (problem.severity == Severity::Error ? ":" : "?")
                      + problem.field);
    return places.join(u' ');
}

void addFault(const char *name, const char *places, const char *words, const StarChange &change)
{
    QTest::newRow(name) << places << words << change;
}

void addNameFaults()
{
    addFault("no schema", "Loose:name", "Schema.Name",
             [](Star &s) { s.more << Transformation{.name = "Loose", .sql = "SELECT 1"}; });
    addFault("reserved prefix", "SW.Runs:name", "sw_",
             [](Star &s) { s.more << Table{.name = "SW.Runs", .columns = {{"a"}}}; });
    addFault("shared name", "DWH.V:name dwh.v:name", "taken",
             [](Star &s) { s.more << Table{.name = "dwh.v", .columns = {{"a"}}}; });
    addFault("history collides", "DWH.DIM:name DWH_DIM.History:name", "DWH_DIM_History", [](Star &s) {
        s.dimension.storeHistory = true;
        s.more << Table{.name = "DWH_DIM.History", .columns = {{"a"}}};
    });
    addFault("repeated column", "STG.Customers:columns[2].name", "ID",
             [](Star &s) { s.customers.columns << Column{"ID"}; });
    addFault("reserved column", "DWH.DIM:columns[0].name", "Source_ID", [](Star &s) {
        s.dimension.columns = {{"Source_ID"}};
        s.members.mapping = {{"source_id", {"id"}}};
    });
}

void addConnectionFaults()
{
    addFault("time zone", ":timeZone", "Europe/Paris2",
             [](Star &s) { s.settings.timeZone = "Europe/Paris2"; });
    addFault("old zone name", "", "", [](Star &s) { s.settings.timeZone = "Asia/Calcutta"; });
    addFault("connection", "STG.Customers:connection", "Did you mean files?",
             [](Star &s) { s.customers.connection = "file"; });
    addFault("file on a database", "STG.Customers:connection", "database",
             [](Star &s) { s.customers.connection = "warehouse"; });
    addFault("file and table", "STG.Customers:file", "exactly one", [](Star &s) { s.customers.table = "t"; });
    addFault("password", ":connections.erp.connectionString", "passwordVariable", [](Star &s) {
        s.settings.setConnection({"erp", Driver::Odbc, {}, "DSN=erp; PWD=hunter2"});
    });
    addFault("environment", ":environments.prod.connections.warehose", "Did you mean warehouse?",
             [](Star &s) {
                 s.settings.environments = {{"prod", {{"warehose", Driver::Sqlite, "p.sqlite"}}}};
             });
}

void addSqlFaults()
{
    const auto add = [](const char *sql, const char *places, const char *words) {
        addFault(sql, places, words, [sql](Star &s) { s.view.sql = sql; });
    };
    add("SELECT * FROM STG.Customer", "DWH.V:sql", "Did you mean STG.Customers?");
    add("SELECT * FROM Customers", "DWH.V:sql", "Did you mean STG.Customers?");
    add("-- nothing", "DWH.V:sql", "no SQL");
    add("DROP TABLE x", "DWH.V:sql", "DROP");
    add("SELECT 1;\nSELECT 2", "DWH.V:sql", "one statement");
    add("WITH d AS (DELETE FROM DWH.DIM RETURNING *) SELECT * FROM d", "DWH.V:sql", "only read");
    add("SELECT 1 INTO x", "DWH.V:sql", "only read");
    add("SELECT 1\n) x", "DWH.V:sql", "line 2");
    add("SELECT 'a", "DWH.V:sql", "never closes");
    add("(SELECT ';' FROM DWH.DIM); -- done", "", "");
    add("SELECT * FROM DWH.FACT", "DWH.V:sql Sales:from", "DWH.FACT, DWH.V");
    add("SELECT * FROM DWH.V", "DWH.V:sql", "cycle");
    addFault("empty union", "DWH.V:inputs DWH.V:columns", "reads nothing",
             [](Star &s) { s.view.type = TransformationType::Union; });
}

void addLoadFaults()
{
    addFault("input", "Sales:from", "DWH.W", [](Star &s) { s.sales.from = {"DWH.W"}; });
    addFault("into a view", "Sales:into", "Choose a Table", [](Star &s) { s.sales.into = "STG.Customers"; });
    addFault("pattern", "Sales:pattern", "truncate-insert-full",
             [](Star &s) { s.sales.pattern = Pattern::Full; });
    addFault("no key", "Sales:sourceId", "Source ID", [](Star &s) { s.sales.sourceId.clear(); });
    addFault("key column", "Members:sourceId", "id, city", [](Star &s) { s.members.sourceId = {"number"}; });
    addFault("no snapshot", "Sales:snapshot", "none", [](Star &s) { s.sales.snapshot = {}; });
    addFault("days", "Sales:synchronizeDays", "10000", [](Star &s) { s.sales.synchronizeDays = 10000; });
    addFault("periodic", "DWH.FACT:oneRowPerSourceId", "Sales",
             [](Star &s) { s.sales.pattern = Pattern::TruncateInsertPeriodic; });
    addFault("unbuilt settings", "", "", [](Star &s) {
        s.sales.pattern = Pattern::TruncateInsertPeriodic;
        s.sales.orphans = Orphans::Infer;
        s.fact.oneRowPerSourceId = false;
    });
    addFault("rivals", "Again:sourceSystem Members:sourceSystem", "DWH.DIM",
             [](Star &s) { s.addMembers("Again", Pattern::FullReload); });
    addFault("draft rival", "", "", [](Star &s) {
        s.addMembers("Again", Pattern::FullReload);
        s.members.draft = true;
    });
    addFault("plain rivals", "A:into B:into", "replace", [](Star &s) {
        s.more << Table{.name = "P.T", .columns = {{"id"}}};
        for (const char *name : {"A", "B"})
            s.more << Load{.name = name,
                           .from = {"DWH.V"},
                           .into = "P.T",
                           .pattern = Pattern::Full,
                           .sourceSystem = name};
    });
    addFault("unmapped", "Members:mapping.zip", "STG.Customers",
             [](Star &s) { s.dimension.columns << Column{"zip"}; });
    addFault("stray mapping", "Members:mapping.citi", "Did you mean city?", [](Star &s) {
        s.members.mapping = {{"citi", {"id"}}};
    });
    addFault("two systems", "Sales:mapping.sk", "crm",
             [](Star &s) { s.addMembers("Crm", Pattern::FullReload, "crm"); });
    addFault("own system", "", "", [](Star &s) { s.addMembers("Erp", Pattern::FullReload, "erp"); });
    addFault("unknown system", "Sales:mapping.sk", "default",
             [](Star &s) { s.sales.mapping[0].sourceSystem = "x"; });
    addFault("key width", "Sales:mapping.sk", "(id, city)", [](Star &s) { s.members.sourceId << "city"; });
    addFault("not a dimension", "DWH.FACT:columns[0].references", "not a Dimension",
             [](Star &s) { s.fact.columns[0].references = "DWH.V"; });
    addFault("no history", "DWH.FACT:columns[0].references", "Store History",
             [](Star &s) { s.fact.columns[0].references = "DWH.DIM_History"; });
}

Project afterEdit(Project project, const Edit &edit)
{
    project.replace(edit.before, edit.after);
    return project;
}

QString runOrderOf(const Star &star)
{
    const Project project = star.project();
    return listed(namesOf(inRunOrder(project, namesOf(project.loads))));
}

} // namespace

class ProjectTest : public QObject
{
    Q_OBJECT

private slots:
    void problemsPointAtTheirField_data()
    {
        QTest::addColumn<QString>("places");
        QTest::addColumn<QString>("words");
        QTest::addColumn<StarChange>("change");
        addFault("sound", "", "", [](Star &) {});
        addNameFaults();
        addConnectionFaults();
        addSqlFaults();
        addLoadFaults();
    }

    void problemsPointAtTheirField()
    {
        QFETCH(QString, words);
        QFETCH(StarChange, change);
        Star star;
        change(star);
        const Problems problems = validate(star.project());
        QTEST(placesOf(problems), "places");
        const Problem first = problems.value(0);
        QVERIFY2(first.message.contains(words), qPrintable(first.message));
        QVERIFY(!first.message.contains("hunter2"));
        QCOMPARE(validate(star.project(), first.object).value(0), first);
    }

    void thousandsOfObjectsValidateQuickly()
    {
        Star star;
        for (int number = 0; number < 1000; ++number) {
            const QString suffix = QString::number(number);
            const QString input = number == 0 ? "DWH.V" : "P.T" + QString::number(number - 1);
            star.more << Transformation{.name = "P.V" + suffix, .sql = "SELECT id FROM " + input}
                      << Table{.name = "P.T" + suffix, .columns = {{"id"}}}
                      << Load{.name = "L" + suffix,
                              .from = {"P.V" + suffix},
                              .into = "P.T" + suffix,
                              .pattern = Pattern::Full};
        }
        const Project project = star.project();
        QElapsedTimer timer;
        timer.start();
        QCOMPARE(placesOf(validate(project)), "");
        qInfo() << "3,000 objects:" << timer.elapsed() << "ms";
        QCOMPARE(listed(namesOf(inRunOrder(project, {"L10", "L9"}))), "L9, L10");
        QVERIFY(timer.elapsed() < 2000);
    }

    void loadsRunInDependencyOrder()
    {
        Star star;
        star.sales.name = "A_sales";
        star.addMembers("B_delete", Pattern::DiffDelete);
        star.addMembers("C_update", Pattern::DiffUpdate);
        star.addMembers("Z_insert", Pattern::DiffInsert, "crm");
        QCOMPARE(runOrderOf(star), "Members, Z_insert, C_update, B_delete, A_sales");
        const Project project = star.project();
        QCOMPARE(listed(prerequisitesOf(project, *project.load("C_update"))), "Members");
    }

    void dimensionsMayReferenceEachOther()
    {
        Star star;
        star.sales.name = "A_sales";
        star.dimension.columns << Column{.name = "id", .references = "DWH.Other"};
        star.more << Table{.name = "DWH.Other",
                           .kind = TableKind::Dimension,
                           .columns = {{.name = "id", .references = "DWH.DIM"}}}
                  << Load{.name = "Others", .from = {"DWH.V"}, .into = "DWH.Other", .sourceId = {"id"}};
        QCOMPARE(placesOf(validate(star.project())), "");
        QCOMPARE(runOrderOf(star), "Members, A_sales, Others");
    }

    void updateAndDeleteNeedAnotherLoadOfTheSystem()
    {
        const Project project = Star().project();
        Load load{.name = "New", .into = "DWH.DIM"};
        QCOMPARE(offeredPatterns(project, load, TableKind::Dimension).size(), 5);
        load.sourceSystem = "crm";
        QCOMPARE(offeredPatterns(project, load, TableKind::Dimension),
                 (QList{Pattern::FullReload, Pattern::DiffUpsert, Pattern::DiffInsert}));
    }

    void eachPatternFindsItsOwnRow()
    {
        QCOMPARE(allPatterns().size(), 15);
        for (const PatternTraits &row : allPatterns())
            QCOMPARE(traits(row.pattern).key, row.key);
    }

    void renamingRewritesEveryReference()
    {
        Star star;
        star.dimension.storeHistory = true;
        star.view.sql =
            "SELECT dim.city, 'DWH.DIM' FROM dwh.dim JOIN DWH.DIM_History h ON DWH.DIM.city = h.city";
        star.more << Layout{{{"DWH.DIM", {1, 2}}}};
        const Project before = star.project();
        const Result<Edit> edit = renaming(before, star.dimension.ref(), "DWH.My Dim");
        QVERIFY(edit);

        const Project after = afterEdit(before, *edit);
        QCOMPARE(placesOf(validate(after)), "");
        QCOMPARE(after.table("DWH.My Dim")->id.text(), "DWH.DIM");
        QCOMPARE(after.transformations[0].sql, R"(SELECT dim.city, 'DWH.DIM' FROM DWH."My Dim" AS dim )"
                                               R"(JOIN DWH."My Dim_History" h ON DIM.city = h.city)");
        QCOMPARE(after.layout.positions.value("DWH.My Dim"), QPoint(1, 2));
        QVERIFY(afterEdit(after, {edit->after, edit->before}) == before);

        const Project back = afterEdit(after, *renaming(after, {ObjectKind::Table, "DWH.My Dim"}, "DWH.DIM"));
        QVERIFY(back.table("DWH.DIM")->id.isEmpty());
    }

    void renamingRefusesTakenAndMalformedNames()
    {
        const Star star;
        QVERIFY(!renaming(star.project(), star.view.ref(), "stg.customers"));
        QVERIFY(!renaming(star.project(), star.view.ref(), "V"));
        QVERIFY(!renaming(star.project(), star.sales.ref(), "members"));
        QVERIFY(renaming(star.project(), star.view.ref(), "dwh.v"));
    }

    void deletingTakesTheLoadsAlong()
    {
        const Star star;
        const Project after = afterEdit(star.project(), deleting(star.project(), star.dimension.ref()));
        QCOMPARE(listed(namesOf(after.tables) + namesOf(after.loads)), "DWH.FACT, Sales");
    }

    void typesAreParsedStrictly()
    {
        QCOMPARE(Type::parse("Decimal(12, 2)").value_or(Type()).toString(), "decimal(12,2)");
        for (const char *wrong : {"decimal", "decimal(2,3)", "decimal(39,0)", "decimal(0,0)", "varchar", ""})
            QVERIFY2(!Type::parse(wrong), wrong);
    }
};

QTEST_GUILESS_MAIN(ProjectTest)
#include "project_test.moc"
