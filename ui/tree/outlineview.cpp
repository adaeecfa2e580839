#include "ui/tree/outlineview.h"

#include "model/tr.h"
#include "ui/diagram/diagramview.h"
#include "ui/theme/painting.h"
#include "ui/theme/widgets.h"

#include <QMimeData>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>

namespace starwright {

namespace {

struct OutlineItem : QTreeWidgetItem
{
    explicit OutlineItem(OutlineEntry shown) : entry(std::move(shown))
    {
        using Role = OutlineEntry::Role;
        setText(0, entry.text);
        setToolTip(0, entry.role == Role::Environment ? Tr::tr("Double-click to use this environment.")
                                                      : plainToolTip(entry.object.name.text()));
        setData(0, Qt::AccessibleDescriptionRole, QStringList{entry.look.label, entry.note}.join(u' '));
        const int headroom = entry.role == Role::Section ? space::s : 0;
        setSizeHint(0, {0, theme::scaled(extent::treeRow) + headroom});
        if (entry.role != Role::Object && entry.role != Role::Package)
            setFlags(Qt::ItemIsEnabled);
        for (const OutlineEntry &child : std::as_const(entry.children))
            addChild(new OutlineItem(child));
    }

    OutlineEntry entry;
};

/// Paints at the right end of `rest`, and takes that room off it.
void paintOutlineNotes(QPainter &painter, const OutlineEntry &entry, QRect &rest)
{
    const auto take = [&](QSize size) {
        const QRect place =
            QStyle::alignedRect(Qt::LeftToRight, Qt::AlignRight | Qt::AlignVCenter, size, rest);
        rest.setRight(place.left() - space::xs);
        return place;
    };
    if (entry.severity) {
        const Look mark = lookOf(*entry.severity);
        theme::paintIcon(painter, take({theme::scaled(13), theme::scaled(13)}), mark.iconName,
                         theme::color(mark.token));
    }
    if (entry.note.isEmpty())
        return;
    const QRect place = take(theme::badgeSize(entry.note).boundedTo(rest.size() / 1.5));
    if (entry.isNoteBadge)
        theme::paintBadge(painter, place, entry.note, Token::Muted);
    else
        theme::paintText(painter, place, entry.note, theme::font(FontRole::Label), Token::Muted,
                         Qt::AlignRight);
}

} // namespace

OutlineView::OutlineView(QWidget *parent) : QTreeWidget(parent)
{
    setHeaderHidden(true);
    setFrameShape(QFrame::NoFrame);

    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(ScrollPerPixel);
    setExpandsOnDoubleClick(false);
    setSelectionMode(ExtendedSelection);
    setDragDropMode(DragOnly);
    viewport()->setAutoFillBackground(false);
    // Rows are painted whole, chevron included, so a click on a heading folds it.
    setRootIsDecorated(false);
    setIndentation(0);

    connect(this, &QTreeWidget::itemCollapsed, this,
            [this](QTreeWidgetItem *item) { m_folded.insert(entryOf(item)->key); });
    connect(this, &QTreeWidget::itemExpanded, this,
            [this](QTreeWidgetItem *item) { m_folded.remove(entryOf(item)->key); });
}

void OutlineView::showOutline(const QList<OutlineEntry> &outline, Folds folds)
{
    // Most edits change no row, and making a thousand takes longer than an edit may.
    if (outline == m_outline && folds == m_folds)
        return;
    m_outline = outline;
    m_folds = folds;
    const QSignalBlocker blocker(this);
    const QString current = currentItem() ? entryOf(currentItem())->key : QString();
    const int scrolled = verticalScrollBar()->value();
    clear();
    for (const OutlineEntry &section : outline)
        addTopLevelItem(new OutlineItem(section));
    for (QTreeWidgetItemIterator each(this); *each; ++each) {
        const OutlineEntry &entry = *entryOf(*each);
        if (!entry.children.isEmpty())
            (*each)->setExpanded(folds == Folds::Opened || !m_folded.contains(entry.key));
        if (entry.key == current)
            selectionModel()->setCurrentIndex(indexFromItem(*each), QItemSelectionModel::NoUpdate);
    }
    executeDelayedItemsLayout();
    verticalScrollBar()->setValue(scrolled);
}

const OutlineEntry *OutlineView::entryOf(const QTreeWidgetItem *item)
{
    return item ? &static_cast<const OutlineItem *>(item)->entry : nullptr;
}

QRect OutlineView::chevronOf(const QModelIndex &index) const
{
    int depth = 0;
    for (QModelIndex above = index.parent(); above.isValid(); above = above.parent())
        ++depth;
    const QRect row = visualRect(index);
    return {space::s + depth * theme::scaled(space::m), row.top(), theme::scaled(space::xl), row.height()};
}

QMimeData *OutlineView::mimeData(const QList<QTreeWidgetItem *> & /*items*/) const
{
    auto *dragged = new QMimeData;
    dragged->setData(DiagramView::selectionMimeType, {});
    return dragged;
}

void OutlineView::mousePressEvent(QMouseEvent *event)
{
    QTreeWidgetItem *item = itemAt(event->pos());
    const bool isHeading = item && !item->flags().testFlag(Qt::ItemIsSelectable);
    if (item && item->childCount() > 0 && event->button() == Qt::LeftButton
        && (isHeading || chevronOf(indexFromItem(item)).contains(event->pos())))
        item->setExpanded(!item->isExpanded());
    else
        QTreeWidget::mousePressEvent(event);
}

void OutlineView::drawRow(QPainter *painter, const QStyleOptionViewItem &option,
                          const QModelIndex &index) const
{
    const QTreeWidgetItem &item = *itemFromIndex(index);
    const OutlineEntry &entry = *entryOf(&item);
    const int height = theme::scaled(extent::treeRow);
    const QRect row(space::s, option.rect.bottom() + 1 - height, viewport()->width() - space::s - space::xs,
                    height);
    if (item.isSelected())
        theme::paintBox(*painter, row, radius::control, theme::tint(Token::Accent));
    else if (underMouse() && row.contains(viewport()->mapFromGlobal(QCursor::pos())))
        theme::paintBox(*painter, row, radius::control, theme::color(Token::Hover));
    if (hasFocus() && index == currentIndex() && window()->testAttribute(Qt::WA_KeyboardFocusChange))
        theme::paintBox(*painter, row, radius::control, {}, theme::color(Token::Accent), 2);

    const QRect chevron = chevronOf(index);
    const auto square = [&](int left, int size) {
        return QRect(left, row.center().y() - size / 2 + 1, size, size);
    };
    if (!entry.children.isEmpty()) {
        theme::paintIcon(*painter, square(chevron.left() + 6, theme::scaled(11)),
                         item.isExpanded() ? "chevron-down" : "chevron-right", theme::color(Token::Muted));
    }
    QRect rest = row.adjusted(0, 0, -space::s, 0);
    // The rows of a flat section line up with its heading.
    const bool isFlat = entry.children.isEmpty() && item.parent() && !item.parent()->parent();
    rest.setLeft(chevron.right() + 1 - (isFlat ? theme::scaled(space::m) : 0));
    if (!entry.look.iconName.isEmpty()) {
        const QRect icon = square(rest.left(), theme::scaled(15));
        theme::paintIcon(*painter, icon, entry.look.iconName, theme::color(entry.look.token));
        rest.setLeft(icon.right() + space::s);
    }
    paintOutlineNotes(*painter, entry, rest);
    const bool isSection = entry.role == OutlineEntry::Role::Section;
    theme::paintText(*painter, rest, entry.text, theme::font(isSection ? FontRole::Strong : FontRole::Body),
                     item.isSelected() ? Token::Accent : Token::Text);
}

} // namespace starwright
