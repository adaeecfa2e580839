#include "tests/support/testwarehouse.h"

#include "engine/scenarios/foundrows.h"

#include <QTest>
#include <QUuid>

namespace starwright {
namespace {

QList<QStringList> textsOfFound(const FoundRows &found)
{
    QList<QStringList> rows;
    for (const ScenarioRow &row : found.rows) {
        QStringList &cells = rows.emplace_back();
        for (const ScenarioCell &cell : row)
            cells.append(cell.value_or("NULL"));
    }
    return rows;
}

} // namespace

void addDatabaseRows()
{
    QTest::addColumn<TestDatabase>("database");
    QTest::newRow("SQLite") << TestDatabase::Sqlite;
    QTest::newRow("PostgreSQL") << TestDatabase::Postgres;
}

std::optional<Connection> newWarehouse(TestDatabase database)
{
    if (database == TestDatabase::Sqlite)
        return Connection{.name = "warehouse", .path = "warehouse.sqlite"};
    const QString server = qEnvironmentVariable("STARWRIGHT_TEST_POSTGRES");
    if (server.isEmpty())
        return {};

    Connection connection{.name = "warehouse",
                          .driver = Driver::Odbc,
                          .connectionString = server + ";Database=postgres",
                          .passwordVariable = "STARWRIGHT_TEST_POSTGRES_PASSWORD"};
    Project project;
    project.settings.setConnection(connection);
    const QString name = "test_" + QUuid::createUuid().toString(QUuid::Id128);
    alterWarehouse(project, "CREATE DATABASE " + name);
    connection.connectionString = server + ";Database=" + name;
    return connection;
}

QList<QStringList> queryWarehouse(const Project &project, const QString &select)
{
    const Result<QList<QStringList>> rows =
        attempt([&] { return textsOfFound(rowsOfQuery(project, select)); });
    return rows ? *rows : QList<QStringList>{{rows.problem().message}};
}

void alterWarehouse(const Project &project, const QString &statement)
{
    const Result<> written = attempt([&] {
        runByHand(project, statement);
        return Done();
    });
    QVERIFY2(written, written ? "" : qPrintable(written.problem().message));
}

QMap<Name, QStringList> dumpTables(const Project &project, const Names &tables)
{
    const std::unique_ptr<Database> database = openWarehouse(project, Access::Read);
    QMap<Name, QStringList> dumps;
    for (const Name &table : tables) {
        if (!database->exists(table))
            continue;
        const QString name = database->dialect().table(table);
        QStringList &lines = dumps[table];
        for (const QStringList &row : textsOfFound(spelledRows(*database, name)))
            lines.append(row.join(" | "));
        lines.sort();
        lines.prepend(table.text() + ": " + listed(namesOf(database->describe(name))));
    }
    return dumps;
}

} // namespace starwright
