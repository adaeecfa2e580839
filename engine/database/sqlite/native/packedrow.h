#pragma once

#include "engine/values/value.h"

#include <cstring>
#include <span>

namespace starwright::packed {

// A row is a header, then each value as a tag and its bytes. It never outlives the process.

enum Tag : uint8_t { NullTag, Int8Tag, Int32Tag, Int64Tag, RealTag, BytesTag, LongTextTag, ShortTextTag };

constexpr size_t headerSize = sizeof(uint32_t);
constexpr size_t longestShortText = 255 - ShortTextTag;

template<class T>
char *putRaw(char *out, T value)
{
    std::memcpy(out, &value, sizeof value);
    return out + sizeof value;
}

template<class T>
T takeRaw(const char *&in)
{
    T value;
    std::memcpy(&value, in, sizeof value);
    in += sizeof value;
    return value;
}

/// The most bytes that a value takes.
inline size_t roomFor(const Value &value)
{
    constexpr size_t fixed = 1 + sizeof(int64_t);
    if (const auto *text = std::get_if<std::string_view>(&value))
        return fixed + text->size();
    const auto *bytes = std::get_if<Bytes>(&value);
    return fixed + (bytes ? bytes->data.size() : 0);
}

inline size_t roomFor(std::span<const Value> values)
{
    size_t room = 0;
    for (const Value &value : values)
        room += roomFor(value);
    return room;
}

inline char *putText(char *out, std::string_view text)
{
    out = text.size() <= longestShortText ? putRaw(out, uint8_t(ShortTextTag + text.size()))
                                          : putRaw(putRaw(out, LongTextTag), uint32_t(text.size()));
    return out + text.copy(out, text.size());
}

inline char *put(char *out, const Value &value)
{
    if (const auto *text = std::get_if<std::string_view>(&value))
        return putText(out, *text);
    if (const auto *integer = std::get_if<int64_t>(&value)) {
        return *integer == int8_t(*integer)    ? putRaw(putRaw(out, Int8Tag), int8_t(*integer))
               : *integer == int32_t(*integer) ? putRaw(putRaw(out, Int32Tag), int32_t(*integer))
                                               : putRaw(putRaw(out, Int64Tag), *integer);
    }
    if (const auto *real = std::get_if<double>(&value))
        return putRaw(putRaw(out, RealTag), *real);
    if (const auto *bytes = std::get_if<Bytes>(&value)) {
        out = putRaw(putRaw(out, BytesTag), uint32_t(bytes->data.size()));
        return out + bytes->data.copy(out, bytes->data.size());
    }
    return putRaw(out, NullTag);
}

inline std::string_view takeBytes(const char *&in, size_t size)
{
    return {std::exchange(in, in + size), size};
}

/// Of a value that is known to be text.
inline std::string_view takeText(const char *&in)
{
    const auto tag = takeRaw<uint8_t>(in);
    return takeBytes(in, tag == LongTextTag ? takeRaw<uint32_t>(in) : tag - ShortTextTag);
}

inline void take(const char *&in, Value &value)
{
    if (uint8_t(*in) >= LongTextTag) {
        value.emplace<std::string_view>(takeText(in));
        return;
    }
    switch (takeRaw<uint8_t>(in)) {
    case Int8Tag: value.emplace<int64_t>(takeRaw<int8_t>(in)); break;
    case Int32Tag: value.emplace<int64_t>(takeRaw<int32_t>(in)); break;
    case Int64Tag: value.emplace<int64_t>(takeRaw<int64_t>(in)); break;
    case RealTag: value.emplace<double>(takeRaw<double>(in)); break;
    case BytesTag: value = Bytes{takeBytes(in, takeRaw<uint32_t>(in))}; break;
    default: value.emplace<Null>();
    }
}

/// Whether a row is notable is a mark by which a scan can pass over the others.
inline void putHeader(char *start, const char *end, bool isNotable)
{
    putRaw(start, uint32_t(end - start) << 1 | uint32_t(isNotable));
}

/// A view of a row, from its header on.
class Row
{
public:
    explicit Row(const char *start = nullptr) : m_start(start) {}

    const char *values() const { return m_start + headerSize; }
    const char *end() const { return m_start + (header() >> 1); }
    bool isNotable() const { return header() & 1; }

    /// As many of its first values as there is room for.
    void unpack(std::span<Value> into) const
    {
        const char *in = values();
        for (Value &value : into)
            take(in, value);
    }

private:
    uint32_t header() const
    {
        const char *in = m_start;
        return takeRaw<uint32_t>(in);
    }

    const char *m_start;
};

} // namespace starwright::packed
