#include "ui/diagram/diagramview.h"

#include "model/tr.h"
#include "ui/diagram/highlights.h"
#include "ui/document/document.h"
#include "ui/runs/runcontroller.h"
#include "ui/theme/painting.h"
#include "ui/theme/widgets.h"

#include <QApplication>
#include <QContextMenuEvent>
#include <QMimeData>
#include <QPainter>
#include <QPainterPath>
#include <QToolTip>

#include <climits>

namespace starwright {

namespace {

constexpr int cardSnap = 8;
/// With more items than this, edges follow dragged cards only once they are dropped.
constexpr int mostItemsRoutedLive = 200;
/// Below this, a card's handle is too small to hit.
constexpr qreal handleZoom = 0.4;

QPoint snapped(QPoint place)
{
    return place / cardSnap * cardSnap;
}

bool extendsSelection(const QMouseEvent &event)
{
    return event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::ShiftModifier);
}

} // namespace

std::optional<int> DiagramView::itemAt(const QPoint &position) const
{
    return position.y() < diagram::laneHeaderHeight() ? std::nullopt : m_picture.itemAt(toPlane(position));
}

std::optional<ObjectColumn> DiagramView::columnAt(const QPoint &position) const
{
    const std::optional<int> card = itemAt(position);
    if (!card || zoom() < readableZoom || isOnExpander(card, position))
        return {};
    const diagram::Item &item = m_picture.content.items[*card];
    const std::optional<int> row = m_picture.rowAt(*card, toPlane(position));
    return row ? std::optional(ObjectColumn{item.object.name, item.rows[*row].column()}) : std::nullopt;
}

std::optional<QPoint> DiagramView::freePlaceAt(const QPoint &globalPosition) const
{
    const QPoint position = viewport()->mapFromGlobal(globalPosition);
    if (m_focus || m_picture.content.items.isEmpty() || itemAt(position)
        || m_picture.noteAt(toPlane(position)) || !sight().contains(toPlane(position)))
        return {};
    return snapped(toPlane(position));
}

bool DiagramView::isOnExpander(std::optional<int> item, const QPoint &position) const
{
    return item && zoom() >= readableZoom && m_picture.content.items[*item].canExpand()
           && diagram::expanderOf(m_picture.arrangement.boxes[*item]).contains(toPlane(position));
}

bool DiagramView::isOnTestBadge(std::optional<int> item, const QPoint &position) const
{
    return item && zoom() >= readableZoom
           && diagram::testBadgeOf(m_picture.content.items[*item], m_picture.arrangement.boxes[*item])
                  .contains(toPlane(position));
}

bool DiagramView::isOnHandle(std::optional<int> item, const QPoint &position) const
{
    return item && zoom() >= handleZoom && !m_picture.content.items[*item].isPill()
           && diagram::handleOf(m_picture.arrangement.boxes[*item]).contains(toPlane(position));
}

bool DiagramView::takesLoad(int from, std::optional<int> into) const
{
    if (!into || *into == from || m_picture.content.items[*into].isPill())
        return false;
    return m_document.project().table(m_picture.content.items[*into].object.name) != nullptr;
}

QString DiagramView::toolTipAt(const QPoint &position)
{
    const std::optional<int> item = itemAt(position);
    if (isOnHandle(item, position))
        return Tr::tr("Drag to a Table to draw a Load, or to a free place to add something that reads this.");
    if (const std::optional<ObjectColumn> column = columnAt(position))
        return diagram::lineageText(lineage(), *column) + "\n\n" + Tr::tr("L pins this lineage.");
    return item ? m_picture.descriptionOf(*item) : QString();
}

void DiagramView::pointAt(std::optional<QPoint> position)
{
    const std::optional<int> item = position ? itemAt(*position) : std::nullopt;
    const std::optional<ObjectColumn> column = position ? columnAt(*position) : std::nullopt;
    viewport()->setCursor(position && isOnHandle(item, *position)      ? Qt::CrossCursor
                          : position && isOnTestBadge(item, *position) ? Qt::PointingHandCursor
                                                                       : Qt::ArrowCursor);
    if (std::exchange(m_hovered, item) != item)
        viewport()->update();
    if (std::exchange(m_hoveredColumn, column) != column && !m_pinnedColumn)
        showHighlight();
}

bool DiagramView::viewportEvent(QEvent *event)
{
    if (event->type() == QEvent::Leave && !m_drag)
        pointAt({});
    if (event->type() != QEvent::ToolTip)
        return ZoomView::viewportEvent(event);
    const auto *help = static_cast<QHelpEvent *>(event);
    const QString text = toolTipAt(help->pos());
    QToolTip::showText(help->globalPos(), text.isEmpty() ? text : plainToolTip(text), viewport());
    return true;
}

void DiagramView::mousePressEvent(QMouseEvent *event)
{
    if (m_drag || (event->button() != Qt::LeftButton && event->button() != Qt::MiddleButton))
        return;
    showMessage({});
    m_drag = Drag{.start = toPlane(event->pos()), .last = event->pos()};
    if (event->button() == Qt::MiddleButton || event->modifiers().testFlag(Qt::AltModifier))
        return;
    m_selectedNote = m_picture.noteAt(m_drag->start);
    if (const std::optional<int> note = m_selectedNote) {
        m_drag->kind = Drag::Note;
        m_drag->pressed = note;
        m_drag->corners.insert(*note, m_picture.notes[*note].position);
        select({});
    } else if (const std::optional<int> item = itemAt(event->pos())) {
        pressItem(*item, *event);
    } else {
        m_drag->kind = Drag::Band;
    }
    viewport()->update();
}

void DiagramView::pressItem(int item, const QMouseEvent &event)
{
    m_drag->pressed = item;
    // Selecting the Load would narrow the Run that follows a rehearsal to it.
    if (isOnTestBadge(item, event.pos()) && !extendsSelection(event))
        return;
    if (isOnHandle(item, event.pos()) && !extendsSelection(event)) {
        m_drag->kind = Drag::Load;
        select(item);
        return;
    }
    if (event.modifiers().testFlag(Qt::ControlModifier) && m_selected.contains(item)) {
        QList<ObjectRef> others = m_document.selectedObjects();
        others.removeOne(m_picture.content.items[item].object);
        m_document.selectObjects(others);
        return;
    }
    // The others stay selected until it is clear that this is no drag of them all.
    selectItems({item}, extendsSelection(event) || m_selected.contains(item));
    m_drag->corners = selectedCorners();
    if (m_drag->corners.contains(item))
        m_drag->kind = Drag::Cards;
}

void DiagramView::mouseMoveEvent(QMouseEvent *event)
{
    if (!m_drag) {
        pointAt(event->pos());
        return;
    }
    if (!m_drag->hasMoved
        && (event->pos() - m_drag->last).manhattanLength() < QApplication::startDragDistance())
        return;
    if (!std::exchange(m_drag->hasMoved, true) && m_drag->kind != Drag::Pan)
        m_scrolling.start(30);
    if (m_drag->kind != Drag::Band && m_drag->kind != Drag::Load)
        viewport()->setCursor(Qt::ClosedHandCursor);
    dragTo(event->pos());
}

QPoint DiagramView::draggedDistance(const Drag &drag) const
{
    const QPoint corner = drag.corners.value(drag.pressed.value_or(-1));
    return snapped(corner + toPlane(drag.last) - drag.start) - corner;
}

void DiagramView::dragTo(const QPoint &position)
{
    const QPoint step = position - std::exchange(m_drag->last, position);
    const QPoint distance = draggedDistance(*m_drag);
    if (m_drag->kind == Drag::Pan) {
        panBy(step);
    } else if (m_drag->kind == Drag::Load) {
        m_hovered = itemAt(position);
    } else if (m_drag->kind == Drag::Note) {
        m_picture.noteBoxes[*m_drag->pressed].moveTopLeft(m_drag->corners[*m_drag->pressed] + distance);
    } else if (m_drag->kind == Drag::Cards) {
        const bool routesLive = m_picture.content.items.size() <= mostItemsRoutedLive;
        for (const auto &[card, corner] : m_drag->corners.asKeyValueRange()) {
            // Left out of step with the arrangement, the sketch must not pass for the next one.
            m_picture.content.sketch.boxes[card].placed = routesLive ? corner + distance : QPoint(INT_MIN, 0);
            m_picture.arrangement.boxes[card].moveTopLeft(corner + distance);
        }
        if (routesLive)
            m_picture.arrangement = diagram::arrange(m_picture.content.sketch);
        m_picture.highlight.routes.clear();
        setFollowsContent(false);
    }
    viewport()->update();
}

void DiagramView::scrollWithDrag()
{
    if (!m_drag) {
        m_scrolling.stop();
        return;
    }
    const QRect room = viewport()->rect();
    const QPoint pointer = m_drag->last;
    const QPoint inside(std::clamp(pointer.x(), 0, room.right()), std::clamp(pointer.y(), 0, room.bottom()));
    if (inside != pointer) {
        panBy(QPointF(inside - pointer) / 2);
        dragTo(pointer);
    }
}

void DiagramView::mouseReleaseEvent(QMouseEvent *event)
{
    if (!m_drag)
        return;
    m_drag->last = event->pos();
    const Drag drag = *m_drag;
    // While the drag lasts, what it selects is not scrolled to.
    if (!drag.hasMoved) {
        finishClick(drag, *event);
    } else if (drag.kind == Drag::Band) {
        const QRect band = QRect::span(drag.start, toPlane(drag.last));
        QList<int> items;
        for (int i = 0; i < m_picture.arrangement.boxes.size(); ++i) {
            if (band.intersects(m_picture.arrangement.boxes[i]))
                items.append(i);
        }
        selectItems(items, extendsSelection(*event));
    }
    m_drag.reset();
    viewport()->unsetCursor();
    viewport()->update();
    m_rebuilding.start(0);
    if (!drag.hasMoved) {
        if (drag.kind == Drag::Load)
            emit readerRequested(event->globalPosition().toPoint());
        else if (!extendsSelection(*event) && isOnExpander(drag.pressed, event->pos())
                 && drag.kind != Drag::Note)
            toggleColumns();
    } else if (drag.kind == Drag::Cards) {
        placeCards(drag.corners, draggedDistance(drag));
    } else if (drag.kind == Drag::Load) {
        finishLoad(*drag.pressed, drag.last);
    } else if (drag.kind == Drag::Note) {
        QList<DiagramNote> notes = m_picture.notes;
        notes[*drag.pressed].position += draggedDistance(drag);
        setFollowsContent(false);
        changeNotes(Tr::tr("Move a note"), notes);
    }
}

void DiagramView::finishClick(const Drag &drag, const QMouseEvent &event)
{
    if (event.button() != Qt::LeftButton || drag.kind == Drag::Note || extendsSelection(event))
        return;
    if (isOnTestBadge(drag.pressed, event.pos())) {
        m_controller.showRowsOf(Name(m_picture.content.items[*drag.pressed].object.name));
        return;
    }
    select(drag.pressed);
    m_focusedColumn = columnAt(event.pos());
    showHighlight();
}

void DiagramView::finishLoad(int from, const QPoint &position)
{
    const std::optional<int> into = itemAt(position);
    if (into == from || !viewport()->rect().contains(position))
        return;
    if (!into) {
        emit readerRequested(viewport()->mapToGlobal(position));
        return;
    }
    const ObjectRef target = m_picture.content.items[*into].object;
    if (takesLoad(from, into))
        emit loadDrawn(Name(m_picture.content.items[from].object.name), target.name);
    else
        showMessage(Tr::tr("A Load ends at a Table, and %1 is none.").arg(target.name.text()));
}

void DiagramView::mouseDoubleClickEvent(QMouseEvent *event)
{
    const std::optional<int> item = itemAt(event->pos());
    const std::optional<int> note = m_picture.noteAt(toPlane(event->pos()));
    if (event->button() != Qt::LeftButton || extendsSelection(*event)
        || (!note && (!item || isOnExpander(item, event->pos())))) {
        mousePressEvent(event);
    } else if (note) {
        editNote(*note);
    } else {
        select(item);
        emit opened();
    }
}

void DiagramView::contextMenuEvent(QContextMenuEvent *event)
{
    if (m_drag)
        return;
    if (event->reason() == QContextMenuEvent::Mouse) {
        const std::optional<int> item = itemAt(event->pos());
        if (item && m_selected.contains(*item))
            selectItems({*item}, true);
        else
            select(item);
        emit menuRequested(event->globalPos());
    } else {
        const QRect around = m_current ? rectOf(m_document.selection()) : viewport()->rect();
        emit menuRequested(viewport()->mapToGlobal(around.center()));
    }
}

void DiagramView::dragEnterEvent(QDragEnterEvent *event)
{
    event->setAccepted(event->mimeData()->hasFormat(selectionMimeType) && m_current
                       && !m_picture.content.items[*m_current].isPill());
}

void DiagramView::dragMoveEvent(QDragMoveEvent *event)
{
    const QPoint position = event->position().toPoint();
    pointAt(position);
    event->setAccepted(m_current && (m_hovered ? takesLoad(*m_current, m_hovered) : !m_focus));
}

void DiagramView::dropEvent(QDropEvent *event)
{
    const QPoint position = event->position().toPoint();
    if (!m_current || !event->mimeData()->hasFormat(selectionMimeType))
        return;
    event->acceptProposedAction();
    if (itemAt(position))
        finishLoad(*m_current, position);
    else
        placeCards(selectedCorners(),
                   snapped(toPlane(position)) - m_picture.arrangement.boxes[*m_current].topLeft());
}

void DiagramView::paintDrag(QPainter &painter) const
{
    const QColor accent = theme::color(Token::Accent);
    const bool isDrawing = m_drag && m_drag->kind == Drag::Load;
    if (m_drag && m_drag->kind == Drag::Band && m_drag->hasMoved) {
        QColor wash = accent;
        wash.setAlphaF(0.1F);
        theme::paintBox(painter, QRect::span(transform().map(m_drag->start), m_drag->last), 0, wash, accent);
    }
    painter.setTransform(transform(), true);
    painter.setRenderHint(QPainter::Antialiasing);
    if (isDrawing && m_drag->hasMoved) {
        const QPointF start = diagram::handleOf(m_picture.arrangement.boxes[*m_drag->pressed]).center();
        const QPointF end = toPlane(m_drag->last);
        const QPointF pull(std::max(40.0, std::abs(end.x() - start.x()) / 2), 0);
        QPainterPath line(start);
        line.cubicTo(start + pull, end - pull, end);
        painter.strokePath(line,
                           diagram::edgePen(diagram::EdgeKind::Flow, true, diagram::Emphasis::Selected));
        if (takesLoad(*m_drag->pressed, m_hovered))
            theme::paintBox(painter, m_picture.arrangement.boxes[*m_hovered], radius::card, {}, accent, 3);
    }
    const std::optional<int> card = isDrawing ? m_drag->pressed : m_hovered ? m_hovered : m_current;
    if (card && zoom() >= handleZoom && !m_picture.content.items[*card].isPill())
        diagram::paintHandle(painter, m_picture.arrangement.boxes[*card]);
}

} // namespace starwright
