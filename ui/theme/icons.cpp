#include "ui/theme/icons.h"

#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

#include <cmath>

namespace starwright::theme {

namespace {

QPixmap iconPixmap(const QString &name, int size, const QColor &color)
{
    const QString key =
        QString("icon %1 %2 %3").arg(name, QString::number(size), color.name(QColor::HexArgb));
    QPixmap pixmap;
    if (size <= 0 || QPixmapCache::find(key, &pixmap))
        return pixmap;

    pixmap = QPixmap(size, size);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    QSvgRenderer(":/icons/" + name + ".svg").render(&painter);
    painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
    painter.fillRect(pixmap.rect(), color);
    painter.end();
    QPixmapCache::insert(key, pixmap);
    return pixmap;
}

class TokenIconEngine final : public QIconEngine
{
public:
    TokenIconEngine(QString name, Token token) : m_name(std::move(name)), m_token(token) {}

    void paint(QPainter *painter, const QRect &rect, QIcon::Mode mode, QIcon::State /*state*/) override
    {
        paintIcon(*painter, rect, m_name, colorIn(mode));
    }
    QPixmap pixmap(const QSize &size, QIcon::Mode mode, QIcon::State /*state*/) override
    {
        return iconPixmap(m_name, std::min(size.width(), size.height()), colorIn(mode));
    }
    QIconEngine *clone() const override { return new TokenIconEngine(m_name, m_token); }
    QString iconName() override { return m_name; }

private:
    QColor colorIn(QIcon::Mode mode) const
    {
        return color(mode == QIcon::Disabled ? Token::Border : m_token);
    }

    QString m_name;
    Token m_token;
};

} // namespace

QIcon icon(const QString &name, Token token)
{
    return name.isEmpty() ? QIcon() : QIcon(new TokenIconEngine(name, token));
}

void paintIcon(QPainter &painter, const QRectF &rect, const QString &name, const QColor &color)
{
    if (name.isEmpty())
        return;
    // Drawn on whole device pixels at its final size, so that it stays sharp at any zoom.
    const QTransform toDevice = painter.deviceTransform();
    const QRectF onDevice = toDevice.mapRect(rect);
    const int size = qRound(std::min(onDevice.width(), onDevice.height()));
    const QRectF square(std::round(onDevice.center().x() - size / 2.0),
                        std::round(onDevice.center().y() - size / 2.0), size, size);
    const QPixmap pixmap = iconPixmap(name, size, color);
    painter.drawPixmap(toDevice.inverted().mapRect(square), pixmap, pixmap.rect());
}

} // namespace starwright::theme
