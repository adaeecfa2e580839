#include "ui/results/rowgrid.h"

#include "model/tr.h"
#include "ui/results/cellpainting.h"
#include "ui/theme/widgets.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QScrollBar>

namespace starwright {
namespace {

constexpr int widestFittedColumn = 440;

QList<GridColumn> gridColumns(const Columns &columns, RowGrid::Content content, const Names &keys)
{
    const bool isChanges = content == RowGrid::Content::Changes;
    const QHash<Name, QString> titles = {{"source_id", Tr::tr("Source ID")},
                                         {"snapshot_date", Tr::tr("Snapshot Date")},
                                         {"delete_flag", Tr::tr("Delete Flag")}};
    QList<GridColumn> shown;
    if (isChanges)
        shown.append({.title = Tr::tr("DML Type")});
    for (qsizetype i = 0; i < columns.size(); ++i) {
        const Column &column = columns[i];
        if (isChanges && titles.contains(column.name))
            shown.append({titles[column.name], {}, cellFormat(column, keys), i});
        else
            shown.append({column.name.text(), column.type.toString(), cellFormat(column, keys), i});
    }
    return shown;
}

} // namespace

RowGrid::RowGrid(QWidget *parent) : GridView(new RowModel, parent)
{
    rowModel().setParent(this);
    setAccessibleName(Tr::tr("Rows"));

    // A second view of the same rows lies over the first columns, and does not scroll sideways.
    m_frozen = new GridView(&rowModel(), this);
    m_frozen->setSelectionModel(selectionModel());
    m_frozen->setFocusProxy(this);
    m_frozen->setAutoScroll(false);
    m_frozen->verticalHeader()->hide();
    m_frozen->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_frozen->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_frozen->hide();
    m_seam = new starwright::Panel(Token::Border, {}, this);
    connect(horizontalScrollBar(), &QScrollBar::valueChanged, this, &RowGrid::placeFrozen);
    connect(verticalScrollBar(), &QScrollBar::valueChanged, m_frozen->verticalScrollBar(),
            &QScrollBar::setValue);
    connect(m_frozen->verticalScrollBar(), &QScrollBar::valueChanged, verticalScrollBar(),
            &QScrollBar::setValue);
    connect(horizontalHeader(), &QHeaderView::sectionResized, this, [this](int column, int, int width) {
        if (column < m_frozenCount) {
            m_frozen->setColumnWidth(column, width);
            updateGeometries();
        }
    });
    connect(m_frozen->horizontalHeader(), &QHeaderView::sectionResized, this,
            [this](int column, int, int width) {
                if (column < m_frozenCount && width > 0)
                    setColumnWidth(column, width);
            });

    connect(&rowModel(), &RowModel::failed, this, &RowGrid::failed);
    connect(&rowModel(), &RowModel::pageArrived, this, [this] {
        if (!std::exchange(m_isMeasured, true))
            widenColumns();
    });
    for (QHeaderView *header : {horizontalHeader(), m_frozen->horizontalHeader()}) {
        header->setContextMenuPolicy(Qt::CustomContextMenu);
        connect(header, &QHeaderView::sectionClicked, this, &RowGrid::headingClicked);
        connect(header, &QHeaderView::customContextMenuRequested, this, [this, header](QPoint position) {
            emit menuRequested(-1, header->logicalIndexAt(position), header->mapToGlobal(position));
        });
    }
}

void RowGrid::setRows(SharedRows rows, Content content, const Names &keys)
{
    const QList<GridColumn> columns =
        rows ? gridColumns(rows->columns(), content, keys) : QList<GridColumn>();
    // Columns keep their places while only a filter changes.
    const bool hasSameColumns =
        std::ranges::equal(columns, rowModel().columns(), {}, &GridColumn::title, &GridColumn::title);
    QList<int> widths;
    for (int i = 0; i < columns.size(); ++i)
        widths.append(hasSameColumns ? columnWidth(i) : headingWidth(columns[i]));

    m_frozenCount = 0;
    if (rows && content == Content::Changes)
        m_frozenCount = rows->columns().value(0).name == "source_id" ? 2 : 1;
    m_isMeasured = false;
    rowModel().setRows(std::move(rows), columns);
    for (int i = 0; i < columns.size(); ++i) {
        m_frozen->setColumnHidden(i, i >= m_frozenCount);
        setColumnWidth(i, widths[i]);
        if (i < m_frozenCount)
            m_frozen->setColumnWidth(i, widths[i]);
    }
    verticalHeader()->setVisible(content == Content::Rows);
    m_frozen->setVisible(m_frozenCount > 0);
    scrollToTop();
    if (!hasSameColumns)
        horizontalScrollBar()->setValue(0);
    updateGeometries();
}

void RowGrid::setProfile(const std::optional<SourceProfile> &profile)
{
    rowModel().setProfile(profile);
    updateGeometries();
}

QPoint RowGrid::belowHeading(int column) const
{
    const int x =
        column < m_frozenCount ? m_frozen->columnViewportPosition(column) : columnViewportPosition(column);
    return viewport()->mapToGlobal(QPoint(std::clamp(x, 0, viewport()->width()), 0));
}

QRect RowGrid::selectedArea() const
{
    QRect area;
    for (const QItemSelectionRange &range : selectionModel()->selection())
        area |= QRect(range.left(), range.top(), range.width(), range.height());
    return area;
}

void RowGrid::scrollTo(const QModelIndex &index, ScrollHint hint)
{
    const int offset = horizontalScrollBar()->value();
    GridView::scrollTo(index, hint);
    const int covered = frozenWidth() - columnViewportPosition(index.column());
    if (index.column() < m_frozenCount)
        horizontalScrollBar()->setValue(offset);
    else if (covered > 0)
        horizontalScrollBar()->setValue(horizontalScrollBar()->value() - covered);
}

void RowGrid::updateGeometries()
{
    GridView::updateGeometries();
    if (m_seam)
        placeFrozen();
}

void RowGrid::placeFrozen()
{
    const int bottom = viewport()->geometry().bottom() + 1;
    m_frozen->setGeometry(0, 0, frozenWidth(), bottom);
    m_seam->setGeometry(frozenWidth(), 0, 1, bottom);
    m_seam->setVisible(m_frozenCount > 0 && horizontalScrollBar()->value() > 0);
}

bool RowGrid::event(QEvent *event)
{
    // While the grid has the focus, Copy means its cells and not the window's selection.
    if (event->type() == QEvent::ShortcutOverride
        && static_cast<QKeyEvent *>(event)->matches(QKeySequence::Copy)) {
        event->accept();
        return true;
    }
    if (m_frozen && (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut))
        m_frozen->viewport()->update();
    return GridView::event(event);
}

void RowGrid::keyPressEvent(QKeyEvent *event)
{
    if (event->matches(QKeySequence::Copy))
        emit copyRequested();
    else
        GridView::keyPressEvent(event);
}

void RowGrid::contextMenuEvent(QContextMenuEvent *event)
{
    // The click has made its cell the current one, in the frozen columns too.
    emit menuRequested(currentIndex().row(), currentIndex().column(), event->globalPos());
}

void RowGrid::widenColumns()
{
    const int count = rowModel().columnCount();
    for (int i = 0; i < count; ++i) {
        const int fitted = std::min(sizeHintForColumn(i), theme::scaled(widestFittedColumn));
        setColumnWidth(i, std::max(columnWidth(i), fitted));
    }
    // Spare room goes to later rows, whose values may be longer than those measured.
    const int spare = viewport()->width() - horizontalHeader()->length() - space::l;
    for (int i = 0; i < count && spare > 0; ++i) {
        const int roomy = sizeHintForColumn(i) + space::xxl;
        setColumnWidth(i, std::max(columnWidth(i), std::min(columnWidth(i) + spare / count, roomy)));
    }
}

int RowGrid::frozenWidth() const
{
    int width = 0;
    for (int i = 0; i < m_frozenCount; ++i)
        width += columnWidth(i);
    return width;
}

} // namespace starwright
