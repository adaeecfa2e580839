#include "ui/diagram/diagramview.h"

#include "model/tr.h"
#include "ui/document/document.h"
#include "ui/runs/runcontroller.h"
#include "ui/theme/widgets.h"

#include <QApplication>
#include <QContextMenuEvent>
#include <QPainter>
#include <QToolTip>
#include <QVBoxLayout>

namespace starwright {

namespace {

constexpr qreal blockZoom = 0.4;
constexpr int cardSnap = 8;
/// With more items than this, edges follow a dragged card only once it is dropped.
constexpr int mostItemsRoutedLive = 200;

} // namespace

DiagramView::DiagramView(Document &document, RunController &controller, QWidget *parent)
    : ZoomView(parent), m_document(document), m_controller(controller),
      m_empty(new EmptyState("database", Tr::tr("Drop a CSV or SQLite file here, or add a Source."),
                             Tr::tr("Add Source")))
{
    setAccessibleName(Tr::tr("Diagram"));
    viewport()->setMouseTracking(true);
    (new QVBoxLayout(viewport()))->addWidget(m_empty);
    connect(m_empty, &EmptyState::triggered, this, &DiagramView::addSourceRequested);

    m_rebuilding.setSingleShot(true);
    connect(&m_rebuilding, &QTimer::timeout, this, &DiagramView::rebuild);
    const auto outdate = [this] { m_rebuilding.start(0); };
    connect(&document, &Document::changed, this, outdate);
    connect(&document, &Document::analysisChanged, this, outdate);
    connect(&document, &Document::warehouseChanged, this, outdate);
    connect(&controller, &RunController::stateChanged, this, outdate);
    connect(&document, &Document::selectionChanged, this, [this] {
        m_owesReveal = !m_drag;
        if (!m_rebuilding.isActive())
            showSelection();
    });
    rebuild();
}

void DiagramView::arrangeCards()
{
    m_document.apply(Tr::tr("Arrange"), putting(m_document.project(), {Layout{}}));
    setFollowsContent(true);
}

void DiagramView::showColumnsOf(const Names &cards)
{
    m_expanded = QSet<Name>(cards.begin(), cards.end());
    rebuild();
}

void DiagramView::toggleColumns()
{
    if (!m_selected || !m_picture.content.items[*m_selected].canExpand)
        return;
    const Name &card = m_document.selection().name;
    if (!m_expanded.remove(card))
        m_expanded.insert(card);
    // The card stays under the pointer.
    setFollowsContent(false);
    rebuild();
}

QRect DiagramView::rectOf(const ObjectRef &object) const
{
    const std::optional<int> item = m_picture.content.indexOf(object);
    return item ? transform().mapRect(m_picture.arrangement.boxes[*item]) : QRect();
}

void DiagramView::rebuild()
{
    // A drag holds an index into the picture, and asks for a rebuild when it ends.
    if (m_drag && m_drag->card)
        return;
    diagram::Knowledge knowledge{m_document.analysis(), m_document.warehouse().rowCounts, {}, m_expanded};
    for (const Load &load : m_document.project().loads) {
        const RunController::LoadState state = m_controller.stateOf(load.name);
        knowledge.activity[load.name] = {.isWaiting = state == RunController::LoadState::Waiting,
                                         .isRunning = state == RunController::LoadState::Running,
                                         .latest = m_controller.latestRunOf(load.name)};
    }
    m_picture.content = diagram::contentOf(m_document.project(), knowledge);
    m_picture.arrangement = diagram::arrange(m_picture.content.sketch);
    m_hovered.reset();
    m_empty->setVisible(m_picture.content.items.isEmpty());
    setContentBounds(m_picture.arrangement.bounds, diagram::laneHeaderHeight());
    showSelection();
}

void DiagramView::showSelection()
{
    m_selected = m_picture.content.indexOf(m_document.selection());
    if (std::exchange(m_owesReveal, false) && m_selected)
        reveal(m_picture.arrangement.boxes[*m_selected]);
    setAccessibleDescription(m_selected ? m_picture.descriptionOf(*m_selected) : QString());
    viewport()->update();
}

std::optional<int> DiagramView::itemAt(const QPoint &position) const
{
    return position.y() < diagram::laneHeaderHeight() ? std::nullopt : m_picture.itemAt(toPlane(position));
}

bool DiagramView::isOnExpander(std::optional<int> item, const QPoint &position) const
{
    return item && zoom() >= readableZoom && m_picture.content.items[*item].canExpand
           && diagram::expanderOf(m_picture.arrangement.boxes[*item]).contains(toPlane(position));
}

void DiagramView::select(std::optional<int> item)
{
    m_document.select(item ? m_picture.content.items[*item].object : ObjectRef());
}

void DiagramView::setHovered(std::optional<int> item)
{
    if (std::exchange(m_hovered, item) != item)
        viewport()->update();
}

void DiagramView::moveCard(int card, QPoint corner)
{
    corner = corner / cardSnap * cardSnap;
    m_picture.content.sketch.boxes[card].placed = corner;
    if (m_picture.content.items.size() <= mostItemsRoutedLive)
        m_picture.arrangement = diagram::arrange(m_picture.content.sketch);
    else
        m_picture.arrangement.boxes[card].moveTopLeft(corner);
    setFollowsContent(false);
}

bool DiagramView::viewportEvent(QEvent *event)
{
    if (event->type() == QEvent::Leave)
        setHovered({});
    if (event->type() != QEvent::ToolTip)
        return ZoomView::viewportEvent(event);
    const auto *help = static_cast<QHelpEvent *>(event);
    const std::optional<int> item = itemAt(help->pos());
    QToolTip::showText(help->globalPos(), item ? plainToolTip(m_picture.descriptionOf(*item)) : QString(),
                       viewport());
    return true;
}

void DiagramView::paintEvent(QPaintEvent * /*event*/)
{
    using diagram::Detail;
    const Detail detail = zoom() >= readableZoom ? Detail::Full
                          : zoom() >= blockZoom  ? Detail::Names
                                                 : Detail::Blocks;
    QPainter painter(viewport());
    m_picture.paint(painter, {viewport()->rect(), transform(), detail, m_selected, m_hovered});
}

void DiagramView::mousePressEvent(QMouseEvent *event)
{
    if (m_drag || (event->button() != Qt::LeftButton && event->button() != Qt::MiddleButton))
        return;
    m_drag = Drag{.last = event->pos()};
    const std::optional<int> item = itemAt(event->pos());
    if (!item || event->button() == Qt::MiddleButton)
        return;
    if (!m_picture.content.items[*item].isPill()) {
        m_drag->card = item;
        m_drag->grip = toPlane(event->pos()) - m_picture.arrangement.boxes[*item].topLeft();
    }
    select(item);
}

void DiagramView::mouseMoveEvent(QMouseEvent *event)
{
    if (!m_drag) {
        setHovered(itemAt(event->pos()));
        return;
    }
    const QPoint distance = event->pos() - m_drag->last;
    if (!m_drag->hasMoved && distance.manhattanLength() < QApplication::startDragDistance())
        return;
    m_drag->hasMoved = true;
    m_drag->last = event->pos();
    viewport()->setCursor(Qt::ClosedHandCursor);
    if (m_drag->card)
        moveCard(*m_drag->card, toPlane(event->pos()) - m_drag->grip);
    else
        panBy(distance);
}

void DiagramView::mouseReleaseEvent(QMouseEvent *event)
{
    const std::optional<Drag> drag = std::exchange(m_drag, {});
    viewport()->unsetCursor();
    if (!drag)
        return;
    if (drag->card)
        m_rebuilding.start(0);
    if (drag->card && drag->hasMoved) {
        const Name card = m_picture.content.items[*drag->card].object.name;
        Layout layout = m_document.project().layout;
        layout.positions[card] = m_picture.arrangement.boxes[*drag->card].topLeft();
        m_document.apply(Tr::tr("Move %1").arg(card.text()), putting(m_document.project(), {layout}));
    } else if (!drag->hasMoved && event->button() == Qt::LeftButton) {
        if (!itemAt(event->pos()))
            select({});
        else if (isOnExpander(drag->card, event->pos()))
            toggleColumns();
    }
}

void DiagramView::mouseDoubleClickEvent(QMouseEvent *event)
{
    const std::optional<int> item = itemAt(event->pos());
    if (!item || event->button() != Qt::LeftButton || isOnExpander(item, event->pos())) {
        mousePressEvent(event);
        return;
    }
    select(item);
    emit opened();
}

void DiagramView::contextMenuEvent(QContextMenuEvent *event)
{
    if (m_drag)
        return;
    if (event->reason() == QContextMenuEvent::Mouse) {
        select(itemAt(event->pos()));
        emit menuRequested(event->globalPos());
    } else {
        const QRect around = m_selected ? rectOf(m_document.selection()) : viewport()->rect();
        emit menuRequested(viewport()->mapToGlobal(around.center()));
    }
}

void DiagramView::keyPressEvent(QKeyEvent *event)
{
    switch (const auto key = Qt::Key(event->key())) {
    case Qt::Key_Left:
    case Qt::Key_Right:
    case Qt::Key_Up:
    case Qt::Key_Down:
        if (!m_selected && !m_picture.content.items.isEmpty())
            select(0);
        else if (const std::optional<int> next =
                     m_selected ? m_picture.neighbourOf(*m_selected, key) : m_selected)
            select(next);
        break;
    case Qt::Key_Return:
    case Qt::Key_Enter: emit opened(); break;
    case Qt::Key_Space: toggleColumns(); break;
    case Qt::Key_Escape:
        if (std::exchange(m_drag, {}))
            rebuild();
        else
            select({});
        break;
    default: ZoomView::keyPressEvent(event);
    }
}

} // namespace starwright
