#include "wizards/database/tabletree.h"

#include "model/tr.h"
#include "ui/theme/icons.h"

#include <QHeaderView>
#include <QTimer>

namespace starwright {

TableTree::TableTree(QWidget *parent) : QTreeWidget(parent)
{
    setAccessibleName(Tr::tr("Tables"));
    setFrameShape(QFrame::NoFrame);
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setColumnCount(2);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    // Ticking a schema changes each of its tables in turn.
    auto *settling = new QTimer(this);
    settling->setSingleShot(true);
    connect(this, &QTreeWidget::itemChanged, settling, [settling] { settling->start(0); });
    connect(settling, &QTimer::timeout, this, &TableTree::ticksChanged);
}

void TableTree::setTables(const DatabaseTables &tables, const Names &added)
{
    m_items.clear();
    clear();
    m_tables = tables;
    const auto newItem = [](const QString &text, const QString &iconName) {
        auto *item = new QTreeWidgetItem({text});
        item->setIcon(0, theme::icon(iconName, Token::Muted));
        item->setCheckState(0, Qt::Unchecked);
        item->setSizeHint(0, {0, theme::scaled(extent::treeRow)});
        item->setForeground(1, theme::color(Token::Muted));
        return item;
    };
    QList<QTreeWidgetItem *> top;
    QHash<QString, QTreeWidgetItem *> schemas;
    for (const DatabaseTable &table : tables) {
        m_items.append(newItem(table.name, table.isView ? "eye" : "table"));
        m_items.last()->setText(1, added.contains(table.spelling()) ? Tr::tr("Added")
                                   : table.isView                   ? Tr::tr("View")
                                                                    : QString());
        if (table.schema.isEmpty()) {
            top.append(m_items.last());
            continue;
        }
        QTreeWidgetItem *&schema = schemas[table.schema];
        if (!schema) {
            top.append(schema = newItem(table.schema, "collection"));
            schema->setFlags(schema->flags() | Qt::ItemIsAutoTristate);
        }
        schema->addChild(m_items.last());
    }
    addTopLevelItems(top);
    setRootIsDecorated(!schemas.isEmpty());
    if (top.size() == 1)
        expandAll();
}

void TableTree::filter(const QString &text)
{
    for (int index = 0; index < topLevelItemCount(); ++index)
        topLevelItem(index)->setHidden(true);
    for (qsizetype index = 0; index < m_items.size(); ++index) {
        const bool isShown = m_tables[index].spelling().contains(text.trimmed(), Qt::CaseInsensitive);
        m_items[index]->setHidden(!isShown);
        if (QTreeWidgetItem *schema = m_items[index]->parent(); schema && isShown && schema->isHidden()) {
            schema->setHidden(false);
            schema->setExpanded(schema->isExpanded() || !text.isEmpty());
        }
    }
}

void TableTree::tickShown(bool isTicked)
{
    for (QTreeWidgetItem *item : std::as_const(m_items)) {
        const bool isShown = !item->isHidden() && (!item->parent() || item->parent()->isExpanded());
        if (isShown || !isTicked)
            item->setCheckState(0, isTicked ? Qt::Checked : Qt::Unchecked);
    }
}

DatabaseTables TableTree::ticked() const
{
    DatabaseTables tables;
    for (qsizetype index = 0; index < m_items.size(); ++index) {
        if (m_items[index]->checkState(0) == Qt::Checked)
            tables.append(m_tables[index]);
    }
    return tables;
}

std::optional<DatabaseTable> TableTree::currentTable() const
{
    const qsizetype index = m_items.indexOf(currentItem());
    return index < 0 ? std::nullopt : std::optional(m_tables[index]);
}

} // namespace starwright
