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
    /// A drag stands for the document's selection, which the diagram takes.
    QMimeData *mimeData(const QList<QTreeWidgetItem *> &items) const override;
    Qt::DropActions supportedDropActions() const override { return Qt::CopyAction; }
    void mousePressEvent(QMouseEvent *event) override;
    void drawRow(QPainter *painter, const QStyleOptionViewItem &option,
                 const QModelIndex &index) const override;

private:
    QRect chevronOf(const QModelIndex &index) const;

    QList<OutlineEntry> m_outline;
    Folds m_folds = Folds::Kept;
    QSet<QString> m_folded;
};

} // namespace starwright
