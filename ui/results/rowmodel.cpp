#include "ui/results/rowmodel.h"

#include "model/tr.h"
#include "ui/document/figures.h"
#include "ui/results/profilepainting.h"
#include "ui/theme/widgets.h"

namespace starwright {
namespace {

constexpr int rowsPerPage = 200;
/// Pages that were scrolled past before their turn came are forgotten.
constexpr qsizetype maxWantedPages = 3;

} // namespace

Cell GridColumn::valueIn(const Row &row) const
{
    if (cell)
        return row.cells.value(*cell);
    const QString mark = row.mark ? lookOf(*row.mark).label : QString();
    return row.isIgnored ? Tr::tr("%1, Ignored").arg(mark) : mark;
}

bool GridColumn::isChangedIn(const Row &row) const
{
    return cell && *cell < row.oldCells.size() && row.oldCells[*cell] != row.cells.value(*cell);
}

QString GridColumn::spokenIn(const Row &row) const
{
    const QString value = spokenText(valueIn(row), format);
    if (!isChangedIn(row))
        return Tr::tr("%1, %2").arg(title, value);
    return Tr::tr("%1, was %2, now %3").arg(title, spokenText(row.oldCells[*cell], format), value);
}

void RowModel::setRows(SharedRows rows, QList<GridColumn> columns)
{
    beginResetModel();
    m_fetching.discard();
    m_rows = releasedInBackground(std::move(rows));
    m_columns = std::move(columns);
    m_rowCount = m_rows ? int(std::min<qint64>(m_rows->count(), maxRows)) : 0;
    m_pages.clear();
    m_wantedPages.clear();
    m_hasFailed = false;
    endResetModel();
    if (rowCount() > 0)
        row(0);
}

void RowModel::takeCount()
{
    if (const int count = int(std::min<qint64>(m_rows->count(), maxRows)); count > m_rowCount) {
        beginInsertRows({}, m_rowCount, count - 1);
        m_rowCount = count;
        endInsertRows();
    }
    // Rows that sort alike may have changed places.
    m_fetching.discard();
    m_wantedPages.removeOne(0);
    m_wantedPages.append(0);
    fetchNextPage();
}

void RowModel::setChoice(const RowChoice &choice)
{
    m_choice = choice;
    if (columnCount() > 0)
        emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
}

void RowModel::setProfile(const std::optional<SourceProfile> &profile)
{
    m_profile = profile;
    if (columnCount() > 0)
        emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
}

const Row *RowModel::row(int number) const
{
    const int page = number / rowsPerPage;
    if (const QList<Row> *rows = m_pages.object(page))
        return number % rowsPerPage < rows->size() ? &rows->at(number % rowsPerPage) : nullptr;
    if (m_hasFailed || m_wantedPages.endsWith(page))
        return nullptr;

    m_wantedPages.removeOne(page);
    m_wantedPages.append(page);
    if (m_wantedPages.size() > maxWantedPages)
        m_wantedPages.removeFirst();
    QTimer::singleShot(0, const_cast<RowModel *>(this), &RowModel::fetchNextPage);
    return nullptr;
}

void RowModel::fetchNextPage()
{
    if (m_fetching.isRunning() || m_wantedPages.isEmpty())
        return;
    const int page = m_wantedPages.takeLast();
    const int first = page * rowsPerPage;
    const int count = std::min(rowsPerPage, rowCount() - first);
    m_fetching.start([rows = m_rows, first, count](Job &job) { return rows->fetch(first, count, job); },
                     [this, page, first, count](const Result<QList<Row>> &fetched) {
                         if (!fetched) {
                             m_hasFailed = true;
                             m_wantedPages.clear();
                             emit failed(fetched.problem());
                             return;
                         }
                         m_pages.insert(page, new QList<Row>(*fetched));
                         m_wantedPages.removeOne(page);
                         emit pageArrived(first, count);
                         emit dataChanged(index(first, 0), index(first + count - 1, columnCount() - 1));
                         fetchNextPage();
                     });
}

int RowModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : m_rowCount;
}

int RowModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_columns.size());
}

QVariant RowModel::data(const QModelIndex &index, int role) const
{
    if (role != Qt::DisplayRole && role != Qt::AccessibleTextRole && role != Qt::ToolTipRole)
        return {};
    const Row *found = index.isValid() ? row(index.row()) : nullptr;
    if (!found)
        return {};
    const GridColumn &column = m_columns[index.column()];
    if (role == Qt::AccessibleTextRole)
        return column.spokenIn(*found);
    if (role == Qt::ToolTipRole)
        return plainToolTip(column.spokenIn(*found));
    const Cell value = column.valueIn(*found);
    return value ? shownText(*value, column.format) : "NULL";
}

QVariant RowModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (m_profile && orientation == Qt::Horizontal
        && (role == Qt::ToolTipRole || role == Qt::AccessibleDescriptionRole)) {
        const QString text = profileText(*m_profile, m_columns.value(section).title);
        return role == Qt::ToolTipRole ? plainToolTip(text) : text;
    }
    if (role != Qt::DisplayRole)
        return {};
    return orientation == Qt::Horizontal ? m_columns.value(section).title : countText(section + 1);
}

} // namespace starwright
