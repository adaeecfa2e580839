#include "ui/diagram/diagramview.h"

#include "model/tr.h"
#include "ui/diagram/overlays.h"
#include "ui/document/document.h"

#include <QKeyEvent>

#include <numeric>

namespace starwright {

bool DiagramView::event(QEvent *event)
{
    // While the diagram has the focus, Find searches it.
    if (event->type() == QEvent::ShortcutOverride
        && static_cast<QKeyEvent *>(event)->matches(QKeySequence::Find)) {
        event->accept();
        return true;
    }
    return ZoomView::event(event);
}

void DiagramView::keyPressEvent(QKeyEvent *event)
{
    const auto key = Qt::Key(event->key());
    if (m_drag && key != Qt::Key_Escape)
        return;
    if (event->matches(QKeySequence::Find) || key == Qt::Key_Slash) {
        beginSearch();
        return;
    }
    if (event->matches(QKeySequence::SelectAll)) {
        QList<int> all(m_picture.content.items.size());
        std::iota(all.rbegin(), all.rend(), 0);
        selectItems(all, false);
        return;
    }
    switch (key) {
    case Qt::Key_Left:
    case Qt::Key_Right:
    case Qt::Key_Up:
    case Qt::Key_Down: pressArrow(key, event->modifiers()); break;
    case Qt::Key_Return:
    case Qt::Key_Enter:
        if (m_selectedNote)
            editNote(*m_selectedNote);
        else
            emit opened();
        break;
    case Qt::Key_Delete:
        if (m_selectedNote) {
            QList<DiagramNote> notes = m_picture.notes;
            notes.removeAt(*m_selectedNote);
            changeNotes(Tr::tr("Delete a note"), notes);
        }
        break;
    case Qt::Key_Space: toggleColumns(); break;
    case Qt::Key_L: togglePin(); break;
    case Qt::Key_F: toggleFocus(); break;
    case Qt::Key_Escape: backOut(); break;
    default: ZoomView::keyPressEvent(event);
    }
}

void DiagramView::pressArrow(Qt::Key arrow, Qt::KeyboardModifiers modifiers)
{
    window()->setAttribute(Qt::WA_KeyboardFocusChange);
    if (modifiers.testFlag(Qt::ControlModifier)) {
        const QPoint distance = space::l
                                * QPoint(int(arrow == Qt::Key_Right) - int(arrow == Qt::Key_Left),
                                         int(arrow == Qt::Key_Down) - int(arrow == Qt::Key_Up));
        m_owesReveal = true;
        placeCards(selectedCorners(), distance);
        if (m_selectedNote) {
            QList<DiagramNote> notes = m_picture.notes;
            notes[*m_selectedNote].position += distance;
            changeNotes(Tr::tr("Move a note"), notes);
        }
    } else if (!m_current) {
        if (!m_picture.content.items.isEmpty())
            select(0);
    } else if (const bool extends = modifiers.testFlag(Qt::ShiftModifier);
               extends || !stepThroughColumns(arrow)) {
        if (const std::optional<int> next = m_picture.neighbourOf(*m_current, arrow))
            selectItems({*next}, extends);
    }
}

bool DiagramView::stepThroughColumns(Qt::Key arrow)
{
    const diagram::Item card = m_picture.content.items[*m_current];
    if (arrow == Qt::Key_Left || arrow == Qt::Key_Right) {
        if (!m_focusedColumn)
            return false;
        const bool goesBack = arrow == Qt::Key_Left;
        const QList<ColumnFlow> flows =
            goesBack ? lineage().flowsInto(*m_focusedColumn) : lineage().flowsOutOf(*m_focusedColumn);
        for (const ColumnFlow &flow : flows) {
            const ObjectColumn next = goesBack ? flow.from : flow.to;
            if (const std::optional<int> other = m_picture.content.cardNamed(next.object)) {
                select(other);
                m_expanded.insert(next.object);
                rebuild();
                focusColumn(next);
                break;
            }
        }
        return true;
    }
    const int current = m_focusedColumn ? card.rowOf(m_focusedColumn->column).value_or(-1) : -1;
    const int row = current + (arrow == Qt::Key_Down ? 1 : -1);
    if (row >= 0 && row < card.rows.size()) {
        focusColumn({card.object.name, card.rows[row].column()});
        return true;
    }
    m_focusedColumn.reset();
    showHighlight();
    return row == -1;
}

void DiagramView::focusColumn(const ObjectColumn &column)
{
    const QRect row = rectOfColumn(column);
    m_hoveredColumn.reset();
    m_focusedColumn = row.isNull() ? std::nullopt : std::optional(column);
    if (m_focusedColumn)
        reveal(transform().inverted().mapRect(row));
    showHighlight();
}

void DiagramView::togglePin()
{
    const std::optional<ObjectColumn> column = m_hoveredColumn ? m_hoveredColumn : m_focusedColumn;
    if (column && column != m_pinnedColumn) {
        pinLineage(*column);
    } else if (m_pinnedColumn) {
        m_pinnedColumn.reset();
        rebuild();
    } else {
        showMessage(Tr::tr("Point at a column, then press L. Space lists a card's columns."));
    }
}

void DiagramView::backOut()
{
    if (m_drag) {
        m_drag.reset();
        viewport()->unsetCursor();
    } else if (!m_message.isEmpty()) {
        m_message.clear();
    } else if (m_focus) {
        toggleFocus();
    } else if (m_pinnedColumn) {
        m_pinnedColumn.reset();
    } else if (!m_search->isHidden()) {
        m_search->end();
    } else if (m_focusedColumn) {
        m_focusedColumn.reset();
    } else {
        m_selectedNote.reset();
        select({});
    }
    rebuild();
}

} // namespace starwright
