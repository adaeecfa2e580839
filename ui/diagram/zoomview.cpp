#include "ui/diagram/zoomview.h"

#include "model/tr.h"
#include "ui/diagram/overlays.h"
#include "ui/theme/widgets.h"

#include <QHBoxLayout>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QToolButton>
#include <QWheelEvent>

#include <cmath>

namespace starwright {

namespace {

constexpr qreal smallestZoom = 0.005;
constexpr qreal largestZoom = 2;
constexpr qreal zoomStep = 1.2;

} // namespace

ZoomView::ZoomView(QWidget *parent)
    : QAbstractScrollArea(parent), m_controls(new FloatingBox(this)), m_percentage(new QToolButton)
{
    setFrameShape(QFrame::NoFrame);
    auto *layout = new QHBoxLayout(m_controls);
    layout->setContentsMargins(1, 1, 1, 1);
    layout->setSpacing(0);
    const auto add = [&](QToolButton *button, void (ZoomView::*act)()) {
        button->setFocusPolicy(Qt::NoFocus);
        layout->addWidget(button);
        connect(button, &QToolButton::clicked, this, act);
    };
    m_percentage->setFont(theme::font(FontRole::Label, QFont::Medium));
    m_percentage->setFixedSize(theme::scaled(48), theme::scaled(extent::field));
    m_percentage->setToolTip(Tr::tr("Zoom to 100%"));
    add(makeIconButton("dash-lg", Tr::tr("Zoom Out")), &ZoomView::zoomOut);
    add(m_percentage, &ZoomView::zoomToActualSize);
    add(makeIconButton("plus-lg", Tr::tr("Zoom In")), &ZoomView::zoomIn);
    add(makeIconButton("fullscreen", Tr::tr("Fit")), &ZoomView::fit);
    m_controls->adjustSize();
}

QTransform ZoomView::transform() const
{
    return {m_zoom, 0, 0, m_zoom, -std::round(m_origin.x()), -std::round(m_origin.y())};
}

QPoint ZoomView::toPlane(const QPointF &position) const
{
    return transform().inverted().map(position).toPoint();
}

void ZoomView::zoomIn()
{
    zoomAt(viewport()->rect().center(), m_zoom * zoomStep);
}

void ZoomView::zoomOut()
{
    zoomAt(viewport()->rect().center(), m_zoom / zoomStep);
}

void ZoomView::zoomToActualSize()
{
    zoomAt(viewport()->rect().center(), 1);
}

void ZoomView::fit()
{
    fitAtLeast(smallestZoom);
    m_followsContent = m_zoom >= readableZoom;
}

QRect ZoomView::sight() const
{
    return transform().inverted().mapRect(viewport()->rect().adjusted(0, m_inset, 0, 0));
}

void ZoomView::centreOn(const QPoint &place)
{
    panBy(QPointF(sight().center() - place) * m_zoom);
}

void ZoomView::setContentBounds(const QRect &bounds, int inset)
{
    m_bounds = bounds;
    m_inset = inset;
    m_controls->setVisible(!bounds.isEmpty());
    follow();
}

void ZoomView::panBy(const QPointF &distance)
{
    m_followsContent = false;
    look(m_origin - distance, m_zoom);
}

void ZoomView::reveal(const QRect &rect)
{
    const QRect shown = transform().mapRect(rect).adjusted(-space::s, -space::s, space::s, space::s);
    const QRect room = viewport()->rect().adjusted(0, m_inset, 0, 0);
    const QPoint distance(std::max(room.left() - shown.left(), std::min(0, room.right() - shown.right())),
                          std::max(room.top() - shown.top(), std::min(0, room.bottom() - shown.bottom())));
    if (!distance.isNull())
        panBy(distance);
    if (!m_overlay || m_overlay->isHidden())
        return;
    viewport()->layout()->activate();
    const QRect moved = shown.translated(distance);
    const QRect covered = m_overlay->geometry();
    if (!moved.intersects(covered))
        return;
    const int up = covered.top() - moved.bottom();
    panBy(moved.top() + up >= room.top() ? QPoint(0, up) : QPoint(covered.left() - moved.right(), 0));
}

void ZoomView::setFollowsContent(bool follows)
{
    m_followsContent = follows;
    follow();
}

void ZoomView::resizeEvent(QResizeEvent * /*event*/)
{
    // Over what is pinned at the top, where they hide no content.
    m_controls->move(width() - m_controls->width() - space::l, 2);
    follow();
}

void ZoomView::scrollContentsBy(int /*dx*/, int /*dy*/)
{
    if (m_isSettingBars)
        return;
    m_followsContent = false;
    m_origin = QPointF(horizontalScrollBar()->value(), verticalScrollBar()->value());
    viewport()->update();
    emit sightChanged();
}

void ZoomView::wheelEvent(QWheelEvent *event)
{
    constexpr qreal notch = QWheelEvent::DefaultDeltasPerStep;
    if (event->modifiers().testFlag(Qt::ControlModifier))
        zoomAt(event->position(), m_zoom * std::pow(zoomStep, event->angleDelta().y() / notch));
    else if (event->modifiers().testFlag(Qt::ShiftModifier))
        horizontalScrollBar()->setValue(horizontalScrollBar()->value() - event->angleDelta().y());
    else
        QAbstractScrollArea::wheelEvent(event);
}

void ZoomView::zoomAt(const QPointF &position, qreal zoom)
{
    zoom = std::clamp(zoom, smallestZoom, largestZoom);
    m_followsContent = false;
    look((m_origin + position) / m_zoom * zoom - position, zoom);
}

void ZoomView::fitAtLeast(qreal leastZoom)
{
    // Measured without scroll bars, whose coming and going would otherwise change the answer.
    const QSizeF room = maximumViewportSize() - QSize(1, m_inset + 1);
    const qreal down = room.height() / std::max(1, m_bounds.height());
    const int bar = down < leastZoom ? verticalScrollBar()->sizeHint().width() : 0;
    const qreal across = (room.width() - bar) / std::max(1, m_bounds.width());
    // What must be scrolled down anyway need not shrink for its height.
    const qreal zoom = std::clamp(down < leastZoom ? across : std::min(across, down), leastZoom, 1.0);
    look(QPointF(m_bounds.topLeft()) * zoom - QPointF(0, m_inset), zoom);
}

void ZoomView::look(const QPointF &origin, qreal zoom)
{
    m_origin = origin;
    m_zoom = zoom;
    m_percentage->setText(Tr::tr("%1%").arg(qRound(zoom * 100)));

    // The bars span the content and, where the view has left it, the view.
    const QScopedValueRollback guard(m_isSettingBars, true);
    const auto span = [](QScrollBar *bar, qreal first, qreal last, int page, qreal value) {
        const int least = std::min(qRound(first), qRound(value));
        bar->setRange(least, std::max(qRound(last) - page, qRound(value)));
        bar->setPageStep(page);
        bar->setSingleStep(space::xl);
        bar->setValue(qRound(value));
    };
    span(horizontalScrollBar(), m_bounds.left() * zoom, m_bounds.right() * zoom,
         maximumViewportSize().width(), origin.x());
    // It decides whether the overlay shows.
    emit sightChanged();
    const int clearance = m_overlay && !m_overlay->isHidden() ? m_overlay->height() : 0;
    span(verticalScrollBar(), m_bounds.top() * zoom - m_inset, m_bounds.bottom() * zoom + clearance,
         maximumViewportSize().height(), origin.y());
    viewport()->update();
}

void ZoomView::follow()
{
    if (m_followsContent)
        fitAtLeast(readableZoom);
    else
        look(m_origin, m_zoom);
}

} // namespace starwright
