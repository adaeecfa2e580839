#include "ui/diagram/layout/detours.h"

#include <climits>
#include <queue>

namespace starwright::diagram {

namespace {

constexpr int stubLength = 16;
constexpr int headroom = 10;
constexpr int clearance = 4;
constexpr int bendCost = 48;

void sortUnique(QList<int> &values)
{
    std::sort(values.begin(), values.end());
    values.erase(std::unique(values.begin(), values.end()), values.end());
}

int firstAtLeast(const QList<int> &values, int value)
{
    return int(std::lower_bound(values.begin(), values.end(), value) - values.begin());
}

} // namespace

Detours::Detours(const QList<QRect> &boxes, const QList<int> &heights) : m_ys(heights)
{
    for (const QRect &box : boxes) {
        m_xs << box.left() - stubLength << box.left() + box.width() + stubLength;
        m_ys << box.top() - headroom << box.top() + box.height() + headroom;
    }
    sortUnique(m_xs);
    sortUnique(m_ys);
    const size_t states = size_t(2) * m_xs.size() * m_ys.size();
    m_isBlocked.resize(states);
    m_costs.resize(states, INT_MAX);
    m_cameFrom.resize(states);
    for (const QRect &box : boxes)
        block(box.adjusted(-clearance, -clearance, clearance, clearance));
}

int Detours::pointAt(QPoint position) const
{
    return firstAtLeast(m_ys, position.y()) * int(m_xs.size()) + firstAtLeast(m_xs, position.x());
}

QPoint Detours::positionOf(int point) const
{
    return {m_xs[point % m_xs.size()], m_ys[point / m_xs.size()]};
}

void Detours::block(const QRect &box)
{
    const int left = firstAtLeast(m_xs, box.left());
    const int right = firstAtLeast(m_xs, box.right() + 1);
    const int top = firstAtLeast(m_ys, box.top());
    const int bottom = firstAtLeast(m_ys, box.bottom() + 1);
    for (int row = top - 1; row < bottom; ++row) {
        for (int column = left - 1; column < right; ++column) {
            const State state = 2 * (row * int(m_xs.size()) + column);
            if (row >= top)
                m_isBlocked[state] = true;
            if (column >= left)
                m_isBlocked[state + 1] = true;
        }
    }
}

/// A*, leaning towards the goal: a slightly longer way is worth a much shorter search.
QPolygon Detours::search(int start, int goal)
{
    const int width = int(m_xs.size());
    const QPoint target = positionOf(goal);
    std::priority_queue<std::pair<int, State>, std::vector<std::pair<int, State>>, std::greater<>> open;
    std::vector<State> reached;
    const auto reach = [&](State state, State from, int cost) {
        if (cost >= m_costs[state])
            return;
        m_costs[state] = cost;
        m_cameFrom[state] = from;
        reached.push_back(state);
        open.emplace(cost + (positionOf(state / 2) - target).manhattanLength() * 9 / 8, state);
    };

    QPolygon way;
    reach(2 * start, -1, 0);
    while (!open.empty()) {
        const State state = open.top().second;
        open.pop();
        const int point = state / 2;
        if (point == goal) {
            for (State step = state; step >= 0; step = m_cameFrom[step])
                way.prepend(positionOf(step / 2));
            break;
        }
        const auto step = [&](bool exists, int next, int axis) {
            if (!exists || m_isBlocked[2 * std::min(point, next) + axis])
                return;
            const int bends = int(axis != state % 2) + int(next == goal && axis == 1);
            const int length = (positionOf(next) - positionOf(point)).manhattanLength();
            reach(2 * next + axis, state, m_costs[state] + length + bends * bendCost);
        };
        step(point % width + 1 < width, point + 1, 0);
        step(point % width > 0, point - 1, 0);
        step(point / width + 1 < m_ys.size(), point + width, 1);
        step(point >= width, point - width, 1);
    }
    for (const State state : reached)
        m_costs[state] = INT_MAX;
    return way;
}

QPolygon Detours::between(QPoint from, QPoint to)
{
    const QPoint start = from + QPoint(stubLength, 0);
    const QPoint goal = to - QPoint(stubLength, 0);
    if (from.y() == to.y() && from.x() <= to.x() && goal.x() <= start.x())
        return {from, to};
    QPolygon way = search(pointAt(start), pointAt(goal));
    if (way.isEmpty())
        way = {start, QPoint(start.x(), goal.y()), goal};
    way.prepend(from);
    way.append(to);
    return way;
}

} // namespace starwright::diagram
