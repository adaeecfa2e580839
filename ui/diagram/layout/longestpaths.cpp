#include "ui/diagram/layout/longestpaths.h"

#include <vector>

namespace starwright::diagram {

QList<int> longestPaths(QList<int> least, const QList<Distance> &distances)
{
    const qsizetype count = least.size();
    QList<QList<Distance>> incoming(count);
    for (const Distance &distance : distances)
        incoming[distance.to].append(distance);

    enum class State { New, Open, Settled };
    struct Visit
    {
        int node;
        qsizetype next;
    };
    std::vector<State> states(count, State::New);
    // Depth first on a stack of its own, since a chain may be as long as the project is large.
    QList<Visit> path;
    for (int start = 0; start < count; ++start) {
        if (states[start] == State::New)
            path.append({start, 0});
        while (!path.isEmpty()) {
            const auto [node, next] = path.last();
            states[node] = State::Open;
            if (next == incoming[node].size()) {
                states[node] = State::Settled;
                path.removeLast();
                continue;
            }
            const Distance &distance = incoming[node][next];
            if (states[distance.from] == State::New) {
                path.append({distance.from, 0});
                continue;
            }
            if (states[distance.from] == State::Settled)
                least[node] = std::max(least[node], least[distance.from] + distance.length);
            ++path.last().next;
        }
    }
    return least;
}

} // namespace starwright::diagram
