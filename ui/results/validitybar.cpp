#include "ui/results/validitybar.h"

#include "model/tr.h"
#include "ui/document/figures.h"
#include "ui/theme/painting.h"

#include <QPainter>

namespace starwright {
namespace {

QPolygonF validityShape(const QRectF &rect, const ShownVersion &version)
{
    const bool isPending = version.state == ShownVersion::State::Pending;
    const double tip = std::min(rect.height() / 3, rect.width() / 3);
    const double left = version.from.isValid() || isPending ? 0 : tip;
    const double right = version.to.isValid() ? 0 : tip;
    return {QList<QPointF>{{rect.left(), rect.center().y()},
                           {rect.left() + left, rect.top()},
                           {rect.right() - right, rect.top()},
                           {rect.right(), rect.center().y()},
                           {rect.right() - right, rect.bottom()},
                           {rect.left() + left, rect.bottom()}}};
}

void paintValidity(QPainter &painter, const QRectF &rect, const ShownVersion &version)
{
    const QPolygonF shape = validityShape(rect, version);
    const bool isPending = version.state == ShownVersion::State::Pending;
    const bool isFilled = version.state == ShownVersion::State::Current && !version.isDeleted;
    painter.setPen(isPending ? QPen(theme::color(Token::Accent), 1, Qt::DashLine) : QPen(Qt::NoPen));
    painter.setBrush(theme::color(isFilled ? Token::Accent : isPending ? Token::Surface : Token::Line));
    painter.drawPolygon(shape);
    if (version.isDeleted) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(QBrush(theme::mixed(Token::Danger, Token::Surface, 0.6F), Qt::BDiagPattern));
        painter.drawPolygon(shape);
    }
    const QString number = QString::number(version.number);
    const QFont font = theme::font(FontRole::Caption, QFont::DemiBold);
    if (QFontMetrics(font).horizontalAdvance(number) + space::xs < rect.width()) {
        theme::paintText(painter, rect, number, font,
                         isFilled    ? Token::OnAccent
                         : isPending ? Token::Accent
                                     : Token::Text,
                         Qt::AlignHCenter);
    }
}

} // namespace

ValidityBar::ValidityBar(QWidget *parent) : QWidget(parent)
{
    setAccessibleName(Tr::tr("Validity periods"));
    setFixedHeight(theme::scaled(40));
}

void ValidityBar::setVersions(const QList<ShownVersion> &versions)
{
    m_versions = {versions.rbegin(), versions.rend()};
    setHidden(versions.isEmpty());
    update();
}

QList<double> ValidityBar::widths() const
{
    // Each has a least width, so that a short one shows. One with no known start has no length to scale.
    const auto count = double(m_versions.size());
    const double least = std::min<double>(theme::scaled(18), width() / count / 3);
    const double unscaled = count == 1 ? width() : width() / 6.0;
    const QDateTime now = QDateTime::currentDateTimeUtc();
    const auto length = [&now](const ShownVersion &version) {
        return double(std::max<qint64>(1, version.from.msecsTo(version.to.isValid() ? version.to : now)));
    };
    double room = width();
    double total = 0;
    for (const ShownVersion &version : m_versions) {
        room -= version.from.isValid() ? least : unscaled;
        total += version.from.isValid() ? length(version) : 0;
    }
    QList<double> widths;
    for (const ShownVersion &version : m_versions)
        widths.append(version.from.isValid() ? least + room * length(version) / total : unscaled);
    if (total == 0 && !widths.isEmpty())
        widths.first() += room;
    return widths;
}

void ValidityBar::paintEvent(QPaintEvent * /*event*/)
{
    if (m_versions.isEmpty())
        return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QList<double> spans = widths();
    const int barHeight = theme::scaled(20);
    double left = 0;
    for (qsizetype i = 0; i < spans.size(); ++i) {
        const double gap = std::min(1.0, spans[i] / 4);
        paintValidity(painter, QRectF(left + gap, 0.5, spans[i] - 2 * gap, barHeight), m_versions[i]);
        left += spans[i];
    }

    const bool endsPending = m_versions.last().state == ShownVersion::State::Pending;
    if (endsPending && m_versions.size() == 1)
        return;
    const QRectF labels(0, barHeight + space::xs, width() - (endsPending ? spans.last() : 0),
                        height() - barHeight - space::xs);
    const QDateTime start = m_versions.first().from;
    const QFont font = theme::font(FontRole::Caption);
    theme::paintText(painter, labels,
                     start.isValid() ? dayText(start.toLocalTime().date()) : Tr::tr("First load"), font,
                     Token::Muted);
    theme::paintText(painter, labels, Tr::tr("Today"), font, Token::Muted, Qt::AlignRight);
}

} // namespace starwright
