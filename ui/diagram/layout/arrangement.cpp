#include "ui/diagram/layout/arrangement.h"

#include "ui/diagram/layout/detours.h"
#include "ui/diagram/layout/grid.h"
#include "ui/diagram/layout/tracks.h"

#include <QMap>

#include <utility>

namespace starwright::diagram {

namespace {

constexpr int outerMargin = 24;
constexpr int cardGap = 48;
constexpr int pillGap = 24;
constexpr int firstTrack = 20;
constexpr int trackPitch = 8;
constexpr int widestGap = 320;
constexpr int secondPortOffset = 14;
constexpr int topPort = 24;
constexpr int bottomPort = 9;
/// Beside a box there is room for its edges to turn.
constexpr QMargins leastSpacing(22, 12, 22, 12);

QPoint exitOf(const QRect &rect, const Box &box)
{
    return {rect.left() + rect.width(), rect.top() + box.port};
}

/// How far below its box's top each edge enters. Where flows and references meet at one port, the kind
/// that comes in more level keeps it, and the other moves aside. Where some edges have ports of their own,
/// the rest keep to the top or bottom, so as not to cross them.
QList<int> entryPorts(const Sketch &sketch, const Grid &grid)
{
    QList<QMap<EdgeKind, int>> leastDrop(sketch.boxes.size());
    QList<bool> hasOwnPorts(sketch.boxes.size());
    for (int i = 0; i < sketch.edges.size(); ++i) {
        const Edge &edge = sketch.edges[i];
        const QList<int> &path = grid.paths[i];
        const int previous = path.isEmpty() ? edge.from : path[path.size() - 2];
        const int drop = grid.places[edge.to].y - grid.places[previous].y;
        if (edge.port)
            hasOwnPorts[edge.to] = true;
        else if (std::abs(drop) <= std::abs(leastDrop[edge.to].value(edge.kind, drop)))
            leastDrop[edge.to][edge.kind] = drop;
    }

    QList<int> ports;
    for (const Edge &edge : sketch.edges) {
        const Box &box = sketch.boxes[edge.to];
        const QMap<EdgeKind, int> &drops = leastDrop[edge.to];
        const bool isFromAbove = drops[edge.kind] >= 0;
        const bool isFlowLevel = std::abs(drops[EdgeKind::Flow]) <= std::abs(drops[EdgeKind::Reference]);
        if (edge.port)
            ports.append(*edge.port);
        else if (hasOwnPorts[edge.to])
            ports.append(isFromAbove ? topPort : box.size.height() - bottomPort);
        else if (drops.size() > 1 && isFlowLevel != (edge.kind == EdgeKind::Flow))
            ports.append(box.port + (isFromAbove ? -secondPortOffset : secondPortOffset));
        else
            ports.append(box.port);
    }
    return ports;
}

/// The edges' ways through the gap to the left of one column.
struct Gap
{
    QList<Crossing> crossings;
    QList<int> edges;
};

QList<Gap> gapsOf(const Sketch &sketch, const Grid &grid, const QList<int> &ports)
{
    QList<Gap> gaps(grid.columns.size());
    for (int edge = 0; edge < sketch.edges.size(); ++edge) {
        const QList<int> &path = grid.paths[edge];
        for (int step = 1; step < path.size(); ++step) {
            const Slot &slot = grid.places[path[step]];
            const int toY = step + 1 == path.size() ? slot.y - slot.above + ports[edge] : slot.y;
            gaps[slot.column].crossings.append(
                {grid.places[path[step - 1]].y, toY, int(sketch.edges[edge].kind)});
            gaps[slot.column].edges.append(edge);
        }
    }
    return gaps;
}

/// Adds the bends in a gap that starts at `left` to the routes, and returns the width that it needs.
int crossGap(const Gap &gap, int left, int leastWidth, QList<QPolygon> &routes)
{
    const QList<int> tracks = tracksFor(gap.crossings);
    const bool isStraight = std::all_of(gap.crossings.begin(), gap.crossings.end(),
                                        [](const Crossing &each) { return each.fromY == each.toY; });
    if (isStraight)
        return leastWidth;

    const int lastTrack = *std::max_element(tracks.begin(), tracks.end());
    const int spread = std::min(lastTrack * trackPitch, widestGap);
    for (int i = 0; i < tracks.size(); ++i) {
        const int x = left + firstTrack + spread * tracks[i] / std::max(1, lastTrack);
        routes[gap.edges[i]] << QPoint(x, gap.crossings[i].fromY) << QPoint(x, gap.crossings[i].toY);
    }
    return cardGap + trackPitch + spread;
}

/// All boxes in their columns, and the bends of the routes that lead to the right.
Arrangement spreadOut(const Sketch &sketch, const Grid &grid, const QList<int> &ports)
{
    Arrangement result{.boxes = QList<QRect>(sketch.boxes.size()),
                       .routes = QList<QPolygon>(sketch.edges.size())};
    const QList<Gap> gaps = gapsOf(sketch, grid, ports);
    int right = 0;
    bool followsCards = false;
    for (int i = 0; i < grid.columns.size(); ++i) {
        QList<int> boxes = grid.columns[i].members;
        boxes.removeIf([&](int slot) { return slot >= sketch.boxes.size(); });
        int width = 0;
        bool hasCards = false;
        for (const int box : std::as_const(boxes)) {
            width = std::max(width, sketch.boxes[box].size.width());
            hasCards = hasCards || !sketch.boxes[box].leadsTo;
        }

        const bool startsLane = i == 0 || grid.columns[i].lane != grid.columns[i - 1].lane;
        const int leastGap = i == 0                                     ? outerMargin
                             : startsLane || (hasCards && followsCards) ? cardGap
                                                                        : pillGap;
        const int left = right + crossGap(gaps[i], right, leastGap, result.routes);
        if (startsLane) {
            const int border = i == 0 ? 0 : left - cardGap / 2;
            if (i > 0)
                result.lanes.last().right = border;
            result.lanes.append({grid.columns[i].lane, border});
        }
        for (const int box : std::as_const(boxes)) {
            const QSize size(sketch.boxes[box].leadsTo ? sketch.boxes[box].size.width() : width,
                             sketch.boxes[box].size.height());
            const Slot &slot = grid.places[box];
            result.boxes[box] = QRect(QPoint(left + (width - size.width()) / 2, slot.y - slot.above), size);
        }
        right = left + width;
        result.lanes.last().right = right + outerMargin;
        followsCards = hasCards;
    }
    return result;
}

/// Moves the cards that were placed by hand, with their pills. Whatever is then in the way moves down.
QList<QRect> withPlacements(const Sketch &sketch, const QList<QRect> &arranged)
{
    QList<QRect> boxes = arranged;
    QList<QRect> taken;
    QList<int> free;
    for (int i = 0; i < boxes.size(); ++i) {
        const int card = sketch.boxes[i].leadsTo.value_or(i);
        if (sketch.boxes[card].placed)
            boxes[i].translate(*sketch.boxes[card].placed - arranged[card].topLeft());
        if (sketch.boxes[i].placed)
            taken.append(boxes[i]);
        else
            free.append(i);
    }
    if (taken.isEmpty())
        return boxes;

    const auto turn = [&](int i) { return std::pair(bool(sketch.boxes[i].leadsTo), boxes[i].top()); };
    std::stable_sort(free.begin(), free.end(), [&](int a, int b) { return turn(a) < turn(b); });
    QList<QRect> moved = taken;
    for (const int i : std::as_const(free)) {
        const auto isInTheWay = [&](const QRect &other) { return other.intersects(boxes[i] + leastSpacing); };
        // Those that stay as they were arranged are clear of one another.
        if (boxes[i] == arranged[i] && std::none_of(moved.cbegin(), moved.cend(), isInTheWay)) {
            taken.append(boxes[i]);
            continue;
        }
        for (auto other = std::find_if(taken.cbegin(), taken.cend(), isInTheWay); other != taken.cend();
             other = std::find_if(taken.cbegin(), taken.cend(), isInTheWay))
            boxes[i].moveTop(other->bottom() + 1 + 2 * leastSpacing.top());
        taken.append(boxes[i]);
        moved.append(boxes[i]);
    }
    return boxes;
}

bool meetsAny(const QPolygon &route, const QList<QRect> &boxes)
{
    for (int i = 1; i < route.size(); ++i) {
        const QRect segment = QRect::span(route[i - 1], route[i]);
        if (std::any_of(boxes.begin(), boxes.end(),
                        [&](const QRect &box) { return box.intersects(segment); }))
            return true;
    }
    return false;
}

} // namespace

QPolygon simplified(const QPolygon &route)
{
    QPolygon kept;
    for (const QPoint point : route) {
        const qsizetype size = kept.size();
        if (size > 0 && kept.last() == point)
            continue;
        if (size > 1 && (kept[size - 2].x() == point.x() || kept[size - 2].y() == point.y()))
            kept.removeLast();
        kept.append(point);
    }
    return kept;
}

Arrangement arrange(const Sketch &sketch)
{
    if (sketch.boxes.isEmpty())
        return {};
    Grid grid = inColumns(sketch);
    settleRows(grid);
    const QList<int> ports = entryPorts(sketch, grid);
    Arrangement result = spreadOut(sketch, grid, ports);

    const QList<QRect> arranged = std::exchange(result.boxes, withPlacements(sketch, result.boxes));
    QList<QRect> moved;
    for (int i = 0; i < arranged.size(); ++i) {
        if (result.boxes[i] != arranged[i])
            moved.append(result.boxes[i]);
        result.bounds |= result.boxes[i];
    }

    QList<int> stray;
    QList<int> heights;
    for (int i = 0; i < sketch.edges.size(); ++i) {
        const Edge &edge = sketch.edges[i];
        QPolygon &route = result.routes[i];
        route.prepend(exitOf(result.boxes[edge.from], sketch.boxes[edge.from]));
        route.append(result.boxes[edge.to].topLeft() + QPoint(0, ports[i]));
        if (grid.paths[i].isEmpty() || result.boxes[edge.from] != arranged[edge.from]
            || result.boxes[edge.to] != arranged[edge.to] || meetsAny(route, moved)) {
            stray.append(i);
            heights << route.first().y() << route.last().y();
        }
    }
    if (!stray.isEmpty()) {
        Detours detours(result.boxes, heights);
        for (const int i : std::as_const(stray))
            result.routes[i] = detours.between(result.routes[i].first(), result.routes[i].last());
    }
    for (QPolygon &route : result.routes) {
        route = simplified(route);
        result.bounds |= route.boundingRect();
    }
    result.bounds.adjust(-outerMargin, -outerMargin, outerMargin, outerMargin / 2);
    return result;
}

} // namespace starwright::diagram
