#include "tests/support/testwarehouse.h"

#include "engine/database/database.h"

#include <QRegularExpression>
#include <QTest>
#include <QUuid>

namespace starwright {
namespace {

QString withTableNames(QString text, const Dialect &dialect)
{
    static const QRegularExpression name(R"(\{([^{}]+)\})");
    // CREATE INDEX does not take it.
    static const QRegularExpression sqliteSchema(R"(^main\.)");
    for (QRegularExpressionMatch match; (match = name.match(text)).hasMatch();)
        text.replace(match.capturedStart(), match.capturedLength(),
                     dialect.table(match.captured(1)).remove(sqliteSchema));
    return text;
}

QList<QStringList> spelledRows(Database &database, const QString &relation)
{
    QStringList values;
    for (const ResultColumn &column : database.describe(relation)) {
        values.append(sql("coalesce(%1, 'NULL')",
                          database.dialect().spelled({database.dialect().quoted(column.name), column.type},
                                                     Spelling::Fixed)));
    }
    return database.records(sql("SELECT %1 FROM %2 AS t", commas(values), relation));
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
    const Result<QList<QStringList>> rows = attempt([&] {
        const std::unique_ptr<Database> database = openWarehouse(project, Access::Read);
        return spelledRows(*database, u'(' + withTableNames(select, database->dialect()) + u')');
    });
    return rows ? *rows : QList<QStringList>{{rows.problem().message}};
}

void alterWarehouse(const Project &project, const QString &statement)
{
    const Result<qint64> written = attempt([&] {
        const std::unique_ptr<Database> database = openWarehouse(project, Access::Write);
        // On PostgreSQL a table goes only with its views.
        const bool cascades =
            statement.startsWith("DROP TABLE") && project.settings.warehouse().driver == Driver::Odbc;
        return database->execute(withTableNames(statement, database->dialect())
                                 + (cascades ? " CASCADE" : ""));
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
        for (const QStringList &row : spelledRows(*database, name))
            lines.append(row.join(" | "));
        lines.sort();
        lines.prepend(table.text() + ": " + listed(namesOf(database->describe(name))));
    }
    return dumps;
}

} // namespace starwright
