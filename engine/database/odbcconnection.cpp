#include "engine/database/odbcconnection.h"

#include "engine/database/odbclogin.h"
#include "engine/database/odbcstatement.h"
#include "engine/database/qtconnection.h"
#include "model/tr.h"

#include <QSqlError>

namespace starwright {
namespace {

/// These overrule the connection string, the DSN and the driver's own settings.
const char *settingsForDriver(OdbcFamily family)
{
    switch (family) {
    // Debian installs the driver with CommLog on, which writes statements and their values to /tmp.
    case OdbcFamily::Postgres:
        return "CommLog=0;Debug=0;Protocol=7.4-0;BoolsAsChar=0;LFConversion=0;ByteaAsLongVarBinary=1;"
               "UseDeclareFetch=0";
    // A connection that came back by itself would have left its transaction.
    case OdbcFamily::MariaDb: return "CHARSET=utf8mb4;AUTO_RECONNECT=0";
    case OdbcFamily::Sqlite: return "NoCreat=1;StepAPI=1";
    case OdbcFamily::Other: break;
    }
    return "";
}

QString qtDatabaseName(ConnectionString settings, const QString &overruling)
{
    for (const QString &setting : overruling.split(u';', Qt::SkipEmptyParts))
        settings.set(setting.section(u'=', 0, 0), setting.section(u'=', 1));
    // Qt puts `DSN=` before a connection string that names neither driver nor server.
    const QString dsn = settings.value("DSN");
    settings.set("DSN", dsn);
    const QString text = settings.toString();
    const bool isPrefixed =
        !text.contains("DRIVER=", Qt::CaseInsensitive) && !text.contains("SERVER=", Qt::CaseInsensitive);
    return isPrefixed && !dsn.isEmpty() ? text.section(u'=', 1) : text;
}

} // namespace

OdbcConnection::OdbcConnection(const Connection &connection, std::optional<QString> password)
    : m_connection(std::make_unique<QtConnection>("QODBC"))
{
    const OdbcLogin login(connection, std::move(password));
    m_family = login.family();
    QtConnection &database = *m_connection;
    if (login.password())
        database->setPassword(ConnectionString::braced(*login.password()));
    database->setDatabaseName(qtDatabaseName(login.settings(), settingsForDriver(m_family)));
    database->setConnectOptions("SQL_ATTR_LOGIN_TIMEOUT=15;SQL_ATTR_ODBC_VERSION=SQL_OV_ODBC3");
    if (!database->open())
        throw login.failureToOpen(database->lastError().databaseText());
    m_handle = database.handle();
}

OdbcConnection::~OdbcConnection() = default;

QString OdbcConnection::info(int kind) const
{
    std::array<SQLWCHAR, 256> text = {};
    checkOdbc(SQLGetInfoW(m_handle, kind, text.data(), sizeof text, nullptr), SQL_HANDLE_DBC, m_handle, {});
    return fromOdbcText(text.data());
}

QString OdbcConnection::product() const
{
    return info(SQL_DBMS_NAME);
}

void OdbcConnection::requireWarehouse() const
{
    if (m_family == OdbcFamily::Postgres && product() == "PostgreSQL")
        return;
    throw Failure(
        {.field = "connections.warehouse",
         .message = product() == "PostgreSQL"
                        ? Tr::tr("The warehouse connection must name PostgreSQL's own ODBC driver, "
                                 "psqlODBC. Choose that driver, or a DSN that uses it.")
                        : Tr::tr("The warehouse connection leads to %1. Through ODBC, the warehouse "
                                 "must be PostgreSQL.")
                              .arg(product())});
}

QList<Record> OdbcConnection::records(const QString &statement)
{
    const OdbcStatement running(*this, statement);
    running.execute();
    return running.records();
}

void OdbcConnection::cancel()
{
    const std::scoped_lock lock(m_mutex);
    if (m_running)
        SQLCancel(m_running);
}

void OdbcConnection::setAutoCommit(bool isOn)
{
    SQLPOINTER value = isOn ? reinterpret_cast<SQLPOINTER>(SQL_AUTOCOMMIT_ON) : nullptr;
    if (SQL_SUCCEEDED(SQLSetConnectAttrW(m_handle, SQL_ATTR_AUTOCOMMIT, value, 0)))
        m_isInTransaction = !isOn;
}

void OdbcConnection::begin()
{
    setAutoCommit(false);
    checkOdbc(m_isInTransaction ? SQL_SUCCESS : SQL_ERROR, SQL_HANDLE_DBC, m_handle, "BEGIN");
}

void OdbcConnection::rollBack() noexcept
{
    // If this fails the connection is gone, and the server rolls back by itself.
    if (SQL_SUCCEEDED(SQLEndTran(SQL_HANDLE_DBC, m_handle, SQL_ROLLBACK)))
        setAutoCommit(true);
}

} // namespace starwright
