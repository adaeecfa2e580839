#pragma once

#include <QTableView>

namespace starwright {

class RowModel;

/// The look of a grid: flat headings, ruled rows and painted cells.
class GridView : public QTableView
{
public:
    GridView(RowModel *model, QWidget *parent);

    /// Qt's own would search every row for what is typed, or measure them, and so fetch them all.
    void keyboardSearch(const QString &) override {}
    int sizeHintForColumn(int column) const override;

    RowModel &rowModel() const { return *m_rowModel; }

protected:
    void paintEvent(QPaintEvent *event) override;
    void currentChanged(const QModelIndex &current, const QModelIndex &previous) override;

private:
    RowModel *m_rowModel;
};

} // namespace starwright
