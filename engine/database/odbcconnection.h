#pragma once

#include "engine/database/database.h"
#include "engine/database/odbcdrivers.h"

#include <mutex>

namespace starwright {

class QtConnection;

/// Statements on an ODBC connection, with all values as text. It throws `DatabaseFailure`.
class OdbcConnection
{
public:
    /// A `password` is tried in place of the connection's.
    explicit OdbcConnection(const Connection &connection, std::optional<QString> password = {});
    ~OdbcConnection();
    Q_DISABLE_COPY_MOVE(OdbcConnection)

    OdbcFamily family() const { return m_family; }
    void *handle() const { return m_handle; }
    /// A text of `SQLGetInfo`.
    QString info(int kind) const;
    /// What the server calls its product, such as "PostgreSQL".
    QString product() const;
    /// Throws unless the server can hold a warehouse.
    void requireWarehouse() const;
    /// All rows of a small result; none for a statement that has no result.
    QList<Record> records(const QString &statement);
    /// Breaks into the statement that is running, from any thread.
    void cancel();

    void begin();
    void rollBack() noexcept;

private:
    friend class OdbcStatement;

    void setAutoCommit(bool isOn);

    std::unique_ptr<QtConnection> m_connection;
    OdbcFamily m_family = OdbcFamily::Other;
    void *m_handle = nullptr;
    bool m_isInTransaction = false;
    std::mutex m_mutex;
    void *m_running = nullptr;
};

} // namespace starwright
