#include "ui/forms/editgrid.h"

#include "ui/forms/controls.h"
#include "ui/theme/painting.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace starwright {

class GridCells : public QAbstractTableModel
{
public:
    GridCells(QStringList headings, EditGrid *grid)
        : QAbstractTableModel(grid), m_headings(std::move(headings)), m_grid(grid)
    {}

    const QList<GridRow> &rows() const { return m_rows; }
    const GridCell &at(const QModelIndex &index) const { return m_rows[index.row()][index.column()]; }

    /// Only cells that differ are announced, so that one that is being typed in keeps its text.
    void setRows(const QList<GridRow> &rows)
    {
        if (rows.size() != m_rows.size()) {
            beginResetModel();
            m_rows = rows;
            endResetModel();
            return;
        }
        const QList<GridRow> old = std::exchange(m_rows, rows);
        for (int row = 0; row < rows.size(); ++row) {
            for (int column = 0; column < m_headings.size(); ++column) {
                if (old[row][column] != rows[row][column])
                    emit dataChanged(index(row, column), index(row, column));
            }
        }
    }

    int rowCount(const QModelIndex &parent) const override
    {
        return parent.isValid() ? 0 : int(m_rows.size());
    }
    int columnCount(const QModelIndex &) const override { return int(m_headings.size()); }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        return orientation == Qt::Horizontal && role == Qt::DisplayRole ? m_headings[section] : QVariant();
    }

    Qt::ItemFlags flags(const QModelIndex &index) const override
    {
        const bool isText = index.isValid() && at(index).kind == GridCell::Kind::Text;
        return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsEditable, isText);
    }

    QVariant data(const QModelIndex &index, int role) const override
    {
        const GridCell &cell = at(index);
        switch (role) {
        case Qt::DisplayRole:
        case Qt::EditRole: return cell.text;
        case Qt::AccessibleTextRole: return cell.text.isEmpty() ? cell.placeholder : cell.text;
        case Qt::AccessibleDescriptionRole: return cell.problem;
        case Qt::ToolTipRole: return plainToolTip(cell.problem.isEmpty() ? cell.text : cell.problem);
        case Qt::CheckStateRole:
            return cell.kind == GridCell::Kind::Tick ? (cell.isTicked ? Qt::Checked : Qt::Unchecked)
                                                     : QVariant();
        default: return {};
        }
    }

    bool setData(const QModelIndex &index, const QVariant &value, int) override
    {
        GridCell cell = at(index);
        if (std::exchange(cell.text, value.toString()) != value.toString())
            emit m_grid->cellEdited(index.row(), index.column(), cell);
        return true;
    }

private:
    QStringList m_headings;
    EditGrid *m_grid;
    QList<GridRow> m_rows;
};

namespace {

bool hasList(const GridCell &cell)
{
    return cell.kind != GridCell::Kind::Fixed && !cell.options.isEmpty();
}

QRect chevronArea(const QRect &cell)
{
    return cell.adjusted(cell.width() - theme::scaled(space::xl), 0, 0, 0);
}

QRectF centredSquare(const QRect &area, int size)
{
    QRectF square(0, 0, theme::scaled(size), theme::scaled(size));
    square.moveCenter(QRectF(area).center());
    return square;
}

class GridCellDelegate : public QStyledItemDelegate
{
public:
    explicit GridCellDelegate(GridCells *cells) : QStyledItemDelegate(cells), m_cells(cells) {}

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const GridCell &cell = m_cells->at(index);
        const QRect rect = option.rect;
        painter->save();
        if (option.state & QStyle::State_Selected)
            painter->fillRect(rect, theme::tint(Token::Accent));
        painter->fillRect(rect.adjusted(0, rect.height() - 1, 0, 0), theme::color(Token::Line));

        const QRect box = rect.adjusted(2, 2, -2, -3);
        const bool isLive = cell.kind != GridCell::Kind::Fixed && cell.kind != GridCell::Kind::Tick;
        if (option.state & QStyle::State_HasFocus)
            theme::paintBox(*painter, box, radius::badge, {}, theme::color(Token::Accent));
        else if (isLive && option.state & QStyle::State_MouseOver)
            theme::paintBox(*painter, box, radius::badge, {}, theme::color(Token::Border));

        if (cell.kind == GridCell::Kind::Tick)
            paintTick(*painter, option, cell);
        else
            paintContent(*painter, rect, cell);
        painter->restore();
    }

    void updateEditorGeometry(QWidget *editor, const QStyleOptionViewItem &option,
                              const QModelIndex &) const override
    {
        editor->setGeometry(option.rect.adjusted(1, 1, -1, -2));
    }

protected:
    bool editorEvent(QEvent *, QAbstractItemModel *, const QStyleOptionViewItem &,
                     const QModelIndex &) override
    {
        return false;
    }

private:
    static void paintTick(QPainter &painter, const QStyleOptionViewItem &option, const GridCell &cell)
    {
        QStyleOptionButton tick;
        tick.initFrom(option.widget);
        tick.rect = centredSquare(option.rect, extent::icon).toRect();
        tick.state = QStyle::State_Enabled | (cell.isTicked ? QStyle::State_On : QStyle::State_Off);
        option.widget->style()->drawPrimitive(QStyle::PE_IndicatorCheckBox, &tick, &painter, option.widget);
    }

    static void paintContent(QPainter &painter, const QRect &rect, const GridCell &cell)
    {
        QRect text = rect.adjusted(space::s, 0, -space::xs, -1);
        if (hasList(cell)) {
            theme::paintIcon(painter, centredSquare(chevronArea(rect), 10), "chevron-down",
                             theme::color(Token::Muted));
            text.setRight(chevronArea(rect).left());
        }
        const Look look =
            cell.problem.isEmpty() ? Look{cell.iconToken, cell.iconName} : lookOf(Severity::Error);
        if (!look.iconName.isEmpty()) {
            const QRect area(text.topLeft(), QSize(theme::scaled(extent::icon), text.height()));
            theme::paintIcon(painter, centredSquare(area, 14), look.iconName, theme::color(look.token));
            text.setLeft(area.right() + space::s);
        }
        const bool isEmpty = cell.text.isEmpty();
        theme::paintText(painter, text, isEmpty ? cell.placeholder : cell.text,
                         theme::font(cell.isCode && !isEmpty ? FontRole::Code : FontRole::Body),
                         isEmpty || cell.isMuted ? Token::Muted : Token::Text);
    }

    GridCells *m_cells;
};

} // namespace

EditGrid::EditGrid(const QStringList &headings, QWidget *parent)
    : QTableView(parent), m_cells(new GridCells(headings, this))
{
    setModel(m_cells);
    setItemDelegate(new GridCellDelegate(m_cells));
    setEditTriggers(EditKeyPressed | AnyKeyPressed);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setTabKeyNavigation(false);
    setShowGrid(false);
    setMouseTracking(true);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(theme::scaled(extent::gridRow));
    QHeaderView &header = *horizontalHeader();
    header.setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    header.setHighlightSections(false);
    header.setSectionsClickable(false);
    header.setFixedHeight(theme::scaled(extent::gridRow));
    for (int column = 0; column < headings.size(); ++column) {
        header.setSectionResizeMode(column,
                                    headings[column].isEmpty() ? QHeaderView::Fixed : QHeaderView::Stretch);
        header.resizeSection(column, theme::scaled(extent::gridRow + space::xs));
    }
}

void EditGrid::setRows(const QList<GridRow> &rows)
{
    const int current = currentIndex().row();
    m_cells->setRows(rows);
    if (current >= 0 && !currentIndex().isValid())
        setCurrentIndex(m_cells->index(std::min(current, int(rows.size()) - 1), 0));
    updateGeometry();
}

const QList<GridRow> &EditGrid::rows() const
{
    return m_cells->rows();
}

void EditGrid::activate(int row, int column)
{
    const QModelIndex index = m_cells->index(row, column);
    if (!index.isValid())
        return;
    setCurrentIndex(index);
    GridCell cell = m_cells->at(index);
    if (cell.kind == GridCell::Kind::Text) {
        edit(index);
    } else if (cell.kind == GridCell::Kind::Tick) {
        cell.isTicked = !cell.isTicked;
        emit cellEdited(row, column, cell);
    } else if (hasList(cell)) {
        openList(index);
    }
}

void EditGrid::finishEditing()
{
    if (state() != EditingState)
        return;
    if (QWidget *editor = viewport()->focusWidget(); editor && editor->parentWidget() == viewport()) {
        commitData(editor);
        closeEditor(editor, QAbstractItemDelegate::NoHint);
    }
}

QSize EditGrid::sizeHint() const
{
    return {QTableView::sizeHint().width(), heightOf(std::clamp<qsizetype>(rows().size(), 2, 8))};
}

QSize EditGrid::minimumSizeHint() const
{
    return {QTableView::minimumSizeHint().width(), heightOf(std::clamp<qsizetype>(rows().size(), 1, 4))};
}

void EditGrid::currentChanged(const QModelIndex &current, const QModelIndex &previous)
{
    QTableView::currentChanged(current, previous);
    if (current.row() != previous.row())
        emit currentRowChanged();
}

void EditGrid::keyPressEvent(QKeyEvent *event)
{
    const QModelIndex index = currentIndex();
    const bool opensList = event->key() == Qt::Key_Down && event->modifiers() & Qt::AltModifier;
    if (index.isValid() && opensList && hasList(m_cells->at(index)))
        openList(index);
    else if (event->key() == Qt::Key_Space)
        activate(index.row(), index.column());
    else
        QTableView::keyPressEvent(event);
}

void EditGrid::mouseReleaseEvent(QMouseEvent *event)
{
    QTableView::mouseReleaseEvent(event);
    const QPoint position = event->position().toPoint();
    const QModelIndex index = indexAt(position);
    if (event->button() != Qt::LeftButton || !index.isValid() || state() == EditingState)
        return;
    if (hasList(m_cells->at(index)) && chevronArea(visualRect(index)).contains(position))
        openList(index);
    else
        activate(index.row(), index.column());
}

void EditGrid::openList(const QModelIndex &index)
{
    const GridCell cell = m_cells->at(index);
    const QPersistentModelIndex place(index);
    QMenu *menu = nullptr;
    if (cell.kind == GridCell::Kind::Columns) {
        auto *columns = new ColumnMenu(Names(cell.options.begin(), cell.options.end()), cell.picked, this);
        connect(columns, &ColumnMenu::picked, this, [this, place](const Names &picked) {
            if (place.isValid())
                emit cellEdited(place.row(), place.column(),
                                {.kind = GridCell::Kind::Columns, .picked = picked});
        });
        menu = columns;
    } else {
        menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        for (const QString &option : cell.options) {
            QAction *action =
                menu->addAction(option.isEmpty() ? cell.placeholder : QString(option).replace(u'&', "&&"));
            action->setCheckable(option == cell.text);
            action->setChecked(true);
            connect(action, &QAction::triggered, this, [this, place, option] {
                if (place.isValid())
                    m_cells->setData(place, option, Qt::EditRole);
            });
        }
    }
    menu->setMinimumWidth(visualRect(index).width());
    menu->popup(viewport()->mapToGlobal(visualRect(index).bottomLeft()));
}

int EditGrid::heightOf(qsizetype rowCount) const
{
    return int(rowCount + 1) * theme::scaled(extent::gridRow) + 2 * frameWidth();
}

} // namespace starwright
