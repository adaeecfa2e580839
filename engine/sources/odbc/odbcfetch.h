#pragma once

#include "engine/sources/odbc/odbcfields.h"

namespace starwright {

/// Executes one statement and fetches its rows, in blocks where the driver then still gives long values
/// whole.
class OdbcFetch
{
public:
    /// `fields` are the statement's columns.
    OdbcFetch(OdbcSession &session, const QString &statement, const OdbcFields &fields);

    bool next();
    /// After the end it is still the last row.
    std::span<const Value> row() const { return m_row; }
    qint64 rowsRead() const { return m_rowsRead; }
    /// About what the driver needed to hold those rows.
    qint64 bytesRead() const { return m_bytesRead; }
    /// Of a driver that has fetched all rows already.
    qint64 rowCount() const;

private:
    struct Buffer
    {
        SQLSMALLINT cType = SQL_C_WCHAR;
        bool isBinary = false;
        bool isSingle = false;
        SQLLEN width = 0;
        std::unique_ptr<char[]> values;
        std::vector<SQLLEN> lengths;
        /// The current value, where it had to be converted or read apart.
        QByteArray text;
    };

    void bind(const OdbcFields &fields);
    bool fetchBlock();
    Value valueOf(int field);
    Value readApart(int field);

    OdbcSession &m_session;
    std::vector<Buffer> m_buffers;
    bool m_isBound = false;
    SQLULEN m_blockSize = 1;
    SQLULEN m_fetched = 0;
    SQLULEN m_index = 0;
    std::vector<SQLUSMALLINT> m_statuses;
    /// It goes before the buffers that it points to.
    OdbcStatement m_statement;
    std::vector<Value> m_row;
    qint64 m_rowsRead = 0;
    qint64 m_bytesRead = 0;
};

} // namespace starwright
