#include "engine/undo/undo.h"

#include "engine/load/personalkey.h"
#include "engine/run/maintenance.h"
#include "engine/trace/trace.h"
#include "tests/support/textfiles.h"
#include "tests/support/warehousetest.h"

using namespace starwright;

class UndoTest : public WarehouseTest
{
    Q_OBJECT

    QString refusalOfUndo()
    {
        const Result<UndoPlan> plan = undoRun(project(), {}, m_job);
        return plan ? plan->refusals.value(0).message : plan.problem().message;
    }

    /// A line for each event, such as `2 changed undoRecords city Lyon>Nice`, and then for each absence.
    QString traced(const Name &table, const QString &key)
    {
        const Result<Trace> trace = traceKey(project(), table, key, m_job);
        if (!trace)
            return trace.problem().message;
        QStringList lines;
        for (const TraceEvent &event : trace->events) {
            QString line = QString("%1 %2 %3")
                               .arg(QString::number(event.processId), traceKeyword(event.kind),
                                    traceKeyword(event.evidence));
            for (const TraceEvent::Change &change : event.changes)
                line += QString(" %1 %2>%3")
                            .arg(change.column.name.text(), change.before.value_or(""),
                                 change.after.value_or(""));
            lines.append(line);
        }
        for (const TraceAbsence &absence : trace->absences)
            lines.append(traceKeyword(absence.cause));
        return lines.join(" | ");
    }

    void giveCustomers(int count, const QByteArray &firstTown)
    {
        QByteArray text = "id,town\n";
        for (int i = 1; i <= count; ++i)
            text += QByteArray::number(10'000 + i) + ',' + (i == 1 ? firstTown : "Cork") + '\n';
        writeTextFile(m_folder->path("data/SHOP.Customers.csv"), text);
    }

    void playFourNights()
    {
        play(R"(
            given SHOP.Customers
              id | town
              C1 | Lyon
              C2 | Cork
            run at 2026-03-01 06:00
            given SHOP.Customers
              id | town
              C1 | Nice
              C2 | Cork
            run at 2026-03-02 06:00
            given SHOP.Customers
              id | town
              C2 | Cork
            run at 2026-03-03 06:00
            given SHOP.Customers
              id | town
              C1 | Metz
              C2 | Cork
            run at 2026-03-04 06:00)");
    }

private slots:
    void initTestCase_data() { addDatabaseRows(); }
    void init()
    {
        qunsetenv(personalKeyVariable);
        startAfresh();
    }

    void recordsGrowWithTheRowsChanged()
    {
        play("project history");
        giveCustomers(1500, "Lyon");
        QCOMPARE(errorsIn(run()), "");
        QCOMPARE(errorsIn(run()), "");
        QCOMPARE(rows("SELECT count(*) FROM {sw_undo} WHERE process_id = 2"), "0");
        giveCustomers(1500, "Nice");
        QCOMPARE(errorsIn(run()), "");
        const QString step =
            rows("SELECT step FROM {sw_undo} WHERE process_id = 3 AND table_name = 'STAR.DIM_Customer'");
        QCOMPARE(rows("SELECT sw_undo_sign, city FROM {sw_undo_3_" + step + "}"), "-1 Lyon");
        QCOMPARE(refusalOfUndo() + refusalOfUndo(), "");

        // This row is past the sample, and only history can tell.
        alter("UPDATE {STAR.DIM_Customer} SET city = 'Ulm' WHERE id = '11500'");
        VERIFY_CONTAINS(refusalOfUndo(), "source_id “11500”");
        alter("DELETE FROM {STAR.DIM_Customer} WHERE id = '11500'");
        VERIFY_CONTAINS(refusalOfUndo(), "have since been added or deleted");
    }

    void undoThatBreaksOffLeavesAllAsItWas()
    {
        play("project history");
        playFourNights();
        const Names tables = {"STAR.DIM_Customer", "STAR.DIM_Customer_History", "sw_runs", "sw_run_loads",
                              "sw_undo"};
        const auto before = dumpTables(project(), tables);
        // The Dimension is written first, and then its history refuses.
        if (isPostgres())
            alter("ALTER TABLE {STAR.DIM_Customer_History} ADD CONSTRAINT c CHECK (NOT (is_current AND "
                  "delete_flag)) NOT VALID");
        else
            alter("CREATE TRIGGER c BEFORE UPDATE ON {STAR.DIM_Customer_History} BEGIN SELECT RAISE(ABORT, "
                  "'no'); END");
        VERIFY_CONTAINS(refusalOfUndo(), "The database says");
        QCOMPARE(dumpTables(project(), tables), before);
        alter(isPostgres() ? "ALTER TABLE {STAR.DIM_Customer_History} DROP CONSTRAINT c" : "DROP TRIGGER c");

        Job cancelled;
        QVERIFY(!undoRun(project(), {.announce = [&](const UndoPlan &) { cancelled.cancel(); }}, cancelled));
        VERIFY_RESULT(planUndo(project(), m_job));
        VERIFY_CONTAINS(undoRun(project(), {3}, m_job)->refusals.value(0).message, "the latest run is 4");
        QCOMPARE(dumpTables(project(), tables), before);
        QCOMPARE(refusalOfUndo(), "");
        QCOMPARE(rows("SELECT city, delete_flag FROM {STAR.DIM_Customer} WHERE id = 'C1'"), "Nice true");
    }

    void truncateKeepsNoRowsInRecords()
    {
        play("project shop");
        playFourNights();
        QCOMPARE(errorsIn(truncateTable(project(), "STAR.DIM_Customer", m_job)), "");
        VERIFY_CONTAINS(refusalOfUndo(), "STAR.DIM_Customer was truncated");
        QCOMPARE(rows(isPostgres() ? "SELECT count(*) FROM pg_tables WHERE tablename ~ '^sw_undo_'"
                                   : "SELECT count(*) FROM sqlite_schema WHERE name GLOB 'sw_undo_*'"),
                 "0");
    }

    void replacedRowsComeBackUnderViewsAndIndexes()
    {
        play(R"(
            source SHOP.Customers
              id text
              town text
            table PSA.Customers
              id text
              town text
            load Copy {"from": "SHOP.Customers", "into": "PSA.Customers", "pattern": "full", "sourceId": ["id"],
              "replacement": "renaming"}
            given SHOP.Customers
              id | town
              C1 | Lyon
            run
            sql CREATE UNIQUE INDEX mine ON {PSA.Customers} (id)
            sql CREATE VIEW {PSA.Towns} AS SELECT town FROM {PSA.Customers}
            given SHOP.Customers
              id | town
              C1 | Nice
            run
            given SHOP.Customers
              id | town
              C2 | Cork
            run)");
        QCOMPARE(rows("SELECT * FROM {PSA.Towns}"), "Cork");
        QCOMPARE(traced("PSA.Customers", "C1"),
                 "1 inserted undoRecords id >C1 town >Lyon | 2 changed undoRecords town Lyon>Nice | 3 "
                 "deleted undoRecords id C1> town Nice> | notInSource");
        QCOMPARE(refusalOfUndo() + refusalOfUndo(), "");
        QCOMPARE(rows("SELECT * FROM {PSA.Towns}"), "Lyon");
        alter("DROP INDEX " + QString(isPostgres() ? "psa.mine" : "mine"));
    }

    void traceSaysWhereValuesAreGone()
    {
        play("project shop\nsettings {\"undoRuns\": 2}");
        playFourNights();
        QCOMPARE(traced("STAR.DIM_Customer", "C1"), "1 inserted none | 2 changed none | 3 flagged "
                                                    "undoRecords | 4 returned undoRecords city Nice>Metz");
        QCOMPARE(traced("STAR.DIM_Customer", "C2"), "1 inserted table id >C2 city >Cork");
        QCOMPARE(traced("STAR.DIM_Customer", "C3"), "notInSource");
        VERIFY_CONTAINS(traced("STAR.DIM_Custmer", "C3"), "Did you mean STAR.DIM_Customer?");
    }

    void traceReadsHistory()
    {
        play("project history\nsettings {\"undoRuns\": 0}");
        playFourNights();
        QCOMPARE(traced("STAR.DIM_Customer_History", "C1"),
                 "1 inserted history id >C1 city >Lyon | 2 changed history city Lyon>Nice | 3 flagged "
                 "history | 4 returned history city Nice>Metz");
    }

    void traceFollowsFacts()
    {
        play(R"(
            project late-customer
            load Sales {"badRows": "quarantine", "deduplicate": {"method": "distinct"}}
            run at 2026-03-01 06:00
            given SHOP.Customers
              id | town
              C1 | Lyon
              C9 | Cork
            given SHOP.Sales
              sale | day        | customer | amount
              s2   | 2026-03-01 | C9       | 5
              s3   | 2026-01-15 | C1       | 1
              s4   | 2026-03-02 | C1       | much
            run at 2026-03-02 06:00
            given SHOP.Sales
              sale | day        | customer | amount
              s3   | 2026-01-15 | C1       | 1
              s5   | 2026-03-03 | C1       | 2
              s5   | 2026-03-03 | C1       | 2)");
        QCOMPARE(traced("STAR.FACT_Sales", "s1"),
                 "1 inserted undoRecords snapshot_date >2026-03-01 customer_sk >1 amount >10.00 | 2 deleted "
                 "undoRecords snapshot_date 2026-03-01> customer_sk 1> amount 10.00> | notInSource");
        QCOMPARE(traced("STAR.FACT_Sales", "s2"),
                 "1 inserted undoRecords snapshot_date >2026-03-01 customer_sk >0 amount >5.00 | 2 repaired "
                 "undoRecords customer_sk 0>2");
        QCOMPARE(traced("STAR.FACT_Sales", "s3"), "outsideWindow");
        QCOMPARE(traced("STAR.FACT_Sales", "s4"),
                 "2 quarantined quarantine amount >much customer >C1 day >2026-03-02 sale >s4 | quarantined");
        QCOMPARE(traced("STAR.FACT_Sales", "s5"), "deduplicated | notLoadedYet");
    }

    void traceTakesClearAndBusinessKeys()
    {
        play(R"(
            source CRM.People
              mail text
              shop integer
              town text
            table STAR.DIM_Person {"kind": "dimension"}
              mail text {"pii": true}
              town text
            table DV.HUB_Shop {"kind": "hub"}
              shop integer
            table DV.SAT_Shop {"kind": "satellite", "parent": "DV.HUB_Shop"}
              town text
            load People {"from": "CRM.People", "into": "STAR.DIM_Person", "pattern": "full-reload", "sourceId": ["shop", "mail"]}
            load Hub {"from": "CRM.People", "into": "DV.HUB_Shop", "pattern": "vault"}
            load Sat {"from": "CRM.People", "into": "DV.SAT_Shop", "pattern": "vault", "sourceId": ["shop"]}
            key the first key
            given CRM.People
              mail               | shop | town
              ann@secret.example | 7    | Lyon
            run at 2026-03-01 06:00
            given CRM.People
              mail               | shop | town
              ann@secret.example | 7    | Nice
            run at 2026-03-02 06:00)");
        const QString token = "521c24f16977e3e66ebd7a001ebc24ad4d99442d268229b3012093970439cb1a";
        const QString events =
            "1 inserted undoRecords mail >" + token + " town >Lyon | 2 changed undoRecords town Lyon>Nice";
        QCOMPARE(traced("STAR.DIM_Person", "7|ann@secret.example"), events);
        QCOMPARE(traceKey(project(), "STAR.DIM_Person", "7|ann@secret.example", m_job)->key, "7|" + token);
        QCOMPARE(traced("STAR.DIM_Person", "7|bob@secret.example"), "notInSource");
        VERIFY_CONTAINS(traced("STAR.DIM_Person", "ann@secret.example"),
                        "That is no key of STAR.DIM_Person.");
        QCOMPARE(traced("DV.SAT_Shop", "7"), "1 inserted table town >Lyon | 2 changed table town Lyon>Nice");
        QCOMPARE(traced("DV.HUB_Shop", "8"), "notInSource");

        qunsetenv(personalKeyVariable);
        QCOMPARE(traced("STAR.DIM_Person", "7|" + token), events);
        VERIFY_CONTAINS(traced("STAR.DIM_Person", "7|ann@secret.example"), "there is no key for its tokens");
    }
};

QTEST_GUILESS_MAIN(UndoTest)
#include "undo_test.moc"
