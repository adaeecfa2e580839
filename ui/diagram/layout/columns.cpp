#include "ui/diagram/layout/grid.h"

#include "ui/diagram/layout/longestpaths.h"

#include <QHash>
#include <QMap>
#include <QSet>

namespace starwright::diagram {

namespace {

/// The edges from card to card, straight through pills.
QList<Distance> cardEdges(const Sketch &sketch)
{
    QList<Distance> edges;
    for (const Edge &edge : sketch.edges) {
        if (!sketch.boxes[edge.from].leadsTo)
            edges.append({edge.from, sketch.boxes[edge.to].leadsTo.value_or(edge.to)});
    }
    return edges;
}

/// Where two lanes feed each other, the heavier flow points right.
QStringList lanesInOrder(const Sketch &sketch, const QList<Distance> &edges)
{
    QStringList names;
    for (const Box &box : sketch.boxes)
        names.append(box.lane);
    names.removeDuplicates();

    QMap<std::pair<int, int>, int> flows;
    for (const Distance &edge : edges)
        ++flows[{names.indexOf(sketch.boxes[edge.from].lane), names.indexOf(sketch.boxes[edge.to].lane)}];
    QList<Distance> order;
    for (const auto &[lanes, flow] : flows.asKeyValueRange()) {
        const int back = flows.value({lanes.second, lanes.first});
        if (flow > back || (flow == back && lanes.first < lanes.second))
            order.append({lanes.first, lanes.second});
    }

    const QList<int> ranks = longestPaths(QList<int>(names.size()), order);
    QHash<QString, int> rankOf;
    for (int i = 0; i < names.size(); ++i)
        rankOf[names[i]] = ranks[i];
    std::stable_sort(names.begin(), names.end(),
                     [&](const QString &a, const QString &b) { return rankOf.value(a) < rankOf.value(b); });
    return names;
}

/// In a lane that has other cards too, those that pills lead to start a column later, so that they line up.
QList<int> earliestSteps(const Sketch &sketch)
{
    QSet<int> loaded;
    for (const Box &box : sketch.boxes) {
        if (box.leadsTo)
            loaded.insert(*box.leadsTo);
    }
    QSet<QString> mixedLanes;
    for (int i = 0; i < sketch.boxes.size(); ++i) {
        if (!sketch.boxes[i].leadsTo && !loaded.contains(i))
            mixedLanes.insert(sketch.boxes[i].lane);
    }
    QList<int> steps;
    for (int i = 0; i < sketch.boxes.size(); ++i)
        steps.append(loaded.contains(i) && mixedLanes.contains(sketch.boxes[i].lane) ? 3 : 1);
    return steps;
}

/// Cards take the odd steps of their lane. A pill takes the step before its card, or else joins the cards
/// before that if its edge passes them anyway, which saves a column.
QList<int> stepsInLane(const Sketch &sketch, const QList<Distance> &edges)
{
    QList<Distance> inLane;
    for (const Distance &edge : edges) {
        if (sketch.boxes[edge.from].lane == sketch.boxes[edge.to].lane)
            inLane.append({edge.from, edge.to, 2});
    }
    QList<int> steps = longestPaths(earliestSteps(sketch), inLane);

    QList<int> latestInput(sketch.boxes.size(), 0);
    for (const Edge &edge : sketch.edges) {
        if (sketch.boxes[edge.from].lane == sketch.boxes[edge.to].lane)
            latestInput[edge.to] = std::max(latestInput[edge.to], steps[edge.from]);
    }
    for (int i = 0; i < sketch.boxes.size(); ++i) {
        if (const std::optional<int> card = sketch.boxes[i].leadsTo)
            steps[i] = steps[*card] - (steps[*card] - 2 > latestInput[i] ? 2 : 1);
    }
    return steps;
}

/// Edges of one kind that leave the same box share their passages.
void addPaths(Grid &grid, const Sketch &sketch)
{
    QHash<std::pair<int, int>, int> passageAfter;
    for (const Edge &edge : sketch.edges) {
        const int last = grid.places[edge.to].column;
        QList<int> path;
        if (grid.places[edge.from].column < last)
            path.append(edge.from);
        for (int column = grid.places[edge.from].column + 1; column <= last; ++column) {
            const int previous = path.last();
            int next = edge.to;
            if (column < last) {
                next = passageAfter.value({previous, int(edge.kind)}, int(grid.places.size()));
                if (next == grid.places.size()) {
                    passageAfter[{previous, int(edge.kind)}] = next;
                    grid.places.append(Slot{.column = column});
                    grid.columns[column].members.append(next);
                }
            }
            if (!grid.places[next].before.contains(previous)) {
                grid.places[next].before.append(previous);
                grid.places[previous].after.append(next);
            }
            path.append(next);
        }
        grid.paths.append(path);
    }
}

} // namespace

Grid inColumns(const Sketch &sketch)
{
    const QList<Distance> edges = cardEdges(sketch);
    const QStringList lanes = lanesInOrder(sketch, edges);
    const QList<int> steps = stepsInLane(sketch, edges);

    Grid grid;
    QMap<std::pair<int, int>, QList<int>> members;
    for (int i = 0; i < sketch.boxes.size(); ++i) {
        const Box &box = sketch.boxes[i];
        grid.places.append({.above = box.port, .below = box.size.height() - box.port});
        members[{lanes.indexOf(box.lane), steps[i]}].append(i);
    }
    for (const auto &[place, boxes] : members.asKeyValueRange()) {
        for (const int box : boxes)
            grid.places[box].column = int(grid.columns.size());
        grid.columns.append({lanes[place.first], boxes});
    }
    addPaths(grid, sketch);
    return grid;
}

} // namespace starwright::diagram
