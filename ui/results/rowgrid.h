#pragma once

#include "engine/rows/rowset.h"

#include <QTableView>

namespace starwright {

class RowModel;

/// Shows a row set of any size. Pages are fetched in the background as they are scrolled to.
class RowGrid : public QTableView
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

signals:
    void failed(const starwright::Problem &problem);

private:
    RowModel *m_model;
};

} // namespace starwright
