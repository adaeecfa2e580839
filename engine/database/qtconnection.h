#pragma once

#include <QSqlDatabase>

namespace starwright {

/// Owns a connection of Qt Sql. Statements go through its native handle, since Qt's own can neither be
/// cancelled nor carry decimals and microseconds exactly.
class QtConnection
{
public:
    explicit QtConnection(const QString &driver);
    ~QtConnection();
    Q_DISABLE_COPY_MOVE(QtConnection)

    QSqlDatabase *operator->() { return &m_database; }
    /// The `sqlite3 *` or ODBC connection handle, once it is open.
    void *handle() const;

private:
    QSqlDatabase m_database;
};

} // namespace starwright
