#pragma once

#include <QList>

namespace starwright::diagram {

/// An edge's way through the gap between two columns, from one height to another.
struct Crossing
{
    int fromY = 0;
    int toY = 0;
    /// Only crossings of the same kind may share a track.
    int kind = 0;
};

/// The vertical track that each crossing takes, counted from the left. Those that fan out from one point,
/// or into one, share a track; no others overlap on one.
QList<int> tracksFor(const QList<Crossing> &crossings);

} // namespace starwright::diagram
