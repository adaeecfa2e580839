#pragma once

#include "ui/theme/looks.h"

namespace starwright::theme {

/// A rounded box whose outline lies inside `rect`. An invalid colour leaves that part out.
void paintBox(QPainter &painter, const QRectF &rect, qreal radius, const QColor &fill,
              const QColor &outline = {}, qreal outlineWidth = 1);
/// The look's icon on a rounded square of its tint.
void paintTile(QPainter &painter, const QRectF &rect, const Look &look);
/// One line of plain text, elided to fit and centred vertically.
void paintText(QPainter &painter, const QRectF &rect, const QString &text, const QFont &font, Token token,
               Qt::Alignment alignment = Qt::AlignLeft);

QSize badgeSize(const QString &text);
/// A word or count in the token's colour on its tint.
void paintBadge(QPainter &painter, const QRectF &rect, const QString &text, Token token);

} // namespace starwright::theme
