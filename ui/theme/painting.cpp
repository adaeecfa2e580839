#include "ui/theme/painting.h"

#include <QPainter>

namespace starwright::theme {

namespace {

QFont badgeFont()
{
    return font(FontRole::Caption, QFont::Medium);
}

} // namespace

void paintBox(QPainter &painter, const QRectF &rect, qreal radius, const QColor &fill, const QColor &outline,
              qreal outlineWidth)
{
    const qreal inset = outline.isValid() ? outlineWidth / 2 : 0;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(outline.isValid() ? QPen(outline, outlineWidth) : QPen(Qt::NoPen));
    painter.setBrush(fill.isValid() ? QBrush(fill) : QBrush());
    const qreal corner = std::max(0.0, radius - inset);
    painter.drawRoundedRect(rect.adjusted(inset, inset, -inset, -inset), corner, corner);
    painter.restore();
}

void paintTile(QPainter &painter, const QRectF &rect, const Look &look)
{
    paintBox(painter, rect, radius::control, tint(look.token));
    const qreal inset = rect.height() * 3 / 14;
    paintIcon(painter, rect.adjusted(inset, inset, -inset, -inset), look.iconName, color(look.token));
}

void paintText(QPainter &painter, const QRectF &rect, const QString &text, const QFont &font, Token token,
               Qt::Alignment alignment)
{
    painter.save();
    painter.setFont(font);
    painter.setPen(color(token));
    // Integer metrics round a width down, and must not make text that fits look too long.
    painter.drawText(rect, int(alignment | Qt::AlignVCenter) | Qt::TextSingleLine | Qt::TextDontClip,
                     QFontMetricsF(font).elidedText(text, Qt::ElideRight, rect.width() + 1));
    painter.restore();
}

QSize badgeSize(const QString &text)
{
    const int height = scaled(18);
    return {std::max(height, QFontMetrics(badgeFont()).horizontalAdvance(text) + space::m), height};
}

void paintBadge(QPainter &painter, const QRectF &rect, const QString &text, Token token)
{
    paintBox(painter, rect, radius::badge, tint(token));
    paintText(painter, rect, text, badgeFont(), token, Qt::AlignHCenter);
}

} // namespace starwright::theme
