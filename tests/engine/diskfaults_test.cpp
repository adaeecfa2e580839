#include "engine/run/locks.h"
#include "tests/support/faultydisk.h"
#include "tests/support/ordeal.h"
#include "tests/support/textfiles.h"

using namespace starwright;
using namespace std::chrono_literals;

/// Runs, deploys and undos on an SQLite file whose disk fails.
class DiskFaultsTest : public OrdealTest
{
    Q_OBJECT

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<TestDatabase>("database");
        QTest::newRow("SQLite") << TestDatabase::Sqlite;
    }

    void init() { startAfresh(); }

    void diskFails_data()
    {
        QTest::addColumn<Chore>("chore");
        QTest::addColumn<DiskFault>("fault");
        for (const auto &[name, chore] : smallChores()) {
            QTest::addRow("%s, glitch", name) << chore << DiskFault::Glitch;
            QTest::addRow("%s, full", name) << chore << DiskFault::Full;
            QTest::addRow("%s, broken", name) << chore << DiskFault::Broken;
            QTest::addRow("%s, power cut", name) << chore << DiskFault::PowerCut;
        }
        QTest::newRow("scratch, glitch") << Chore::LargeRun << DiskFault::Glitch;
        QTest::newRow("scratch, full") << Chore::LargeRun << DiskFault::Full;
    }

    void diskFails()
    {
        QFETCH(const Chore, chore);
        QFETCH(const DiskFault, fault);
        prepare(chore);
        rewind();
        using enum FaultyDisk::Operation;
        QMap<FaultyDisk::Operation, QList<qsizetype>> places;
        {
            const FaultyDisk disk;
            QCOMPARE(perform(chore).errors, "");
            const QList<FaultyDisk::Operation> operations = disk.operations();
            for (qsizetype i = 0; i < operations.size(); ++i)
                places[operations[i]] += i;
        }
        const bool isLarge = chore == Chore::LargeRun;
        const QList<qsizetype> writes = places.value(isLarge ? ScratchWrite : Write);
        QList<qsizetype> moments = isLarge || fault == DiskFault::Full ? QList<qsizetype>() : places[Sync];
        for (const qint64 point : spread(writes.size(), !isSoaking() ? 3 : isLarge ? 40 : writes.size()))
            moments += writes[point];

        int failures = 0;
        for (const qsizetype moment : std::as_const(moments)) {
            rewind();
            ChoreClaim claim;
            {
                const FaultyDisk disk(fault, moment);
                claim = perform(chore);
            }
            if (!claim.succeeded) {
                ++failures;
                VERIFY_CONTAINS(claim.errors, fault == DiskFault::Full ? "disk is full" : "I/O error");
            }
            VERIFY_PROMISES(claim, moment);
        }
        QVERIFY(failures > 0);
        qInfo("%lld faults, of which %d stopped the work", moments.size(), failures);
    }

    void lockFileOfNoProcessIsTakenOver_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::newRow("cut off before it was written") << QByteArray();
        QTest::newRow("from a container that is gone") << QByteArray("7\nstarwright\nb51c0ffee\n");
    }

    void lockFileOfNoProcessIsTakenOver()
    {
        QFETCH(const QByteArray, content);
        prepare(Chore::Run);
        QFile file(m_folder->path("warehouse.sqlite-lock"));
        const auto age = [&] {
            QVERIFY(file.open(QIODevice::Append | QIODevice::ExistingOnly));
            QVERIFY(file.setFileTime(QDateTime::currentDateTime().addDays(-1), QFile::FileModificationTime));
            file.close();
        };
        {
            const std::unique_ptr<Database> database = openWarehouse(m_project, Access::Write);
            const Lock held = lockWarehouse(*database, 0ms, m_job);
            age();
            VERIFY_CONTAINS(errorsIn(run({.patience = 100ms})), "The warehouse is busy.");
        }
        writeTextFile(file.fileName(), content);
        age();
        QCOMPARE(errorsIn(run({.patience = 100ms})), "");
    }
};

QTEST_GUILESS_MAIN(DiskFaultsTest)
#include "diskfaults_test.moc"
