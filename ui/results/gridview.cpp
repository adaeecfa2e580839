#include "ui/results/gridview.h"

#include "ui/results/cellpainting.h"
#include "ui/results/profilepainting.h"
#include "ui/theme/painting.h"

#include <QHeaderView>
#include <QPaintEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace starwright {
namespace {

void paintRule(QPainter &painter, const QRect &rect)
{
    painter.fillRect(QRect(rect.left(), rect.bottom(), rect.width(), 1), theme::color(Token::Line));
}

class GridHeader : public QHeaderView
{
public:
    GridHeader(Qt::Orientation orientation, const RowModel &rows) : QHeaderView(orientation), m_rows(rows)
    {
        setSectionsClickable(true);
    }

    QSize sizeHint() const override
    {
        const QString widest =
            m_rows.headerData(std::max(m_rows.rowCount(), 10), Qt::Vertical, Qt::DisplayRole).toString();
        const int digit = QFontMetrics(theme::font(FontRole::Caption)).horizontalAdvance(u'4');
        return {int(widest.size()) * digit + 2 * space::s,
                theme::scaled(extent::gridRow) + (m_rows.profile() ? profileSize().height() : 0)};
    }

protected:
    void paintEvent(QPaintEvent *event) override
    {
        QHeaderView::paintEvent(event);
        QPainter painter(viewport());
        QRect rest = viewport()->rect();
        if (orientation() == Qt::Horizontal) {
            rest.setLeft(length() - offset());
            painter.fillRect(rest, theme::color(Token::Window));
            paintRule(painter, viewport()->rect());
        } else {
            rest.setTop(length() - offset());
            painter.fillRect(rest, theme::color(Token::Surface));
        }
    }

    void paintSection(QPainter *painter, const QRect &rect, int section) const override
    {
        if (orientation() == Qt::Horizontal) {
            painter->fillRect(rect, theme::color(Token::Window));
            const GridColumn &column = m_rows.columns()[section];
            const QRect heading(rect.topLeft(), QSize(rect.width(), theme::scaled(extent::gridRow)));
            paintHeading(*painter, heading, column);
            paintChoice(*painter, heading, column.cell);
            if (m_rows.profile())
                paintProfile(*painter, rect.adjusted(0, heading.height(), 0, 0), *m_rows.profile(),
                             column.title);
            return;
        }
        painter->fillRect(rect, theme::color(Token::Surface));
        theme::paintText(*painter, rect.adjusted(0, 0, -space::xs, 0),
                         m_rows.headerData(section, Qt::Vertical, Qt::DisplayRole).toString(),
                         theme::font(FontRole::Caption), Token::Muted, Qt::AlignRight);
        paintRule(*painter, rect);
    }

private:
    /// The marks stand in the padding, so that no column has to grow for them.
    void paintChoice(QPainter &painter, const QRect &rect, std::optional<qsizetype> cell) const
    {
        const RowChoice &choice = m_rows.choice();
        const bool isFiltered = cell && choice.filters.contains(*cell);
        const bool isSorted = cell && choice.sortColumn == cell;
        const QColor accent = theme::color(Token::Accent);
        QRectF mark(rect.left() + 1, rect.center().y() - 4, cellPadding - 2, cellPadding - 2);
        if (isFiltered)
            theme::paintIcon(painter, mark, "funnel-fill", accent);
        mark.moveRight(rect.right());
        if (isSorted) {
            theme::paintIcon(painter, mark,
                             choice.order == Qt::AscendingOrder ? "caret-up-fill" : "caret-down-fill",
                             accent);
        }
        if (isFiltered || isSorted)
            painter.fillRect(QRect(rect.left(), rect.bottom() - 2, rect.width(), 2), accent);
    }

    const RowModel &m_rows;
};

class GridDelegate : public QStyledItemDelegate
{
public:
    GridDelegate(const RowModel &rows, QTableView *view)
        : QStyledItemDelegate(view), m_rows(rows), m_view(view)
    {}

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        if (option.state & QStyle::State_Selected)
            painter->fillRect(option.rect.adjusted(0, 0, 0, -1), theme::tint(Token::Accent));
        if (const Row *row = m_rows.row(index.row())) {
            if (row->misfits.contains(index.column()))
                painter->fillRect(option.rect.adjusted(0, 0, 0, -1), theme::tint(Token::Danger));
            paintCell(*painter, option.rect, m_rows.columns()[index.column()], *row);
        } else {
            const int inset = option.rect.height() * 3 / 8;
            theme::paintBox(*painter, option.rect.adjusted(cellPadding, inset, -cellPadding, -inset),
                            radius::badge, theme::color(Token::Hover));
        }
        // The frozen columns' view leaves the focus with the grid behind it.
        if (index == m_view->currentIndex() && m_view->hasFocus())
            theme::paintBox(*painter, option.rect, radius::badge, {}, theme::color(Token::Accent), 2);
    }

private:
    const RowModel &m_rows;
    QTableView *m_view;
};

} // namespace

GridView::GridView(RowModel *model, QWidget *parent) : QTableView(parent), m_rowModel(model)
{
    setHorizontalHeader(new GridHeader(Qt::Horizontal, *model));
    setVerticalHeader(new GridHeader(Qt::Vertical, *model));
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultSectionSize(theme::scaled(extent::gridRow));
    setItemDelegate(new GridDelegate(*model, this));
    setModel(model);
    // A click on a heading sorts, and would otherwise select millions of cells too.
    disconnect(horizontalHeader(), SIGNAL(sectionPressed(int)), this, nullptr);
    disconnect(horizontalHeader(), SIGNAL(sectionEntered(int)), this, nullptr);
    setFrameShape(QFrame::NoFrame);
    setShowGrid(false);
    setTabKeyNavigation(false);
    setEditTriggers(NoEditTriggers);
    setSelectionMode(ContiguousSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollMode(ScrollPerItem);
}

int GridView::sizeHintForColumn(int column) const
{
    const GridColumn &measured = m_rowModel->columns()[column];
    int width = std::max(headingWidth(measured), m_rowModel->profile() ? profileSize().width() : 0);
    const int first = std::max(0, rowAt(0));
    for (int number = first; number < std::min(first + 50, m_rowModel->rowCount()); ++number) {
        if (const Row *row = m_rowModel->row(number))
            width = std::max(width, cellWidth(measured, *row));
    }
    return width;
}

void GridView::paintEvent(QPaintEvent *event)
{
    {
        QPainter painter(viewport());
        for (int row = rowAt(0); row >= 0 && row < m_rowModel->rowCount(); ++row) {
            const QRect band(0, rowViewportPosition(row), viewport()->width(), rowHeight(row));
            if (band.top() > viewport()->height())
                break;
            if (row == currentIndex().row())
                painter.fillRect(band, theme::color(Token::Window));
            paintRule(painter, band);
        }
    }
    QTableView::paintEvent(event);
}

void GridView::currentChanged(const QModelIndex &current, const QModelIndex &previous)
{
    QTableView::currentChanged(current, previous);
    viewport()->update();
}

} // namespace starwright
