#include "engine/database/postgres/postgresconnection.h"

#include "engine/database/odbcstatement.h"
#include "engine/database/postgres/postgreslogin.h"
#include "engine/database/unsurecommit.h"
#include "model/tr.h"

#include <QScopeGuard>

#include <postgresql/libpq-fe.h>

namespace starwright {
namespace {

using ServerResult = std::unique_ptr<PGresult, void (*)(PGresult *)>;

ServerResult nextResult(PGconn *connection)
{
    ServerResult result(PQgetResult(connection), PQclear);
    // Such a statement would wait for ever for its rows to be sent or taken.
    if (PQresultStatus(result.get()) == PGRES_COPY_IN)
        PQputCopyEnd(connection, "there are no rows to send");
    char *row = nullptr;
    while (PQresultStatus(result.get()) == PGRES_COPY_OUT && PQgetCopyData(connection, &row, 0) > 0)
        PQfreemem(row);
    return result;
}

DatabaseFailure failureOf(const PGresult *result, const QString &statement)
{
    const auto field = [&](int code) { return QString::fromUtf8(PQresultErrorField(result, code)); };
    QString words = field(PG_DIAG_MESSAGE_PRIMARY);
    if (words.isEmpty())
        words = QString::fromUtf8(PQresultErrorMessage(result));
    if (const QString detail = field(PG_DIAG_MESSAGE_DETAIL); !detail.isEmpty())
        words += " DETAIL: " + detail;
    return {causeOfSqlState(field(PG_DIAG_SQLSTATE)), words.simplified(), statement};
}

/// As near to its stored form as text can be.
Value valueAt(const PGresult *result, int row, int column)
{
    enum : Oid { BooleanOid = 16, BinaryOid = 17, TimestampTzOid = 1184 };
    if (PQgetisnull(result, row, column))
        return Null();
    const std::string_view text(PQgetvalue(result, row, column), PQgetlength(result, row, column));
    switch (PQftype(result, column)) {
    case BooleanOid: return std::string_view(text == "t" ? "1" : "0");
    case BinaryOid: return text.substr(2);
    case TimestampTzOid: return text.ends_with("+00") ? text.substr(0, text.size() - 3) : text;
    default: return text;
    }
}

} // namespace

PostgresConnection::PostgresConnection(const Connection &connection)
    : m_connection(nullptr, PQfinish), m_cancel(nullptr, PQfreeCancel)
{
    const OdbcLogin login(connection);
    const QMap<QByteArray, QByteArray> settings = libpqKeywords(login);
    std::vector<const char *> keywords;
    std::vector<const char *> values;
    for (const auto &[keyword, value] : settings.asKeyValueRange()) {
        keywords.push_back(keyword.constData());
        values.push_back(value.constData());
    }
    keywords.push_back(nullptr);
    values.push_back(nullptr);
    m_connection.reset(PQconnectdbParams(keywords.data(), values.data(), 0));
    if (PQstatus(m_connection.get()) != CONNECTION_OK)
        throw login.failureToOpen(QString::fromUtf8(PQerrorMessage(m_connection.get())));
    m_cancel.reset(PQgetCancel(m_connection.get()));
    PQsetNoticeProcessor(
        m_connection.get(), [](void *, const char *) {}, nullptr);

    if (const QString statements = openingStatements(login.settings()); !statements.isEmpty())
        run(statements);
}

void PostgresConnection::failWithoutResult(const QString &statement) const
{
    throw DatabaseFailure(DatabaseFailure::Cause::Other,
                          QString::fromUtf8(PQerrorMessage(m_connection.get())).simplified(), statement);
}

qint64 PostgresConnection::run(const QString &statement, const Database::RowHandler &handle,
                               const QByteArrayList &parameters)
{
    PGconn *connection = m_connection.get();
    std::vector<const char *> values;
    for (const QByteArray &parameter : parameters)
        values.push_back(parameter.constData());
    const QByteArray text = statement.toUtf8();
    if (!(values.empty() ? PQsendQuery(connection, text.constData())
                         : PQsendQueryParams(connection, text.constData(), int(values.size()), nullptr,
                                             values.data(), nullptr, nullptr, 0)))
        failWithoutResult(statement);
    PQsetSingleRowMode(connection);
    return takeResults(statement, handle);
}

qint64 PostgresConnection::takeResults(const QString &statement, const Database::RowHandler &handle)
{
    qint64 written = 0;
    std::vector<Value> values;
    while (const ServerResult result = nextResult(m_connection.get())) {
        const ExecStatusType status = PQresultStatus(result.get());
        if (status == PGRES_FATAL_ERROR || status == PGRES_BAD_RESPONSE) {
            discardResults();
            throw failureOf(result.get(), statement);
        }
        if (status != PGRES_SINGLE_TUPLE)
            written = QByteArrayView(PQcmdTuples(result.get())).toLongLong();
        auto breakOff = qScopeGuard([&] {
            cancel();
            discardResults();
        });
        values.resize(PQnfields(result.get()));
        for (int row = 0; handle && row < PQntuples(result.get()); ++row) {
            for (size_t column = 0; column < values.size(); ++column)
                values[column] = valueAt(result.get(), row, int(column));
            handle(values);
        }
        breakOff.dismiss();
    }
    return written;
}

void PostgresConnection::discardResults()
{
    while (PQstatus(m_connection.get()) == CONNECTION_OK && nextResult(m_connection.get())) {
    }
}

qint64 PostgresConnection::copy(const QString &statement, const std::function<std::string_view()> &next)
{
    PGconn *connection = m_connection.get();
    const ServerResult begun(PQexec(connection, qUtf8Printable(statement)), PQclear);
    if (!begun)
        failWithoutResult(statement);
    if (PQresultStatus(begun.get()) != PGRES_COPY_IN)
        throw failureOf(begun.get(), statement);

    auto breakOff = qScopeGuard([&] {
        PQputCopyEnd(connection, "the rows broke off");
        discardResults();
    });
    for (std::string_view piece = next(); !piece.empty(); piece = next()) {
        if (PQputCopyData(connection, piece.data(), int(piece.size())) != 1)
            failWithoutResult(statement);
    }
    if (PQputCopyEnd(connection, nullptr) != 1)
        failWithoutResult(statement);
    breakOff.dismiss();
    return takeResults(statement, {});
}

void PostgresConnection::cancel()
{
    std::array<char, 256> error = {};
    PQcancel(m_cancel.get(), error.data(), error.size());
}

bool PostgresConnection::isInTransaction() const
{
    return PQtransactionStatus(m_connection.get()) != PQTRANS_IDLE;
}

void PostgresConnection::commit()
{
    // The server would answer COMMIT with a roll-back, and no error.
    if (PQtransactionStatus(m_connection.get()) == PQTRANS_INERROR) {
        throw DatabaseFailure(DatabaseFailure::Cause::Other, Tr::tr("a statement of the transaction failed"),
                              "COMMIT");
    }
    try {
        run("COMMIT");
    } catch (const DatabaseFailure &failure) {
        if (PQstatus(m_connection.get()) == CONNECTION_BAD)
            throw unsureCommit(failure.problem);
        throw;
    }
}

void PostgresConnection::rollBack() noexcept
{
    // If this fails the connection is gone, and the server rolls back by itself.
    PQclear(PQexec(m_connection.get(), "ROLLBACK"));
}

} // namespace starwright
