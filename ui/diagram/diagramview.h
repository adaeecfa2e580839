#pragma once

#include "model/lineage.h"
#include "ui/diagram/picture.h"
#include "ui/diagram/sourcecounter.h"
#include "ui/diagram/zoomview.h"

#include <QTimer>

namespace starwright {

class DiagramBanner;
class DiagramSearch;
class Document;
class EmptyState;
class Minimap;
class RunController;

/// The project as cards in lanes. It shows and sets the document's selection. What the mouse does is in
/// diagrampointer.cpp, and what the keys do in diagramkeys.cpp.
class DiagramView : public ZoomView
{
    Q_OBJECT

public:
    /// The type of a drag that stands for the document's selection.
    static constexpr auto selectionMimeType = "application/x-starwright-selection";

    DiagramView(Document &document, RunController &controller, QWidget *parent = nullptr);

    /// Forgets the places of dragged cards, as one undo step.
    void arrangeCards();
    /// These cards list their columns, and no others.
    void showColumnsOf(const Names &cards);
    /// Of the selected cards.
    void toggleColumns();
    /// Keeps a column's lineage lit, lists the columns of the cards on it, and fades the rest.
    void pinLineage(const ObjectColumn &column);
    /// Shows only the pinned lineage, or else the selection and its neighbours; or all again.
    void toggleFocus();
    bool isFocused() const { return m_focus.has_value(); }
    void beginSearch();
    /// If it is wanted, it shows while part of the diagram is out of sight.
    void setMinimapWanted(bool isWanted);
    /// Asks for the text of a new note. Without a place, it goes below all else.
    void addNote(std::optional<QPoint> place);
    void editNote(int note);
    /// It stays over the diagram until it is dismissed.
    void showMessage(const QString &message);

    const diagram::Picture &picture() const { return m_picture; }
    /// Where an object's card or pill is in the viewport; null if it has none.
    QRect rectOf(const ObjectRef &object) const;
    /// The same for a column's row.
    QRect rectOfColumn(const ObjectColumn &column) const;
    /// The place on the plane under a point of the screen, if something can be put there.
    std::optional<QPoint> freePlaceAt(const QPoint &globalPosition) const;
    const QSet<int> &selectedItems() const { return m_selected; }
    std::optional<int> currentItem() const { return m_current; }
    void select(std::optional<int> item);

signals:
    /// The selection was double-clicked, or Enter was pressed on it.
    void opened();
    void menuRequested(const QPoint &globalPosition);
    void addSourceRequested();
    void loadDrawn(const starwright::Name &from, const starwright::Name &into);
    /// A line was drawn from the selection to where there is no card.
    void readerRequested(const QPoint &globalPosition);

protected:
    bool event(QEvent *event) override;
    bool viewportEvent(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dragMoveEvent(QDragMoveEvent *event) override;
    void dropEvent(QDropEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    /// A held mouse button. It holds indexes into the picture, which is not rebuilt meanwhile.
    struct Drag
    {
        enum Kind { Pan, Band, Cards, Load, Note };

        Kind kind = Pan;
        /// On the plane.
        QPoint start;
        /// In the viewport.
        QPoint last;
        /// The item or note that was pressed.
        std::optional<int> pressed;
        /// Where what is being moved was.
        QHash<int, QPoint> corners;
        bool hasMoved = false;
    };

    void makeOverlays();
    void rebuild();
    diagram::Content currentContent();
    void showSelection();
    void showHighlight();
    void showBanner();
    void showMinimap();
    const Lineage &lineage();
    /// Leaves the innermost of: a drag, a message, a focus, a pin, a search, a column, the selection.
    void backOut();
    void stepThroughMatches(int direction);
    QList<int> matches() const;
    void selectItems(const QList<int> &items, bool keepsOthers);
    /// The corners of the selected cards.
    QHash<int, QPoint> selectedCorners() const;
    void placeCards(const QHash<int, QPoint> &corners, QPoint distance);
    void changeNotes(const QString &step, const QList<DiagramNote> &notes);

    std::optional<int> itemAt(const QPoint &position) const;
    std::optional<ObjectColumn> columnAt(const QPoint &position) const;
    bool isOnExpander(std::optional<int> item, const QPoint &position) const;
    bool isOnTestBadge(std::optional<int> item, const QPoint &position) const;
    bool isOnHandle(std::optional<int> item, const QPoint &position) const;
    bool takesLoad(int from, std::optional<int> into) const;
    QString toolTipAt(const QPoint &position);
    void pointAt(std::optional<QPoint> position);
    void pressItem(int item, const QMouseEvent &event);
    void dragTo(const QPoint &position);
    void scrollWithDrag();
    QPoint draggedDistance(const Drag &drag) const;
    void finishClick(const Drag &drag, const QMouseEvent &event);
    void finishLoad(int from, const QPoint &position);
    void paintDrag(QPainter &painter) const;

    void pressArrow(Qt::Key arrow, Qt::KeyboardModifiers modifiers);
    bool stepThroughColumns(Qt::Key arrow);
    void focusColumn(const ObjectColumn &column);
    void togglePin();

    Document &m_document;
    RunController &m_controller;
    SourceCounter m_sourceCounter;
    diagram::Picture m_picture;
    QSet<Name> m_expanded;
    QSet<int> m_selected;
    /// The item of the document's `selection`.
    std::optional<int> m_current;
    std::optional<int> m_selectedNote;
    std::optional<int> m_hovered;
    /// Worked out when it is first needed after a change.
    std::optional<Lineage> m_lineage;
    std::optional<ObjectColumn> m_hoveredColumn;
    std::optional<ObjectColumn> m_focusedColumn;
    std::optional<ObjectColumn> m_pinnedColumn;
    /// The objects whose neighbours show; none if it is the pinned lineage that does.
    std::optional<QList<ObjectRef>> m_focus;
    QString m_message;
    std::optional<Drag> m_drag;
    QTimer m_scrolling;
    /// Gathers the changes that arrive together into one rebuild.
    QTimer m_rebuilding;
    bool m_owesReveal = false;
    bool m_wantsMinimap = true;
    EmptyState *m_empty;
    DiagramBanner *m_banner;
    DiagramSearch *m_search;
    Minimap *m_minimap;
};

} // namespace starwright
