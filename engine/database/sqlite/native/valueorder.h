#pragma once

#include "engine/values/value.h"

#include <compare>

namespace starwright {

// SQLite's order of values: NULL, numbers by their value, text by its bytes, blobs.

/// The place of a value's kind in that order.
inline int rankOf(const Value &value)
{
    return int(value.index()) - (value.index() >= 2 ? 1 : 0);
}

std::weak_ordering compareUnlike(const Value &one, const Value &other);

inline std::weak_ordering compareValues(const Value &one, const Value &other)
{
    const auto *text = std::get_if<std::string_view>(&one);
    const auto *otherText = std::get_if<std::string_view>(&other);
    return text && otherText ? *text <=> *otherText : compareUnlike(one, other);
}

/// Stricter than that order: a number is not the same as one of the other kind.
inline bool isSameValue(const Value &one, const Value &other)
{
    const auto *text = std::get_if<std::string_view>(&one);
    const auto *otherText = std::get_if<std::string_view>(&other);
    return text && otherText ? *text == *otherText : one == other;
}

/// Adds bytes that sort as the value does, also with others after them. It takes at most twice the room of
/// the packed value.
char *putSortKey(char *out, const Value &value, bool nullsLast);

} // namespace starwright
