#include "ui/savedtests/findingsview.h"

#include "model/tr.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QTableWidget>

namespace starwright {
namespace {

constexpr int findingTokenRole = Qt::UserRole;
constexpr int findingLineRole = Qt::UserRole + 1;
constexpr qsizetype mostShownDifferences = 100;

/// A cell with a token is bold, in that colour on its tint. The others are muted.
class DifferenceDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        if (const QVariant token = index.data(findingTokenRole); token.isValid())
            painter->fillRect(option.rect, theme::tint(Token(token.toInt())));
        QStyledItemDelegate::paint(painter, option, index);
    }

protected:
    void initStyleOption(QStyleOptionViewItem *option, const QModelIndex &index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        const QVariant token = index.data(findingTokenRole);
        const Token plain = index.column() == 0 ? Token::Muted : Token::Text;
        option->palette.setColor(QPalette::Text,
                                 theme::color(token.isValid() ? Token(token.toInt()) : plain));
        if (token.isValid())
            option->font = theme::font(FontRole::Strong);
    }
};

void addDifferenceRow(QTableWidget &table, const QString &label, const ScenarioRow &row,
                      const QList<qsizetype> &marked, Token token, int line)
{
    const int place = table.rowCount();
    table.insertRow(place);
    for (int column = 0; column <= row.size(); ++column) {
        auto *item = new QTableWidgetItem(column == 0 ? label : writtenCell(row[column - 1]));
        if (marked.isEmpty() ? column == 0 : marked.contains(column - 1)) {
            item->setData(findingTokenRole, int(token));
            item->setData(Qt::AccessibleDescriptionRole, Tr::tr("Differs"));
        }
        item->setData(findingLineRole, line);
        item->setToolTip(plainToolTip(item->text()));
        table.setItem(place, column, item);
    }
}

} // namespace

FindingsView::FindingsView(QWidget *parent) : QScrollArea(parent)
{
    setFrameShape(QFrame::NoFrame);
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

QWidget *FindingsView::makeTable(const ScenarioFinding &finding)
{
    auto *table = new QTableWidget(0, int(finding.heading.size()) + 1);
    table->setAccessibleName(Tr::tr("Differences"));
    table->setHorizontalHeaderLabels(QStringList{QString()} + texts(finding.heading));
    table->setItemDelegate(new DifferenceDelegate(table));
    table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table->setSelectionMode(QAbstractItemView::NoSelection);
    table->setTabKeyNavigation(false);
    table->setShowGrid(false);
    table->setWordWrap(false);
    table->verticalHeader()->hide();
    table->verticalHeader()->setDefaultSectionSize(theme::scaled(extent::treeRow));
    QHeaderView &header = *table->horizontalHeader();
    header.setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    header.setFixedHeight(theme::scaled(extent::treeRow));
    header.setSectionsClickable(false);

    int firstDiffering = 0;
    for (const RowDifference &row : finding.rows.mid(0, mostShownDifferences)) {
        const int line = row.line > 0 ? row.line : finding.line;
        if (row.expected.isEmpty()) {
            addDifferenceRow(*table, Tr::tr("Not expected"), row.found, {}, Token::Danger, line);
        } else if (row.found.isEmpty()) {
            addDifferenceRow(*table, Tr::tr("Missing"), row.expected, {}, Token::Danger, line);
        } else {
            addDifferenceRow(*table, Tr::tr("Expected"), row.expected, row.cells, Token::Success, line);
            addDifferenceRow(*table, Tr::tr("Found"), row.found, row.cells, Token::Danger, line);
            firstDiffering = firstDiffering > 0 ? firstDiffering : int(row.cells.first()) + 1;
        }
    }
    table->resizeColumnsToContents();
    for (int column = 0; column < table->columnCount(); ++column)
        table->setColumnWidth(column, std::min(table->columnWidth(column) + space::m, theme::scaled(280)));
    header.setStretchLastSection(true);
    table->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    table->setFixedHeight((table->rowCount() + 1) * theme::scaled(extent::treeRow) + 2 * table->frameWidth()
                          + table->horizontalScrollBar()->sizeHint().height());
    // A wide row must not hide the one cell that matters, and the table has its width only later.
    QMetaObject::invokeMethod(
        table, [table, firstDiffering] { table->scrollTo(table->model()->index(0, firstDiffering)); },
        Qt::QueuedConnection);
    connect(table, &QTableWidget::activated, this,
            [this](const QModelIndex &index) { emit lineActivated(index.data(findingLineRole).toInt()); });
    return table;
}

void FindingsView::setFindings(const ScenarioFindings &findings)
{
    auto *page = new starwright::Panel;
    auto *layout = new QVBoxLayout(page);
    layout->setContentsMargins(space::l, space::s, space::l, space::s);
    layout->setSpacing(space::s);
    for (const ScenarioFinding &finding : findings) {
        QString text = finding.line > 0
                           ? Tr::tr("Line %1: %2").arg(QString::number(finding.line), finding.message)
                           : finding.message;
        if (finding.rows.size() > mostShownDifferences)
            text +=
                u' '
                + Tr::tr("These are the first %1 of %Ln difference(s).", nullptr, int(finding.rows.size()))
                      .arg(mostShownDifferences);
        auto *message = new Label(text, finding.rows.isEmpty() ? FontRole::Body : FontRole::Strong);
        message->setWordWrap(true);
        message->setTextInteractionFlags(Qt::TextSelectableByMouse);
        layout->addWidget(message);
        if (!finding.rows.isEmpty())
            layout->addWidget(makeTable(finding));
    }
    layout->addStretch(1);
    // One of its rows may be announcing the very click that led here.
    if (QWidget *old = takeWidget())
        old->deleteLater();
    setWidget(page);
}

} // namespace starwright
