#include "ui/results/summarylist.h"

#include "ui/theme/painting.h"
#include "ui/theme/widgets.h"

#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace starwright {
namespace {

class SummaryDelegate : public QStyledItemDelegate
{
public:
    SummaryDelegate(const QList<SummaryList::Entry> &entries, QObject *parent)
        : QStyledItemDelegate(parent), m_entries(entries)
    {}

    QSize sizeHint(const QStyleOptionViewItem &, const QModelIndex &) const override
    {
        return {0, theme::scaled(46)};
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const SummaryList::Entry &entry = m_entries[index.row()];
        const QRect box = option.rect.adjusted(space::s, 1, -space::s, -1);
        const QColor ring =
            option.state & QStyle::State_HasFocus && option.state & QStyle::State_KeyboardFocusChange
                ? theme::color(Token::Accent)
                : QColor();
        if (option.state & QStyle::State_Selected)
            theme::paintBox(*painter, box, radius::control, theme::tint(Token::Accent), ring, 2);
        else if (option.state & QStyle::State_MouseOver)
            theme::paintBox(*painter, box, radius::control, theme::color(Token::Hover));

        const int icon = theme::scaled(14);
        QRect line(box.left() + icon + 2 * space::s, box.top() + space::xs, 0, box.height() / 2 - space::xs);
        line.setRight(box.right() - space::s);
        theme::paintIcon(*painter, QRect(box.left() + space::s, line.center().y() + 1 - icon / 2, icon, icon),
                         entry.status.iconName, theme::color(entry.status.token));
        const QFont small = theme::font(FontRole::Caption);
        theme::paintText(*painter, line, entry.aside, small, Token::Muted, Qt::AlignRight);
        theme::paintText(
            *painter, line.adjusted(0, 0, -QFontMetrics(small).horizontalAdvance(entry.aside) - space::xs, 0),
            entry.title, theme::font(FontRole::Body, QFont::Medium), Token::Text);
        theme::paintText(*painter, line.translated(0, line.height()), entry.summary, small,
                         entry.summaryToken);
    }

private:
    const QList<SummaryList::Entry> &m_entries;
};

} // namespace

SummaryList::SummaryList(QWidget *parent) : QListWidget(parent)
{
    setItemDelegate(new SummaryDelegate(m_entries, this));
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(ScrollPerPixel);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Expanding);
    setViewportMargins(0, space::xs, 0, 0);
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    viewport()->setAttribute(Qt::WA_Hover);
}

void SummaryList::setEntries(const QList<Entry> &entries)
{
    const QSignalBlocker quiet(this);
    while (count() > entries.size())
        delete takeItem(count() - 1);
    m_entries = entries;
    for (int row = 0; row < entries.size(); ++row) {
        const Entry &entry = entries[row];
        if (row == count())
            addItem(QString());
        item(row)->setText(entry.title);
        item(row)->setToolTip(plainToolTip(entry.title + u'\n' + entry.summary));
        item(row)->setData(
            Qt::AccessibleTextRole,
            QStringList{entry.title, entry.status.label, entry.summary, entry.aside}.join(", "));
    }
    viewport()->update();
}

QSize SummaryList::sizeHint() const
{
    return {theme::scaled(224), theme::scaled(120)};
}

} // namespace starwright
