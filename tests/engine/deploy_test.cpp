#include "engine/undo/undo.h"
#include "tests/support/deployfixture.h"

using namespace starwright;

/// Changes to the shape of filled tables.
class DeployTest : public DeployFixture
{
    Q_OBJECT

    /// A view on a view on a table, an index, a trigger that counts inserts, and grants.
    void addOwnObjects()
    {
        alter("CREATE VIEW {STAR.Direct} AS SELECT source_id, amount AS figure FROM {STAR.FACT_Sales}");
        alter("CREATE VIEW {STAR.Upper} AS SELECT sum(figure) AS total FROM {STAR.Direct}");
        alter("CREATE VIEW {STAR.Report} AS SELECT amount AS figure FROM {STAR.FACT_Sales_Result}");
        alter("CREATE TABLE audit (seen integer)");
        alter("CREATE INDEX by_hand ON {STAR.FACT_Sales} (amount)");
        if (!isPostgres()) {
            alter("CREATE TRIGGER noting AFTER INSERT ON {STAR.FACT_Sales} WHEN NEW.amount > 0 BEGIN INSERT "
                  "INTO audit VALUES (1); END");
            return;
        }
        alter("CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN INSERT INTO audit VALUES "
              "(1); RETURN NEW; END'");
        alter("CREATE TRIGGER noting AFTER INSERT ON {STAR.FACT_Sales} FOR EACH ROW WHEN (NEW.amount > 0) "
              "EXECUTE FUNCTION note()");
        alter("GRANT SELECT ON {STAR.FACT_Sales}, {STAR.Upper}, {STAR.FACT_Sales_Result} TO PUBLIC");
    }

    void loadOneSale()
    {
        play(R"(
            source SHOP.Sales
              sale text
              amount integer
              note text
            table STAR.FACT_Sales {"kind": "fact", "snapshot": "none"}
              amount integer
              note text
            load Sales {"from": "SHOP.Sales", "into": "STAR.FACT_Sales", "pattern": "truncate-insert-full", "sourceId": ["sale"]}
            given SHOP.Sales
              sale | amount | note
              a    | 1      | x
            run at 2026-03-01 06:00)");
    }

private slots:
    void initTestCase_data() { addDatabaseRows(); }
    void init() { startAfresh(); }

    void aRenamedColumnKeepsItsHistory()
    {
        loadTwoNights();
        play(R"(
            table STAR.DIM_Customer
              id text
              place text {"id": "city"}
              city text
            load Customers {"mapping": {"place": "town", "city": null}})");
        QCOMPARE(planned(),
                 "Rename column city of STAR.DIM_Customer to place.\nAdd column city to STAR.DIM_Customer.");
        play("run at 2026-03-03 06:00\nexpect Unchanged 2\nexpect nothing to deploy");
        QCOMPARE(rows("SELECT version_key, place, city FROM {STAR.DIM_Customer_History_Result}"),
                 "0 Unknown Unknown | 1 Cork NULL | 2 Lyon NULL | 3 Nice NULL");
    }

    void onlyAChangeOfStoredRowsEndsUndoing()
    {
        loadTwoNights();
        play("table STAR.DIM_Customer\n  id text\n  city text\n  tier text\nload Customers {\"mapping\": "
             "{\"city\": \"town\", \"tier\": null}}");
        QVERIFY(!deploy(project(), m_job)->endsUndo);
        QVERIFY(planUndo(project(), m_job)->refusals.isEmpty());
        play("table STAR.DIM_Customer\n  id text\n  town text {\"id\": \"city\"}\nload Customers "
             "{\"mapping\": null}");
        QVERIFY(deploy(project(), m_job)->endsUndo);
        VERIFY_CONTAINS(planUndo(project(), m_job)->refusals.value(0).message.toLower(), "deploy");
    }

    void digitsThatANumberWouldLoseAreAtStake()
    {
        play(R"(
            table A.Rows
              x real)");
        QVERIFY(deploy(project(), m_job));
        alter("INSERT INTO {A.Rows} VALUES (0.5), (0.30000000000000004)");
        play("table A.Rows\n  x decimal(10,2)");
        VERIFY_CONTAINS(
            planned(),
            "1 value would be changed or emptied. For example, “0.30000000000000004” becomes 0.3.");
    }

    void namesAreSwappedAndSwappedBack()
    {
        play(R"(
            table A.One
              x text
              y integer
            table A.Two
              z text
            source S.Rows
              z text
            given S.Rows
              z
              two
            load Rows {"from": "S.Rows", "into": "A.Two", "pattern": "merge", "sourceId": ["z"]}
            run at 2026-03-01 06:00
            sql INSERT INTO {A.One} VALUES ('one', 1)
            table A.One {"name": "A.Two", "id": "A.One"}
              y text {"id": "x"}
              x integer {"id": "y"}
            table A.Two {"name": "A.One", "id": "A.Two"}
            load Rows {"into": "A.One"}
            run at 2026-03-02 06:00
            expect Unchanged 1
            expect nothing to deploy)");
        QCOMPARE(rows("SELECT x, y FROM {A.Two}"), "1 one");
        play(R"(
            table A.One {"id": null}
              x text
              y integer
            table A.Two {"id": null}
            load Rows {"into": "A.Two"}
            run at 2026-03-03 06:00
            expect Unchanged 1)");
        QCOMPARE(rows("SELECT x, y FROM {A.One}"), "one 1");
    }

    void recordsFollowRenames()
    {
        play(R"(
            project late-customer
            source SHOP.Log
              n integer
              customer text
            table PSA.Log
              n integer
              who -> STAR.DIM_Customer
            load Log {"from": "SHOP.Log", "into": "PSA.Log", "pattern": "incremental", "sourceId": ["n"],
              "incrementalColumn": "n", "orphans": "quarantine", "mapping": {"who": "customer"}}
            given SHOP.Log
              n | customer
              1 | C9
              2 | C1
            run at 2026-03-01 06:00
            source SHOP.Log
              number integer {"id": "n"}
              client text {"id": "customer"}
            table PSA.Log {"name": "RAW.Journal", "id": "PSA.Log"}
              number integer {"id": "n"}
              who -> CRM.DIM_Client
            table STAR.DIM_Customer {"name": "CRM.DIM_Client", "id": "STAR.DIM_Customer"}
            table STAR.FACT_Sales {"name": "STAR.FACT_Orders", "id": "STAR.FACT_Sales"}
              client_sk -> CRM.DIM_Client {"id": "customer_sk"}
              amount decimal(10,2)
            load Customers {"into": "CRM.DIM_Client"}
            load Sales {"into": "STAR.FACT_Orders", "mapping": {"client_sk": "customer"}}
            load Log {"into": "RAW.Journal", "sourceId": ["number"], "incrementalColumn": "number", "mapping": {"who": "client"}}
            given SHOP.Customers
              id | town
              C1 | Lyon
              C9 | Oslo
            given SHOP.Log
              number | client
              0      | C1
              2      | C1
            run at 2026-03-09 06:00
            expect Sales: Repaired 1
            expect nothing to deploy)");
        QCOMPARE(rows("SELECT source_id, client_sk FROM {STAR.FACT_Orders_Result}"), "s1 1 | s2 2");
        QCOMPARE(rows("SELECT number, who FROM {RAW.Journal}"), "1 2 | 2 1");
        QCOMPARE(rows("SELECT DISTINCT table_name FROM {sw_run_loads}"),
                 "CRM.DIM_Client | RAW.Journal | STAR.FACT_Orders");
    }

    /// F18
    void handMadeObjectsOutliveARebuildAndRenames()
    {
        loadOneSale();
        addOwnObjects();
        play(R"(
            given SHOP.Sales
              sale | amount | note
              a    | 2      | x
            run at 2026-03-02 06:00
            table STAR.FACT_Sales {"name": "MART.FACT_Orders", "id": "STAR.FACT_Sales"}
              price decimal(10,2) {"id": "amount"}
            load Sales {"into": "MART.FACT_Orders", "mapping": {"price": "amount"}}
            sql DELETE FROM audit)");
        deployAndRun("Sales", "2026-03-03", "Unchanged 1");
        QCOMPARE(
            rows("SELECT CAST(total AS integer), CAST(figure AS integer) FROM {STAR.Upper}, {STAR.Report}"),
            "2 2");
        QCOMPARE(rows("SELECT count(*) FROM audit"), "0");
        play("given SHOP.Sales\n  sale | amount | note\n  a | 2 | x\n  b | 3 | y\nrun at 2026-03-04 06:00");
        QCOMPARE(rows("SELECT count(*) FROM audit"), "1");
        if (!isPostgres()) {
            QCOMPARE(rows("SELECT name FROM pragma_index_info('by_hand')"), "price");
            return;
        }
        QCOMPARE(rows("SELECT pg_get_indexdef(CAST('mart.by_hand' AS regclass), 1, TRUE)"), "price");
        QCOMPARE(rows("SELECT relname FROM pg_class WHERE CAST(relnamespace AS regnamespace) IN "
                      "(to_regnamespace('star'), "
                      "to_regnamespace('mart')) AND relkind IN ('r', 'v') AND has_table_privilege('public', "
                      "oid, 'SELECT')"),
                 "fact_orders | fact_orders_result | upper");
    }

    void aSwitchedTableIsRetypedAndMoved()
    {
        play(R"(
            source S.Rows
              n integer
            given S.Rows
              n
              7
            table A.Rows
              n integer
            load Rows {"from": "S.Rows", "into": "A.Rows", "pattern": "full", "replacement": "partition-switching"}
            run at 2026-03-01 06:00
            sql CREATE VIEW {A.Mine} AS SELECT n AS figure FROM {A.Rows}
            table A.Rows {"name": "B.Rows", "id": "A.Rows"}
              n text
            load Rows {"into": "B.Rows"}
            run at 2026-03-02 06:00)");
        QCOMPARE(rows("SELECT figure || '!' FROM {A.Mine}"), "7!");
    }

    void whatStandsInTheWayIsNamed()
    {
        loadOneSale();
        alter("CREATE VIEW {STAR.Notes} AS SELECT note FROM {STAR.FACT_Sales}");
        play("table STAR.FACT_Sales\n  amount integer");
        VERIFY_CONTAINS(planned().toLower(), isPostgres() ? "star.notes" : "star_notes");
        QVERIFY(planned().startsWith("refused"));
        alter("DROP VIEW {STAR.Notes}");
        QCOMPARE(planned(), "!Drop column note of STAR.FACT_Sales. 1 value would be lost.");

        addOwnObjects();
        play("table STAR.FACT_Sales\n  note text");
        VERIFY_CONTAINS(planned(), "by_hand");
        if (isPostgres()) {
            play("table STAR.FACT_Sales\n  amount text\n  note text");
            VERIFY_CONTAINS(
                planned(),
                "refused: Deploying would break what was made by hand in the warehouse: star.upper (");
            return;
        }
        for (const char *statement :
             {"DROP INDEX by_hand", "DROP VIEW STAR_Upper", "DROP VIEW STAR_Direct", "DROP VIEW STAR_Report"})
            alter(statement);
        VERIFY_CONTAINS(planned(), "trigger noting");
    }

    void aRetypeIsTriedOnTheStoredValues()
    {
        play(R"(
            source S.Rows
              id text
              size text
              price decimal(10,3)
              seen date
            table A.Rows {"kind": "dimension"}
              size text
              price decimal(10,3)
              seen date
            load Rows {"from": "S.Rows", "into": "A.Rows", "pattern": "diff-upsert", "sourceId": ["id"]}
            given S.Rows
              id | size | price | seen
              a  | 12   | 1.5   | 2026-01-02
              b  | 007  | 2.125 | NULL
              c  | big  | NULL  | NULL
            run at 2026-03-01 06:00
            table A.Rows
              size integer
              price decimal(10,2)
              seen timestamp
            given S.Rows
              id | size | price | seen
              a  | 12   | 1.5   | 2026-01-02)");
        QCOMPARE(planned(), "!Change the type of size in A.Rows to integer. 2 values would be changed or "
                            "emptied. For example, “007” becomes 7, “big” becomes NULL.\n"
                            "!Change the type of price in A.Rows to decimal(10,2). 1 value would be changed "
                            "or emptied. For example, “2.125” becomes 2.13.\n"
                            "Change the type of seen in A.Rows to timestamp. All stored values fit.");
        QVERIFY(described(deploy(project(), m_job)).startsWith("refused"));
        deployAndRun("Rows", "2026-03-02", "Unchanged 1");
        QCOMPARE(rows("SELECT surrogate_key, size, price, seen FROM {A.Rows}"),
                 "0 NULL NULL NULL | 1 12 1.5 2026-01-02 00:00:00 | 2 7 2.13 NULL | 3 NULL NULL NULL");
    }

    void consentCoversOnlyWhatWasShown()
    {
        loadOneSale();
        play("table STAR.FACT_Sales\n  amount integer");
        const Result<Plan> shown = planDeployment(project(), m_job);
        QCOMPARE(shown->lossText(), "1 value");
        alter("INSERT INTO {STAR.FACT_Sales} VALUES (9, 'b', 'default', 5, 'y', 1, '[]')");
        VERIFY_CONTAINS(described(deploy(project(), m_job, {.shown = shown->losses()})),
                        "refused: Deploying would make this change: Drop column note");
        QVERIFY(deploy(project(), m_job, {.shown = planDeployment(project(), m_job)->losses()})
                    ->refusals.isEmpty());
        QCOMPARE(rows("SELECT * FROM {STAR.FACT_Sales_Result}"), "1 a default 1 | 9 b default 5");
    }

    void historyIsSwitchedOnAndOff()
    {
        play(R"(
            project shop
            given SHOP.Customers
              id | town
              1  | Lyon
              2  | Cork
            run at 2026-03-01 06:00
            given SHOP.Customers
              id | town
              1  | Lyon
            run at 2026-03-02 06:00
            table STAR.DIM_Customer {"storeHistory": true}
            transformation STAR.V_Versions
              SELECT version_key FROM STAR.DIM_Customer_History
            table PSA.Versions
              version_key integer
            load Versions {"from": "STAR.V_Versions", "into": "PSA.Versions", "pattern": "full"}
            given SHOP.Customers
              id | town
              1  | Nice
            run at 2026-03-03 06:00
            expect Versions: Insert 4
            expect STAR.DIM_Customer_History
              version_key | city | delete_flag | valid_from          | is_current
              1           | Lyon | false       | 1900-01-01 00:00:00 | false
              2           | Cork | true        | 1900-01-01 00:00:00 | true
              3           | Nice | false       | 2026-03-03 06:00:00 | true
            table STAR.DIM_Customer {"storeHistory": false}
            transformation STAR.V_Versions
              SELECT surrogate_key AS version_key FROM STAR.DIM_Customer
            run at 2026-03-04 06:00
            expect refused Stop storing the history of STAR.DIM_Customer. 3 versions would be lost)");
        deployAndRun("Customers", "2026-03-04", "Unchanged 1");
        QVERIFY(dumpTables(project(), {"STAR.DIM_Customer_History", "STAR.DIM_Customer_History_Result"})
                    .isEmpty());
    }

    void onlyItsOwnProjectDropsATable()
    {
        loadOneSale();
        alter("CREATE TABLE {STAR.Theirs} (n integer)");
        Project empty = project();
        empty.tables.clear();
        empty.loads.clear();
        Project other = empty;
        other.settings.name = "Another";
        QCOMPARE(described(deploy(other, m_job, {true})), "");
        VERIFY_CONTAINS(
            described(deploy(empty, m_job)),
            "refused: Deploying would make this change: Drop Fact STAR.FACT_Sales. 1 row would be lost.");
        VERIFY_CONTAINS(described(deploy(empty, m_job, {true})), "!Drop Fact");
        QCOMPARE(dumpTables(project(), {"STAR.FACT_Sales", "STAR.FACT_Sales_Result", "STAR.Theirs"}).keys(),
                 Names{"STAR.Theirs"});
        QCOMPARE(rows("SELECT table_name FROM {sw_model} UNION ALL SELECT table_name FROM {sw_loads}"), "");
    }

    void aRenameTakesNoTableOver()
    {
        loadOneSale();
        alter("CREATE TABLE {STAR.Theirs} (n integer)");
        play("table STAR.FACT_Sales {\"name\": \"STAR.Theirs\", \"id\": \"STAR.FACT_Sales\"}\nload Sales "
             "{\"into\": \"STAR.Theirs\"}");
        VERIFY_CONTAINS(described(deploy(project(), m_job, {true})), "which Starwright did not create");
    }

    void anotherKindStartsEmpty()
    {
        loadOneSale();
        play("table STAR.FACT_Sales {\"kind\": \"dimension\", \"snapshot\": null}\nload Sales {\"pattern\": "
             "\"full-reload\"}");
        QCOMPARE(planned(), "!Create Dimension STAR.FACT_Sales anew. It was deployed as “fact”, and is now "
                            "“dimension”. 1 row would be lost.");
        deployAndRun("Sales", "2026-03-02", "Insert 1");
    }

    void changesByHandAreDrift()
    {
        loadOneSale();
        alter("ALTER TABLE {STAR.FACT_Sales} ADD COLUMN extra TEXT");
        alter(isPostgres() ? "DROP INDEX star.fact_sales_source_id_source_system_id_idx"
                           : R"(DROP INDEX "sw_index_STAR.FACT_Sales_1")");
        alter("DROP VIEW {STAR.FACT_Sales_Result}");
        alter("ALTER TABLE {STAR.FACT_Sales} DROP COLUMN note");
        QCOMPARE(
            planned(),
            "!drift: Drop column extra of STAR.FACT_Sales. It was added by hand. To keep it, add it to the "
            "model. 0 values would be lost.\n"
            "drift: Add column note to STAR.FACT_Sales. It was dropped from STAR.FACT_Sales by hand, and "
            "starts empty.\n"
            "drift: Index STAR.FACT_Sales by source_id, source_system_id. That index was dropped by hand.");
        alter("UPDATE {STAR.FACT_Sales} SET extra = 'mine'");
        play(R"(
            table STAR.FACT_Sales
              amount integer
              note text
              extra text
            load Sales {"mapping": {"extra": null}}
            run at 2026-03-02 06:00
            expect refused A run never makes this change)");
        QVERIFY(deploy(project(), m_job)->refusals.isEmpty());
        QCOMPARE(rows("SELECT amount, note, extra FROM {STAR.FACT_Sales_Result}"), "1 NULL mine");
        alter("ALTER TABLE {STAR.FACT_Sales} DROP COLUMN update_process_ids");
        VERIFY_CONTAINS(
            planned(),
            "refused: STAR.FACT_Sales was changed by hand: it lacks the column update_process_ids");
    }

    void theGrainChangesOnlyWhereTheRowsAllowIt()
    {
        play(R"(
            project late-customer
            given SHOP.Sales
              sale | day        | customer | amount
              s1   | 2026-02-28 | C1       | 10
              s1   | 2026-03-01 | C1       | 10
              s2   | 2026-03-01 | C9       | 5
            run at 2026-03-01 06:00
            table STAR.FACT_Sales {"oneRowPerSourceId": true})");
        VERIFY_CONTAINS(
            planned(),
            "refused: With this change STAR.FACT_Sales would hold these keys more than once: “s1”.");
        play(R"(
            sql DELETE FROM {STAR.FACT_Sales} WHERE snapshot_date = '2026-02-28'
            given SHOP.Sales
              sale | day        | customer | amount
              s1   | 2026-03-01 | C1       | 10
              s2   | 2026-03-01 | C9       | 5
            run at 2026-03-01 07:00
            expect refused Keep one row per Source ID in STAR.FACT_Sales)");
        QVERIFY(deploy(project(), m_job)->refusals.isEmpty());
        play(R"(
            table STAR.FACT_Sales {"snapshot": "none", "oneRowPerSourceId": null}
            load Sales {"pattern": "truncate-insert-full", "snapshot": null})");
        VERIFY_CONTAINS(planned(), "!Drop column snapshot_date of STAR.FACT_Sales. 2 values would be lost.");
        deployAndRun("Sales", "2026-03-02", "Unchanged 2");
    }
};

QTEST_GUILESS_MAIN(DeployTest)
#include "deploy_test.moc"
