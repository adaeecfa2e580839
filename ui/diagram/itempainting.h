#pragma once

#include "ui/diagram/content.h"

namespace starwright::diagram {

/// How much is drawn at a zoom. `Names` leaves out columns and counts; `Blocks` has only icons and names;
/// `Specks` has only colours.
enum class Detail { Full, Names, Blocks, Specks };
enum class Emphasis { None, Hovered, Lit, Selected };

/// Of a pill, this includes the line beneath it.
QSize sizeOf(const Item &item);
int portOf(const Item &item);
int portOfRow(int row);
QRect rectOfRow(const QRect &card, int row);
/// How wide a card must be to show a row whole.
int widthOfRow(const ColumnRow &row);
/// Where a drag starts to draw a Load from a card.
QRect handleOf(const QRect &card);
/// Where a click shows or hides a card's columns.
QRect expanderOf(const QRect &card);
/// Where a click opens the rows that a test found.
QRect testBadgeOf(const Item &pill, const QRect &rect);

void paintItem(QPainter &painter, const Item &item, const QRect &rect, Detail detail, Emphasis emphasis);
void paintHandle(QPainter &painter, const QRect &card);

QRect rectOfNote(const DiagramNote &note);
void paintNote(QPainter &painter, const DiagramNote &note, const QRect &rect, bool isSelected);

/// `Plain` is for an edge that goes on through a pill.
enum class EdgeEnd { Plain, Arrow, CrowsFoot };

QPen edgePen(EdgeKind kind, bool isDraft, Emphasis emphasis);
void paintEdge(QPainter &painter, const QPolygon &route, const QPen &pen, EdgeEnd end);

} // namespace starwright::diagram
