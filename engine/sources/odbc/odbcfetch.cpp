#include "engine/sources/odbc/odbcfetch.h"

#include "model/tr.h"

#include <charconv>
#include <cstring>

namespace starwright {
namespace {

constexpr SQLLEN roomForLongValue = 1024;
constexpr SQLLEN bytesOfBlock = 512 << 10;
constexpr qint64 driverBytesPerValue = 40;

bool isFixedCType(SQLSMALLINT cType)
{
    return cType == SQL_C_SBIGINT || cType == SQL_C_DOUBLE;
}

template<class Number>
Number numberAt(const char *data)
{
    Number number;
    std::memcpy(&number, data, sizeof number);
    return number;
}

Value fixedOdbcValue(SQLSMALLINT cType, bool isSingle, const char *data)
{
    if (cType == SQL_C_SBIGINT)
        return numberAt<int64_t>(data);
    if (!isSingle)
        return numberAt<double>(data);
    // A float 0.1 stands for 0.1, not for 0.10000000149.
    std::array<char, 32> digits = {};
    double number = 0;
    std::from_chars(digits.data(),
                    std::to_chars(digits.begin(), digits.end(), float(numberAt<double>(data))).ptr, number);
    return number;
}

Value textOrBytes(std::string_view text, bool isBinary)
{
    return isBinary ? Value(Bytes{text}) : Value(text);
}

} // namespace

OdbcFetch::OdbcFetch(OdbcSession &session, const QString &statement, const OdbcFields &fields)
    : m_session(session), m_statement(session.connection(), statement), m_row(fields.size())
{
    session.waitFor([&] { return m_statement.execute(), Done(); });
    if (m_statement.width() != fields.size())
        throw DatabaseFailure(DatabaseFailure::Cause::Other, Tr::tr("its columns have changed"), statement);
    bind(fields);
}

void OdbcFetch::bind(const OdbcFields &fields)
{
    SQLLEN rowBytes = 0;
    for (const OdbcField &field : fields) {
        SQLLEN width = (field.mostBytes == 0 ? roomForLongValue : field.mostBytes) + 2;
        if (isFixedCType(field.cType))
            width = sizeof(double);
        m_buffers.push_back({field.cType, field.type.kind == TypeKind::Binary, field.isSingle, width});
        rowBytes += width;
    }
    // The standard promises the rest of a long value neither for a bound column nor within a block.
    const bool areShort = std::ranges::all_of(fields, &OdbcField::mostBytes);
    m_isBound = areShort || m_session.ways() != OdbcFamily::Other;
    SQLHANDLE handle = m_statement.handle();
    if (areShort || m_session.ways() == OdbcFamily::Postgres) {
        const SQLULEN wanted = std::clamp<SQLLEN>(bytesOfBlock / rowBytes, 1, 1000);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): ODBC passes numbers so.
        if (SQL_SUCCEEDED(
                SQLSetStmtAttrW(handle, SQL_ATTR_ROW_ARRAY_SIZE, reinterpret_cast<SQLPOINTER>(wanted), 0)))
            m_blockSize = wanted;
    }
    m_statuses.resize(m_blockSize);
    if (m_blockSize > 1) {
        m_statement.check(SQLSetStmtAttrW(handle, SQL_ATTR_ROWS_FETCHED_PTR, &m_fetched, 0));
        m_statement.check(SQLSetStmtAttrW(handle, SQL_ATTR_ROW_STATUS_PTR, m_statuses.data(), 0));
    }
    SQLUSMALLINT number = 0;
    for (Buffer &buffer : m_buffers) {
        buffer.values = std::make_unique_for_overwrite<char[]>(buffer.width * m_blockSize);
        buffer.lengths.resize(m_blockSize);
        if (m_isBound)
            m_statement.check(SQLBindCol(handle, ++number, buffer.cType, buffer.values.get(), buffer.width,
                                         buffer.lengths.data()));
    }
}

qint64 OdbcFetch::rowCount() const
{
    SQLLEN rows = 0;
    m_statement.check(SQLRowCount(m_statement.handle(), &rows));
    return rows;
}

bool OdbcFetch::fetchBlock()
{
    return m_session.waitFor([this] {
        m_index = 0;
        m_fetched = m_blockSize == 1 ? 1 : 0;
        if (!m_statement.check(SQLFetch(m_statement.handle())))
            m_fetched = 0;
        // An error in some rows of a block is only a warning to SQLFetch.
        if (std::ranges::count(std::span(m_statuses).first(m_fetched), SQL_ROW_ERROR) > 0)
            m_statement.check(SQL_ERROR);
        return m_fetched > 0;
    });
}

bool OdbcFetch::next()
{
    if (++m_index >= m_fetched && !fetchBlock())
        return false;
    for (size_t field = 0; field < m_row.size(); ++field)
        m_row[field] = valueOf(int(field));
    ++m_rowsRead;
    m_bytesRead += driverBytesPerValue * qint64(m_row.size());
    return true;
}

Value OdbcFetch::valueOf(int field)
{
    Buffer &buffer = m_buffers[field];
    char *data = buffer.values.get() + m_index * buffer.width;
    SQLLEN &length = buffer.lengths[m_index];
    const bool isFixed = isFixedCType(buffer.cType);
    if (!m_isBound && !isFixed)
        return readApart(field);
    if (!m_isBound)
        m_statement.check(
            SQLGetData(m_statement.handle(), field + 1, buffer.cType, data, buffer.width, &length));
    if (length == SQL_NULL_DATA)
        return Null();
    if (isFixed)
        return fixedOdbcValue(buffer.cType, buffer.isSingle, data);
    if (length < 0 || length > buffer.width - 2)
        return readApart(field);

    m_bytesRead += length;
    if (buffer.cType != SQL_C_WCHAR)
        return textOrBytes({data, size_t(length)}, buffer.isBinary);
    buffer.text = QStringView(reinterpret_cast<const char16_t *>(data), length / 2).toUtf8();
    return std::string_view(buffer.text.constData(), buffer.text.size());
}

Value OdbcFetch::readApart(int field)
{
    if (m_blockSize > 1 && m_session.ways() != OdbcFamily::Postgres) {
        throw DatabaseFailure(DatabaseFailure::Cause::Other,
                              Tr::tr("a value is longer than the driver described its column"), {});
    }
    if (m_blockSize > 1)
        m_statement.check(SQLSetPos(m_statement.handle(), m_index + 1, SQL_POSITION, SQL_LOCK_NO_CHANGE));
    Buffer &buffer = m_buffers[field];
    // In one piece, because psqlODBC ends each piece of text with a NUL even as binary.
    if (!m_statement.read(field, buffer.cType, buffer.text, buffer.lengths[m_index]))
        return Null();
    m_bytesRead += buffer.text.size();
    return textOrBytes({buffer.text.constData(), size_t(buffer.text.size())}, buffer.isBinary);
}

} // namespace starwright
