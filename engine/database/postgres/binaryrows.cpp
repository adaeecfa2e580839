#include "engine/database/postgres/binaryrows.h"

#include "engine/values/moment.h"

#include <QtEndian>

namespace starwright {
namespace {

constexpr size_t pieceBytes = 1 << 16;

std::chrono::microseconds sinceServerEpoch(const Value &value)
{
    using namespace std::chrono;
    return parseIsoMoment(std::get<std::string_view>(value)).value().time - sys_days(2000y / January / 1);
}

} // namespace

BinaryRows::BinaryRows(const Columns &columns, RowReader &reader) : m_reader(reader)
{
    for (const Column &column : columns)
        m_kinds.push_back(column.type.kind);
    // The signature, no flags and no extension.
    constexpr std::string_view header("PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0", 19);
    std::ranges::copy(header, room(header.size()));
}

char *BinaryRows::room(size_t bytes)
{
    m_size += bytes;
    if (m_size > m_buffer.size())
        m_buffer.resize(m_size + pieceBytes);
    return m_buffer.data() + m_size - bytes;
}

template<class Number>
void BinaryRows::put(Number number)
{
    qToBigEndian(number, room(sizeof number));
}

template<class Number>
void BinaryRows::putField(Number number)
{
    put(qint32(sizeof number));
    put(number);
}

void BinaryRows::putBytes(std::string_view bytes)
{
    put(qint32(bytes.size()));
    std::ranges::copy(bytes, room(bytes.size()));
}

/// A numeric is a list of digits to the base 10,000, which are counted from the point.
void BinaryRows::putDecimal(std::string_view text)
{
    const bool isNegative = text.starts_with('-');
    text.remove_prefix(isNegative ? 1 : 0);
    const int whole = int(std::min(text.find('.'), text.size()));
    const int decimals = std::max(int(text.size()) - whole - 1, 0);
    const int before = (whole + 3) / 4;
    const int groups = before + (decimals + 3) / 4;
    put(qint32(8 + 2 * groups));
    put(qint16(groups));
    put(qint16(before - 1));
    put(quint16(isNegative ? 0x4000 : 0));
    put(qint16(decimals));
    for (int group = 0; group < groups; ++group) {
        const int start = whole + 4 * (group - before) + (group >= before ? 1 : 0);
        int digit = 0;
        for (int place = start; place < start + 4; ++place)
            digit = digit * 10 + (place >= 0 && place < int(text.size()) ? text[place] - '0' : 0);
        put(qint16(digit));
    }
}

void BinaryRows::putValue(const Value &value, TypeKind kind)
{
    if (std::holds_alternative<Null>(value)) {
        put(qint32(-1));
        return;
    }
    switch (kind) {
    case TypeKind::Text: putBytes(std::get<std::string_view>(value)); break;
    case TypeKind::Binary: putBytes(std::get<Bytes>(value).data); break;
    case TypeKind::Integer: putField(qint64(std::get<int64_t>(value))); break;
    case TypeKind::Boolean: putField(quint8(std::get<int64_t>(value))); break;
    case TypeKind::Real: putField(std::get<double>(value)); break;
    case TypeKind::Decimal: putDecimal(std::get<std::string_view>(value)); break;
    case TypeKind::Date: putField(qint32(sinceServerEpoch(value) / std::chrono::days(1))); break;
    case TypeKind::Timestamp:
    case TypeKind::TimestampTz: putField(qint64(sinceServerEpoch(value).count())); break;
    }
}

std::string_view BinaryRows::next()
{
    while (!m_isAtEnd && m_size < pieceBytes) {
        m_isAtEnd = !m_reader.next();
        put(qint16(m_isAtEnd ? -1 : int(m_kinds.size()) + 1));
        if (m_isAtEnd)
            break;
        putField(m_reader.line());
        const std::span<const Value> row = m_reader.row();
        for (size_t i = 0; i < m_kinds.size(); ++i)
            putValue(row[i], m_kinds[i]);
    }
    return {m_buffer.data(), std::exchange(m_size, 0)};
}

} // namespace starwright
