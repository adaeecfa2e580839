#include "engine/database/database.h"
#include "engine/load/personalkey.h"
#include "engine/run/maintenance.h"
#include "tests/support/deployfixture.h"
#include "tests/support/textfiles.h"

#include <QMessageAuthenticationCode>

using namespace starwright;

namespace {

QString tokenFor(const QByteArray &value)
{
    return QMessageAuthenticationCode::hash(value, "k1", QCryptographicHash::Sha256).toHex();
}

QString sha256Of(const QString &text)
{
    return QCryptographicHash::hash(text.toUtf8(), QCryptographicHash::Sha256).toHex();
}

QString keyDerivedFrom(const QString &sourceId)
{
    return QString::number(sha256Of("default|" + sourceId).left(16).toULongLong(nullptr, 16) & ~(1ULL << 63));
}

} // namespace

/// Changes to what the keys of filled tables are made of, tokens included.
class DeployKeysTest : public DeployFixture
{
    Q_OBJECT

    /// The tables, or on SQLite the files, that hold a text.
    QString placesOf(const QByteArray &text)
    {
        QStringList places;
        if (!isPostgres()) {
            for (const char *file : {"warehouse.sqlite", "warehouse.sqlite-wal"}) {
                if (QFile::exists(m_folder->path(file)) && textOfFile(m_folder->path(file)).contains(text))
                    places += file;
            }
            return places.join(u' ');
        }
        return rows(sql("SELECT tablename FROM pg_tables WHERE schemaname NOT IN ('pg_catalog', "
                        "'information_schema') AND "
                        "schemaname NOT LIKE 'pg_temp%' AND strpos(CAST(query_to_xml(format('SELECT * FROM "
                        "%I.%I', schemaname, tablename), "
                        "TRUE, TRUE, '') AS text), %1) > 0",
                        literal(text)));
    }

private slots:
    void initTestCase_data() { addDatabaseRows(); }

    void init()
    {
        qputenv(personalKeyVariable, "k1");
        startAfresh();
    }

    void aMarkReachesEveryPlaceTheValueWent()
    {
        play(R"(
            project late-customer
            table STAR.DIM_Customer {"keys": "derived", "storeHistory": true}
            load Customers {"querySettings": {"emptySourceOutput": false}}
            table STAR.FACT_Held {"kind": "fact", "snapshot": "none"}
              customer_sk -> STAR.DIM_Customer
            load Held {"from": "SHOP.Sales", "into": "STAR.FACT_Held", "pattern": "truncate-insert-full", "sourceId": ["sale"],
              "orphans": "quarantine", "mapping": {"customer_sk": "customer"}}
            transformation STAR.V_Mails
              SELECT id AS mail FROM STAR.DIM_Customer WHERE surrogate_key <> 0
            table MART.Mails
              mail text
            load Mails {"from": "STAR.V_Mails", "into": "MART.Mails", "pattern": "merge", "sourceId": ["mail"]}
            given SHOP.Customers
              id             | town
              ann@secret.org | Lyon
            given SHOP.Sales
              sale | day        | customer       | amount
              s1   | 2026-03-01 | ann@secret.org | 10
              s2   | 2026-03-01 | bob@secret.org | 5
            run at 2026-03-01 06:00
            given SHOP.Customers
              id             | town
              ann@secret.org | Nice
            run at 2026-03-02 06:00
            table STAR.DIM_Customer
              id text {"pii": true}
              city text
            run at 2026-03-03 06:00
            expect refused Tokenise column id of STAR.DIM_Customer. 3 clear values would be replaced by tokens)");
        QVERIFY(!placesOf("secret.org").isEmpty());
        // Another program has the file open, so its log is not removed.
        const std::unique_ptr<Database> reader = openWarehouse(project(), Access::Read);
        QVERIFY(reader->exists("sw_runs"));
        deployAndRun("Customers", "2026-03-03", "Unchanged 1");
        QCOMPARE(placesOf("secret.org"), "");

        const QString ann = tokenFor("ann@secret.org");
        const QString bob = tokenFor("bob@secret.org");
        QCOMPARE(rows("SELECT surrogate_key, source_id, id, city FROM {STAR.DIM_Customer_History}"),
                 sql("0  Unknown Unknown | %1 %2 %2 Lyon | %1 %2 %2 Nice", keyDerivedFrom(ann), ann));
        QCOMPARE(rows("SELECT mail FROM {MART.Mails}"), ann);
        QCOMPARE(rows("SELECT unmatched FROM {sw_orphans}"), bob);
        VERIFY_CONTAINS(rows("SELECT row_values FROM {sw_quarantine}"), bob);
        play(R"(
            given SHOP.Customers
              id             | town
              ann@secret.org | Nice
              bob@secret.org | Cork
            run at 2026-03-09 06:00
            expect Sales: Repaired 1
            expect Held: Insert 1, Unchanged 1
            expect Mails: Insert 1, Unchanged 1)");
        QCOMPARE(rows("SELECT source_id, customer_sk FROM {STAR.FACT_Sales}"),
                 sql("s1 %1 | s2 %2", keyDerivedFrom(ann), keyDerivedFrom(bob)));
        play("key k2\nrun at 2026-03-10 06:00\nexpect refused another than the one");
    }

    void onePartOfASourceIdIsTokenised()
    {
        play(R"(
            project shop
            load Customers {"sourceId": ["town", "id"]}
            given SHOP.Customers
              id     | town
              "a|\b" | "x\|\p"
            run at 2026-03-01 06:00
            table STAR.DIM_Customer
              id text {"pii": true}
              city text)");
        qunsetenv(personalKeyVariable);
        VERIFY_CONTAINS(described(deploy(project(), m_job, {true})),
                        "refused: Deploying makes tokens of stored values, and there is no key");
        play("key k1");
        deployAndRun("Customers", "2026-03-02", "Unchanged 1");
        QCOMPARE(rows("SELECT source_id FROM {STAR.DIM_Customer} WHERE surrogate_key = 1"),
                 R"(x\\\|\\p|)" + tokenFor(R"(a|\b)"));

        play("table STAR.DIM_Customer\n  id text\n  city text");
        VERIFY_CONTAINS(planned(), "refused: The Source IDs of STAR.DIM_Customer hold tokens");
    }

    void anEmptiedTableLeavesNoClearValue()
    {
        loadTwoNights();
        QCOMPARE(truncateTable(project(), "STAR.DIM_Customer", m_job).status, Status::Succeeded);
        play("table STAR.DIM_Customer\n  id text\n  city text {\"pii\": true}\nrun at 2026-03-03 "
             "06:00\nexpect Insert 2");
        QCOMPARE(placesOf("Lyon") + placesOf("Cork"), "");
    }

    void unmarkingEmptiesTheTokens()
    {
        loadTwoNights();
        play("table STAR.DIM_Customer\n  id text\n  city text {\"pii\": true}");
        deployAndRun("Customers", "2026-03-03", "Unchanged 2");
        play("table STAR.DIM_Customer\n  id text\n  city text");
        VERIFY_CONTAINS(
            planned(),
            "!Take the “pii” mark off column city of STAR.DIM_Customer. 5 tokens cannot be turned back");
        deployAndRun("Customers", "2026-03-04", "Update 2");
        QCOMPARE(rows("SELECT city FROM {STAR.DIM_Customer_History}"),
                 "Cork | NULL | NULL | NULL | Nice | Unknown");
    }

    void aRetypedSourceIdStillFindsItsRows()
    {
        loadTwoNights();
        play("table STAR.DIM_Customer\n  id integer\n  city text");
        VERIFY_CONTAINS(planned(),
                        "!Spell the Source IDs of STAR.DIM_Customer by their new type. 1 Source ID changes");
        alter("UPDATE {STAR.DIM_Customer} SET source_id = '2' WHERE source_id = '1'");
        VERIFY_CONTAINS(
            planned(),
            "refused: With this change STAR.DIM_Customer would hold these keys more than once: “2”.");
        alter("UPDATE {STAR.DIM_Customer} SET source_id = '1' WHERE source_id = '2'");
        deployAndRun("Customers", "2026-03-03", "Unchanged 2");
        QCOMPARE(rows("SELECT surrogate_key, source_id, id FROM {STAR.DIM_Customer_History}"),
                 "0  NULL | 1 2 2 | 2 1 1 | 2 1 1");
    }

    void anotherSourceIdIsMadeOfStoredValues()
    {
        loadTwoNights();
        play(R"(load Customers {"sourceId": ["id", "town"]})");
        deployAndRun("Customers", "2026-03-03", "Unchanged 2");
        QCOMPARE(rows("SELECT source_id, city FROM {STAR.DIM_Customer_History} WHERE version_key > 0"),
                 "02|Cork Cork | 1|Nice Lyon | 1|Nice Nice");
        play("source SHOP.Customers\n  id text\n  town text\n  code text\nload Customers {\"sourceId\": "
             "[\"code\"]}");
        VERIFY_CONTAINS(
            planned(),
            "!Change the Source ID of STAR.DIM_Customer from id, town to code. The Table has no columns");
    }

    void referencesFollowOtherKeys()
    {
        play(R"(
            project late-customer
            load Sales {"orphans": "infer"}
            run at 2026-03-01 06:00
            table STAR.DIM_Customer {"keys": "derived"})");
        deployAndRun("Customers", "2026-03-02", "Delete 0, Unchanged 1");
        QCOMPARE(rows("SELECT source_id, customer_sk FROM {STAR.FACT_Sales}"),
                 sql("s1 %1 | s2 %2", keyDerivedFrom("C1"), keyDerivedFrom("C9")));
        play("table STAR.DIM_Customer {\"keys\": \"sequence\"}\ngiven SHOP.Customers\n  id | town\n  C1 | "
             "Lyon\n  C2 | Cork");
        deployAndRun("Customers", "2026-03-02", "Insert 1, Delete 0");
        QCOMPARE(rows("SELECT surrogate_key, source_id FROM {STAR.DIM_Customer} WHERE surrogate_key > 0"),
                 "3 C1 | 4 C9 | 5 C2");
        QCOMPARE(rows("SELECT source_id, customer_sk FROM {STAR.FACT_Sales}"), "s1 3 | s2 4");
    }

    void hashKeysFollowAMarkedBusinessKey()
    {
        play(R"(
            source SHOP.Visits
              mail text
              day integer
              town text
            table DV.HUB_Person {"kind": "hub"}
              mail text
            table DV.LINK_Visit {"kind": "link"}
              person_key -> DV.HUB_Person
              day integer
            table DV.SAT_Visit {"kind": "satellite", "parent": "DV.LINK_Visit"}
              town text
            load Hub {"from": "SHOP.Visits", "into": "DV.HUB_Person", "pattern": "vault"}
            load Link {"from": "SHOP.Visits", "into": "DV.LINK_Visit", "pattern": "vault", "mapping": {"person_key": "mail"}}
            load Sat {"from": "SHOP.Visits", "into": "DV.SAT_Visit", "pattern": "vault", "sourceId": ["mail", "day"]}
            given SHOP.Visits
              mail           | day | town
              ann@secret.org | 3   | Lyon
            run at 2026-03-01 06:00
            table DV.HUB_Person
              mail text {"pii": true}
            table DV.SAT_Visit
              town text {"pii": true})");
        deployAndRun("Sat", "2026-03-02", "Insert 0, Unchanged 1");
        play("run at 2026-03-03 06:00\nexpect Hub: Insert 0\nexpect Link: Insert 0");
        const QString person = sha256Of(tokenFor("ann@secret.org"));
        QCOMPARE(rows("SELECT hash_key, hash_diff FROM {DV.SAT_Visit}"),
                 sha256Of(person + "|3") + u' ' + sha256Of(tokenFor("Lyon")));
        QCOMPARE(placesOf("secret.org") + placesOf(sha256Of("ann@secret.org").toUtf8()), "");
    }
};

QTEST_GUILESS_MAIN(DeployKeysTest)
#include "deploykeys_test.moc"
