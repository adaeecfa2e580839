#include "ui/tree/projecttree.h"

#include "model/tr.h"
#include "ui/document/document.h"
#include "ui/theme/widgets.h"
#include "ui/tree/outlineview.h"

#include <QLineEdit>
#include <QScopedValueRollback>
#include <QVBoxLayout>

namespace starwright {

ProjectTree::ProjectTree(Document &document, QWidget *parent)
    : QWidget(parent), m_document(document), m_filter(makeSearchField(Tr::tr("Filter"))),
      m_view(new OutlineView),
      m_noMatch(new EmptyState("search", Tr::tr("No name or column matches."), Tr::tr("Clear")))
{
    m_view->setAccessibleName(Tr::tr("Project"));
    m_view->setContextMenuPolicy(Qt::CustomContextMenu);
    setFocusProxy(m_view);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, space::m, 0, 0);
    layout->setSpacing(0);
    auto *filterRow = new QHBoxLayout;
    filterRow->setContentsMargins(space::m, 0, space::m, 0);
    filterRow->addWidget(m_filter);
    layout->addLayout(filterRow);
    layout->addWidget(m_view);
    layout->addWidget(m_noMatch, 1);

    m_rebuilding.setSingleShot(true);
    connect(&m_rebuilding, &QTimer::timeout, this, &ProjectTree::rebuild);
    const auto outdate = [this] { m_rebuilding.start(0); };
    connect(&document, &Document::changed, this, outdate);
    connect(&document, &Document::analysisChanged, this, outdate);
    connect(&document, &Document::environmentChanged, this, outdate);
    connect(&document, &Document::selectionChanged, this, [this] {
        if (m_isSelecting)
            return;
        showSelection();
        if (m_view->currentItem() && m_view->currentItem()->isSelected())
            m_view->scrollToItem(m_view->currentItem());
    });
    connect(m_view, &QTreeWidget::itemSelectionChanged, this, &ProjectTree::selectInDocument);
    connect(m_view, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem *item) {
        // An environment's connections are among the project's settings.
        if (OutlineView::entryOf(item)->role == OutlineEntry::Role::Environment)
            m_document.select({});
    });
    connect(m_view, &QTreeWidget::itemActivated, this, [this](QTreeWidgetItem *item) {
        const OutlineEntry &entry = *OutlineView::entryOf(item);
        if (entry.role == OutlineEntry::Role::Environment)
            m_document.setEnvironment(entry.object.name);
        else if (entry.role == OutlineEntry::Role::Object)
            emit opened();
    });
    connect(m_view, &QWidget::customContextMenuRequested, this, [this](const QPoint &position) {
        emit menuRequested(m_view->viewport()->mapToGlobal(position));
    });
    connect(m_noMatch, &EmptyState::triggered, m_filter, &QLineEdit::clear);
    connect(m_filter, &QLineEdit::textChanged, this, &ProjectTree::rebuild);
    connect(m_filter, &QLineEdit::returnPressed, this, &ProjectTree::selectFirst);
    rebuild();
}

QWidget *ProjectTree::rows() const
{
    return m_view;
}

void ProjectTree::selectFirst()
{
    if (QTreeWidgetItem *first = *QTreeWidgetItemIterator(m_view, QTreeWidgetItemIterator::Selectable)) {
        m_view->setCurrentItem(first);
        m_view->setFocus();
    }
}

void ProjectTree::rebuild()
{
    const QList<OutlineEntry> outline = outlineOf(m_document.project(), m_document.analysis().problems,
                                                  m_document.environment(), m_filter->text());
    m_view->showOutline(outline,
                        m_filter->text().isEmpty() ? OutlineView::Folds::Kept : OutlineView::Folds::Opened);
    m_view->setVisible(!outline.isEmpty());
    m_noMatch->setVisible(outline.isEmpty());
    showSelection();
}

void ProjectTree::showSelection()
{
    const auto isSelection = [this](const QTreeWidgetItem *item) {
        const OutlineEntry &entry = *OutlineView::entryOf(item);
        if (entry.role == OutlineEntry::Role::Package)
            return entry.object.name == m_document.selectedPackage();
        return entry.role == OutlineEntry::Role::Object && entry.object == m_document.selection();
    };
    // A package that has both Loads and Persisting shows twice, and the row that was chosen stays chosen.
    QTreeWidgetItem *found =
        m_view->currentItem() && isSelection(m_view->currentItem()) ? m_view->currentItem() : nullptr;
    for (QTreeWidgetItemIterator each(m_view); !found && *each; ++each) {
        if (isSelection(*each))
            found = *each;
    }
    const QSignalBlocker blocker(m_view);
    if (found)
        m_view->setCurrentItem(found, 0, QItemSelectionModel::ClearAndSelect);
    else
        m_view->clearSelection();

    const QList<ObjectRef> &objects = m_document.selectedObjects();
    const QSet<ObjectRef> selected(objects.begin(), objects.end());
    QItemSelection others;
    for (QTreeWidgetItemIterator each(m_view); selected.size() > 1 && *each; ++each) {
        if (selected.contains(OutlineView::entryOf(*each)->object))
            others.select(m_view->indexFromItem(*each), m_view->indexFromItem(*each));
    }
    m_view->selectionModel()->select(others, QItemSelectionModel::Select);
}

void ProjectTree::selectInDocument()
{
    const QScopedValueRollback selecting(m_isSelecting, true);
    QList<QTreeWidgetItem *> items = m_view->selectedItems();
    if (items.removeOne(m_view->currentItem()))
        items.append(m_view->currentItem());
    QList<ObjectRef> objects;
    for (const QTreeWidgetItem *item : std::as_const(items)) {
        if (const OutlineEntry &entry = *OutlineView::entryOf(item); entry.role == OutlineEntry::Role::Object)
            objects.append(entry.object);
    }
    if (objects.isEmpty() && !items.isEmpty())
        m_document.selectPackage(OutlineView::entryOf(items.last())->text);
    else
        m_document.selectObjects(objects);
}

} // namespace starwright
