#pragma once

#include "ui/tree/outline.h"

#include <QTreeWidget>

namespace starwright {

/// Shows an outline. Folded rows, the current row and the scroll position outlast a new outline.
class OutlineView : public QTreeWidget
{
public:
    explicit OutlineView(QWidget *parent = nullptr);

    enum class Folds { Kept, Opened };
    void showOutline(const QList<OutlineEntry> &outline, Folds folds);
    /// Null for a null item.
    static const OutlineEntry *entryOf(const QTreeWidgetItem *item);

protected:
    void mousePressEvent(QMouseEvent *event) override;
    void drawRow(QPainter *painter, const QStyleOptionViewItem &option,
                 const QModelIndex &index) const override;

private:
    QRect chevronOf(const QModelIndex &index) const;

    QSet<QString> m_folded;
};

} // namespace starwright
