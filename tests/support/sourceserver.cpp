#include "tests/support/sourceserver.h"

#include "engine/database/odbcconnection.h"
#include "engine/database/sqltext.h"
#include "engine/sources/sqliterows.h"
#include "engine/values/conversion.h"
#include "tests/support/testwarehouse.h"

#include <QRegularExpression>
#include <QTest>
#include <QUuid>

namespace starwright {
namespace {

Connection newMariaDbDatabase(const QString &server, const QString &passwordVariable)
{
    Connection connection{.name = "erp",
                          .driver = Driver::Odbc,
                          .connectionString = server,
                          .passwordVariable = passwordVariable};
    const QString name = "test_" + QUuid::createUuid().toString(QUuid::Id128);
    executeOn(connection, "CREATE DATABASE " + name);
    connection.connectionString += ";Database=" + name;
    return connection;
}

QString mariaDbRowsOf(const QString &file, const QString &table)
{
    const Job job;
    SqliteRows rows(file, {.table = table}, job);
    QStringList tuples;
    std::string buffer;
    while (rows.next()) {
        QStringList values;
        for (int field = 0; field < rows.headings().size(); ++field) {
            const Value value = rows.value(field);
            values.append(
                std::holds_alternative<Null>(value)
                    ? "NULL"
                    : literal(QString::fromUtf8(spelling(value, {}, buffer)).replace(u'\\', "\\\\")));
        }
        tuples.append(u'(' + commas(values) + u')');
    }
    return commas(tuples);
}

} // namespace

void addServerRows()
{
    QTest::addColumn<TestServer>("server");
    QTest::newRow("PostgreSQL") << TestServer::Postgres;
    QTest::newRow("MariaDB") << TestServer::MariaDb;
}

std::optional<Connection> newSourceDatabase(TestServer server)
{
    if (server == TestServer::Postgres) {
        std::optional<Connection> connection = newWarehouse(TestDatabase::Postgres);
        if (connection)
            connection->name = "erp";
        return connection;
    }
    if (!qEnvironmentVariableIsSet("STARWRIGHT_TEST_MARIADB"))
        return {};
    return newMariaDbDatabase(qEnvironmentVariable("STARWRIGHT_TEST_MARIADB"),
                              "STARWRIGHT_TEST_MARIADB_PASSWORD");
}

QString executeOn(const Connection &connection, const QString &statements)
{
    const Result<QString> values = attempt([&] {
        OdbcConnection server(connection);
        QStringList last;
        for (const QString &statement : statements.split(";\n")) {
            last.clear();
            for (const Record &record : server.records(statement.trimmed()))
                last += record;
        }
        return last.join(u' ');
    });
    if (!values)
        QTest::qFail(qPrintable(values.problem().message + values.problem().details.left(500)), __FILE__,
                     __LINE__);
    return values ? *values : QString();
}

void copyIntoMariaDb(const QString &sqliteFile, const Connection &connection)
{
    const Job job;
    SqliteRows tables(sqliteFile, {.query = "SELECT name, sql FROM sqlite_schema WHERE type = 'table'"}, job);
    QStringList statements = {"SET foreign_key_checks = 0"};
    while (tables.next()) {
        const QString name = QString::fromUtf8(std::get<std::string_view>(tables.value(0)));
        QString definition = QString::fromUtf8(std::get<std::string_view>(tables.value(1)));
        statements << definition.replace(QRegularExpression(R"([\[\]"])"), "`")
                          .remove("AUTOINCREMENT")
                          .replace("NVARCHAR", "VARCHAR")
                   << sql("INSERT INTO `%1` VALUES %2", name, mariaDbRowsOf(sqliteFile, name));
    }
    executeOn(connection, statements.join(";\n"));
}

OwnMariaDb::OwnMariaDb()
{
    // The server lasts as long as `cat` has input.
    m_process.start(
        STARWRIGHT_SOURCE_DIR "/dev",
        {"mariadb", "sh", "-c", R"(echo "$STARWRIGHT_TEST_MARIADB|$STARWRIGHT_TEST_MARIADB_PASSWORD"; cat)"});
    m_process.waitForReadyRead(120'000);
    const QByteArrayList said = m_process.readLine().trimmed().split('|');
    qputenv("STARWRIGHT_TEST_OWN_PASSWORD", said.value(1));
    m_connection = newMariaDbDatabase(QString::fromUtf8(said.value(0)), "STARWRIGHT_TEST_OWN_PASSWORD");
}

void OwnMariaDb::stop()
{
    m_process.closeWriteChannel();
    m_process.waitForFinished();
}

} // namespace starwright
