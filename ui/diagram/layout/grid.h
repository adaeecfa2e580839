#pragma once

#include "ui/diagram/layout/arrangement.h"

namespace starwright::diagram {

/// A place in a column: a box, or a passage that is kept free for the edges that cross the column.
struct Slot
{
    int column = 0;
    /// How far it reaches above and below `y`.
    int above = 0;
    int below = 0;
    /// Its neighbours in the columns to the left and right.
    QList<int> before;
    QList<int> after;
    /// Where its edges run.
    int y = 0;
};

struct GridColumn
{
    QString lane;
    /// From top to bottom.
    QList<int> members;
};

/// A sketch in columns, in which every step of an edge joins two neighbouring columns.
struct Grid
{
    /// The sketch's boxes under their own indexes, then the passages.
    QList<Slot> places;
    QList<GridColumn> columns;
    /// The slots that each edge visits; none for an edge that does not lead to the right.
    QList<QList<int>> paths;
};

/// Gives each box its column, and each edge its passages.
Grid inColumns(const Sketch &sketch);
/// Orders each column so that few edges cross, and sets heights so that most run straight.
void settleRows(Grid &grid);

} // namespace starwright::diagram
