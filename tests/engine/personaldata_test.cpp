#include "engine/load/personalkey.h"
#include "engine/run/rehearsal.h"
#include "tests/support/textfiles.h"
#include "tests/support/warehousetest.h"

#include <QDirIterator>
#include <QProcess>

using namespace starwright;

/// Every personal value here has "secret" in it, or is a day in 1971.
class PersonalDataTest : public WarehouseTest
{
    Q_OBJECT

    /// Runs the real command line with and without --json, and keeps what it prints.
    void runCommand(int status, const QString &says);
    QStringList leaks() const;

    std::optional<QTemporaryDir> m_home;
    int m_printed = 0;

private slots:
    void initTestCase_data() { addDatabaseRows(); }
    void init();

    void noClearValueIsLeftAnywhere();
    void testShowsClearValues();
};

namespace {

constexpr auto personalKey = "the first key";

constexpr auto peopleProject = R"(
    source CRM.People
      mail text
      born date
      town text
      note text
      card text
    source SHOP.Sales
      sale integer
      mail text
      amount integer
    table STAR.DIM_Person {"kind": "dimension", "storeHistory": true, "keys": "derived"}
      mail text {"pii": true}
      born date {"pii": true}
      town text
    load People {"from": "CRM.People", "into": "STAR.DIM_Person", "pattern": "full-reload", "sourceId": ["mail"],
      "badRows": "quarantine", "querySettings": {"emptySourceOutput": false, "emptyTargetOutput": false},
      "checks": [{"name": "At", "condition": "mail LIKE '%@%' AND card IS NOT NULL", "action": "quarantine"},
      {"name": "Town", "condition": "town <> 'Nice'", "when": "after", "action": "warn"}]}
    given CRM.People
      mail               | born       | town | note        | card
      ann@secret.example | 1971-07-17 | Lyon | secret note | secret 1
      bob@secret.example | 1971-07-18 | Cork | secret note | secret 2
    given SHOP.Sales
      sale | mail                | amount
      1    | ann@secret.example  | 10
      2    | cat@secret.example  | 20
      3    | BOB@secret.example  | 30
    )";

constexpr auto otherPeople = R"(
    given CRM.People
      mail               | born       | town | note        | card
      ann@secret.example | 1971-07-19 | Nice | secret note | secret 1
      cat@secret.example | NULL       | Bern | secret note | secret 3
      dan@secret.example | 1971-07-32 | Graz | secret note | secret 4
      eve.secret.example | 1971-07-20 | Kiel | secret note | secret 5
    )";

constexpr auto otherTables = R"(
    table STAR.FACT_Unknown {"kind": "fact", "snapshot": "none"}
      person -> STAR.DIM_Person
    table STAR.FACT_Held {"kind": "fact", "snapshot": "none"}
      person -> STAR.DIM_Person
    table STAR.DIM_Buyer {"kind": "dimension"}
      mail text {"pii": true}
    table STAR.FACT_Inferred {"kind": "fact", "snapshot": "none"}
      buyer -> STAR.DIM_Buyer
    table DV.HUB_Person {"kind": "hub"}
      mail text {"pii": true}
    table DV.LINK_Sale {"kind": "link"}
      person -> DV.HUB_Person
      sale integer
    table DV.SAT_Person {"kind": "satellite", "parent": "DV.HUB_Person"}
      born date {"pii": true}
    table PSA.Sales
      mail text {"pii": true}
      amount integer
    transformation STG.V_Sales
      SELECT lower(mail) AS mail, amount FROM SHOP.Sales
    load Unknown {"from": "SHOP.Sales", "into": "STAR.FACT_Unknown", "pattern": "truncate-insert-full",
      "sourceId": ["sale", "mail"], "mapping": {"person": "mail"}, "querySettings": {"emptySourceOutput": false}}
    load Held {"from": "SHOP.Sales", "into": "STAR.FACT_Held", "pattern": "truncate-insert-full",
      "sourceId": ["sale"], "mapping": {"person": "mail"}, "orphans": "quarantine"}
    load Buyers {"from": "CRM.People", "into": "STAR.DIM_Buyer", "pattern": "diff-upsert", "sourceId": ["mail"],
      "badRows": "quarantine"}
    load Inferred {"from": "SHOP.Sales", "into": "STAR.FACT_Inferred", "pattern": "truncate-insert-full",
      "sourceId": ["sale"], "mapping": {"buyer": "mail"}, "orphans": "infer"}
    load Hub {"from": "CRM.People", "into": "DV.HUB_Person", "pattern": "vault", "badRows": "quarantine"}
    load Link {"from": "SHOP.Sales", "into": "DV.LINK_Sale", "pattern": "vault", "mapping": {"person": "mail"}}
    load Sat {"from": "CRM.People", "into": "DV.SAT_Person", "pattern": "vault", "sourceId": ["mail"],
      "badRows": "quarantine"}
    load Copy {"from": "STG.V_Sales", "into": "PSA.Sales", "pattern": "full"}
    )";

} // namespace

void PersonalDataTest::init()
{
    qputenv(personalKeyVariable, personalKey);
    m_home.emplace();
    startAfresh();
}

void PersonalDataTest::runCommand(int status, const QString &says)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char *variable :
         {"HOME", "TMPDIR", "SQLITE_TMPDIR", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"})
        environment.insert(variable, m_home->path());
    for (const QStringList &options : {QStringList(), QStringList{"--json"}}) {
        const QString printed = m_home->filePath(QString("printed-%1").arg(++m_printed));
        QProcess process;
        process.setProcessEnvironment(environment);
        process.setProcessChannelMode(QProcess::MergedChannels);
        process.setStandardOutputFile(printed);
        process.start(STARWRIGHT_BINARY_DIR "/starwright", QStringList{"run", m_folder->path()} + options);
        QVERIFY(process.waitForFinished(120'000));
        QVERIFY2(process.exitCode() == status, textOfFile(printed));
        VERIFY_CONTAINS(textOfFile(printed), says);
    }
}

QStringList PersonalDataTest::leaks() const
{
    QMap<QString, QByteArray> places;
    for (const QString &folder : {m_home->path(), m_folder->path()}) {
        for (QDirIterator files(folder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
             files.hasNext();) {
            if (const QString path = files.next(); !path.startsWith(m_folder->path("data/")))
                places[path] = textOfFile(path);
        }
    }
    const QString allTables =
        "SELECT quote_ident(schemaname) || '.' || quote_ident(tablename) FROM pg_tables "
        "WHERE schemaname NOT IN ('pg_catalog', 'information_schema') AND schemaname NOT LIKE 'pg_temp%'";
    for (const QStringList &table :
         isPostgres() ? queryWarehouse(project(), allTables) : QList<QStringList>())
        places[table[0]] = rows("SELECT * FROM " + table[0]).toUtf8();

    QStringList found;
    for (const auto &[place, bytes] : places.asKeyValueRange()) {
        // With the zero bytes left out, UTF-16 is found too.
        const QByteArray text = bytes.replace('\0', "").toLower();
        for (const char *value : {"secret", "1971-07", personalKey}) {
            if (const qsizetype at = text.indexOf(value); at >= 0)
                found.append(place + ": " + text.mid(std::max<qsizetype>(at - 80, 0), 160));
        }
    }
    // A search that misses the log or the warehouse would prove nothing.
    if (places.keys().filter("starwright.log").isEmpty() || !places.values().join().contains("Kiel"))
        found.append("The search is not complete.");
    return found;
}

void PersonalDataTest::noClearValueIsLeftAnywhere()
{
    play(peopleProject);
    play(otherTables);
    runCommand(0, "matches no member");
    // A reader keeps SQLite's write-ahead log from being removed.
    const std::shared_ptr<Rehearsal> reader = testLoads(project(), {.names = {"Copy"}}, m_job);
    play(otherPeople);
    runCommand(0, "The quarantine takes 1 bad row");
    QCOMPARE(rows("SELECT load_id, count(*) FROM {sw_quarantine} GROUP BY 1"), "held 1 | people 2 | sat 1");
    QCOMPARE(rows("SELECT count(*) FROM {STAR.DIM_Person_History} WHERE surrogate_key <> 0"), "5");
    QVERIFY(isPostgres() || QFileInfo(m_folder->path("warehouse.sqlite-wal")).size() > 0);

    play(R"(load People {"badRows": "fail"})");
    runCommand(1, "withheld as personal data");
    play(R"(
        given CRM.People
          mail               | born       | town | note | card
          ann@secret.example | 1971-07-19 | Nice | NULL | secret 1
          ann@secret.example | 1971-07-20 | Nice | NULL | secret 1
        )");
    runCommand(1, "Output Contains Duplicates");
    play(R"(load People {"deduplicate": {"method": "latest", "by": ["town"]}})");
    runCommand(1, "There is a tie");
    play(R"(
        given CRM.People
          ann@secret.example | 1971-07-19 | Nice | NULL | secret 1
        )");
    runCommand(1, "There is no column");

    play(otherPeople);
    play(R"(
        load People {"badRows": "quarantine"}
        load Held {"orphans": "fail"}
        )");
    runCommand(1, "Load those members first");
    play(R"(load Held {"orphans": "quarantine"})");
    const QStringList breaking =
        isPostgres() ? QStringList{"CAST(mail AS integer)", "extract(day FROM now() AT TIME ZONE mail)",
                                   "extract(day FROM make_date(1971, 7, 22 + CAST(amount AS integer)))"}
                     : QStringList{"json_extract('[]', mail)"};
    for (const QString &amount : breaking) {
        play(sql("transformation STG.V_Sales\n  SELECT mail, %1 AS amount FROM SHOP.Sales", amount));
        runCommand(1, "withheld as personal data");
    }
    QCOMPARE(leaks().join(u'\n'), "");
}

void PersonalDataTest::testShowsClearValues()
{
    play(peopleProject);
    play("run");
    play(R"(
        given CRM.People
          mail               | born       | town | note | card
          ann@secret.example | 1971-07-17 | Lyon | NULL | 1
          bob@secret.example | 1971-07-18 | Bern | NULL | 2
          eve.secret.example | 1971-07-20 | Kiel | NULL | 3
        )");
    const std::shared_ptr<Rehearsal> test = testLoads(project(), {}, m_job);
    const auto shown = [&](const Result<SharedRows> &opened, QList<Cell> Row::*cells = &Row::cells) {
        const Result<QList<Row>> page = opened ? (*opened)->fetch(0, 10, m_job) : opened.problem();
        QStringList values;
        for (const Row &row : page ? *page : QList<Row>()) {
            for (const Cell &cell : row.*cells)
                values.append(cell.value_or("NULL"));
        }
        return values.join(u' ');
    };
    QCOMPARE(shown(test->targetOutput("People", Mark::Unchanged, {}, m_job)),
             "ann@secret.example ann@secret.example 1971-07-17 Lyon false");
    const Result<SharedRows> updates = test->targetOutput("People", Mark::Update, {}, m_job);
    QCOMPARE(shown(updates), "bob@secret.example bob@secret.example 1971-07-18 Bern false");
    QCOMPARE(shown(updates, &Row::oldCells), "bob@secret.example bob@secret.example 1971-07-18 Cork false");
    VERIFY_CONTAINS(shown(test->quarantined("People", {}, m_job)), "eve.secret.example 1971-07-20 Kiel");
}

QTEST_GUILESS_MAIN(PersonalDataTest)
#include "personaldata_test.moc"
