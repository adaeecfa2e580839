#include "engine/database/sqlite/native/valueorder.h"

#include <QtEndian>

#include <bit>

namespace starwright {
namespace {

/// The nearest double, and what an integer differs from that by.
std::pair<double, int> exactNumber(const Value &value)
{
    if (const auto *real = std::get_if<double>(&value))
        return {*real + 0.0, 0};
    const int64_t integer = std::get<int64_t>(value);
    const auto nearest = double(integer);
    const uint64_t whole = nearest >= 0x1p63 ? uint64_t(1) << 63 : uint64_t(int64_t(nearest));
    return {nearest, int(int64_t(uint64_t(integer) - whole))};
}

std::string_view textOrBytes(const Value &value)
{
    const auto *text = std::get_if<std::string_view>(&value);
    return text ? *text : std::get<Bytes>(value).data;
}

} // namespace

std::weak_ordering compareUnlike(const Value &one, const Value &other)
{
    const int rank = rankOf(one);
    if (rank != rankOf(other) || rank == 0)
        return rank <=> rankOf(other);
    if (rank > 1)
        return textOrBytes(one) <=> textOrBytes(other);
    const auto a = exactNumber(one);
    const auto b = exactNumber(other);
    return a < b   ? std::weak_ordering::less
           : b < a ? std::weak_ordering::greater
                   : std::weak_ordering::equivalent;
}

char *putSortKey(char *out, const Value &value, bool nullsLast)
{
    const int rank = rankOf(value);
    *out++ = char(rank == 0 && nullsLast ? 0xff : rank);
    if (rank == 1) {
        const auto [nearest, rest] = exactNumber(value);
        const auto bits = std::bit_cast<quint64>(nearest);
        qToBigEndian(nearest < 0 ? ~bits : bits | quint64(1) << 63, out);
        qToBigEndian(quint16(rest + 0x8000), out + sizeof bits);
        return out + sizeof bits + sizeof(quint16);
    }
    if (rank == 0)
        return out;
    // A zero ends it, so a zero and a one within it take two bytes.
    for (const char byte : textOrBytes(value)) {
        if (uint8_t(byte) <= 1)
            *out++ = 1;
        *out++ = uint8_t(byte) <= 1 ? char(byte + 1) : byte;
    }
    *out++ = 0;
    return out;
}

} // namespace starwright
