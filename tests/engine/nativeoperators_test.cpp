#include "tests/support/textfiles.h"
#include "tests/support/warehousetest.h"

#include <QRandomGenerator>

using namespace starwright;

/// Plays the same random nights with the native operators and with SQL alone.
class NativeOperatorsTest : public QObject
{
    Q_OBJECT

private slots:
    void agreeWithSql_data();
    void agreeWithSql();
};

namespace {

constexpr auto nativeModel = R"(
    source STG.People {"nullValues": [""]}
      code text
      part integer
      note text
      price decimal(9,3)
      share real
      seen timestamp
    source STG.Visits {"nullValues": [""]}
      id integer
      day date
      code text
      part integer
      price decimal(9,3)
    table DWH.DIM_Person {"kind": "dimension", "storeHistory": true}
      note text
      price decimal(6,2)
      share real
      seen timestamp {"onChange": "ignore"}
    table DWH.DIM_Hashed {"kind": "dimension", "keys": "derived"}
      note text
    table PSA.Merged
      share real
      code text
      part integer
      price decimal(9,3)
    table DV.HUB_Person {"kind": "hub"}
      code text
      part integer
    table DV.SAT_Person {"kind": "satellite", "parent": "DV.HUB_Person"}
      note text
    table DWH.FACT_Visits {"kind": "fact", "oneRowPerSourceId": false}
      person -> DWH.DIM_Person
      version -> DWH.DIM_Person_History
      price decimal(6,2)
    load People {"from": "STG.People", "into": "DWH.DIM_Person", "pattern": "full-reload",
      "sourceId": ["code", "part"], "badRows": "quarantine", "deduplicate": {"method": "latest", "by": ["seen"]}}
    load Hashed {"from": "STG.People", "into": "DWH.DIM_Hashed", "pattern": "diff-upsert",
      "sourceId": ["part", "code"], "deduplicate": {"method": "latest", "by": ["seen"]}}
    load Merged {"from": "STG.People", "into": "PSA.Merged", "pattern": "merge",
      "sourceId": ["share", "code", "part"], "badRows": "quarantine", "deduplicate": {"method": "distinct"}}
    load Hub {"from": "STG.People", "into": "DV.HUB_Person", "pattern": "vault"}
    load Satellite {"from": "STG.People", "into": "DV.SAT_Person", "pattern": "vault",
      "sourceId": ["code", "part"], "deduplicate": {"method": "latest", "by": ["seen"]}}
    load Visits {"from": "STG.Visits", "into": "DWH.FACT_Visits", "pattern": "truncate-insert-periodic",
      "sourceId": ["id"], "snapshot": "day", "synchronizeDays": 5, "fullReloadWhenPartitionEmpty": true,
      "loopIncrement": 3, "badRows": "quarantine", "mapping": {"person": ["code", "part"], "version": ["code", "part"]}}
)";

/// Files in which each night changes a tenth of the rows, and loses and gains as many.
class RandomNights
{
public:
    RandomNights(quint32 seed, int people, int padding)
        : m_random(seed), m_people(people), m_padding(padding, 'x')
    {}

    QByteArray people(int night)
    {
        QByteArrayList lines;
        for (int person = 0; person < m_people; ++person) {
            if (m_random.bounded(10) == 0)
                continue;
            QRandomGenerator own(m_random.bounded(10) == 0 ? m_random.generate() : person);
            const QByteArray line =
                QByteArrayList{keyOf(person), pick(own, {"", "a", "A", "a ", "\"\"\"\"", "\"ä,\n|\\\""}),
                               priceFrom(own), pick(own, {"", "0", "-0.5", "1e300", "2", "0.1"})}
                    .join(',');
            lines.append(line + ",2026-01-0" + QByteArray::number(night) + " 10:00");
            if (m_random.bounded(50) == 0)
                lines.append(line + ",2025-01-01");
        }
        return file("code,part,note,price,share,seen", lines);
    }

    QByteArray visits()
    {
        QByteArrayList lines;
        for (int visit = 0; visit < m_people; ++visit) {
            QRandomGenerator own(m_random.bounded(10) == 0 ? m_random.generate() : visit);
            const QDate day = QDate(2026, 1, 4).addDays(-own.bounded(12));
            if (m_random.bounded(10) > 0) {
                lines.append(QByteArrayList{QByteArray::number(visit), day.toString(Qt::ISODate).toUtf8(),
                                            own.bounded(20) == 0 ? ",1" : keyOf(own.bounded(m_people)),
                                            priceFrom(own)}
                                 .join(','));
            }
        }
        return file("id,day,code,part,price", lines);
    }

private:
    static QByteArray pick(QRandomGenerator &random, const QByteArrayList &values)
    {
        return values[random.bounded(values.size())];
    }

    /// Some are rounded, and a few too large for the Tables.
    static QByteArray priceFrom(QRandomGenerator &random)
    {
        return random.bounded(100) == 0 ? "123456.5"
                                        : pick(random, {"", "1", "1.5", "-2.505", "0.004", "9999.99"});
    }

    /// Many share a start, or are the start of another.
    QByteArray keyOf(int person) const
    {
        const QByteArrayList starts = {"", "|", "\\", "\x01", "é", "CUSTOMER-0000000", m_padding};
        const QByteArrayList parts = {
            "0", "-1", "10", "9007199254740993", "9007199254740992", "-9223372036854775808"};
        const int code = person / int(parts.size());
        return starts[code % starts.size()] + QByteArray::number(code / starts.size())
               + m_padding.first(code % 2 * m_padding.size()) + ',' + parts[person % parts.size()];
    }

    QByteArray file(const QByteArray &header, QByteArrayList lines)
    {
        std::ranges::shuffle(lines, m_random);
        return header + '\n' + lines.join('\n') + '\n';
    }

    QRandomGenerator m_random;
    int m_people;
    QByteArray m_padding;
};

} // namespace

void NativeOperatorsTest::agreeWithSql_data()
{
    QTest::addColumn<quint32>("seed");
    QTest::addColumn<int>("people");
    QTest::addColumn<int>("padding");
    for (quint32 seed = 1; seed <= 3; ++seed)
        QTest::addRow("seed %u", seed) << seed << 300 << 3;
    // The stages are twice the operators' memory, and the Source IDs alone do not fit into it.
    QTest::addRow("spilling") << 4U << 24'000 << 420;
    QTest::addRow("rows larger than a block") << 5U << 60 << 70'000;
}

void NativeOperatorsTest::agreeWithSql()
{
    QFETCH(const quint32, seed);
    QFETCH(const int, people);
    QFETCH(const int, padding);
    const Names tables = {"DWH.DIM_Person",  "DWH.DIM_Person_History", "DWH.DIM_Hashed",
                          "PSA.Merged",      "DV.HUB_Person",          "DV.SAT_Person",
                          "DWH.FACT_Visits", "sw_quarantine",          "sw_orphans"};
    std::array<ScenarioFolder, 2> folders = {ScenarioFolder(*newWarehouse(TestDatabase::Sqlite)),
                                             ScenarioFolder(*newWarehouse(TestDatabase::Sqlite))};
    for (ScenarioFolder &folder : folders) {
        folder.play(nativeModel);
        folder.amend([](Project &project) {
            for (Load &load : project.loads)
                load.querySettings.text = "memory_mb = 16";
        });
    }

    RandomNights nights(seed, people, padding);
    for (int night = 1; night <= (people > 1000 ? 2 : 4); ++night) {
        const QMap<Name, QByteArray> files = {{"STG.People", nights.people(night)},
                                              {"STG.Visits", nights.visits()}};
        QList<RunReport> reports;
        for (const ScenarioFolder &folder : folders) {
            const Project project = folder.project();
            for (const Source &source : project.sources) {
                const QString data =
                    project.absolutePath(project.settings.connection(source.connection)->path);
                writeTextFile(data + u'/' + source.file, files[source.name]);
            }
            Job job;
            const QDateTime now(QDate(2026, 1, night), QTime(12, 0), Qt::UTC);
            reports.append(runLoads(project, {.now = now, .usesSqlAlone = !reports.isEmpty()}, job));
            QVERIFY2(reports.last().status == Status::Succeeded, qPrintable(errorsIn(reports.last())));
        }
        for (qsizetype i = 0; i < reports[0].loads.size(); ++i) {
            const LoadReport &native = reports[0].loads[i];
            QVERIFY2(native.counts == reports[1].loads[i].counts, qPrintable(native.name.text()));
            QVERIFY2(night > 2 || native.counts.inserted > 0, qPrintable(native.name.text()));
        }
        const auto native = dumpTables(folders[0].project(), tables);
        const auto inSql = dumpTables(folders[1].project(), tables);
        QCOMPARE(native.size(), tables.size());
        for (const Name &table : tables)
            QVERIFY2(native[table] == inSql[table], qPrintable(table.text()));
    }
}

QTEST_GUILESS_MAIN(NativeOperatorsTest)
#include "nativeoperators_test.moc"
