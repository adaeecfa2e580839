#pragma once

#include "ui/theme/theme.h"

#include <QIcon>

namespace starwright::theme {

/// One of the Bootstrap Icons, such as "play-fill". It takes the token's colour each time it is painted,
/// so it may be kept. On a filled button it takes the colour of the button's text.
QIcon icon(const QString &name, Token token = Token::Text);
void paintIcon(QPainter &painter, const QRectF &rect, const QString &name, const QColor &color);

} // namespace starwright::theme
