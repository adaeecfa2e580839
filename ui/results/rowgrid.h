#pragma once

#include "engine/rows/rowset.h"
#include "ui/results/gridview.h"
#include "ui/results/rowmodel.h"

namespace starwright {

/// Shows a row set of any size. Pages are fetched in the background as they are scrolled to.
class RowGrid : public GridView
{
    Q_OBJECT

public:
    enum class Content {
        Rows,
        /// Target Output: DML Type comes first, and stays in view with the Source ID.
        Changes,
    };

    explicit RowGrid(QWidget *parent = nullptr);

    /// Null empties the grid. `keys` are columns to show as keys, beside those that are named like one.
    void setRows(SharedRows rows, Content content = Content::Rows, const Names &keys = {});
    void setProfile(const std::optional<SourceProfile> &profile);
    /// Whether rows that were asked for have yet to arrive.
    bool isFetching() const { return rowModel().isFetching(); }
    /// Where a column's heading ends below, on the screen.
    QPoint belowHeading(int column) const;
    /// The rows and columns that the selection spans.
    QRect selectedArea() const;
    void scrollTo(const QModelIndex &index, ScrollHint hint = EnsureVisible) override;

signals:
    void failed(const starwright::Problem &problem);
    void copyRequested();
    void headingClicked(int column);
    /// `row` is -1 on a heading. The position is on the screen.
    void menuRequested(int row, int column, QPoint position);

protected:
    void updateGeometries() override;
    bool event(QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;

private:
    void widenColumns();
    void placeFrozen();
    int frozenWidth() const;

    GridView *m_frozen = nullptr;
    /// The line along the frozen columns, while others are scrolled under them.
    QWidget *m_seam = nullptr;
    int m_frozenCount = 0;
    bool m_isMeasured = false;
};

} // namespace starwright
