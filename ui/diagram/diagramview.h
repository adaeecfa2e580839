#pragma once

#include "ui/diagram/picture.h"
#include "ui/diagram/zoomview.h"

#include <QTimer>

namespace starwright {

class Document;
class EmptyState;
class RunController;

/// The project as cards in lanes. It shows and sets the document's selection.
class DiagramView : public ZoomView
{
    Q_OBJECT

public:
    DiagramView(Document &document, RunController &controller, QWidget *parent = nullptr);

    /// Forgets the places of dragged cards, as one undo step.
    void arrangeCards();
    /// These cards list their columns, and no others.
    void showColumnsOf(const Names &cards);
    /// Of the selected card.
    void toggleColumns();

    const diagram::Picture &picture() const { return m_picture; }
    /// Where an object's card or pill is in the viewport; null if it has none.
    QRect rectOf(const ObjectRef &object) const;

signals:
    /// The selection was double-clicked, or Enter was pressed on it.
    void opened();
    void menuRequested(const QPoint &globalPosition);
    void addSourceRequested();

protected:
    bool viewportEvent(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    /// A held mouse button, which drags a card or else the whole view.
    struct Drag
    {
        QPoint last;
        std::optional<int> card;
        /// From the card's corner to the pointer, on the plane.
        QPoint grip;
        bool hasMoved = false;
    };

    void rebuild();
    void showSelection();
    std::optional<int> itemAt(const QPoint &position) const;
    bool isOnExpander(std::optional<int> item, const QPoint &position) const;
    void select(std::optional<int> item);
    void setHovered(std::optional<int> item);
    void moveCard(int card, QPoint corner);

    Document &m_document;
    RunController &m_controller;
    diagram::Picture m_picture;
    QSet<Name> m_expanded;
    std::optional<int> m_selected;
    std::optional<int> m_hovered;
    std::optional<Drag> m_drag;
    /// Gathers the changes that arrive together into one rebuild.
    QTimer m_rebuilding;
    bool m_owesReveal = false;
    EmptyState *m_empty;
};

} // namespace starwright
