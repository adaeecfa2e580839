#pragma once

#include "engine/rows/rowset.h"
#include "ui/document/backgroundjob.h"
#include "ui/results/gridview.h"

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
    /// Whether rows that were asked for have yet to arrive.
    bool isFetching() const;
    void scrollTo(const QModelIndex &index, ScrollHint hint = EnsureVisible) override;

signals:
    void failed(const starwright::Problem &problem);
    /// A selection was too large to copy.
    void copyRefused(const QString &reason);

protected:
    void updateGeometries() override;
    bool event(QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    enum class Headings { Without, With };

    void addCopyActions();
    void copySelection(Headings headings);
    void widenColumns();
    void placeFrozen();
    int frozenWidth() const;

    GridView *m_frozen = nullptr;
    /// The line along the frozen columns, while others are scrolled under them.
    QWidget *m_seam = nullptr;
    int m_frozenCount = 0;
    bool m_isMeasured = false;
    BackgroundJob m_copying;
};

} // namespace starwright
