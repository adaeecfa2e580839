#pragma once

#include "engine/database/database.h"

struct pg_cancel;
struct pg_conn;

namespace starwright {

/// A session on the server that an ODBC connection names. It speaks through libpq, as the driver itself does,
/// because the driver has no COPY. It throws `DatabaseFailure`.
class PostgresConnection
{
public:
    explicit PostgresConnection(const Connection &connection);

    /// Returns the number of rows written. `handle` may be empty, and must not use the connection.
    qint64 run(const QString &statement, const Database::RowHandler &handle = {},
               const QByteArrayList &parameters = {});
    /// Runs a `COPY … FROM STDIN` on the pieces that `next` gives, until one is empty.
    qint64 copy(const QString &statement, const std::function<std::string_view()> &next);
    /// Breaks into the statement that is running, from any thread.
    void cancel();

    bool isInTransaction() const;
    void commit();
    void rollBack() noexcept;

private:
    [[noreturn]] void failWithoutResult(const QString &statement) const;
    qint64 takeResults(const QString &statement, const Database::RowHandler &handle);
    void discardResults();

    std::unique_ptr<pg_conn, void (*)(pg_conn *)> m_connection;
    std::unique_ptr<pg_cancel, void (*)(pg_cancel *)> m_cancel;
};

} // namespace starwright
