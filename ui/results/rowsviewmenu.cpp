#include "model/tr.h"
#include "ui/results/filterpopup.h"
#include "ui/results/rowsfooter.h"
#include "ui/results/rowsview.h"
#include "ui/results/rowtransfer.h"

#include <QMenu>

namespace starwright {

void RowsView::connectControls()
{
    connect(m_grid, &RowGrid::copyRequested, this, [this] { copySelection(false); });
    connect(m_grid, &RowGrid::menuRequested, this, &RowsView::showMenu);
    connect(m_grid, &RowGrid::headingClicked, this, [this](int column) {
        const std::optional<qsizetype> cell = m_grid->rowModel().columns().value(column).cell;
        if (m_choice.sortColumn != cell)
            sortBy(cell, Qt::AscendingOrder);
        else if (m_choice.order == Qt::AscendingOrder)
            sortBy(cell, Qt::DescendingOrder);
        else
            sortBy({}, Qt::AscendingOrder);
    });
    connect(m_footer, &RowsFooter::searched, this, [this](const QString &text) {
        RowChoice choice = m_choice;
        choice.search = text;
        choose(choice, BackgroundJob::Start::AfterPause);
    });
    connect(
        m_footer, &RowsFooter::filterRequested, this, [this](std::optional<qsizetype> cell, QPoint position) {
            const GridColumn current = m_grid->rowModel().columns().value(m_grid->currentIndex().column());
            editFilter(cell.value_or(current.cell.value_or(0)), position);
        });
    connect(m_footer, &RowsFooter::copyRequested, this, &RowsView::copyAll);
    connect(m_footer, &RowsFooter::exportRequested, this, &RowsView::exportAll);
}

void RowsView::showMenu(int row, int column, QPoint position)
{
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const RowModel &model = m_grid->rowModel();
    if (const Row *found = row >= 0 ? model.row(row) : nullptr)
        emit rowMenuOpening(*menu, model.rows()->columns(), *found);
    if (row >= 0 && !m_grid->selectedArea().isEmpty()) {
        menu->addAction(Tr::tr("Copy"), QKeySequence::Copy, this, [this] { copySelection(false); });
        menu->addAction(Tr::tr("Copy with Headings"), this, [this] { copySelection(true); });
        menu->addSeparator();
    }
    if (const std::optional<qsizetype> cell = model.columns().value(column).cell) {
        menu->addAction(Tr::tr("Sort Ascending"), this, [this, cell] { sortBy(cell, Qt::AscendingOrder); });
        menu->addAction(Tr::tr("Sort Descending"), this, [this, cell] { sortBy(cell, Qt::DescendingOrder); });
        if (m_choice.sortColumn)
            menu->addAction(Tr::tr("Clear Sort"), this, [this] { sortBy({}, Qt::AscendingOrder); });
        menu->addSeparator();
        if (const Row *found = row >= 0 ? model.row(row) : nullptr) {
            const Cell value = found->cells.value(*cell);
            const ColumnFilter filter{value ? ColumnFilter::Test::Is : ColumnFilter::Test::IsNull,
                                      value.value_or(QString())};
            menu->addAction(Tr::tr("Filter by This Value"), this,
                            [this, cell, filter] { setFilter(*cell, filter); });
        }
        menu->addAction(Tr::tr("Filter…"), this,
                        [this, cell, column] { editFilter(*cell, m_grid->belowHeading(column)); });
        if (m_choice.filters.contains(*cell))
            menu->addAction(Tr::tr("Remove Filter"), this, [this, cell] { setFilter(*cell, {}); });
        menu->addSeparator();
    }
    menu->addAction(Tr::tr("Copy All Rows"), this, &RowsView::copyAll);
    menu->addAction(Tr::tr("Export…"), this, &RowsView::exportAll);
    // Its entries speak of the rows that are there now.
    connect(&model, &RowModel::modelReset, menu, &QMenu::close);
    menu->popup(position);
}

void RowsView::sortBy(std::optional<qsizetype> cell, Qt::SortOrder order)
{
    RowChoice choice = m_choice;
    choice.sortColumn = cell;
    choice.order = cell ? order : Qt::AscendingOrder;
    choose(choice);
}

void RowsView::setFilter(qsizetype cell, const std::optional<ColumnFilter> &filter)
{
    RowChoice choice = m_choice;
    if (filter)
        choice.filters.insert(cell, *filter);
    else
        choice.filters.remove(cell);
    choose(choice);
}

void RowsView::editFilter(qsizetype cell, QPoint position)
{
    const Columns columns = m_shown.all->columns();
    auto *popup = new FilterPopup(columns, m_choice.filters, cell, this);
    connect(popup, &FilterPopup::chosen, this,
            [this, columns](qsizetype column, const std::optional<ColumnFilter> &filter) {
                if (m_shown.all && namesOf(m_shown.all->columns()) == namesOf(columns))
                    setFilter(column, filter);
            });
    popup->showAt(position);
}

void RowsView::copySelection(bool hasHeadings)
{
    const QRect area = m_grid->selectedArea();
    if (area.isEmpty())
        return;
    // Select All means all, also while only the first rows are there.
    const bool isAll = area.height() == m_grid->rowModel().rowCount() && !m_shown.chosen->isCounted();
    m_transfer->copy([rows = m_shown.chosen](Job &) -> Result<SharedRows> { return rows; },
                     {.columns = m_grid->rowModel().columns().mid(area.left(), area.width()),
                      .firstRow = area.top(),
                      .rowCount = isAll ? std::nullopt : std::optional<qint64>(area.height()),
                      .hasHeadings = hasHeadings});
}

void RowsView::copyAll()
{
    m_transfer->copy(everyRow(), {.columns = m_grid->rowModel().columns(), .hasHeadings = true});
}

void RowsView::exportAll()
{
    m_transfer->exportAs(everyRow(), m_request.title.isEmpty() ? window()->windowTitle() : m_request.title);
}

} // namespace starwright
