#include "ui/forms/controls.h"

#include "model/project.h"
#include "model/projectindex.h"
#include "model/tr.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QWheelEvent>

namespace starwright {

Options optionsOf(const QStringList &keys)
{
    Options options;
    for (const QString &key : keys)
        options.append({key});
    return options;
}

Options optionsOf(const Project &project, const Names &nodes)
{
    const ProjectIndex index(project);
    Options options;
    for (const Name &name : nodes) {
        if (const std::optional<ObjectRef> node = index.node(name))
            options.append({name.text(),
                            {},
                            node->kind == ObjectKind::Table ? lookOf(index.tableBehind(name)->kind)
                                                            : lookOf(node->kind)});
    }
    return options;
}

ChoiceBox::ChoiceBox(QWidget *parent) : QComboBox(parent)
{
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(8);
    // The extra width keeps an icon apart from its text.
    setIconSize({theme::scaled(extent::icon) + space::s, theme::scaled(extent::icon)});
    setMaxVisibleItems(16);
    setInsertPolicy(NoInsert);
    setFocusPolicy(Qt::StrongFocus);
}

void ChoiceBox::setOptions(Options options, const QString &current)
{
    const auto isCurrent = [&](const Option &option) { return Name(option.key) == Name(current); };
    if (!isEditable() && !current.isEmpty() && std::ranges::none_of(options, isCurrent))
        options.append({current});

    // Items are changed in place, so that a list that is open stays as it is.
    const QSignalBlocker blocker(this);
    while (count() > options.size())
        removeItem(count() - 1);
    for (int index = 0; index < options.size(); ++index) {
        const Option &option = options[index];
        if (index == count())
            addItem({});
        setItemText(index, option.label.isEmpty() ? option.key : option.label);
        setItemData(index, option.key);
        setItemIcon(index, option.look.iconName.isEmpty() ? QIcon() : option.look.icon());
    }
    const auto found = std::ranges::find_if(std::as_const(options), isCurrent);
    setCurrentIndex(found == options.cend() ? -1 : int(found - options.cbegin()));
    if (isEditable())
        setEditText(current);
}

QString ChoiceBox::key() const
{
    return isEditable() ? currentText() : currentData().toString();
}

void ChoiceBox::wheelEvent(QWheelEvent *event)
{
    event->ignore();
}

ColumnMenu::ColumnMenu(const Names &offered, Names picked, QWidget *parent)
    : QMenu(parent), m_picked(std::move(picked))
{
    setAttribute(Qt::WA_DeleteOnClose);
    Names all = offered;
    for (const Name &name : std::as_const(m_picked)) {
        if (!all.contains(name))
            all.append(name);
    }
    for (const Name &name : std::as_const(all)) {
        QAction *action = addAction(QString(name.text()).replace(u'&', "&&"));
        action->setCheckable(true);
        action->setIcon(theme::icon("square", Token::Edge));
        action->setChecked(m_picked.contains(name));
        connect(action, &QAction::toggled, this, [this, name](bool isTicked) {
            m_picked.removeAll(name);
            if (isTicked)
                m_picked.append(name);
            emit this->picked(m_picked);
        });
    }
    if (all.isEmpty())
        addAction(Tr::tr("The input’s columns are not known."))->setEnabled(false);
}

void ColumnMenu::mouseReleaseEvent(QMouseEvent *event)
{
    QAction *action = actionAt(event->position().toPoint());
    if (action && action->isCheckable())
        action->toggle();
    else
        QMenu::mouseReleaseEvent(event);
}

void ColumnMenu::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Space && activeAction())
        activeAction()->toggle();
    else
        QMenu::keyPressEvent(event);
}

ColumnPicker::ColumnPicker(QWidget *parent) : ChoiceBox(parent)
{
    setFace({});
}

void ColumnPicker::setFace(const PickerFace &face)
{
    setPlaceholderText(face.placeholder.isEmpty() ? Tr::tr("Choose columns") : face.placeholder);
    m_iconName = face.iconName.isEmpty() ? "key" : face.iconName;
}

void ColumnPicker::setColumns(const Names &offered, const Names &picked)
{
    m_offered = offered;
    m_picked = picked;
    const QString text = listed(picked);
    setOptions(picked.isEmpty() ? Options() : Options{{text, {}, {Token::Muted, m_iconName}}}, text);
    setToolTip(plainToolTip(text));
}

void ColumnPicker::showPopup()
{
    auto *menu = new ColumnMenu(m_offered, m_picked, this);
    connect(menu, &ColumnMenu::picked, this, [this](const Names &columns) {
        setColumns(m_offered, columns);
        emit edited();
    });
    connect(menu, &QMenu::aboutToHide, this, &QComboBox::hidePopup);
    menu->setMinimumWidth(width());
    menu->popup(mapToGlobal(QPoint(0, height())));
}

Remark::Remark(QWidget *parent)
    : QWidget(parent), m_icon(new IconLabel), m_label(new Label({}, FontRole::Label, Token::Muted))
{
    m_label->setWordWrap(true);
    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(space::s);
    layout->addWidget(m_icon, 0, Qt::AlignTop);
    layout->addWidget(m_label, 1);
    hide();
}

void Remark::setText(const QString &text, const Look &look)
{
    m_icon->setLook(look);
    m_icon->setVisible(!look.iconName.isEmpty());
    m_label->setText(text);
    m_label->setToken(look.token);
    setVisible(!text.isEmpty());
}

Label *makeFieldLabel(const QString &text, QWidget *control)
{
    auto *label = new Label(text, FontRole::Label, Token::Muted);
    label->setFont(theme::font(FontRole::Label, QFont::Medium));
    (control->focusProxy() ? control->focusProxy() : control)->setAccessibleName(text);
    return label;
}

QWidget *labelled(const QString &text, QWidget *control)
{
    auto *widget = new QWidget;
    auto *layout = new QVBoxLayout(widget);
    layout->setContentsMargins({});
    layout->setSpacing(space::xs);
    layout->addWidget(makeFieldLabel(text, control));
    layout->addWidget(control);
    return widget;
}

} // namespace starwright
