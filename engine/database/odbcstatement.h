#pragma once

#include "engine/database/odbcconnection.h"

#include <sql.h>
#include <sqlext.h>

namespace starwright {

DatabaseFailure::Cause causeOfSqlState(const QString &state);
SQLWCHAR *odbcText(const QString &text);
QString fromOdbcText(const SQLWCHAR *text, qsizetype length = -1);
/// Throws a `DatabaseFailure` for a status that is an error.
void checkOdbc(SQLRETURN status, SQLSMALLINT kind, SQLHANDLE handle, const QString &statement);

/// A statement handle that the connection's `cancel` can reach for as long as it lives.
class OdbcStatement
{
public:
    /// The text is for messages until it is executed.
    OdbcStatement(OdbcConnection &connection, QString text);
    ~OdbcStatement();
    Q_DISABLE_COPY_MOVE(OdbcStatement)

    SQLHANDLE handle() const { return m_handle; }
    /// False where there was no more data.
    bool check(SQLRETURN status) const;

    void prepare() const;
    void execute() const;
    int width() const;
    /// Reads a value of any length as `SQL_C_WCHAR`, which it turns into UTF-8, as `SQL_C_CHAR` or as
    /// `SQL_C_BINARY`. False for NULL.
    bool read(int column, SQLSMALLINT cType, QByteArray &result, SQLLEN expectedBytes = 0) const;
    /// Fetches the rows that are left.
    QList<Record> records() const;

private:
    OdbcConnection &m_connection;
    QString m_text;
    SQLHANDLE m_handle = nullptr;
};

} // namespace starwright
