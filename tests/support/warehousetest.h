#pragma once

#include "engine/database/sqltext.h"
#include "engine/run/run.h"
#include "tests/support/scenario.h"

#include <QTest>

namespace starwright {

/// The base of a test class whose every function runs on both databases, in a new project and warehouse.
/// Its slots `initTestCase_data` and `init` call `addDatabaseRows` and `startAfresh`.
class WarehouseTest : public QObject
{
protected:
    void startAfresh();
    bool isPostgres() const { return m_isPostgres; }

    void play(const QString &scenario) { m_folder->play(scenario); }
    Project project() const { return m_folder->project(); }
    /// Values joined by blanks, and rows by ` | `.
    QString rows(const QString &select) const;
    void alter(const QString &statement) const { alterWarehouse(project(), statement); }
    RunReport run(const RunOptions &options = {}) const;

    std::optional<ScenarioFolder> m_folder;
    Job m_job;

private:
    bool m_isPostgres = false;
};

/// The messages of a run's problems and of its loads' errors.
QString errorsIn(const RunReport &report);

} // namespace starwright

#define VERIFY_CONTAINS(text, part)                                                                          \
    do {                                                                                                     \
        const QString &wholeText = QString(text);                                                            \
        QVERIFY2(wholeText.contains(part), qPrintable(wholeText));                                           \
    } while (false)

#define VERIFY_RESULT(result) QVERIFY2(result, (result) ? "" : qPrintable((result).problem().message))
