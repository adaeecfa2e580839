#pragma once

#include <QtEndian>

#include <absl/hash/hash.h>

#include <bit>
#include <string_view>

namespace starwright {

/// A text as the key of a hash table. Most Source IDs are short enough to lie in the key itself, which spares
/// a second visit to memory. Of a longer one it is a view.
class HashedText
{
public:
    static constexpr size_t longestShort = 15;

    explicit HashedText(std::string_view text = {})
    {
        constexpr size_t word = sizeof(quint64);
        const size_t size = text.size();
        if (size > longestShort) {
            m_low = std::bit_cast<quintptr>(text.data());
            m_high = size;
        } else if (size >= word) {
            m_low = qFromLittleEndian<quint64>(text.data());
            m_high = qFromLittleEndian<quint64>(text.data() + size - word) >> 8;
        } else {
            for (const char byte : text)
                m_low = m_low << 8 | uint8_t(byte);
        }
        m_high |= quint64(std::min(size, longestShort + 1)) << sizeShift;
    }

    bool operator==(const HashedText &other) const
    {
        return m_high == other.m_high && (isShort() ? m_low == other.m_low : longText() == other.longText());
    }

    struct Hash
    {
        size_t operator()(const HashedText &text) const
        {
            return text.isShort() ? absl::HashOf(text.m_low, text.m_high)
                                  : std::hash<std::string_view>()(text.longText());
        }
    };

private:
    static constexpr int sizeShift = 56;

    bool isShort() const { return m_high >> sizeShift <= longestShort; }
    std::string_view longText() const
    {
        return {std::bit_cast<const char *>(quintptr(m_low)), quint32(m_high)};
    }

    /// The first eight bytes and the last seven, or an address and a size. The highest byte tells which.
    quint64 m_low = 0;
    quint64 m_high = 0;
};

} // namespace starwright
