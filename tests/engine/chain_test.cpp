#include "engine/load/procedure.h"
#include "engine/rows/quarantinerows.h"
#include "engine/run/maintenance.h"
#include "engine/run/rehearsal.h"
#include "tests/support/warehousetest.h"

#include <QRandomGenerator>

using namespace starwright;

/// What scenarios cannot say about the steps of the chain.
class ChainTest : public WarehouseTest
{
    Q_OBJECT

    /// The cells of these columns, as `rows` joins them.
    QString cells(const Result<SharedRows> &opened, const Names &columns);

private slots:
    void initTestCase_data() { addDatabaseRows(); }
    void init() { startAfresh(); }

    void historyDoesNotDependOnDelivery_data();
    void historyDoesNotDependOnDelivery();
    void tryingChecksCountsWhatWouldFail();
    void quarantineIsFiltered();
    void procedureShowsEachStep();
};

namespace {

/// One row of the input Homes (town and phone) or Tiers (tier).
struct Version
{
    int key = 0;
    QDate day;
    bool isOfHomes = true;
    bool deletes = false;
    QString value = "NULL";
    QString phone = "NULL";
};

enum class Inputs { One, Two, TwoWithOneThatDeletes };

QList<Version> randomVersions(QRandomGenerator &random, Inputs inputs)
{
    const auto anyValue = [&] { return QStringList{"a", "a", "b", "NULL"}[random.bounded(4)]; };
    QList<Version> versions;
    for (int key = 1; key <= 40; ++key) {
        for (QDate day(2026, 1, 1); day.day() <= 8; day = day.addDays(1)) {
            for (const bool isOfHomes : {true, false}) {
                if (random.bounded(2) == 0 || (!isOfHomes && inputs == Inputs::One))
                    continue;
                if ((isOfHomes || inputs == Inputs::Two) && random.bounded(4) == 0)
                    versions.append({key, day, isOfHomes, true});
                else
                    versions.append({key, day, isOfHomes, false, anyValue(), anyValue()});
            }
        }
    }
    return versions;
}

/// A key's town, phone, tier and flag on a day. Its versions are in the order of their days.
QString stateOn(QDate day, const QList<Version> &versions, Inputs inputs)
{
    QMap<bool, QString> values = {{true, "NULL"}, {false, "NULL"}};
    QMap<bool, bool> saysDeleted;
    QString phone = "NULL";
    for (const Version &version : versions) {
        if (version.isOfHomes && !version.deletes)
            phone = version.phone;
        if (version.day > day)
            continue;
        if (!version.deletes)
            values[version.isOfHomes] = version.value;
        if (version.isOfHomes || inputs == Inputs::Two)
            saysDeleted[version.isOfHomes] = version.deletes;
    }
    const bool isDeleted = !saysDeleted.isEmpty() && !saysDeleted.values().contains(false);
    return QStringList{values[true], phone, values[false], isDeleted ? "true" : "false"}.join(u' ');
}

/// The rows that the history must have, and the Dimension.
std::pair<QStringList, QStringList> expectedRows(QList<Version> versions, Inputs inputs)
{
    std::ranges::stable_sort(versions, {}, &Version::day);
    QMap<int, QList<Version>> byKey;
    for (const Version &version : std::as_const(versions))
        byKey[version.key].append(version);

    QStringList history;
    QStringList current;
    for (const auto &[key, own] : byKey.asKeyValueRange()) {
        QString before;
        for (const Version &version : std::as_const(own)) {
            const QString state = QString("%1 %2").arg(key).arg(stateOn(version.day, own, inputs));
            const QString moment = version.day.toString(" yyyy-MM-dd 00:00:00");
            if (state == before)
                continue;
            if (!before.isEmpty())
                history.last() += moment + " false";
            history.append(state + moment);
            before = state;
        }
        history.last() += " 9999-12-31 00:00:00 true";
        current.append(before);
    }
    history.sort();
    current.sort();
    return {history, current};
}

QString givenVersions(const QList<Version> &versions)
{
    QString homes = "given CRM.Homes\n  id | since | op | town | phone\n";
    QString tiers = "given CRM.Tiers\n  id | since | op | tier | phone\n";
    for (const Version &version : versions) {
        (version.isOfHomes ? homes : tiers) +=
            QString("  %1 | %2 | %3 | %4 | %5\n")
                .arg(QString::number(version.key), version.day.toString(Qt::ISODate),
                     version.deletes ? "D" : "U", version.value, version.phone);
    }
    return homes + tiers;
}

constexpr auto itemsProject = R"(
    source SHOP.Items
      id integer
      code text
      price decimal(8,2)
    table STAR.DIM_Item {"kind": "dimension"}
      code text
      price decimal(8,2)
    load Items {"from": "SHOP.Items", "into": "STAR.DIM_Item", "pattern": "full-reload", "sourceId": ["id"]}
    given SHOP.Items
      id | code | price
      1  | AA   | 1
      2  | bb   | -2
      3  | CC   | NULL
      4  | DD   | four
      5  | AA   | 500
    )";

} // namespace

QString ChainTest::cells(const Result<SharedRows> &opened, const Names &columns)
{
    const Result<QList<Row>> page = opened ? (*opened)->fetch(0, 100, m_job) : opened.problem();
    if (!page)
        return page.problem().message;
    QStringList lines;
    for (const Row &row : *page) {
        QStringList values;
        for (const Name &column : columns)
            values.append(
                row.cells.value(namesOf((*opened)->columns()).indexOf(column), "?").value_or("NULL"));
        lines.append(values.join(u' '));
    }
    return lines.join(" | ");
}

void ChainTest::historyDoesNotDependOnDelivery_data()
{
    QTest::addColumn<int>("seed");
    QTest::newRow("one input") << int(Inputs::One);
    QTest::newRow("two inputs") << int(Inputs::Two);
    QTest::newRow("two inputs, one that deletes") << int(Inputs::TwoWithOneThatDeletes);
}

void ChainTest::historyDoesNotDependOnDelivery()
{
    QFETCH(const int, seed);
    const auto inputs = Inputs(seed);
    play(QString(R"(
        source CRM.Homes
          id integer
          since date
          op text
          town text
          phone text
        source CRM.Tiers
          id integer
          since date
          tier text
          %1
        table STAR.DIM_Member {"kind": "dimension", "storeHistory": true}
          town text
          phone text {"onChange": "overwrite"}
          tier text
        load Members {"into": "STAR.DIM_Member", "pattern": "diff-upsert", "sourceId": ["id"],
          "validFrom": "since", "deleteDetection": {"indicator": "op = 'D'"}, %2}
        )")
             .arg(inputs == Inputs::Two ? "op text" : "",
                  inputs == Inputs::One ? R"("from": "CRM.Homes", "mapping": {"tier": null})"
                                        : R"("from": ["CRM.Homes", "CRM.Tiers"])"));
    const auto stored = [&](const char *select) {
        return rows(
                   sql("SELECT source_id, town, phone, tier, delete_flag%1 WHERE surrogate_key <> 0", select))
            .split(" | ");
    };

    QRandomGenerator random(seed);
    QList<Version> versions = randomVersions(random, inputs);
    for (const qsizetype runs : {1, 2, 5}) {
        std::shuffle(versions.begin(), versions.end(), random);
        for (qsizetype night = 0; night < runs; ++night) {
            const QList<Version> soFar = versions.first(versions.size() * (night + 1) / runs);
            // Each night also brings a few versions again.
            play(givenVersions(soFar.sliced(std::max<qsizetype>(versions.size() * night / runs - 10, 0))));
            QCOMPARE(errorsIn(run({.overrideGuards = true})), "");
            const auto [history, current] = expectedRows(soFar, inputs);
            QCOMPARE(stored(", valid_from, valid_to, is_current FROM {STAR.DIM_Member_History}"), history);
            QCOMPARE(stored(" FROM {STAR.DIM_Member}"), current);
        }
        play(givenVersions(versions));
        const Counts again = run().loads.value(0).counts;
        QCOMPARE(again.read, versions.size());
        QCOMPARE(again.inserted + again.updated + again.deleted, 0);
        QCOMPARE(errorsIn(truncateTable(project(), "STAR.DIM_Member", m_job)), "");
    }
}

void ChainTest::tryingChecksCountsWhatWouldFail()
{
    play(itemsProject);
    Load load = *project().load("Items");
    const auto addCheck = [&](const char *condition, CheckTime when) {
        load.checks.append({.condition = condition, .when = when, .action = CheckAction::Fail});
    };
    addCheck("price >= 0", CheckTime::Before);
    addCheck("count(*) OVER (PARTITION BY code) = 1", CheckTime::Before);
    addCheck("count(*) > 4", CheckTime::Before);
    addCheck("price IS NULL OR price < 100", CheckTime::After);

    const std::shared_ptr<Rehearsal> tried = tryChecks(project(), load, m_job);
    QCOMPARE(errorsIn(tried->report()), "");
    QStringList found;
    for (const CheckReport &check : tried->report().loads.first().checks)
        found.append(
            sql("%1 of %2 %3", check.failedRows, check.judgedRows, check.passed ? "passed" : "failed"));
    QCOMPARE(found.join(", "), "2 of 4 failed, 2 of 4 failed, 0 of 4 failed, 1 of 4 failed");
    QCOMPARE(cells(tried->failingRows("Items", 0, {}, m_job), {"source_id", "price"}), "2 -2.00 | 3 NULL");
    QCOMPARE(cells(tried->failingRows("Items", 1, {}, m_job), {"source_id"}), "1 | 5");
    QCOMPARE(cells(tried->failingRows("Items", 3, {}, m_job), {"source_id"}), "5");
    QVERIFY(dumpTables(project(), {"STAR.DIM_Item", "sw_quarantine"}).isEmpty());

    addCheck("prize > 0", CheckTime::Before);
    QCOMPARE(tryChecks(project(), load, m_job)->report().problems.value(0).field, "checks[4].condition");
}

void ChainTest::quarantineIsFiltered()
{
    play(itemsProject);
    play(R"(
        load Items {"badRows": "quarantine", "checks": [{"name": "Priced", "condition": "price >= 0", "action": "quarantine"}]}
        table PSA.Items
          price decimal(8,2)
        load Copy {"from": "SHOP.Items", "into": "PSA.Items", "pattern": "full", "badRows": "quarantine"}
        run Items
        run Copy
        )");
    const auto filtered = [&](const QuarantineFilter &filter, const Names &columns) {
        return cells(openQuarantine(project(), filter, m_job), columns);
    };
    QCOMPARE(filtered({}, {"load", "line"}), "Copy 5 | Items 3 | Items 4 | Items 5");
    QCOMPARE(filtered({.table = "STAR.DIM_Item"}, {"source_id", "price"}), "2 -2 | 3 NULL | 4 four");
    QCOMPARE(filtered({.load = "Copy"}, {"code", "reason"}),
             "DD Column price: It cannot be read as decimal(8,2).");
    QCOMPARE(filtered({.processId = 2}, {"load", "line"}), "Copy 5");
    QCOMPARE(filtered({.search = "PRICED"}, {"source_id"}), "2 | 3");
    QCOMPARE(filtered({.load = "Items", .search = "four"}, {"source_id"}), "4");
    QCOMPARE(filtered({.load = "Copy", .processId = 1}, {"line"}), "");
}

void ChainTest::procedureShowsEachStep()
{
    play(R"(
        source CRM.Changes
          id integer
          mail text
          op text
          since date
          sent timestamp
        table STAR.DIM_Member {"kind": "dimension", "storeHistory": true}
          mail text {"pii": true}
        load Members {"from": "CRM.Changes", "into": "STAR.DIM_Member", "pattern": "full-reload", "sourceId": ["id"],
          "validFrom": "since", "incrementalColumn": "sent", "badRows": "quarantine",
          "deduplicate": {"method": "latest", "by": ["sent"]}, "deleteDetection": {"indicator": "op = 'D'"},
          "checks": [{"condition": "mail LIKE '%@%'", "action": "quarantine"}, {"condition": "length(mail) = 64", "when": "after"}]}
        table STAR.DIM_Now {"kind": "dimension"}
          mail text
        load Now {"from": "STAR.DIM_Member_History", "into": "STAR.DIM_Now", "pattern": "full-reload", "sourceId": ["source_id"]}
        table DV.HUB_Member {"kind": "hub"}
          id integer
        table DV.SAT_Member {"kind": "satellite", "parent": "DV.HUB_Member"}
          op text
        load Sat {"from": "CRM.Changes", "into": "DV.SAT_Member", "pattern": "vault", "sourceId": ["id"]}
        )");
    const QMap<Name, QStringList> parts = {
        {"Members",
         {"-- Deduplication", "-- Data quality, before", "LIKE '%@%'", "op = 'D'", "-- Versioning",
          "-- Row condensing", "sw_versions", "-- Data quality, after", "length(mail) = 64"}},
        {"Now", {"-- Delete detection", "-- Scd", "is_current"}},
        {"Sat", {"sha256(", "hash_diff"}}};
    for (const auto &[load, wanted] : parts.asKeyValueRange()) {
        const Result<QString> procedure = procedureOf(project(), load, m_job);
        VERIFY_RESULT(procedure);
        for (const QString &part : wanted)
            VERIFY_CONTAINS(*procedure, part);
    }
}

QTEST_GUILESS_MAIN(ChainTest)
#include "chain_test.moc"
