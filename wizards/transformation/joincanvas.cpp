#include "wizards/transformation/joincanvas.h"

#include "model/tr.h"
#include "ui/theme/widgets.h"
#include "wizards/transformation/transformationdraft.h"

#include <QApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QShortcut>
#include <QToolTip>

namespace starwright {

using drafting::InputColumn;

namespace {

constexpr int inputCardWidth = 172, inputCardGap = 56, inputTitleHeight = 28, inputRowHeight = 20;
/// Above the cards, where a join passes those between its two.
constexpr int inputCardTop = 16;

} // namespace

JoinCanvas::JoinCanvas(TransformationDraft &draft) : m_draft(draft)
{
    setFocusPolicy(Qt::StrongFocus);
    setAccessibleName(Tr::tr("Inputs and joins"));
    connect(&draft, &TransformationDraft::changed, this, &JoinCanvas::follow);
    follow();
}

void JoinCanvas::follow()
{
    QList<Names> columns;
    for (qsizetype input = 0; input < m_draft.value().inputs.size(); ++input)
        columns.append(m_draft.columnsOf(input));
    const QList<Names> old = std::exchange(m_columns, columns);
    if (old != columns) {
        m_joining = {};
        m_current = {columns.size() - 1, {}};
        resize(size().expandedTo(minimumSizeHint()));
        updateGeometry();
        if (columns.size() > old.size())
            emit pointedAt(rectOf(m_current).topRight());
    }
    update();
}

QRect JoinCanvas::cardOf(qsizetype input) const
{
    return {space::m + int(input) * theme::scaled(inputCardWidth + inputCardGap), theme::scaled(inputCardTop),
            theme::scaled(inputCardWidth),
            theme::scaled(inputTitleHeight) + int(m_columns[input].size() + 1) * theme::scaled(inputRowHeight)
                + space::s};
}

QRect JoinCanvas::rectOf(const InputColumn &column) const
{
    const qsizetype row = m_columns[column.input].indexOf(column.column);
    if (row >= 0)
        return verdictRectOf(column.input)
            .translated(0, int(row + 1) * theme::scaled(inputRowHeight) + space::xs);
    const QRect card = cardOf(column.input);
    return {card.topLeft(), QSize(card.width(), theme::scaled(inputTitleHeight))};
}

QRect JoinCanvas::verdictRectOf(qsizetype input) const
{
    const QRect card = cardOf(input);
    return {card.left(), card.top() + theme::scaled(inputTitleHeight - 2), card.width(),
            theme::scaled(inputRowHeight)};
}

QRect JoinCanvas::removeRectOf(qsizetype input) const
{
    const QRect title = rectOf({input, {}});
    return title.adjusted(title.width() - title.height(), 0, 0, 0);
}

QRect JoinCanvas::kindRectOf(qsizetype input) const
{
    const QRect verdict = verdictRectOf(input);
    const int gap = theme::scaled(inputCardGap);
    return input == 0
               ? QRect()
               : QRect(verdict.left() - gap + space::xs, verdict.top(), gap - space::s, verdict.height());
}

QSize JoinCanvas::minimumSizeHint() const
{
    QRect all;
    for (qsizetype input = 0; input < m_columns.size(); ++input)
        all |= cardOf(input);
    return {all.right() + space::m, all.bottom() + space::m};
}

InputColumn JoinCanvas::columnAt(QPoint position) const
{
    for (qsizetype input = 0; input < m_columns.size(); ++input) {
        if (!cardOf(input).contains(position))
            continue;
        for (const Name &column : m_columns[input]) {
            if (rectOf({input, column}).contains(position))
                return {input, column};
        }
        return {input, {}};
    }
    return {};
}

bool JoinCanvas::isTicked(const InputColumn &column) const
{
    const Names columns = column.column.isEmpty() ? m_columns[column.input] : Names{column.column};
    return !columns.isEmpty() && std::ranges::all_of(columns, [&](const Name &name) {
        return drafting::isTicked(m_draft.value(), {column.input, name});
    });
}

void JoinCanvas::toggle(const InputColumn &column)
{
    const bool ticks = !isTicked(column);
    m_draft.change([&](Transformation &draft) {
        for (const Name &name : column.column.isEmpty() ? m_columns[column.input] : Names{column.column})
            drafting::setTicked(draft, {column.input, name}, ticks);
    });
}

void JoinCanvas::finishJoin(const InputColumn &target)
{
    const InputColumn start = std::exchange(m_joining, {});
    if (!target.column.isEmpty() && target.input != start.input)
        m_draft.change(
            [&](Transformation &draft) { drafting::join(draft, start, target, m_draft.context()); });
    update();
}

void JoinCanvas::remove(qsizetype input)
{
    m_draft.change([input](Transformation &draft) { drafting::removeInput(draft, input); });
}

void JoinCanvas::reorder(qsizetype input, qsizetype place)
{
    if (place < 0 || place >= m_columns.size())
        return;
    m_draft.change([=](Transformation &draft) { drafting::moveInput(draft, input, place); });
    moveTo(place, -1);
}

void JoinCanvas::beginRename(qsizetype input)
{
    const Name old = m_draft.value().inputs[input].name;
    auto *line = new QLineEdit(old.text(), this);
    line->setAccessibleName(Tr::tr("Name of the input"));
    line->setGeometry(rectOf({input, {}}));
    line->selectAll();
    line->show();
    line->setFocus();
    const auto end = [this, line, old](bool keeps) {
        if (line->isHidden())
            return;
        const Name name = line->text().trimmed();
        line->hide();
        line->deleteLater();
        if (const qsizetype place = namesOf(m_draft.value().inputs).indexOf(old);
            keeps && place >= 0 && !name.isEmpty())
            m_draft.change([&](Transformation &draft) { drafting::renameInput(draft, place, name); });
    };
    connect(
        qApp, &QApplication::focusChanged, line,
        [line, end] {
            if (!line->hasFocus() && !QApplication::activePopupWidget())
                end(true);
        },
        Qt::QueuedConnection);
    for (const Qt::Key key : {Qt::Key_Return, Qt::Key_Enter, Qt::Key_Escape}) {
        new QShortcut(
            key, line,
            [this, end, key] {
                end(key != Qt::Key_Escape);
                setFocus();
            },
            Qt::WidgetShortcut);
    }
}

void JoinCanvas::contextMenuEvent(QContextMenuEvent *event)
{
    const bool isByMouse = event->reason() == QContextMenuEvent::Mouse;
    const qsizetype input = (isByMouse ? columnAt(event->pos()) : m_current).input;
    if (input < 0)
        return;
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(theme::icon("input-cursor-text"), Tr::tr("Rename") + "\tF2", this,
                    [=, this] { beginRename(input); });
    menu->addAction(theme::icon("arrow-left"), Tr::tr("Move Left") + "\tCtrl+Left", this,
                    [=, this] { reorder(input, input - 1); })
        ->setEnabled(input > 0);
    menu->addAction(theme::icon("arrow-right"), Tr::tr("Move Right") + "\tCtrl+Right", this,
                    [=, this] { reorder(input, input + 1); })
        ->setEnabled(input + 1 < m_columns.size());
    menu->addAction(theme::icon("x-lg"), Tr::tr("Remove"), this, [=, this] { remove(input); });
    menu->popup(isByMouse ? event->globalPos() : mapToGlobal(rectOf({input, {}}).center()));
}

void JoinCanvas::mouseDoubleClickEvent(QMouseEvent *event)
{
    const InputColumn under = columnAt(event->pos());
    const QRect title = under.input < 0 ? QRect() : rectOf({under.input, {}});
    if (title.adjusted(title.height(), 0, -title.height(), 0).contains(event->pos()))
        beginRename(under.input);
    else
        mousePressEvent(event);
}

void JoinCanvas::moveTo(qsizetype input, qsizetype row)
{
    input = std::clamp<qsizetype>(input, 0, m_columns.size() - 1);
    m_current = {input, m_columns[input].value(std::min(row, m_columns[input].size() - 1))};
    m_pointer = rectOf(m_current).center();
    setAccessibleDescription(m_draft.value().inputs[input].name.text() + u' ' + m_current.column.text());
    emit pointedAt(m_pointer);
    update();
}

bool JoinCanvas::event(QEvent *event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto *help = static_cast<QHelpEvent *>(event);
    const InputColumn under = columnAt(help->pos());
    QString text;
    if (!under.column.isEmpty())
        text = Tr::tr("Click to tick %1, or drag it to a column of another input to join them.")
                   .arg(under.column.text());
    else if (under.input >= 0 && removeRectOf(under.input).contains(help->pos()))
        text = Tr::tr("Remove this input");
    else if (under.input >= 0 && rectOf(under).contains(help->pos()))
        text = Tr::tr("Double-click to rename this input, or drag it to another to change their order.");
    else if (under.input >= 0)
        text = m_draft.verdictOn(under.input).sentences;
    QToolTip::showText(help->globalPos(), text.isEmpty() ? text : plainToolTip(text), this);
    return true;
}

void JoinCanvas::keyPressEvent(QKeyEvent *event)
{
    const bool isJoining = m_joining.input >= 0;
    if (m_current.input < 0 || (event->key() == Qt::Key_Escape && !isJoining)) {
        event->ignore();
        return;
    }
    const InputColumn current = m_current;
    const qsizetype row = m_columns[current.input].indexOf(current.column);
    switch (event->key()) {
    case Qt::Key_Left:
    case Qt::Key_Right: {
        const qsizetype beside = current.input + (event->key() == Qt::Key_Left ? -1 : 1);
        if (event->modifiers().testFlag(Qt::ControlModifier))
            reorder(current.input, beside);
        else
            moveTo(beside, row);
        break;
    }
    case Qt::Key_F2: beginRename(current.input); break;
    case Qt::Key_Up: moveTo(current.input, row - 1); break;
    case Qt::Key_Down: moveTo(current.input, row + 1); break;
    case Qt::Key_Space: toggle(current); break;
    case Qt::Key_Delete:
        if (current.column.isEmpty())
            remove(current.input);
        break;
    case Qt::Key_Escape: finishJoin({}); break;
    case Qt::Key_Return:
    case Qt::Key_Enter:
        if (isJoining)
            finishJoin(current);
        else if (!current.column.isEmpty())
            m_joining = current;
        moveTo(current.input, row);
        break;
    default: event->ignore();
    }
}

void JoinCanvas::mousePressEvent(QMouseEvent *event)
{
    m_pressed = event->pos();
    m_joining = {};
    if (const InputColumn under = columnAt(m_pressed); under.input >= 0)
        m_current = under;
    update();
}

void JoinCanvas::mouseMoveEvent(QMouseEvent *event)
{
    const InputColumn start = columnAt(m_pressed);
    if (!(event->buttons() & Qt::LeftButton) || start.input < 0
        || (event->pos() - m_pressed).manhattanLength() < QApplication::startDragDistance())
        return;
    if (start.column.isEmpty()) {
        setCursor(Qt::ClosedHandCursor);
        return;
    }
    m_joining = start;
    m_pointer = event->pos();
    if (const InputColumn under = columnAt(m_pointer); under.input >= 0)
        m_current = under;
    emit pointedAt(m_pointer);
    update();
}

void JoinCanvas::mouseReleaseEvent(QMouseEvent *event)
{
    const QPoint position = event->pos();
    const InputColumn under = columnAt(position);
    if (event->button() != Qt::LeftButton)
        return;
    unsetCursor();
    if (m_joining.input >= 0) {
        finishJoin(under);
        return;
    }
    if (const InputColumn start = columnAt(m_pressed);
        start.input >= 0 && under.input >= 0 && under.input != start.input) {
        reorder(start.input, under.input);
        return;
    }
    for (qsizetype input = 1; input < m_columns.size(); ++input) {
        if (kindRectOf(input).united(verdictRectOf(input)).contains(position))
            emit joinClicked(input);
    }
    if (under.input < 0 || under != columnAt(m_pressed))
        return;
    const QRect row = rectOf(under);
    if (removeRectOf(under.input).contains(position))
        remove(under.input);
    else if (row.contains(position) && (!under.column.isEmpty() || position.x() < row.left() + row.height()))
        toggle(under);
}

} // namespace starwright
