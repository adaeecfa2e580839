#include "engine/deploy/deploy.h"
#include "tests/support/warehousetest.h"

#include <sqlite3.h>

using namespace starwright;

class ViewsTest : public WarehouseTest
{
    Q_OBJECT

    /// The summaries of what was done, or else why nothing was.
    QString deployed(const Project &model)
    {
        const Result<Plan> plan = deploy(model, m_job);
        if (!plan || !plan->refusals.isEmpty())
            return plan ? plan->refusals.first().message : plan.problem().message;
        QStringList summaries;
        for (const Plan::Change &change : plan->changes)
            summaries.append(change.summary);
        return summaries.join("; ");
    }

private slots:
    void initTestCase_data() { addDatabaseRows(); }

    void init()
    {
        m_folder.reset();
        startAfresh();
        if (!m_folder)
            return;
        play(R"(
table STAR.FACT_Sales {"kind": "fact"}
  amount integer
transformation STAR.V_Total
  SELECT sum(main.amount) AS total FROM STAR.FACT_Sales_Result AS main)");
        QCOMPARE(deployed(project()), "Create Fact STAR.FACT_Sales; Create view STAR.V_Total");
    }

    void onlyItsOwnProjectDropsAView()
    {
        Project other = project();
        other.transformations.clear();
        other.settings.name = "Another";
        QCOMPARE(deployed(other), "");
        other.settings.name = project().settings.name;
        QVERIFY(deployed(other).startsWith("Drop view"));
        QCOMPARE(deployed(other), "");
    }

    void oneRowPerSourceIdBringsItsIndex()
    {
        alter("INSERT INTO {STAR.FACT_Sales} VALUES (1, 'a', 'erp', '2026-03-01', 5, 1, '[]')");
        play(R"(table STAR.FACT_Sales {"oneRowPerSourceId": true})");
        QCOMPARE(deployed(project()), "Keep one row per Source ID in STAR.FACT_Sales; Index STAR.FACT_Sales "
                                      "by source_id; Replace view STAR.V_Total");
        QCOMPARE(deployed(project()), "");
        QCOMPARE(rows("SELECT total FROM {STAR.V_Total}"), "5");
    }

    void grantsAndOptionsOutliveAChange()
    {
        if (!isPostgres())
            QSKIP("SQLite has no grants.");
        const QString state =
            "SELECT CAST(has_table_privilege('public', oid, 'SELECT') AS text), CAST(reloptions AS text), "
            "obj_description(oid, 'pg_class') FROM pg_class WHERE relname = 'fact_sales_result'";
        QCOMPARE(rows(state), "false {security_invoker=true} NULL");
        alter("GRANT SELECT ON {STAR.FACT_Sales_Result} TO PUBLIC");
        alter("ALTER VIEW {STAR.FACT_Sales_Result} SET (security_invoker = false)");
        alter("COMMENT ON VIEW {STAR.FACT_Sales_Result} IS 'Sales'");
        play("table STAR.FACT_Sales\n  amount integer\n  tax integer");
        QCOMPARE(deployed(project()), "Add column tax to STAR.FACT_Sales; Replace view STAR.V_Total");
        QCOMPARE(rows(state), "true {security_invoker=false} Sales");

        alter("CREATE VIEW {STAR.Mine} AS SELECT tax, snapshot_date FROM {STAR.FACT_Sales_Result}");
        play(R"(table STAR.FACT_Sales {"kind": "fact", "snapshot": "none"})");
        VERIFY_CONTAINS(deployed(project()),
                        "would lose its column snapshot_date, which this needs: star.mine.");
    }

    void theFileCanBeAttached()
    {
        if (isPostgres())
            QSKIP("PostgreSQL has no file.");
        sqlite3 *database = nullptr;
        sqlite3_open(":memory:", &database);
        const QString path = project().absolutePath(project().settings.warehouse().path);
        sqlite3_exec(database,
                     qPrintable(sql("ATTACH %1 AS w; SELECT * FROM w.STAR_V_Total, w.STAR_FACT_Sales_Result",
                                    literal(path))),
                     nullptr, nullptr, nullptr);
        const QString outcome = sqlite3_errmsg(database);
        sqlite3_close(database);
        QCOMPARE(outcome, "not an error");
    }
};

QTEST_GUILESS_MAIN(ViewsTest)
#include "views_test.moc"
