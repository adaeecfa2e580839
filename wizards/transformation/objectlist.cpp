#include "wizards/transformation/objectlist.h"

#include "model/tr.h"
#include "ui/forms/controls.h"
#include "ui/transformations/sqlassist.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMimeData>
#include <QTreeWidget>

namespace starwright {

namespace {

/// Enter inserts a name, and must not go on to press Finish.
class InsertingTree : public QTreeWidget
{
protected:
    void keyPressEvent(QKeyEvent *event) override
    {
        QTreeWidget::keyPressEvent(event);
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
            event->accept();
    }

    QMimeData *mimeData(const QList<QTreeWidgetItem *> &items) const override
    {
        auto *dragged = new QMimeData;
        if (!items.isEmpty() && !items.first()->parent())
            dragged->setData(draggedObjectType, items.first()->text(0).toUtf8());
        return dragged;
    }
};

} // namespace

ObjectList::ObjectList(const FormContext &context, const Name &leftOut) : m_tree(new InsertingTree)
{
    m_tree->setHeaderHidden(true);
    m_tree->setExpandsOnDoubleClick(false);
    m_tree->setDragEnabled(true);
    setFocusProxy(m_tree);
    m_tree->setUniformRowHeights(true);
    m_tree->setIndentation(space::l);
    m_tree->setAccessibleName(Tr::tr("Objects and columns"));
    for (const Option &object : optionsOf(context.project, readableObjects(context.project))) {
        if (Name(object.key) == leftOut)
            continue;
        auto *item = new QTreeWidgetItem(m_tree, {object.key});
        item->setToolTip(0, plainToolTip(object.key));
        item->setIcon(0, object.look.icon());
        for (const Column &column : context.columnsOf(object.key))
            (new QTreeWidgetItem(item, {column.name.text()}))->setToolTip(0, column.type.toString());
    }

    QLineEdit *search = makeSearchField(Tr::tr("Filter"));
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(space::s);
    layout->addWidget(search);
    layout->addWidget(m_tree, 1);

    connect(search, &QLineEdit::textChanged, this, &ObjectList::filter);
    connect(m_tree, &QTreeWidget::itemActivated, this, [this](const QTreeWidgetItem *item) {
        if (item->parent())
            emit columnChosen(item->text(0));
        else
            emit objectChosen(item->text(0));
    });
}

void ObjectList::expand(const Names &objects)
{
    for (int index = 0; index < m_tree->topLevelItemCount(); ++index) {
        if (QTreeWidgetItem *item = m_tree->topLevelItem(index); objects.contains(Name(item->text(0))))
            item->setExpanded(true);
    }
}

void ObjectList::filter(const QString &text)
{
    const auto matches = [&](const QTreeWidgetItem *item) {
        return item->text(0).contains(text, Qt::CaseInsensitive);
    };
    for (int index = 0; index < m_tree->topLevelItemCount(); ++index) {
        QTreeWidgetItem *object = m_tree->topLevelItem(index);
        bool hasColumn = false;
        for (int row = 0; row < object->childCount(); ++row) {
            QTreeWidgetItem *column = object->child(row);
            column->setHidden(!matches(object) && !matches(column));
            hasColumn = hasColumn || matches(column);
        }
        object->setHidden(!matches(object) && !hasColumn);
        if (!matches(object))
            object->setExpanded(hasColumn);
    }
}

} // namespace starwright
