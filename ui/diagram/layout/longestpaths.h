#pragma once

#include <QList>

namespace starwright::diagram {

/// `to` lies at least `length` beyond `from`.
struct Distance
{
    int from = 0;
    int to = 0;
    int length = 1;
};

/// The least positions, none below `least`, that keep the distances. One distance of each cycle is ignored.
QList<int> longestPaths(QList<int> least, const QList<Distance> &distances);

} // namespace starwright::diagram
