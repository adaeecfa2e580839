#pragma once

#include <QList>
#include <QPolygon>
#include <QRect>
#include <QString>

#include <optional>

namespace starwright::diagram {

/// A card, or the pill of a Load, as far as its place depends on it.
struct Box
{
    QString lane;
    QSize size;
    /// How far below its top the edges meet it.
    int port = 0;
    /// Of a pill: the card that it leads to, and moves with.
    std::optional<int> leadsTo;
    /// Of a card that was placed by hand.
    std::optional<QPoint> placed;

    bool operator==(const Box &) const = default;
};

enum class EdgeKind { Flow, Reference };

/// Leaves one box on the right and enters another on the left.
struct Edge
{
    int from = 0;
    int to = 0;
    EdgeKind kind = EdgeKind::Flow;
    /// Where it enters, if not at the box's port.
    std::optional<int> port;

    bool operator==(const Edge &) const = default;
};

/// Boxes and edges that have no place yet. They refer to each other by index.
struct Sketch
{
    QList<Box> boxes;
    QList<Edge> edges;

    bool operator==(const Sketch &) const = default;
};

struct Lane
{
    QString name;
    int left = 0;
    int right = 0;
};

/// Where all of a sketch lies, under the same indexes.
struct Arrangement
{
    QList<Lane> lanes;
    QList<QRect> boxes;
    /// Horizontal and vertical segments.
    QList<QPolygon> routes;
    QRect bounds;
};

/// Lanes follow the flow from left to right, each with as many columns as its own chains need. A box that
/// was not placed by hand overlaps no other, and routes go around boxes wherever there is a way.
Arrangement arrange(const Sketch &sketch);
/// The same route with only its ends and its bends.
QPolygon simplified(const QPolygon &route);

} // namespace starwright::diagram
