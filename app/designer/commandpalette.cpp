#include "app/designer/commandpalette.h"

#include "app/designer/preferences.h"
#include "model/tr.h"
#include "ui/document/document.h"
#include "ui/theme/painting.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QCompleter>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMainWindow>
#include <QMenuBar>
#include <QPainter>
#include <QStandardItemModel>
#include <QStyledItemDelegate>

namespace starwright {
namespace {

constexpr auto recentEntriesKey = "recentCommands";
constexpr int paletteRemarkRole = Qt::UserRole;
constexpr int paletteKeysRole = Qt::UserRole + 1;
constexpr int paletteBarredRole = Qt::UserRole + 2;

/// An icon, the title, a muted remark, and at the end the shortcut.
class PaletteDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem &, const QModelIndex &) const override
    {
        return {0, theme::scaled(extent::gridRow)};
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const bool isBarred = index.data(paletteBarredRole).toBool();
        if (option.state & QStyle::State_Selected)
            theme::paintBox(*painter, option.rect.adjusted(2, 1, -2, -1), radius::badge,
                            theme::tint(Token::Accent));
        QRect room = option.rect.adjusted(space::m, 0, -space::m, 0);
        const int size = theme::scaled(extent::icon);
        index.data(Qt::DecorationRole)
            .value<QIcon>()
            .paint(painter, {room.left(), room.center().y() - size / 2 + 1, size, size}, Qt::AlignCenter,
                   isBarred ? QIcon::Disabled : QIcon::Normal);
        room.setLeft(room.left() + size + space::s);

        const QFont small = theme::font(FontRole::Label);
        const QString keys = index.data(paletteKeysRole).toString();
        theme::paintText(*painter, room, keys, small, Token::Muted, Qt::AlignRight);
        room.setRight(room.right() - QFontMetrics(small).horizontalAdvance(keys) - space::m);
        const QFont font = theme::font(FontRole::Body);
        const QString title = index.data().toString();
        theme::paintText(*painter, room, title, font, isBarred ? Token::Muted : Token::Text);
        room.setLeft(room.left() + QFontMetrics(font).horizontalAdvance(title) + space::m);
        if (room.isValid())
            theme::paintText(*painter, room, index.data(paletteRemarkRole).toString(), small, Token::Muted);
    }
};

} // namespace

CommandPalette::CommandPalette(Document &document, QLineEdit *field)
    : QObject(field), m_document(document), m_field(field), m_model(new QStandardItemModel(0, 1, this)),
      m_completer(new QCompleter(m_model, this))
{
    m_completer->setWidget(field);
    m_completer->setMaxVisibleItems(12);
    m_completer->popup()->setItemDelegate(new PaletteDelegate(m_completer));
    m_completer->popup()->setAccessibleName(Tr::tr("Matches"));
    m_completer->popup()->installEventFilter(this);
    connect(field, &QLineEdit::textEdited, this, &CommandPalette::listMatches);
    connect(m_completer, qOverload<const QModelIndex &>(&QCompleter::activated), this,
            &CommandPalette::choose);
}

void CommandPalette::open()
{
    if (!m_field->hasFocus())
        m_origin = QApplication::focusWidget();
    m_field->setFocus(Qt::ShortcutFocusReason);
    m_field->clear();
    listMatches();
}

bool CommandPalette::eventFilter(QObject *, QEvent *event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent *>(event)->key() : 0;
    if (key == Qt::Key_Return || key == Qt::Key_Enter)
        choose(m_completer->popup()->currentIndex());
    else if (key == Qt::Key_Escape)
        leave();
    else
        return false;
    return true;
}

void CommandPalette::leave()
{
    m_completer->popup()->hide();
    m_field->clear();
    if (QWidget *origin = std::exchange(m_origin, {}))
        origin->setFocus();
}

void CommandPalette::listMatches()
{
    if (!m_completer->popup()->isVisible())
        m_entries = paletteEntries(*qobject_cast<QMainWindow *>(m_field->window())->menuBar(), m_document);
    m_matches = bestEntries(m_entries, m_field->text(), Preferences().value(recentEntriesKey).toStringList());
    QList<QStandardItem *> items;
    for (const PaletteEntry &entry : std::as_const(m_matches)) {
        auto *item = items.emplace_back(new QStandardItem(entry.title));
        QStringList remarks = {entry.place};
        QString keys;
        if (const QAction *action = entry.action) {
            item->setIcon(action->icon());
            item->setData(!action->isEnabled(), paletteBarredRole);
            remarks.append(action->isEnabled() ? QString() : whyDisabled(*action));
            keys = action->shortcut().toString(QKeySequence::NativeText) + action->text().section(u'\t', 1);
        } else {
            const Look look = entry.field.isEmpty()
                                  ? lookOf(m_document.project(), entry.object)
                                  : Look{Token::Muted, "layout-three-columns", Tr::tr("Column")};
            item->setIcon(look.icon());
            remarks.prepend(look.label);
        }
        remarks.removeAll(QString());
        item->setData(remarks.join(" · "), paletteRemarkRole);
        item->setData(keys, paletteKeysRole);
        item->setAccessibleText((QStringList{entry.title} + remarks + QStringList{keys}).join(", "));
    }
    if (items.isEmpty())
        items.emplace_back(new QStandardItem(Tr::tr("No action, object or column matches.")))
            ->setData(true, paletteBarredRole);
    // The old rows go last: the completer closes its list whenever that is empty.
    const int oldRows = m_model->rowCount();
    m_model->invisibleRootItem()->appendRows(items);
    m_model->removeRows(0, oldRows);
    const int width = std::max(m_field->width(), theme::scaled(560));
    m_completer->complete({(m_field->width() - width) / 2, 0, width, m_field->height() + space::xs});
    m_completer->popup()->setCurrentIndex(m_completer->completionModel()->index(0, 0));
}

void CommandPalette::choose(const QModelIndex &index)
{
    constexpr qsizetype mostRecentEntries = 8;
    if (!index.isValid() || index.data(paletteBarredRole).toBool())
        return;
    const PaletteEntry entry = m_matches.value(index.row());
    Preferences preferences;
    QStringList recent = QStringList{entry.key()} + preferences.value(recentEntriesKey).toStringList();
    recent.removeDuplicates();
    preferences.setValue(recentEntriesKey, recent.mid(0, mostRecentEntries));
    leave();
    // Later, because an action may close the project, and this palette with it.
    if (entry.action)
        QTimer::singleShot(0, entry.action.data(), &QAction::trigger);
    else if (!entry.field.isEmpty() && entry.object.kind != ObjectKind::Transformation)
        m_document.showProblem({entry.object, entry.field});
    else if (entry.object != ObjectRef() && m_document.project().object(entry.object))
        m_document.select(entry.object);
}

/// An action says what it needs in its status tip.
QString CommandPalette::whyDisabled(const QAction &action) const
{
    if (!action.statusTip().isEmpty())
        return action.statusTip();
    const Name &selected = m_document.selection().name;
    return selected.isEmpty() ? Tr::tr("Select something that it applies to.")
                              : Tr::tr("It does not apply to %1.").arg(selected.text());
}

} // namespace starwright
