#include "engine/database/odbcstatement.h"

#include <QRegularExpression>

namespace starwright {

DatabaseFailure::Cause causeOfSqlState(const QString &state)
{
    using Cause = DatabaseFailure::Cause;
    if (state == "42501")
        return Cause::Denied;
    if (state == "55P03" || state == "40P01")
        return Cause::Busy;
    const bool isStatement = QStringList{"07", "0A", "22", "3F", "42"}.contains(state.left(2));
    return isStatement ? Cause::Statement : Cause::Other;
}

SQLWCHAR *odbcText(const QString &text)
{
    return const_cast<SQLWCHAR *>(text.utf16());
}

QString fromOdbcText(const SQLWCHAR *text, qsizetype length)
{
    return QString(reinterpret_cast<const QChar *>(text), length);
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
    static const QRegularExpression wrapping(R"(^(\[[^\]]*\])+|^ERROR: *|;\s*Error while [a-z ]+$)");
    throw DatabaseFailure(causeOfSqlState(fromOdbcText(state.data())),
                          fromOdbcText(words.data()).remove(wrapping).simplified(), statement);
}

OdbcStatement::OdbcStatement(OdbcConnection &connection, QString text)
    : m_connection(connection), m_text(std::move(text))
{
    checkOdbc(SQLAllocHandle(SQL_HANDLE_STMT, connection.m_handle, &m_handle), SQL_HANDLE_DBC,
              connection.m_handle, m_text);
    // Or the driver would rewrite what stands in braces. Other drivers need their escapes.
    if (connection.family() != OdbcFamily::Other)
        SQLSetStmtAttrW(m_handle, SQL_ATTR_NOSCAN, reinterpret_cast<SQLPOINTER>(SQL_NOSCAN_ON), 0);
    const std::scoped_lock lock(connection.m_mutex);
    connection.m_running = m_handle;
}

OdbcStatement::~OdbcStatement()
{
    const std::scoped_lock lock(m_connection.m_mutex);
    m_connection.m_running = nullptr;
    SQLFreeHandle(SQL_HANDLE_STMT, m_handle);
}

bool OdbcStatement::check(SQLRETURN status) const
{
    checkOdbc(status, SQL_HANDLE_STMT, m_handle, m_text);
    return status != SQL_NO_DATA;
}

void OdbcStatement::prepare() const
{
    check(SQLPrepareW(m_handle, odbcText(m_text), SQLINTEGER(m_text.size())));
}

void OdbcStatement::execute() const
{
    check(SQLExecDirectW(m_handle, odbcText(m_text), SQLINTEGER(m_text.size())));
}

int OdbcStatement::width() const
{
    SQLSMALLINT width = 0;
    check(SQLNumResultCols(m_handle, &width));
    return width;
}

bool OdbcStatement::read(int column, SQLSMALLINT cType, QByteArray &result, SQLLEN expectedBytes) const
{
    const SQLLEN terminator = cType == SQL_C_WCHAR ? 2 : cType == SQL_C_CHAR ? 1 : 0;
    SQLLEN room = std::max<SQLLEN>(expectedBytes + 2, 512);
    result.resize(0);
    for (bool isWhole = false; !isWhole;) {
        const qsizetype start = result.size();
        result.resize(start + room + terminator);
        SQLLEN length = 0;
        check(SQLGetData(m_handle, column + 1, cType, result.data() + start, room + terminator, &length));
        if (length == SQL_NULL_DATA)
            return false;
        isWhole = length != SQL_NO_TOTAL && length <= room;
        result.resize(start + (isWhole ? length : room));
        room = length == SQL_NO_TOTAL ? room * 2 : length - room;
    }
    if (cType == SQL_C_WCHAR)
        result =
            QStringView(reinterpret_cast<const char16_t *>(result.constData()), result.size() / 2).toUtf8();
    return true;
}

QList<Record> OdbcStatement::records() const
{
    // SQLite's driver has UTF-8 and no wide calls.
    const SQLSMALLINT cType = m_connection.family() == OdbcFamily::Sqlite ? SQL_C_CHAR : SQL_C_WCHAR;
    const int fields = width();
    QList<Record> rows;
    QByteArray text;
    while (fields > 0 && check(SQLFetch(m_handle))) {
        Record &row = rows.emplace_back();
        for (int field = 0; field < fields; ++field)
            row.append(read(field, cType, text) ? QString::fromUtf8(text) : QString());
    }
    return rows;
}

} // namespace starwright
