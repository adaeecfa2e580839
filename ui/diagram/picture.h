#pragma once

#include "ui/diagram/itempainting.h"

namespace starwright::diagram {

/// Content in its places: what the view paints and points at. Items are given by index.
struct Picture
{
    Content content;
    Arrangement arrangement;

    std::optional<int> itemAt(QPoint position) const;
    /// Left and right follow the nearest edge; up and down go to the nearest item that way.
    std::optional<int> neighbourOf(int item, Qt::Key arrow) const;
    /// The item's name, state and problems, for a tool tip or a screen reader.
    QString descriptionOf(int item) const;

    struct View
    {
        QRect viewport;
        QTransform transform;
        Detail detail = Detail::Full;
        std::optional<int> selected;
        std::optional<int> hovered;
    };
    void paint(QPainter &painter, const View &view) const;
};

int laneHeaderHeight();

} // namespace starwright::diagram
