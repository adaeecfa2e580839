#pragma once

#include "engine/sources/catalogue.h"

#include <QTreeWidget>

namespace starwright {

/// A database's tables and views by schema, each with a tick.
class TableTree : public QTreeWidget
{
    Q_OBJECT

public:
    explicit TableTree(QWidget *parent = nullptr);

    /// Those whose spelling is among `added` are marked as Sources already.
    void setTables(const DatabaseTables &tables, const Names &added);
    /// Hides the tables whose spelling lacks the text. They keep their ticks.
    void filter(const QString &text);
    void tickShown(bool isTicked);
    DatabaseTables ticked() const;
    std::optional<DatabaseTable> currentTable() const;

signals:
    void ticksChanged();

private:
    DatabaseTables m_tables;
    /// One for each table.
    QList<QTreeWidgetItem *> m_items;
};

} // namespace starwright
