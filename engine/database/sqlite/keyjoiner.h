#pragma once

#include "engine/database/dialect.h"

#include <span>
#include <sqlite3.h>

namespace starwright {

/// `Dialect::joined` in C++.
class KeyJoiner
{
public:
    KeyJoiner(const QList<std::optional<Type>> &types, Joining joining)
        : m_types(types.begin(), types.end()), m_joining(joining)
    {}

    /// The text lasts until the next call.
    Value operator()(std::span<const Value> parts);

private:
    std::vector<std::optional<Type>> m_types;
    Joining m_joining;
    std::string m_part;
    std::string m_text;
};

/// Adds `sw_join(types, joining, part…)`.
void addJoinFunction(sqlite3 *connection);
QString joinCall(const QList<Expression> &parts, Joining joining);

} // namespace starwright
