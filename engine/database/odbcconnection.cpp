#include "engine/database/odbcconnection.h"

#include "engine/database/odbcstatement.h"
#include "engine/database/qtconnection.h"
#include "engine/secrets/connectiongate.h"
#include "engine/secrets/passwords.h"
#include "model/tr.h"

#include <QRegularExpression>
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

/// A project may come from anyone, so it cannot name code of its own to be loaded.
QString settingThatLoadsCode(const ConnectionString &settings)
{
    const QString written = settings.toString();
    static const QRegularExpression loading(
        R"((?:^|;)(FILEDSN|SAVEFILE|LoadExt|PLUGIN_DIR|Tracefile|Driver(?==\{?+(?!/usr/|/opt/)[^;]*/|=[^;]*\.\.))=)",
        QRegularExpression::CaseInsensitiveOption);
    return loading.match(written).captured(1);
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

QString adviceOnOpening(const ConnectionString &settings, bool hasPassword, const QString &reason)
{
    const QString driver = settings.value("Driver");
    const QString dsn = settings.value("DSN");
    if (!driver.isEmpty() && !driver.contains(u'/')
        && !installedOdbcDrivers().contains(driver, Qt::CaseInsensitive))
        return Tr::tr("No ODBC driver named %1 is installed. These are: %2.")
            .arg(driver, installedOdbcDrivers().join(", "));
    if (!dsn.isEmpty() && !odbcDataSources().contains(dsn, Qt::CaseInsensitive))
        return Tr::tr(
                   "This computer has no DSN named %1. Add it to ~/.odbc.ini, or name a driver and a server.")
            .arg(dsn);
    if (!hasPassword && reason.contains("password", Qt::CaseInsensitive)) {
        return Tr::tr("No password is saved for this connection string. Enter it under Connections in the "
                      "designer, or name a passwordVariable.");
    }
    return {};
}

} // namespace

OdbcConnection::OdbcConnection(const Connection &connection, const QString &options,
                               std::optional<QString> password)
    : m_connection(std::make_unique<QtConnection>("QODBC"))
{
    const auto refuse = [&](const QString &reason, const QString &details = {}) {
        return Failure(
            {.field = "connections." + connection.name.text(),
             .message =
                 Tr::tr("The connection “%1” cannot be opened: %2").arg(connection.name.text(), reason),
             .details = details});
    };
    ConnectionString settings(connection.connectionString);
    if (!connection.throwAwayDatabase.isEmpty())
        settings.set("Database", connection.throwAwayDatabase);
    if (const QString key = settingThatLoadsCode(settings); !key.isEmpty()) {
        throw refuse(
            Tr::tr("its setting %1 names a file for the driver manager to load or write, which a project "
                   "may not. Put the setting in a DSN, and name that.")
                .arg(key));
    }
    if (!passesConnectionGate(connection))
        throw refuse(Tr::tr("you have not allowed it for this project yet. Allow it, and try again."));
    m_family = odbcDriverFamily(settings);

    QString keychainTrouble;
    if (!password && m_family != OdbcFamily::Sqlite) {
        if (const Result<std::optional<QString>> saved = passwordOf(connection))
            password = *saved;
        else
            keychainTrouble = saved.problem().message;
        if (!password && !connection.passwordVariable.isEmpty()) {
            throw refuse(Tr::tr("the environment variable %1, which is to hold its password, is not set.")
                             .arg(connection.passwordVariable));
        }
    }
    QtConnection &database = *m_connection;
    if (password)
        database->setPassword(ConnectionString::braced(*password));
    database->setDatabaseName(qtDatabaseName(settings, settingsForDriver(m_family) + (u';' + options)));
    database->setConnectOptions("SQL_ATTR_LOGIN_TIMEOUT=15;SQL_ATTR_ODBC_VERSION=SQL_OV_ODBC3");
    if (!database->open()) {
        static const QRegularExpression vendors(R"(^(\[[^\]]*\])+)");
        QString reason = database->lastError().databaseText();
        if (password && password->size() > 3)
            reason.replace(*password, "…");
        reason = reason.simplified().remove(vendors);
        const QString advice = adviceOnOpening(settings, password.has_value(), reason);
        throw refuse(advice.isEmpty() ? reason : reason + (reason.endsWith(u'.') ? " " : ". ") + advice,
                     keychainTrouble);
    }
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
    if (product() == "PostgreSQL")
        return;
    throw Failure({.field = "connections.warehouse",
                   .message = Tr::tr("The warehouse connection leads to %1. Through ODBC, the warehouse "
                                     "must be PostgreSQL.")
                                  .arg(product())});
}

QList<Record> OdbcConnection::records(const QString &statement)
{
    const OdbcStatement running(*this, statement);
    running.execute();
    return running.records();
}

qint64 OdbcConnection::run(const QString &statement, const QStringList &parameters,
                           const Database::RowHandler &handle)
{
    const OdbcStatement running(*this, statement);
    std::vector<SQLLEN> lengths(parameters.size());
    for (qsizetype i = 0; i < parameters.size(); ++i) {
        lengths[i] = parameters[i].size() * 2;
        running.check(SQLBindParameter(running.handle(), i + 1, SQL_PARAM_INPUT, SQL_C_WCHAR,
                                       SQL_WLONGVARCHAR, parameters[i].size(), 0, odbcText(parameters[i]),
                                       lengths[i], &lengths[i]));
    }
    running.execute();

    const int width = running.width();
    if (width == 0) {
        SQLLEN written = 0;
        running.check(SQLRowCount(running.handle(), &written));
        return std::max<SQLLEN>(written, 0);
    }
    std::vector<QByteArray> texts(width);
    std::vector<Value> row(width);
    while (running.check(SQLFetch(running.handle()))) {
        for (int i = 0; i < width; ++i) {
            const bool isSet = running.read(i, SQL_C_WCHAR, texts[i]);
            row[i] = isSet ? Value(std::string_view(texts[i].constData(), texts[i].size())) : Null();
        }
        if (handle)
            handle(row);
    }
    return 0;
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

void OdbcConnection::commit()
{
    checkOdbc(SQLEndTran(SQL_HANDLE_DBC, m_handle, SQL_COMMIT), SQL_HANDLE_DBC, m_handle, "COMMIT");
    setAutoCommit(true);
}

void OdbcConnection::rollBack() noexcept
{
    // If this fails the connection is gone, and the server rolls back by itself.
    if (SQL_SUCCEEDED(SQLEndTran(SQL_HANDLE_DBC, m_handle, SQL_ROLLBACK)))
        setAutoCommit(true);
}

} // namespace starwright
