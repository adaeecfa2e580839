#include "engine/load/personalkey.h"
#include "model/tr.h"
#include "tests/support/scenario.h"

#include <QTest>

using namespace starwright;

class ScenariosTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { installTranslations(); }

    void init() { qunsetenv(personalKeyVariable); }

    void plays_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<TestDatabase>("database");
        for (const QFileInfo &file :
             QDir(STARWRIGHT_SOURCE_DIR "/tests/scenarios").entryInfoList({"*.scenario"})) {
            QTest::addRow("%s/sqlite", qPrintable(file.baseName()))
                << file.filePath() << TestDatabase::Sqlite;
            QTest::addRow("%s/postgres", qPrintable(file.baseName()))
                << file.filePath() << TestDatabase::Postgres;
        }
    }

    void plays()
    {
        QFETCH(const QString, path);
        QFETCH(const TestDatabase, database);
        const std::optional<Connection> warehouse = newWarehouse(database);
        if (!warehouse)
            QSKIP("No PostgreSQL is running. ./dev test starts one.");
        ScenarioFolder folder(*warehouse);
        folder.undoEachRun();
        folder.play(readScenario(path));
    }
};

QTEST_GUILESS_MAIN(ScenariosTest)
#include "scenarios_test.moc"
