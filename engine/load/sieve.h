#pragma once

#include "engine/load/loadcontext.h"

namespace starwright {

/// A Source, less the rows that the Dimension holds just as they are.
struct SievedInput
{
    Input rest;
    /// How many rows were left out.
    qint64 unchanged = 0;
    /// Whether the Dimension's row `t` is none of those.
    QString isUnmatched;
};

/// A server gives rows out much faster than it takes them in and joins them, and on most nights most rows are
/// unchanged. So a reload of a Dimension on a server sends only the others. It is for a Source that no other
/// Load reads, and gives nothing where a step needs all rows, or where the Dimension is empty or too large
/// for the Load's memory.
std::optional<SievedInput> openSieved(LoadContext &context);

} // namespace starwright
