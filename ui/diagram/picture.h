#pragma once

#include "ui/diagram/itempainting.h"

namespace starwright::diagram {

/// What stands out in a picture: a column's lineage, or what a search found.
struct Highlight
{
    /// As they are painted meanwhile.
    QHash<int, Item> items;
    /// The picture's own edges, by their ends.
    QSet<std::pair<int, int>> edges;
    /// Further edges, from row to row.
    QList<std::pair<QPolygon, EdgeKind>> routes;
    bool fadesRest = false;
};

/// Content in its places: what the view paints and points at. Items are given by index.
struct Picture
{
    Content content;
    Arrangement arrangement;
    QList<DiagramNote> notes;
    QList<QRect> noteBoxes;
    Highlight highlight;

    void setNotes(const QList<DiagramNote> &shown);
    /// Of all that is painted on the plane.
    QRect bounds() const;
    std::optional<int> itemAt(QPoint position) const;
    std::optional<int> rowAt(int item, QPoint position) const;
    std::optional<int> noteAt(QPoint position) const;
    /// Left and right follow the nearest edge; up and down go to the nearest item that way.
    std::optional<int> neighbourOf(int item, Qt::Key arrow) const;
    /// The item's name, state and problems, for a tool tip or a screen reader.
    QString descriptionOf(int item) const;

    struct View
    {
        QRect viewport;
        QTransform transform;
        Detail detail = Detail::Full;
        QSet<int> selected;
        std::optional<int> hovered;
        std::optional<int> selectedNote;
    };
    void paint(QPainter &painter, const View &view) const;
};

int laneHeaderHeight();

} // namespace starwright::diagram
