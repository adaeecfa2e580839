#pragma once

#include "ui/results/rowmodel.h"

class QPainter;

namespace starwright {

/// The space between a cell's edge and its text.
constexpr int cellPadding = 12;

/// The widths, padding included, at which nothing is cut short.
int cellWidth(const GridColumn &column, const Row &row);
int headingWidth(const GridColumn &column);

/// These paint over the background.
void paintCell(QPainter &painter, const QRect &rect, const GridColumn &column, const Row &row);
void paintHeading(QPainter &painter, const QRect &rect, const GridColumn &column);

} // namespace starwright
