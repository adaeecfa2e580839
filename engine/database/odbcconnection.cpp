#include "engine/database/odbcconnection.h"

#include "model/tr.h"

#include <QRegularExpression>
#include <QSqlError>

#include <sql.h>
#include <sqlext.h>

namespace starwright {
namespace {

SQLWCHAR *wide(const QString &text)
{
    return const_cast<SQLWCHAR *>(text.utf16());
}

QString fromWide(const SQLWCHAR *text, qsizetype length = -1)
{
    return QString(reinterpret_cast<const QChar *>(text), length);
}

DatabaseFailure::Cause causeOf(const QString &state)
{
    using Cause = DatabaseFailure::Cause;
    if (state == "42501")
        return Cause::Denied;
    if (state == "55P03" || state == "40P01")
        return Cause::Busy;
    const bool isStatement = QStringList{"07", "0A", "22", "3F", "42"}.contains(state.left(2));
    return isStatement ? Cause::Statement : Cause::Other;
}

void checkOdbc(SQLRETURN status, SQLSMALLINT kind, SQLHANDLE handle, const QString &statement)
{
    if (SQL_SUCCEEDED(status) || status == SQL_NO_DATA)
        return;
    std::array<SQLWCHAR, 6> state = {};
    std::array<SQLWCHAR, 2048> words = {};
    SQLINTEGER code = 0;
    SQLSMALLINT length = 0;
    SQLGetDiagRecW(kind, handle, 1, state.data(), &code, words.data(), words.size() - 1, &length);
    static const QRegularExpression wrapping(R"(^ERROR: *|;\s*Error while [a-z ]+$)");
    throw DatabaseFailure(causeOf(fromWide(state.data())),
                          fromWide(words.data()).remove(wrapping).simplified(), statement);
}

/// Qt puts `DSN=` before a connection string that names neither driver nor server.
QString qtDatabaseName(const QString &connectionString)
{
    if (connectionString.contains(
            QRegularExpression("DRIVER=|SERVER=", QRegularExpression::CaseInsensitiveOption)))
        return connectionString;
    const QRegularExpression dsn(R"((?:^|;)\s*DSN\s*=([^;]*))", QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = dsn.match(connectionString);
    return match.hasMatch() ? match.captured(1) + u';' + QString(connectionString).remove(dsn)
                            : connectionString;
}

} // namespace

/// A statement handle that `cancel` can reach for as long as it lives.
class OdbcConnection::Statement
{
public:
    Statement(OdbcConnection &connection, QString text) : m_connection(connection), m_text(std::move(text))
    {
        checkOdbc(SQLAllocHandle(SQL_HANDLE_STMT, connection.m_handle, &m_handle), SQL_HANDLE_DBC,
                  connection.m_handle, m_text);
        const std::scoped_lock lock(connection.m_mutex);
        connection.m_running = m_handle;
    }

    ~Statement()
    {
        const std::scoped_lock lock(m_connection.m_mutex);
        m_connection.m_running = nullptr;
        SQLFreeHandle(SQL_HANDLE_STMT, m_handle);
    }

    Q_DISABLE_COPY_MOVE(Statement)

    SQLHANDLE handle() const { return m_handle; }

    /// False where there was no more data.
    bool check(SQLRETURN status) const
    {
        checkOdbc(status, SQL_HANDLE_STMT, m_handle, m_text);
        return status != SQL_NO_DATA;
    }

    /// Reads a value of any length, in pieces.
    bool read(int column, QByteArray &result) const
    {
        std::array<SQLWCHAR, 2048> piece;
        constexpr SQLLEN room = sizeof piece - sizeof(SQLWCHAR);
        QString text;
        SQLLEN length = 0;
        do {
            check(SQLGetData(m_handle, column + 1, SQL_C_WCHAR, piece.data(), sizeof piece, &length));
            if (length == SQL_NULL_DATA)
                return false;
            text += fromWide(piece.data(), (length == SQL_NO_TOTAL ? room : std::min(length, room)) / 2);
        } while (length == SQL_NO_TOTAL || length > room);
        result = text.toUtf8();
        return true;
    }

private:
    OdbcConnection &m_connection;
    QString m_text;
    SQLHANDLE m_handle = nullptr;
};

OdbcConnection::OdbcConnection(const Connection &connection, const QString &options) : m_connection("QODBC")
{
    const auto refuse = [&](const QString &reason) {
        return Failure(
            {.field = "connections." + connection.name.text(),
             .message =
                 Tr::tr("The connection “%1” cannot be opened: %2").arg(connection.name.text(), reason)});
    };
    if (!connection.passwordVariable.isEmpty()) {
        const QByteArray variable = connection.passwordVariable.toLocal8Bit();
        if (!qEnvironmentVariableIsSet(variable))
            throw refuse(Tr::tr("the environment variable %1, which is to hold its password, is not set.")
                             .arg(connection.passwordVariable));
        m_connection->setPassword(u'{' + qEnvironmentVariable(variable).replace(u'}', "}}") + u'}');
    }
    QString name = qtDatabaseName(connection.connectionString.trimmed());
    m_connection->setDatabaseName(name + (name.endsWith(u';') ? "" : ";") + options);
    m_connection->setConnectOptions("SQL_ATTR_LOGIN_TIMEOUT=15;SQL_ATTR_ODBC_VERSION=SQL_OV_ODBC3");
    if (!m_connection->open())
        throw refuse(m_connection->lastError().databaseText().simplified());
    m_handle = m_connection.handle();
}

QString OdbcConnection::product() const
{
    std::array<SQLWCHAR, 128> name = {};
    checkOdbc(SQLGetInfoW(m_handle, SQL_DBMS_NAME, name.data(), sizeof name, nullptr), SQL_HANDLE_DBC,
              m_handle, {});
    return fromWide(name.data());
}

qint64 OdbcConnection::run(const QString &statement, const QStringList &parameters,
                           const Database::RowHandler &handle)
{
    const Statement running(*this, statement);
    // Or the driver would rewrite what stands in braces.
    SQLSetStmtAttrW(running.handle(), SQL_ATTR_NOSCAN, reinterpret_cast<SQLPOINTER>(SQL_NOSCAN_ON), 0);
    std::vector<SQLLEN> lengths(parameters.size());
    for (qsizetype i = 0; i < parameters.size(); ++i) {
        lengths[i] = parameters[i].size() * 2;
        running.check(SQLBindParameter(running.handle(), i + 1, SQL_PARAM_INPUT, SQL_C_WCHAR,
                                       SQL_WLONGVARCHAR, parameters[i].size(), 0, wide(parameters[i]),
                                       lengths[i], &lengths[i]));
    }
    running.check(SQLExecDirectW(running.handle(), wide(statement), statement.size()));

    SQLSMALLINT width = 0;
    running.check(SQLNumResultCols(running.handle(), &width));
    if (width == 0) {
        SQLLEN written = 0;
        running.check(SQLRowCount(running.handle(), &written));
        return std::max<SQLLEN>(written, 0);
    }
    std::vector<QByteArray> texts(width);
    std::vector<Value> row(width);
    while (running.check(SQLFetch(running.handle()))) {
        for (int i = 0; i < width; ++i) {
            const bool isSet = running.read(i, texts[i]);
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
