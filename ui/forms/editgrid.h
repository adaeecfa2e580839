#pragma once

#include "model/name.h"
#include "ui/theme/theme.h"

#include <QTableView>

namespace starwright {

struct GridCell
{
    enum class Kind {
        Fixed,
        /// Typed, or taken from `options` if there are any.
        Text,
        /// One of `options`.
        Choice,
        /// Several of `options`, as `picked`.
        Columns,
        Tick,
    };

    Kind kind = Kind::Fixed;
    QString text;
    QStringList options;
    Names picked;
    bool isTicked = false;
    /// Shown muted while there is no text; of a tick, its name for screen readers.
    QString placeholder;
    QString iconName;
    Token iconToken = Token::Muted;
    bool isMuted = false;
    bool isCode = false;
    /// Marks the cell, and is its tool tip.
    QString problem;

    bool operator==(const GridCell &) const = default;
};

using GridRow = QList<GridCell>;

class GridCells;

/// A table whose cells are edited in place with one click. It keeps no value of its own: its owner hears of
/// each edit and sets the rows again.
class EditGrid : public QTableView
{
    Q_OBJECT

public:
    /// A column without a heading is as narrow as a tick.
    explicit EditGrid(const QStringList &headings, QWidget *parent = nullptr);

    void setRows(const QList<GridRow> &rows);
    const QList<GridRow> &rows() const;
    /// Ticks the cell, opens its list or starts typing in it.
    void activate(int row, int column);
    void finishEditing();

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

signals:
    /// `cell` has the new `text`, `picked` or `isTicked`.
    void cellEdited(int row, int column, const starwright::GridCell &cell);
    void currentRowChanged();

protected:
    void currentChanged(const QModelIndex &current, const QModelIndex &previous) override;
    void keyPressEvent(QKeyEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;

private:
    void openList(const QModelIndex &index);
    int heightOf(qsizetype rowCount) const;

    GridCells *m_cells;
};

} // namespace starwright
