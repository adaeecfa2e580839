#pragma once

#include "engine/sources/rowreader.h"

namespace starwright {

/// A reader's rows, each after its line, in COPY's binary format. The server takes that in half the time of
/// text.
class BinaryRows
{
public:
    BinaryRows(const Columns &columns, RowReader &reader);

    /// Some rows, which last until the next call. Empty after the last.
    std::string_view next();

private:
    char *room(size_t bytes);
    template<class Number>
    void put(Number number);
    template<class Number>
    void putField(Number number);
    void putBytes(std::string_view bytes);
    void putDecimal(std::string_view text);
    void putValue(const Value &value, TypeKind kind);

    std::vector<TypeKind> m_kinds;
    RowReader &m_reader;
    std::vector<char> m_buffer;
    size_t m_size = 0;
    bool m_isAtEnd = false;
};

} // namespace starwright
