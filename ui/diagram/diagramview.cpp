#include "ui/diagram/diagramview.h"

#include "model/tr.h"
#include "ui/diagram/accessiblediagram.h"
#include "ui/diagram/highlights.h"
#include "ui/diagram/notedialog.h"
#include "ui/diagram/overlays.h"
#include "ui/document/document.h"
#include "ui/runs/runcontroller.h"
#include "ui/theme/painting.h"
#include "ui/theme/widgets.h"

#include <QGridLayout>
#include <QPainter>
#include <QResizeEvent>

namespace starwright {

namespace {

diagram::Detail detailAtZoom(qreal zoom)
{
    using enum diagram::Detail;
    return zoom >= ZoomView::readableZoom ? Full : zoom >= 0.4 ? Names : zoom >= 0.2 ? Blocks : Specks;
}

} // namespace

DiagramView::DiagramView(Document &document, RunController &controller, QWidget *parent)
    : ZoomView(parent), m_document(document), m_controller(controller), m_sourceCounter(document),
      m_empty(new EmptyState("database", Tr::tr("Drop a CSV or SQLite file here, or add a Source."),
                             Tr::tr("Add Source"))),
      m_banner(new DiagramBanner), m_search(new DiagramSearch), m_minimap(new Minimap(*this, m_picture))
{
    makeDiagramsAccessible();
    setAccessibleName(Tr::tr("Diagram"));
    setAcceptDrops(true);
    viewport()->setMouseTracking(true);
    makeOverlays();
    connect(&m_scrolling, &QTimer::timeout, this, &DiagramView::scrollWithDrag);

    m_rebuilding.setSingleShot(true);
    connect(&m_rebuilding, &QTimer::timeout, this, &DiagramView::rebuild);
    const auto outdate = [this] { m_rebuilding.start(0); };
    connect(&document, &Document::changed, this, [this] { m_lineage.reset(); });
    connect(&document, &Document::changed, this, outdate);
    connect(&document, &Document::analysisChanged, this, outdate);
    connect(&document, &Document::warehouseChanged, this, outdate);
    connect(&controller, &RunController::stateChanged, this, outdate);
    connect(&controller, &RunController::runFinished, &m_sourceCounter, &SourceCounter::recount);
    connect(&m_sourceCounter, &SourceCounter::counted, this, outdate);
    connect(&document, &Document::selectionChanged, this, [this] {
        m_owesReveal = !m_drag;
        const ObjectRef &selection = m_document.selection();
        // What is selected elsewhere must come into sight.
        if (m_focus && selection.kind != ObjectKind::Project && !m_picture.content.indexOf(selection)) {
            m_focus = m_document.selectedObjects();
            m_rebuilding.start(0);
        }
        if (!m_rebuilding.isActive() || m_drag)
            showSelection();
    });
    rebuild();
}

void DiagramView::makeOverlays()
{
    auto *layout = new QGridLayout(viewport());
    layout->setContentsMargins(space::m, space::m, space::m, space::m);
    layout->setSpacing(space::xs);
    layout->setRowStretch(0, 1);
    layout->setColumnStretch(0, 1);
    layout->addWidget(m_empty, 0, 0, 1, 2);
    auto *bars = new QVBoxLayout;
    // The lanes on the left are the longest.
    bars->addWidget(m_banner, 0, Qt::AlignRight);
    bars->addWidget(m_search, 0, Qt::AlignRight);
    layout->addLayout(bars, 1, 0, Qt::AlignBottom);
    layout->addWidget(m_minimap, 1, 1, Qt::AlignBottom);
    setOverlay(m_minimap);

    connect(m_empty, &EmptyState::triggered, this, &DiagramView::addSourceRequested);
    connect(m_banner, &DiagramBanner::triggered, this, &DiagramView::backOut);
    connect(m_search, &DiagramSearch::changed, this, &DiagramView::showHighlight);
    connect(m_search, &DiagramSearch::stepped, this, &DiagramView::stepThroughMatches);
    connect(m_search, &DiagramSearch::ended, this, [this] { setFocus(); });
    connect(this, &ZoomView::sightChanged, this, &DiagramView::showMinimap);
}

void DiagramView::arrangeCards()
{
    Layout layout = m_document.project().layout;
    layout.positions.clear();
    m_document.apply(Tr::tr("Arrange"), putting(m_document.project(), {layout}));
    setFollowsContent(true);
}

void DiagramView::showColumnsOf(const Names &cards)
{
    m_expanded = QSet<Name>(cards.begin(), cards.end());
    rebuild();
}

void DiagramView::toggleColumns()
{
    if (!m_current || !m_picture.content.items[*m_current].canExpand())
        return;
    const bool expands = !m_expanded.contains(m_document.selection().name);
    for (const ObjectRef &object : m_document.selectedObjects()) {
        if (expands)
            m_expanded.insert(object.name);
        else
            m_expanded.remove(object.name);
    }
    // The card stays under the pointer.
    setFollowsContent(false);
    rebuild();
}

void DiagramView::pinLineage(const ObjectColumn &column)
{
    const std::optional<ObjectRef> card = m_document.project().node(column.object);
    if (!card)
        return;
    m_pinnedColumn = column;
    m_message.clear();
    if (m_focus)
        m_focus->clear();
    rebuild();
    m_document.select(*card);
    focusColumn(column);
}

void DiagramView::toggleFocus()
{
    if (m_focus)
        m_focus.reset();
    else if (m_pinnedColumn || m_current)
        m_focus = m_pinnedColumn ? QList<ObjectRef>() : m_document.selectedObjects();
    else
        return;
    m_message.clear();
    m_owesReveal = true;
    setFollowsContent(true);
    rebuild();
}

void DiagramView::beginSearch()
{
    m_pinnedColumn.reset();
    m_focusedColumn.reset();
    m_focus.reset();
    m_search->begin();
    rebuild();
}

void DiagramView::setMinimapWanted(bool isWanted)
{
    m_wantsMinimap = isWanted;
    showMinimap();
}

void DiagramView::addNote(std::optional<QPoint> place)
{
    if (m_focus)
        toggleFocus();
    const QPoint position = place.value_or(m_picture.bounds().bottomLeft() + QPoint(space::xl, space::m));
    openNoteDialog({}, this, [this, position](const QString &text) {
        if (text.isEmpty())
            return;
        changeNotes(Tr::tr("Add a note"),
                    m_document.project().layout.notes + QList<DiagramNote>{{text, position}});
        reveal(m_picture.noteBoxes.value(m_picture.noteBoxes.size() - 1));
    });
}

void DiagramView::editNote(int note)
{
    const DiagramNote original = m_document.project().layout.notes.value(note);
    openNoteDialog(original.text, this, [this, original](const QString &text) {
        QList<DiagramNote> notes = m_document.project().layout.notes;
        const qsizetype index = notes.indexOf(original);
        if (index < 0)
            return;
        notes[index].text = text;
        if (text.isEmpty())
            notes.removeAt(index);
        changeNotes(text.isEmpty() ? Tr::tr("Delete a note") : Tr::tr("Edit a note"), notes);
    });
}

void DiagramView::changeNotes(const QString &step, const QList<DiagramNote> &notes)
{
    Layout layout = m_document.project().layout;
    layout.notes = notes;
    m_document.apply(step, putting(m_document.project(), {layout}));
    rebuild();
}

void DiagramView::showMessage(const QString &message)
{
    m_message = message;
    showBanner();
}

QRect DiagramView::rectOf(const ObjectRef &object) const
{
    const std::optional<int> item = m_picture.content.indexOf(object);
    return item ? transform().mapRect(m_picture.arrangement.boxes[*item]) : QRect();
}

QRect DiagramView::rectOfColumn(const ObjectColumn &column) const
{
    const std::optional<int> card = m_picture.content.cardNamed(column.object);
    const std::optional<int> row = card ? m_picture.content.items[*card].rowOf(column.column) : card;
    return row ? transform().mapRect(diagram::rectOfRow(m_picture.arrangement.boxes[*card], *row)) : QRect();
}

const Lineage &DiagramView::lineage()
{
    return m_lineage ? *m_lineage : m_lineage.emplace(m_document.project());
}

diagram::Content DiagramView::currentContent()
{
    const Project &project = m_document.project();
    diagram::Knowledge knowledge{m_document.analysis(), m_document.warehouse().rowCounts, {}, m_expanded};
    knowledge.rowCounts.insert(m_sourceCounter.counts());
    for (const Load &load : project.loads) {
        const RunController::LoadState state = m_controller.stateOf(load.name);
        knowledge.activity[load.name] = {.isWaiting = state == RunController::LoadState::Waiting,
                                         .isRunning = state == RunController::LoadState::Running,
                                         .latest = m_controller.latestRunOf(load.name)};
    }
    for (const LoadReport &tested : m_controller.testedLoads())
        knowledge.activity[tested.name].tested = tested;
    if (m_pinnedColumn && !project.node(m_pinnedColumn->object))
        m_pinnedColumn.reset();
    const ColumnTrace trace = m_pinnedColumn ? lineage().traceOf(*m_pinnedColumn) : ColumnTrace();
    for (const ObjectColumn &column : trace.columns)
        knowledge.expanded.insert(column.object);

    diagram::Content content = diagram::contentOf(project, knowledge);
    if (m_pinnedColumn)
        diagram::makeRoomFor(content, lineage(), trace);
    if (!m_focus)
        return content;
    QSet<int> centres;
    for (const ObjectRef &object : std::as_const(*m_focus)) {
        if (const std::optional<int> item = content.indexOf(object))
            centres.insert(*item);
    }
    const QSet<int> kept =
        m_focus->isEmpty() ? diagram::itemsOn(content, trace) : content.withNeighbours(centres);
    if (kept.isEmpty())
        m_focus.reset();
    return m_focus ? content.narrowedTo(kept) : content;
}

void DiagramView::rebuild()
{
    if (m_drag)
        return;
    m_rebuilding.stop();
    const diagram::Content before = std::exchange(m_picture.content, currentContent());
    if (before.sketch != m_picture.content.sketch) {
        m_picture.arrangement = diagram::arrange(m_picture.content.sketch);
        m_hovered.reset();
        m_hoveredColumn.reset();
    }
    const QList<DiagramNote> notes = m_focus ? QList<DiagramNote>() : m_document.project().layout.notes;
    if (notes.size() != m_picture.notes.size())
        m_selectedNote.reset();
    m_picture.setNotes(notes);
    m_empty->setVisible(m_picture.content.items.isEmpty());
    setContentBounds(m_picture.bounds(), diagram::laneHeaderHeight());
    showSelection();
    showBanner();
}

void DiagramView::showSelection()
{
    const std::optional<int> previous =
        std::exchange(m_current, m_picture.content.indexOf(m_document.selection()));
    m_selected.clear();
    for (const ObjectRef &object : m_document.selectedObjects()) {
        if (const std::optional<int> item = m_picture.content.indexOf(object))
            m_selected.insert(*item);
    }
    if (m_current)
        m_selectedNote.reset();
    if (m_focusedColumn
        && (m_focusedColumn->object != m_document.selection().name
            || rectOfColumn(*m_focusedColumn).isNull()))
        m_focusedColumn.reset();
    if (std::exchange(m_owesReveal, false) && m_current)
        reveal(m_picture.arrangement.boxes[*m_current]);
    showHighlight();
    if (m_current != previous)
        announceCurrentItem(*this);
}

void DiagramView::showHighlight()
{
    const std::optional<ObjectColumn> &column = m_pinnedColumn    ? m_pinnedColumn
                                                : m_hoveredColumn ? m_hoveredColumn
                                                                  : m_focusedColumn;
    m_picture.highlight = {};
    if (!m_search->text().isEmpty()) {
        m_picture.highlight = diagram::highlightOfMatches(m_picture.content, m_search->text());
    } else if (column) {
        m_picture.highlight = diagram::highlightOfLineage(m_picture, lineage(), *column);
        m_picture.highlight.fadesRest = m_pinnedColumn.has_value();
    }
    const QList<int> found = matches();
    m_search->showCount(found.indexOf(m_current.value_or(-1)) + 1, found.size());
    setAccessibleDescription(m_focusedColumn ? m_focusedColumn->column.text() + u'\n'
                                                   + diagram::lineageText(lineage(), *m_focusedColumn)
                             : m_current ? m_picture.descriptionOf(*m_current)
                                         : QString());
    viewport()->update();
}

void DiagramView::showBanner()
{
    if (!m_message.isEmpty()) {
        m_banner->showText(m_message, Tr::tr("Dismiss"));
    } else if (m_focus && !m_focus->isEmpty()) {
        m_banner->showText(Tr::tr("Neighbours of %1")
                               .arg(listed(namesOf(m_focus->mid(0, 3))) + (m_focus->size() > 3 ? "…" : "")),
                           Tr::tr("Show All"));
    } else if (m_pinnedColumn) {
        m_banner->showText(
            Tr::tr("Lineage of %1.%2").arg(m_pinnedColumn->object.local(), m_pinnedColumn->column.text()),
            m_focus ? Tr::tr("Show All") : Tr::tr("Unpin"));
    } else {
        m_banner->showText({});
    }
}

void DiagramView::showMinimap()
{
    const QRect content = m_picture.bounds().adjusted(space::xl, space::xl, -space::xl, -space::xl);
    const bool isPartial = !m_picture.content.items.isEmpty() && !sight().contains(content);
    // In a low view it would cover much of what is left, and the zoom controls.
    const bool hasRoom = viewport()->height() >= m_minimap->height() * 5 / 2;
    m_minimap->setVisible(m_wantsMinimap && hasRoom && (isPartial || m_minimap->underMouse()));
}

QList<int> DiagramView::matches() const
{
    QList<int> found = m_search->text().isEmpty() ? QList<int>() : m_picture.highlight.items.keys();
    std::ranges::sort(found);
    return found;
}

void DiagramView::stepThroughMatches(int direction)
{
    const QList<int> found = matches();
    if (found.isEmpty())
        return;
    const qsizetype current = found.indexOf(m_current.value_or(-1));
    select(found[current < 0 ? 0 : (current + direction + found.size()) % found.size()]);
}

void DiagramView::select(std::optional<int> item)
{
    selectItems(item ? QList<int>{*item} : QList<int>(), false);
}

void DiagramView::selectItems(const QList<int> &items, bool keepsOthers)
{
    QList<ObjectRef> objects = keepsOthers ? m_document.selectedObjects() : QList<ObjectRef>();
    for (const int item : items) {
        const ObjectRef &object = m_picture.content.items[item].object;
        if (keepsOthers)
            objects.removeOne(object);
        objects.append(object);
    }
    m_document.selectObjects(objects);
}

QHash<int, QPoint> DiagramView::selectedCorners() const
{
    QHash<int, QPoint> corners;
    for (const int item : m_selected) {
        // A focus has an arrangement of its own, in which no place is kept.
        if (!m_picture.content.items[item].isPill() && !m_focus)
            corners.insert(item, m_picture.arrangement.boxes[item].topLeft());
    }
    return corners;
}

void DiagramView::placeCards(const QHash<int, QPoint> &corners, QPoint distance)
{
    if (corners.isEmpty())
        return;
    Layout layout = m_document.project().layout;
    Name name;
    for (const auto &[card, corner] : corners.asKeyValueRange()) {
        name = m_picture.content.items[card].object.name;
        layout.positions[name] = corner + distance;
    }
    setFollowsContent(false);
    m_document.apply(corners.size() == 1 ? Tr::tr("Move %1").arg(name.text())
                                         : Tr::tr("Move %n card(s)", nullptr, int(corners.size())),
                     putting(m_document.project(), {layout}));
    rebuild();
}

void DiagramView::resizeEvent(QResizeEvent *event)
{
    const bool wasInSight = QRect({}, event->oldSize()).contains(rectOf(m_document.selection()));
    ZoomView::resizeEvent(event);
    // A notice or a panel that grows must not push the selection out.
    if (wasInSight && !m_drag && event->size().height() < event->oldSize().height())
        reveal(transform().inverted().mapRect(rectOf(m_document.selection())));
}

void DiagramView::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(viewport());
    m_picture.paint(painter, {viewport()->rect(), transform(), detailAtZoom(zoom()), m_selected, m_hovered,
                              m_selectedNote});
    const bool showsFocus = hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange);
    if (showsFocus)
        theme::paintBox(painter, viewport()->rect(), 0, {}, theme::color(Token::Accent), 2);
    painter.setClipRect(viewport()->rect().adjusted(0, diagram::laneHeaderHeight(), 0, 0));
    if (m_focusedColumn && showsFocus)
        theme::paintBox(painter, rectOfColumn(*m_focusedColumn), 0, {}, theme::color(Token::Accent), 2);
    paintDrag(painter);
}

} // namespace starwright
