#include "engine/sources/odbc/odbcsession.h"

#include "engine/database/sqltext.h"

#include <condition_variable>

namespace starwright {

OdbcSession::OdbcSession(const Connection &connection, const Job &job, std::optional<OdbcFamily> ways)
    : m_connection(connection), m_job(job), m_odbc(connection), m_ways(ways.value_or(m_odbc.family())),
      m_quote(m_odbc.info(SQL_IDENTIFIER_QUOTE_CHAR).trimmed())
{
    if (m_odbc.family() == OdbcFamily::MariaDb)
        m_serverThread = m_odbc.records("SELECT CONNECTION_ID()").value(0).value(0).toLongLong();
    begin();
    m_watcher = std::jthread([this](const std::stop_token &stop) { watch(stop); });
}

OdbcSession::~OdbcSession()
{
    m_watcher = {};
    m_odbc.rollBack();
}

QString OdbcSession::quoted(QString name) const
{
    return m_quote.isEmpty() ? name : m_quote + name.replace(m_quote, m_quote + m_quote) + m_quote;
}

void OdbcSession::restart()
{
    m_odbc.rollBack();
    begin();
}

void OdbcSession::begin()
{
    QStringList statements;
    if (m_ways == OdbcFamily::Postgres) {
        // Settings end with the transaction, since a pooler may hand the connection on.
        statements = {"SET TRANSACTION READ ONLY",
                      R"(SELECT set_config(name, wanted, TRUE) FROM pg_settings JOIN (VALUES
            ('DateStyle', 'ISO'), ('extra_float_digits', '3'), ('cursor_tuple_fraction', '1'),
            ('client_encoding', 'UTF8'), ('client_connection_check_interval', '1s'),
            ('application_name', 'Starwright')) AS v (name, wanted) USING (name))"};
    } else if (m_ways == OdbcFamily::MariaDb) {
        // The statements of one read see the same rows, and the same NOW().
        statements = {"SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY",
                      "SET timestamp = UNIX_TIMESTAMP(NOW(6)), sql_select_limit = 18446744073709551615",
                      "START TRANSACTION WITH CONSISTENT SNAPSHOT"};
    } else {
        SQLSetConnectAttrW(m_odbc.handle(), SQL_ATTR_ACCESS_MODE,
                           reinterpret_cast<SQLPOINTER>(SQL_MODE_READ_ONLY), 0);
    }
    // Some drivers of other databases have no transactions.
    if (const Result<Done> begun = attempt([&] { return m_odbc.begin(), Done(); });
        !begun && !statements.isEmpty())
        throw Failure(begun.problem());
    for (const QString &statement : std::as_const(statements))
        m_odbc.records(statement);
}

/// It keeps at it, because a cancel that comes just before its statement is lost.
void OdbcSession::watch(const std::stop_token &stop)
{
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any pause;
    while (
        !pause.wait_for(lock, stop, std::chrono::milliseconds(50), [&] { return stop.stop_requested(); })) {
        if (!m_job.isCancelled() || !m_isWaiting)
            continue;
        // MariaDB's SQLCancel frees the rows of a statement that has just returned, under their reader.
        if (m_serverThread != 0)
            std::ignore = attempt(
                [&] { return OdbcConnection(m_connection).records(sql("KILL QUERY %1", m_serverThread)); });
        else
            m_odbc.cancel();
    }
}

} // namespace starwright
