#pragma once

#include "ui/diagram/content.h"

namespace starwright::diagram {

/// How much is drawn at a zoom. `Names` leaves out columns and counts; `Blocks` has only icons and names.
enum class Detail { Full, Names, Blocks };
enum class Emphasis { None, Hovered, Selected };

/// Of a pill, this includes the line beneath it.
QSize sizeOf(const Item &item);
int portOf(const Item &item);
int portOfRow(int row);
/// Where a click shows or hides a card's columns.
QRect expanderOf(const QRect &card);

void paintItem(QPainter &painter, const Item &item, const QRect &rect, Detail detail, Emphasis emphasis);

/// `Plain` is for an edge that goes on through a pill.
enum class EdgeEnd { Plain, Arrow, CrowsFoot };

QPen edgePen(EdgeKind kind, bool isDraft, Emphasis emphasis);
void paintEdge(QPainter &painter, const QPolygon &route, const QPen &pen, EdgeEnd end);

} // namespace starwright::diagram
