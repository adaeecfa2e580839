#pragma once

#include <QPolygon>
#include <QRect>

#include <vector>

namespace starwright::diagram {

/// Finds ways between boxes that lie anywhere, along the lines that run just outside their sides.
class Detours
{
public:
    /// `heights` are those of all the ends that will be asked for.
    Detours(const QList<QRect> &boxes, const QList<int> &heights);

    /// From the right side of one box to the left side of another, with few bends. Where boxes wall an end
    /// in, it is a plain elbow.
    QPolygon between(QPoint from, QPoint to);

private:
    /// A point of the mesh and the axis along which it was reached: 2 × point + (1 if vertical).
    using State = int;

    int pointAt(QPoint position) const;
    QPoint positionOf(int point) const;
    void block(const QRect &box);
    QPolygon search(int start, int goal);

    QList<int> m_xs;
    QList<int> m_ys;
    /// By state: whether the step to the right of the point, or down from it, meets a box.
    std::vector<bool> m_isBlocked;
    std::vector<int> m_costs;
    std::vector<State> m_cameFrom;
};

} // namespace starwright::diagram
