#pragma once

#include "engine/sources/sourceprofile.h"
#include "ui/document/backgroundjob.h"
#include "ui/results/celltext.h"

#include <QAbstractTableModel>
#include <QCache>

namespace starwright {

/// A column of a grid.
struct GridColumn
{
    QString title;
    /// Empty for the columns that the product adds.
    QString type;
    CellFormat format;
    /// Its place among a row's cells; nothing for DML Type.
    std::optional<qsizetype> cell;

    /// What a row holds, or would hold, in this column.
    Cell valueIn(const Row &row) const;
    bool isChangedIn(const Row &row) const;
    /// For a screen reader: "city, was Lyon, now Nantes".
    QString spokenIn(const Row &row) const;
};

/// A row set's rows, of which it keeps the pages that were looked at last.
class RowModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    /// Qt's views keep a record for each row, so a longer row set is shown up to here.
    static constexpr int maxRows = 10'000'000;

    using QAbstractTableModel::QAbstractTableModel;

    void setRows(SharedRows rows, QList<GridColumn> columns);
    /// Takes in the rest of the rows, once they are counted.
    void takeCount();
    /// What the headings show as sorted and filtered.
    void setChoice(const RowChoice &choice);
    const RowChoice &choice() const { return m_choice; }
    /// What the headings show beneath their names, if anything. An empty one is still being worked out.
    void setProfile(const std::optional<SourceProfile> &profile);
    const std::optional<SourceProfile> &profile() const { return m_profile; }
    const SharedRows &rows() const { return m_rows; }
    const QList<GridColumn> &columns() const { return m_columns; }
    /// Null until its page has arrived, which this asks for. It lasts until the next event.
    const Row *row(int number) const;
    bool isFetching() const { return m_fetching.isRunning() || !m_wantedPages.isEmpty(); }

    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

signals:
    void pageArrived(int firstRow, int rowCount);
    void failed(const starwright::Problem &problem);

private:
    void fetchNextPage();

    SharedRows m_rows;
    QList<GridColumn> m_columns;
    int m_rowCount = 0;
    RowChoice m_choice;
    std::optional<SourceProfile> m_profile;
    QCache<int, QList<Row>> m_pages{50};
    /// The latest wish comes last, and is served first.
    mutable QList<int> m_wantedPages;
    bool m_hasFailed = false;
    BackgroundJob m_fetching;
};

} // namespace starwright
