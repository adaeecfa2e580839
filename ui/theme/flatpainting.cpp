#include "ui/theme/flatstyle.h"

#include "ui/theme/buttonface.h"
#include "ui/theme/painting.h"

#include <QAbstractSpinBox>
#include <QApplication>
#include <QComboBox>
#include <QDateTime>
#include <QPainter>
#include <QTimer>

namespace starwright::theme {

namespace {

bool has(const QStyleOption &option, QStyle::State state)
{
    return option.state.testFlags(state);
}

void paintChevron(QPainter &painter, const QRect &around, const char *direction)
{
    QRectF place(0, 0, scaled(11), scaled(11));
    place.moveCenter(QRectF(around).center());
    paintIcon(painter, place, QString("chevron-") + direction, color(Token::Muted));
}

void paintBottomLine(QPainter &painter, const QRect &rect)
{
    painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, color(Token::Line));
}

void paintField(QPainter &painter, const QStyleOption &option)
{
    const bool isOpen = has(option, QStyle::State_Enabled) && !has(option, QStyle::State_ReadOnly);
    const bool hasFocus = has(option, QStyle::State_HasFocus);
    const Token outline = hasFocus                                         ? Token::Accent
                          : isOpen && has(option, QStyle::State_MouseOver) ? Token::Edge
                                                                           : Token::Border;
    paintBox(painter, option.rect, radius::control, color(isOpen ? Token::Surface : Token::Window),
             color(outline), hasFocus ? 2 : 1);
}

void paintLineEdit(QPainter &painter, const QStyleOption &option, const QWidget *widget)
{
    const auto *frame = qstyleoption_cast<const QStyleOptionFrame *>(&option);
    const QWidget *host = widget ? widget->parentWidget() : nullptr;
    if (frame && frame->lineWidth > 0)
        paintField(painter, option);
    else if (!qobject_cast<const QComboBox *>(host) && !qobject_cast<const QAbstractSpinBox *>(host))
        painter.fillRect(option.rect, color(Token::Surface));
}

void paintComboLabel(QPainter &painter, const QStyleOptionComboBox &combo, QRect rest)
{
    rest.adjust(2, 0, 0, 0);
    if (!combo.currentIcon.isNull()) {
        combo.currentIcon.paint(&painter,
                                QStyle::alignedRect(Qt::LeftToRight, Qt::AlignVCenter, combo.iconSize, rest));
        rest.adjust(combo.iconSize.width() + 6, 0, 0, 0);
    }
    paintText(painter, rest, combo.currentText, painter.font(),
              has(combo, QStyle::State_Enabled) ? Token::Text : Token::Muted);
}

enum class Indicator { Check, Radio };

void paintIndicator(QPainter &painter, const QStyleOption &option, Indicator indicator)
{
    const QRectF rect = option.rect;
    const qreal corner = indicator == Indicator::Radio ? rect.height() / 2 : radius::badge;
    const bool isEnabled = has(option, QStyle::State_Enabled);
    if (!has(option, QStyle::State_On) && !has(option, QStyle::State_NoChange)) {
        paintBox(painter, rect, corner, color(Token::Surface),
                 color(isEnabled ? Token::Edge : Token::Border));
        return;
    }
    paintBox(painter, rect, corner, color(isEnabled ? Token::Accent : Token::Edge));
    if (indicator == Indicator::Radio)
        paintBox(painter, rect.adjusted(5, 5, -5, -5), corner - 5, color(Token::OnAccent));
    else
        paintIcon(painter, rect.adjusted(1, 1, -1, -1),
                  has(option, QStyle::State_On) ? "check-lg" : "dash-lg", color(Token::OnAccent));
}

void paintItemBackground(QPainter &painter, const QStyleOption &option)
{
    const auto *item = qstyleoption_cast<const QStyleOptionViewItem *>(&option);
    if (has(option, QStyle::State_Selected))
        painter.fillRect(option.rect, tint(Token::Accent));
    else if (has(option, QStyle::State_MouseOver | QStyle::State_Enabled))
        painter.fillRect(option.rect, color(Token::Hover));
    else if (item && item->backgroundBrush.style() != Qt::NoBrush)
        painter.fillRect(option.rect, item->backgroundBrush);
}

void paintMenuItem(QPainter &painter, const QStyleOptionMenuItem &item)
{
    const QRect rect = item.rect;
    if (item.menuItemType == QStyleOptionMenuItem::Separator) {
        painter.fillRect(rect.left(), rect.center().y(), rect.width(), 1, color(Token::Line));
        return;
    }
    const bool isEnabled = has(item, QStyle::State_Enabled);
    if (isEnabled && has(item, QStyle::State_Selected))
        paintBox(painter, rect, radius::badge, tint(Token::Accent));

    const auto placed = [&](const QRect &part) { return QStyle::visualRect(item.direction, rect, part); };
    const int size = scaled(extent::icon);
    const QRect iconPlace =
        placed({rect.left() + space::s, rect.top() + (rect.height() - size) / 2, size, size});
    const QIcon shown = item.checked ? icon("check-lg", Token::Accent) : item.icon;
    shown.paint(&painter, iconPlace, Qt::AlignCenter, isEnabled ? QIcon::Normal : QIcon::Disabled);
    if (item.menuItemType == QStyleOptionMenuItem::SubMenu)
        paintChevron(painter, placed(rect.adjusted(rect.width() - space::xl, 0, 0, 0)), "right");

    const QRect textPlace = placed(rect.adjusted(size + space::l, 0, -space::m, 0));
    constexpr int flags = Qt::AlignVCenter | Qt::TextHideMnemonic;
    painter.save();
    painter.setPen(color(isEnabled ? Token::Text : Token::Edge));
    painter.drawText(textPlace, flags | Qt::AlignLeading, item.text.section(u'\t', 0, 0));
    painter.setPen(color(isEnabled ? Token::Muted : Token::Edge));
    painter.drawText(textPlace, flags | Qt::AlignTrailing, item.text.section(u'\t', 1));
    painter.restore();
}

void paintMenuBarItem(QPainter &painter, const QStyleOptionMenuItem &item)
{
    if (has(item, QStyle::State_Selected))
        paintBox(painter, item.rect, radius::badge, color(Token::Line));
    painter.save();
    painter.setPen(color(has(item, QStyle::State_Enabled) ? Token::Text : Token::Edge));
    painter.drawText(item.rect, Qt::AlignCenter | Qt::TextHideMnemonic, item.text);
    painter.restore();
}

void paintProgress(QPainter &painter, const QStyleOptionProgressBar &bar, const QWidget *widget)
{
    const QRectF track(bar.rect.left(), bar.rect.center().y() - 1, bar.rect.width(), 4);
    QRectF filled = track;
    if (bar.maximum > bar.minimum) {
        filled.setWidth(track.width() * std::max(0, bar.progress - bar.minimum)
                        / (bar.maximum - bar.minimum));
    } else if (!QApplication::isEffectEnabled(Qt::UI_General)) {
        filled.adjust(track.width() / 3, 0, -track.width() / 3, 0);
    } else {
        constexpr int period = 1400;
        const qreal phase = qreal(QDateTime::currentMSecsSinceEpoch() % period) / period;
        filled.setWidth(track.width() / 3);
        filled = filled.translated((phase * 4 - 1) * filled.width(), 0) & track;
        if (widget)
            QTimer::singleShot(40, widget, [widget] { const_cast<QWidget *>(widget)->update(); });
    }
    paintBox(painter, track, 2, color(Token::Line));
    paintBox(painter, filled, 2, color(Token::Accent));
}

/// The place of a tab with its full padding, which in a narrow bar reaches into its neighbours'.
QRect paddedTab(const QStyleOptionTab &tab)
{
    const int icon = tab.icon.isNull() ? 0 : tab.iconSize.width() + space::xs;
    const int needed = tab.fontMetrics.size(Qt::TextShowMnemonic, tab.text).width() + icon + space::xl;
    const int lack = std::max(0, needed - tab.rect.width() + 1) / 2;
    return tab.rect.adjusted(-lack, 0, lack, 0);
}

/// A copy of an option whose text is painted in a token's colour.
template<class Option>
Option inked(const Option &option, Token token)
{
    Option copy = option;
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::ButtonText})
        copy.palette.setColor(role, color(has(option, QStyle::State_Enabled) ? token : Token::Edge));
    return copy;
}

} // namespace

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption *option, QPainter *painter,
                              const QWidget *widget) const
{
    const QRect rect = option->rect;
    switch (element) {
    case PE_FrameLineEdit:
    case PE_FrameMenu:
    case PE_FrameStatusBarItem:
    case PE_PanelScrollAreaCorner: break;
    case PE_PanelLineEdit: paintLineEdit(*painter, *option, widget); break;
    case PE_Frame:
        if (pixelMetric(PM_DefaultFrameWidth, option, widget) > 1) {
            const bool hasFocus = has(*option, State_HasFocus);
            paintBox(*painter, rect, radius::control, color(Token::Surface),
                     color(hasFocus ? Token::Accent : Token::Border), hasFocus ? 2 : 1);
        } else {
            const bool floats = widget && widget->window()->windowType() == Qt::Popup;
            paintBox(*painter, rect, 0, {}, color(floats ? Token::Border : Token::Line));
        }
        break;
    case PE_FrameGroupBox: paintBox(*painter, rect, radius::card, {}, color(Token::Line)); break;
    case PE_FrameTabWidget:
    case PE_PanelStatusBar:
        painter->fillRect(rect.left(), rect.top(), rect.width(), 1, color(Token::Line));
        break;
    case PE_FrameTabBarBase: paintBottomLine(*painter, rect); break;
    case PE_PanelMenu:
    case PE_PanelTipLabel: paintBox(*painter, rect, 0, color(Token::Surface), color(Token::Border)); break;
    case PE_FrameFocusRect:
        if (has(*option, State_KeyboardFocusChange))
            paintBox(*painter, rect, radius::badge, {}, color(Token::Accent), 2);
        break;
    case PE_IndicatorCheckBox:
    case PE_IndicatorItemViewItemCheck: paintIndicator(*painter, *option, Indicator::Check); break;
    case PE_IndicatorRadioButton: paintIndicator(*painter, *option, Indicator::Radio); break;
    case PE_IndicatorBranch:
        if (has(*option, State_Children))
            paintChevron(*painter, rect, has(*option, State_Open) ? "down" : "right");
        break;
    case PE_PanelItemViewRow:
    case PE_PanelItemViewItem: paintItemBackground(*painter, *option); break;
    default: QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption *option, QPainter *painter,
                            const QWidget *widget) const
{
    const QRect rect = option->rect;
    const auto *button = qstyleoption_cast<const QStyleOptionButton *>(option);
    const auto *menuItem = qstyleoption_cast<const QStyleOptionMenuItem *>(option);
    const auto *tab = qstyleoption_cast<const QStyleOptionTab *>(option);
    const auto *header = qstyleoption_cast<const QStyleOptionHeader *>(option);
    const auto *progress = qstyleoption_cast<const QStyleOptionProgressBar *>(option);
    const auto *frame = qstyleoption_cast<const QStyleOptionFrame *>(option);
    const auto *combo = qstyleoption_cast<const QStyleOptionComboBox *>(option);

    if (element == CE_PushButton && button) {
        ButtonFace(*button, widget).paint(*painter);
    } else if (element == CE_MenuItem && menuItem) {
        paintMenuItem(*painter, *menuItem);
    } else if (element == CE_MenuBarItem && menuItem) {
        paintMenuBarItem(*painter, *menuItem);
    } else if (element == CE_MenuBarEmptyArea || element == CE_ToolBar) {
        painter->fillRect(rect, color(Token::Window));
    } else if (element == CE_TabBarTabShape && tab) {
        if (has(*option, State_Selected))
            painter->fillRect(paddedTab(*tab).adjusted(space::m, rect.height() - 2, -space::m, 0),
                              color(Token::Accent));
    } else if (element == CE_TabBarTabLabel && tab) {
        const bool isLit = has(*tab, State_Selected) || has(*tab, State_MouseOver);
        QStyleOptionTab label = inked(*tab, isLit ? Token::Text : Token::Muted);
        label.rect = paddedTab(*tab);
        QProxyStyle::drawControl(element, &label, painter, widget);
    } else if (element == CE_HeaderSection || element == CE_HeaderEmptyArea) {
        painter->fillRect(rect, color(Token::Window));
        paintBottomLine(*painter, rect);
    } else if (element == CE_HeaderLabel && header) {
        QStyleOptionHeader label = inked(*header, Token::Muted);
        label.state &= ~State_On;
        QProxyStyle::drawControl(element, &label, painter, widget);
    } else if (element == CE_ComboBoxLabel && combo && !combo->editable) {
        paintComboLabel(*painter, *combo, subControlRect(CC_ComboBox, combo, SC_ComboBoxEditField, widget));
    } else if (element == CE_Splitter) {
        painter->fillRect(rect, color(has(*option, State_MouseOver) ? Token::Accent : Token::Line));
    } else if (element == CE_ProgressBar && progress) {
        paintProgress(*painter, *progress, widget);
    } else if (element == CE_ShapedFrame && frame && frame->frameShape == QFrame::HLine) {
        painter->fillRect(rect.left(), rect.center().y(), rect.width(), 1, color(Token::Line));
    } else if (element == CE_ShapedFrame && frame && frame->frameShape == QFrame::VLine) {
        painter->fillRect(rect.center().x(), rect.top(), 1, rect.height(), color(Token::Line));
    } else {
        QProxyStyle::drawControl(element, option, painter, widget);
    }
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex *option,
                                   QPainter *painter, const QWidget *widget) const
{
    const auto part = [&](SubControl which) { return subControlRect(control, option, which, widget); };
    if (const auto *button = qstyleoption_cast<const QStyleOptionToolButton *>(option)) {
        ButtonFace(*button, widget).paint(*painter);
    } else if (control == CC_ComboBox) {
        paintField(*painter, *option);
        paintChevron(*painter, part(SC_ComboBoxArrow), "down");
    } else if (control == CC_SpinBox) {
        paintField(*painter, *option);
        if (option->subControls.testFlag(SC_SpinBoxUp)) {
            paintChevron(*painter, part(SC_SpinBoxUp), "up");
            paintChevron(*painter, part(SC_SpinBoxDown), "down");
        }
    } else if (control == CC_ScrollBar) {
        const bool isLit = has(*option, State_MouseOver) || has(*option, State_Sunken);
        paintBox(*painter, part(SC_ScrollBarSlider).adjusted(3, 3, -3, -3), 3,
                 color(isLit ? Token::Edge : Token::Border));
    } else {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
}

} // namespace starwright::theme
