#pragma once

#include "engine/database/database.h"
#include "engine/database/qtconnection.h"

#include <mutex>

namespace starwright {

/// Statements on an ODBC connection, with all values as text. It throws `DatabaseFailure`.
class OdbcConnection
{
public:
    /// `options` are added to the connection string.
    OdbcConnection(const Connection &connection, const QString &options);

    /// What the server calls its product, such as "PostgreSQL".
    QString product() const;
    /// Returns the number of rows written. `handle` may be empty.
    qint64 run(const QString &statement, const QStringList &parameters, const Database::RowHandler &handle);
    /// Breaks into the statement that is running, from any thread.
    void cancel();

    bool isInTransaction() const { return m_isInTransaction; }
    void begin();
    void commit();
    void rollBack() noexcept;

private:
    class Statement;

    void setAutoCommit(bool isOn);

    QtConnection m_connection;
    void *m_handle = nullptr;
    bool m_isInTransaction = false;
    std::mutex m_mutex;
    void *m_running = nullptr;
};

} // namespace starwright
