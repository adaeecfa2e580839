#include "ui/explore/totalschart.h"

#include "model/tr.h"
#include "ui/document/figures.h"
#include "ui/results/celltext.h"
#include "ui/theme/painting.h"
#include "ui/theme/widgets.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include <cmath>

namespace starwright {
namespace {

double sizeOfGroup(const FactGroup &group)
{
    return group.value ? group.value->toDouble() : 0;
}

bool isMemberGroup(const FactGroup &group)
{
    return group.kind == FactGroup::Kind::Member;
}

/// Periods are spaced by time, so that one without rows leaves a gap.
double timeOfPeriod(const QString &label, DateLevel level)
{
    const int year = label.left(4).toInt();
    switch (level) {
    case DateLevel::Quarter: return year * 4 + label.right(1).toInt();
    case DateLevel::Month: return year * 12 + label.right(2).toInt();
    case DateLevel::Day: return double(QDate::fromString(label, Qt::ISODate).toJulianDay());
    default: return year;
    }
}

/// The least and greatest of the values and zero, from which every chart starts.
std::pair<double, double> rangeOfGroups(const QList<FactGroup> &groups)
{
    double low = 0;
    double high = 0;
    for (const FactGroup &group : groups) {
        low = std::min(low, sizeOfGroup(group));
        high = std::max(high, sizeOfGroup(group));
    }
    return {low, high == low ? 1 : high};
}

/// 1, 2 or 5 times a power of ten.
double gridStepFor(double range)
{
    const double rough = range / 6;
    const double power = std::pow(10, std::floor(std::log10(rough)));
    return power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : rough > power ? 2 : 1);
}

QString groupSentence(const FactGroup &group)
{
    return Tr::tr("%1: %2 in %3").arg(groupLabelText(group), groupValueText(group), rowsText(group.rows));
}

} // namespace

QString groupLabelText(const FactGroup &group)
{
    return shownText(group.label, {});
}

QString groupValueText(const FactGroup &group)
{
    return spokenText(group.value, {.isNumber = true});
}

TotalsChart::TotalsChart(QWidget *parent) : QWidget(parent)
{
    setMouseTracking(true);
}

void TotalsChart::setGroups(const QList<FactGroup> &groups, DateLevel level)
{
    m_groups = groups;
    m_level = std::ranges::any_of(groups, isMemberGroup) ? level : DateLevel::None;
    m_places.clear();
    m_pointedAt = -1;
    setAccessibleName(m_level == DateLevel::None ? Tr::tr("Bar chart") : Tr::tr("Line chart"));
    setAccessibleDescription(Tr::tr("The table beside it has its figures."));
    update();
}

QSize TotalsChart::minimumSizeHint() const
{
    return {theme::scaled(360), theme::scaled(300)};
}

void TotalsChart::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF area = QRectF(rect()).adjusted(space::xl, space::l, -space::xl, -space::l);
    m_places.clear();
    if (m_level != DateLevel::None)
        paintLine(painter, area);
    else if (!m_groups.isEmpty())
        paintBars(painter, area);
}

void TotalsChart::paintBars(QPainter &painter, const QRectF &area)
{
    const QFont font = theme::font(FontRole::Body);
    const QFontMetricsF metrics(font);
    qreal labels = 0;
    qreal values = 0;
    for (const FactGroup &group : std::as_const(m_groups)) {
        labels = std::max(labels, metrics.horizontalAdvance(groupLabelText(group)) + space::xs);
        values = std::max(values, metrics.horizontalAdvance(groupValueText(group)) + space::m);
    }
    labels = std::min(labels, area.width() / 3);
    const qreal left = area.left() + labels + space::m;
    const qreal room = std::max<qreal>(area.right() - values - left, 1);
    const auto [low, high] = rangeOfGroups(m_groups);
    const qreal perUnit = room / (high - low);
    const qreal zero = left - low * perUnit;
    const qreal pitch = std::min<qreal>(area.height() / qreal(m_groups.size()), theme::scaled(48));

    for (qsizetype i = 0; i < m_groups.size(); ++i) {
        const FactGroup &group = m_groups[i];
        const QRectF row(area.left(), area.top() + qreal(i) * pitch, area.width(), pitch);
        if (i == m_pointedAt)
            theme::paintBox(painter, row.adjusted(-space::s, 0, space::s, 0), radius::control,
                            theme::color(Token::Hover));
        const QRectF bar =
            QRectF(zero, row.top() + pitch * 0.2, sizeOfGroup(group) * perUnit, pitch * 0.6).normalized();
        const Token token = isMemberGroup(group)                  ? Token::Accent
                            : group.kind == FactGroup::Kind::Rest ? Token::Edge
                                                                  : Token::Warning;
        theme::paintBox(painter, bar, 2, theme::color(token));
        QFont labelFont = font;
        labelFont.setItalic(!isMemberGroup(group));
        theme::paintText(painter, {row.topLeft(), QSizeF(labels, pitch)}, groupLabelText(group), labelFont,
                         isMemberGroup(group) ? Token::Text : Token::Muted, Qt::AlignRight);
        theme::paintText(painter, {bar.right() + space::s, row.top(), values, pitch}, groupValueText(group),
                         font, Token::Muted);
        m_places.append(row.center());
    }
    painter.fillRect(QRectF(std::round(zero) - 1, area.top(), 1, pitch * qreal(m_groups.size())),
                     theme::color(Token::Edge));
}

void TotalsChart::paintLine(QPainter &painter, QRectF area)
{
    const QFont font = theme::font(FontRole::Label);
    const QFontMetricsF metrics(font);
    const qreal line = metrics.height() + space::s;
    QList<FactGroup> periods = m_groups;
    for (; !isMemberGroup(periods.last()); periods.removeLast()) {
        area.setBottom(area.bottom() - line);
        theme::paintText(painter, {area.bottomLeft(), QSizeF(area.width(), line)},
                         Tr::tr("Not on the line. %1").arg(groupSentence(periods.last())), font,
                         Token::Warning);
    }

    const auto [low, high] = rangeOfGroups(periods);
    const double step = gridStepFor(high - low);
    const int lowest = int(std::floor(low / step));
    const int highest = int(std::ceil(high / step));
    const auto tickText = [step](int tick) {
        return QLocale().toString(tick * step, 'f', std::max(0, -int(std::floor(std::log10(step)))));
    };
    const qreal margin =
        space::xs
        + std::max(metrics.horizontalAdvance(tickText(lowest)), metrics.horizontalAdvance(tickText(highest)));
    const QRectF plot = area.adjusted(margin + space::s, space::s, 0, -line - space::xs);
    const auto heightOf = [&](double ticks) {
        return plot.bottom() - (ticks - lowest) / (highest - lowest) * plot.height();
    };
    for (int tick = lowest; tick <= highest; ++tick) {
        const qreal y = std::round(heightOf(tick));
        painter.fillRect(QRectF(plot.left(), y, plot.width(), 1),
                         theme::color(tick == 0 ? Token::Edge : Token::Line));
        theme::paintText(painter, {area.left(), y - line / 2, margin, line}, tickText(tick), font,
                         Token::Muted, Qt::AlignRight);
    }

    const double start = timeOfPeriod(periods.first().label, m_level);
    const double span = timeOfPeriod(periods.last().label, m_level) - start;
    const qreal inset = metrics.horizontalAdvance(periods.first().label) / 2;
    QPolygonF points;
    for (const FactGroup &period : std::as_const(periods)) {
        const double share = span > 0 ? (timeOfPeriod(period.label, m_level) - start) / span : 0.5;
        m_places.append(
            {plot.left() + inset + share * (plot.width() - 2 * inset), heightOf(sizeOfGroup(period) / step)});
        if (period.value)
            points.append(m_places.last());
    }
    paintPeriods(painter, plot);
    const bool isDense = qreal(points.size()) * 10 > plot.width();
    painter.setPen(QPen(theme::color(Token::Accent), isDense ? 1 : 2));
    painter.setBrush(theme::color(Token::Surface));
    painter.drawPolyline(points);
    for (const QPointF &point : isDense ? QPolygonF() : points)
        painter.drawEllipse(point, 3, 3);
    if (m_pointedAt >= 0 && m_pointedAt < m_places.size()) {
        painter.setBrush(theme::color(Token::Accent));
        painter.drawEllipse(m_places[m_pointedAt], 4, 4);
    }
}

void TotalsChart::paintPeriods(QPainter &painter, const QRectF &plot) const
{
    const QFont font = theme::font(FontRole::Label);
    const QFontMetricsF metrics(font);
    const QSizeF size(metrics.horizontalAdvance(m_groups.first().label) + space::xl, metrics.height());
    qreal taken = -size.width();
    for (qsizetype i = 0; i < m_places.size(); ++i) {
        const QRectF box({m_places[i].x() - size.width() / 2, plot.bottom() + space::s}, size);
        if (box.left() < taken)
            continue;
        theme::paintText(painter, box, m_groups[i].label, font, Token::Muted, Qt::AlignHCenter);
        taken = box.right();
    }
}

void TotalsChart::mouseMoveEvent(QMouseEvent *event)
{
    if (m_places.isEmpty())
        return;
    const auto nearest = std::ranges::min_element(m_places, {}, [&](const QPointF &place) {
        const QPointF way = place - event->position();
        return std::abs(m_level == DateLevel::None ? way.y() : way.x());
    });
    m_pointedAt = nearest - m_places.begin();
    QToolTip::showText(event->globalPosition().toPoint(), plainToolTip(groupSentence(m_groups[m_pointedAt])),
                       this);
    update();
}

void TotalsChart::leaveEvent(QEvent *)
{
    m_pointedAt = -1;
    update();
}

} // namespace starwright
