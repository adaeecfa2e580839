#include "ui/theme/flatstyle.h"

#include "ui/theme/buttonface.h"

#include <QAbstractItemView>
#include <QPlainTextEdit>
#include <QTabBar>
#include <QTextEdit>

namespace starwright::theme {

namespace {

/// A scroll bar is all groove: it has no arrow buttons.
QRect scrollBarPart(const QStyleOptionSlider &bar, QStyle::SubControl part)
{
    const bool isHorizontal = bar.orientation == Qt::Horizontal;
    const int length = isHorizontal ? bar.rect.width() : bar.rect.height();
    const qint64 total = std::max<qint64>(1, qint64(bar.maximum) - bar.minimum + bar.pageStep);
    const int thumb = std::min(length, std::max(space::xxl, int(qint64(length) * bar.pageStep / total)));
    const int start = QStyle::sliderPositionFromValue(bar.minimum, bar.maximum, bar.sliderPosition,
                                                      length - thumb, bar.upsideDown);
    const auto span = [&](int from, int size) {
        const QRect rect =
            isHorizontal ? QRect(from, 0, size, bar.rect.height()) : QRect(0, from, bar.rect.width(), size);
        return QStyle::visualRect(bar.direction, bar.rect, rect);
    };
    switch (part) {
    case QStyle::SC_ScrollBarGroove: return span(0, length);
    case QStyle::SC_ScrollBarSubPage: return span(0, start);
    case QStyle::SC_ScrollBarSlider: return span(start, thumb);
    case QStyle::SC_ScrollBarAddPage: return span(start + thumb, length - start - thumb);
    default: return {};
    }
}

} // namespace

FlatStyle::FlatStyle() : QProxyStyle("Fusion") {}

void FlatStyle::polish(QWidget *widget)
{
    QProxyStyle::polish(widget);
    if (auto *view = qobject_cast<QAbstractItemView *>(widget))
        view->viewport()->setAttribute(Qt::WA_Hover);
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption *option, const QWidget *widget) const
{
    switch (metric) {
    case PM_ButtonIconSize:
    case PM_SmallIconSize:
    case PM_ListViewIconSize:
    case PM_ToolBarIconSize:
    case PM_IndicatorWidth:
    case PM_IndicatorHeight:
    case PM_ExclusiveIndicatorWidth:
    case PM_ExclusiveIndicatorHeight: return scaled(extent::icon);
    case PM_MessageBoxIconSize: return scaled(space::xxl);
    case PM_CheckBoxLabelSpacing:
    case PM_RadioButtonLabelSpacing:
    case PM_HeaderMargin:
    case PM_LayoutHorizontalSpacing:
    case PM_LayoutVerticalSpacing: return space::s;
    case PM_MenuHMargin:
    case PM_MenuVMargin:
    case PM_ToolTipLabelFrameWidth: return space::xs;
    case PM_MenuBarHMargin: return space::s;
    case PM_MenuBarVMargin: return 2;
    case PM_MenuPanelWidth:
    case PM_SplitterWidth: return 1;
    case PM_MenuBarItemSpacing:
    case PM_MenuBarPanelWidth:
    case PM_TabBarTabShiftVertical:
    case PM_TabBarTabOverlap: return 0;
    case PM_TabBarTabHSpace: return space::xl;
    case PM_ScrollBarExtent: return space::m;
    case PM_DefaultFrameWidth:
        // Text editors keep their viewport clear of the frame's round corners.
        return qobject_cast<const QPlainTextEdit *>(widget) || qobject_cast<const QTextEdit *>(widget) ? 3
                                                                                                       : 1;
    default: return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption *option, const QWidget *widget,
                         QStyleHintReturn *returned) const
{
    switch (hint) {
    case SH_ComboBox_Popup:
    case SH_DialogButtonBox_ButtonsHaveIcons:
    case SH_EtchDisabledText:
    case SH_ItemView_ActivateItemOnSingleClick:
    case SH_UnderlineShortcut:
    case SH_Widget_Animation_Duration: return 0;
    case SH_Table_GridLineColor: return int(color(Token::Line).rgba());
    default: return QProxyStyle::styleHint(hint, option, widget, returned);
    }
}

QIcon FlatStyle::standardIcon(StandardPixmap which, const QStyleOption *option, const QWidget *widget) const
{
    switch (which) {
    case SP_LineEditClearButton: return icon("x", Token::Muted);
    case SP_MessageBoxCritical: return lookOf(Severity::Error).icon();
    case SP_MessageBoxWarning: return lookOf(Severity::Warning).icon();
    case SP_MessageBoxInformation: return icon("info-circle", Token::Accent);
    case SP_MessageBoxQuestion: return icon("question-circle", Token::Accent);
    case SP_ArrowBack: return icon("arrow-left");
    case SP_ArrowForward: return icon("arrow-right");
    case SP_FileDialogToParent: return icon("arrow-up");
    case SP_FileDialogNewFolder: return icon("folder-plus");
    case SP_FileDialogListView: return icon("grid");
    case SP_FileDialogDetailedView: return icon("list-ul");
    default: return QProxyStyle::standardIcon(which, option, widget);
    }
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption *option, const QSize &contents,
                                  const QWidget *widget) const
{
    if (const auto *button = qstyleoption_cast<const QStyleOptionButton *>(option);
        button && type == CT_PushButton)
        return ButtonFace(*button, widget).size();
    if (const auto *button = qstyleoption_cast<const QStyleOptionToolButton *>(option))
        return ButtonFace(*button, widget).size();

    const QSize usual = QProxyStyle::sizeFromContents(type, option, contents, widget);
    const auto grown = [&](int wider, int height) {
        return QSize(usual.width() + wider, std::max(usual.height(), scaled(height)));
    };
    switch (type) {
    case CT_LineEdit:
    case CT_ComboBox:
    case CT_SpinBox: return {usual.width() + space::m, scaled(extent::field)};
    case CT_CheckBox:
    case CT_RadioButton: return grown(0, space::xl);
    case CT_ItemViewItem: return grown(space::s, extent::treeRow);
    case CT_HeaderSection: return {usual.width(), scaled(extent::gridRow)};
    case CT_TabBarTab: return grown(0, 36);
    case CT_ProgressBar: return {usual.width(), space::s};
    case CT_MenuBarItem: return {contents.width() + 20, scaled(26)};
    case CT_MenuItem:
        if (const auto *item = qstyleoption_cast<const QStyleOptionMenuItem *>(option)) {
            const bool isSeparator = item->menuItemType == QStyleOptionMenuItem::Separator;
            return {contents.width() + scaled(80), isSeparator ? space::s + 1 : scaled(extent::treeRow)};
        }
        return usual;
    default: return usual;
    }
}

QRect FlatStyle::subElementRect(SubElement element, const QStyleOption *option, const QWidget *widget) const
{
    const QRect usual = QProxyStyle::subElementRect(element, option, widget);
    switch (element) {
    case SE_LineEditContents: {
        const auto *frame = qstyleoption_cast<const QStyleOptionFrame *>(option);
        return frame && frame->lineWidth > 0 ? usual.adjusted(6, 0, -space::xs, 0) : usual;
    }
    case SE_HeaderLabel: return {usual.left(), option->rect.top(), usual.width(), option->rect.height()};
    case SE_ItemViewItemFocusRect: return option->rect;
    case SE_ItemViewItemText: return usual.adjusted(space::xs, 0, -space::xs, 0);
    case SE_ItemViewItemDecoration:
    case SE_ItemViewItemCheckIndicator: return usual.translated(space::xs, 0);
    default: return usual;
    }
}

QRect FlatStyle::subControlRect(ComplexControl control, const QStyleOptionComplex *option, SubControl part,
                                const QWidget *widget) const
{
    if (const auto *bar = qstyleoption_cast<const QStyleOptionSlider *>(option);
        bar && control == CC_ScrollBar)
        return scrollBarPart(*bar, part);

    const QRect whole = option->rect;
    const auto placed = [&](const QRect &rect) { return visualRect(option->direction, whole, rect); };
    const int arrowLeft = whole.right() + 1 - space::xl;
    if ((control == CC_ComboBox && part == SC_ComboBoxEditField)
        || (control == CC_SpinBox && part == SC_SpinBoxEditField))
        return placed(whole.adjusted(7, 2, -space::xl, -2));
    if (control == CC_ComboBox && part == SC_ComboBoxArrow)
        return placed({arrowLeft, whole.top(), space::xl, whole.height()});
    if (control == CC_SpinBox && (part == SC_SpinBoxUp || part == SC_SpinBoxDown)) {
        const int half = whole.height() / 2;
        return placed({arrowLeft, whole.top() + (part == SC_SpinBoxUp ? 2 : half), space::xl, half - 2});
    }
    return QProxyStyle::subControlRect(control, option, part, widget);
}

} // namespace starwright::theme
