#pragma once

#include "wizards/transformation/drafting.h"

#include <QWidget>

namespace starwright {

class TransformationDraft;

/// A Regular Transformation's inputs as cards, left to right, with a line for each pair of joined columns.
class JoinCanvas : public QWidget
{
    Q_OBJECT

public:
    explicit JoinCanvas(TransformationDraft &draft);

    /// A column's row on its card. Without a column, the card's title.
    QRect rectOf(const drafting::InputColumn &column) const;
    QSize minimumSizeHint() const override;

signals:
    /// Its verdict or the kind of its join was clicked.
    void joinClicked(qsizetype input);
    /// This part should be scrolled into view.
    void pointedAt(QPoint position);

protected:
    bool event(QEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    void follow();
    QRect cardOf(qsizetype input) const;
    QRect verdictRectOf(qsizetype input) const;
    QRect removeRectOf(qsizetype input) const;
    QRect kindRectOf(qsizetype input) const;
    drafting::InputColumn columnAt(QPoint position) const;
    void moveTo(qsizetype input, qsizetype row);
    bool isTicked(const drafting::InputColumn &column) const;
    void toggle(const drafting::InputColumn &column);
    void finishJoin(const drafting::InputColumn &target);
    void remove(qsizetype input);
    void reorder(qsizetype input, qsizetype place);
    void beginRename(qsizetype input);

    // These are in joincanvaspainting.cpp.
    void paintJoins(QPainter &painter, qsizetype input) const;
    void paintCard(QPainter &painter, qsizetype input) const;
    void paintRow(QPainter &painter, const drafting::InputColumn &column) const;

    TransformationDraft &m_draft;
    /// Those of each input.
    QList<Names> m_columns;
    drafting::InputColumn m_current;
    /// The column from which a join is being drawn, by mouse or keyboard.
    drafting::InputColumn m_joining;
    QPoint m_pressed;
    QPoint m_pointer;
};

} // namespace starwright
