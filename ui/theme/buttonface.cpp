#include "ui/theme/buttonface.h"

#include "ui/theme/painting.h"

#include <QPainter>

namespace starwright::theme {

namespace {

constexpr int buttonGap = 6;
constexpr int buttonChevron = 10;

} // namespace

ButtonFace::ButtonFace(const QStyleOptionButton &option, const QWidget *widget)
    : m_option(option), m_look(buttonLookOf(widget)), m_text(option.text), m_icon(option.icon),
      m_hasChevron(option.features.testFlag(QStyleOptionButton::HasMenu))
{
    if (option.features.testFlag(QStyleOptionButton::Flat) && m_look == ButtonLook::Outlined)
        m_look = ButtonLook::Quiet;
}

ButtonFace::ButtonFace(const QStyleOptionToolButton &option, const QWidget *widget)
    : m_option(option), m_look(buttonLookOf(widget)), m_text(option.text), m_icon(option.icon),
      m_hasChevron(option.features.testFlag(QStyleOptionToolButton::HasMenu))
{
    if (option.arrowType == Qt::LeftArrow || option.arrowType == Qt::RightArrow)
        m_icon = icon(option.arrowType == Qt::LeftArrow ? "chevron-left" : "chevron-right");
    else if (option.arrowType != Qt::NoArrow)
        m_icon = icon(option.arrowType == Qt::UpArrow ? "chevron-up" : "chevron-down");

    if (option.toolButtonStyle == Qt::ToolButtonTextOnly)
        m_icon = {};
    if (option.toolButtonStyle == Qt::ToolButtonIconOnly && !m_icon.isNull()) {
        m_text.clear();
        m_hasChevron = false;
    }
}

int ButtonFace::contentWidth() const
{
    int width = m_text.isEmpty() ? 0 : m_option.fontMetrics.size(Qt::TextShowMnemonic, m_text).width();
    if (!m_icon.isNull())
        width += scaled(extent::icon) + (m_text.isEmpty() ? 0 : buttonGap);
    return m_hasChevron ? width + buttonGap + scaled(buttonChevron) : width;
}

QSize ButtonFace::size() const
{
    if (m_look == ButtonLook::Link)
        return {contentWidth() + space::xs, scaled(space::xl)};
    if (m_text.isEmpty() && m_look == ButtonLook::Quiet)
        return {scaled(extent::field), scaled(extent::field)};
    return {contentWidth() + 2 * (m_text.isEmpty() ? space::s : space::m), scaled(extent::button)};
}

QColor ButtonFace::fill() const
{
    const bool isEnabled = m_option.state.testFlag(QStyle::State_Enabled);
    const bool isDown = m_option.state.testFlag(QStyle::State_Sunken);
    const bool isHovered = isEnabled && m_option.state.testFlag(QStyle::State_MouseOver);
    if (m_look == ButtonLook::Link)
        return {};
    if (m_look == ButtonLook::Primary) {
        if (!isEnabled)
            return color(Token::Line);
        return mixed(Token::Text, Token::Accent, isDown ? 0.3F : isHovered ? 0.15F : 0);
    }
    if (m_option.state.testFlag(QStyle::State_On))
        return tint(Token::Accent);
    if (isDown || isHovered)
        return color(isDown ? Token::Line : Token::Hover);
    return m_look == ButtonLook::Outlined && isEnabled ? color(Token::Surface) : QColor();
}

QColor ButtonFace::ink() const
{
    if (!m_option.state.testFlag(QStyle::State_Enabled))
        return color(Token::Edge);
    if (m_look == ButtonLook::Primary)
        return color(Token::OnAccent);
    const bool isAccented = m_look == ButtonLook::Link || m_option.state.testFlag(QStyle::State_On);
    return color(isAccented ? Token::Accent : Token::Text);
}

void ButtonFace::paint(QPainter &painter) const
{
    const QRect rect = m_option.rect;
    const bool isEnabled = m_option.state.testFlag(QStyle::State_Enabled);
    const Token outline = !isEnabled                                  ? Token::Line
                          : m_option.state.testFlag(QStyle::State_On) ? Token::Accent
                                                                      : Token::Border;
    paintBox(painter, rect, radius::control, fill(),
             m_look == ButtonLook::Outlined ? color(outline) : QColor());
    if (showsFocus(m_option) && m_look == ButtonLook::Primary)
        paintBox(painter, rect.adjusted(2, 2, -2, -2), radius::badge, {}, color(Token::OnAccent), 1.5);
    else if (showsFocus(m_option))
        paintBox(painter, rect, radius::control, {}, color(Token::Accent), 2);

    const int width = contentWidth();
    QRect rest(rect.left() + (rect.width() - width) / 2, rect.top(), width, rect.height());
    const auto placed = [&](const QRect &part) { return QStyle::visualRect(m_option.direction, rect, part); };
    const auto square = [&](int left, int size) {
        return placed({left, rect.top() + (rect.height() - size) / 2, size, size});
    };
    if (!m_icon.isNull()) {
        const QRect place = square(rest.left(), scaled(extent::icon));
        if (m_look == ButtonLook::Primary && !m_icon.name().isEmpty())
            paintIcon(painter, place, m_icon.name(), ink());
        else
            m_icon.paint(&painter, place, Qt::AlignCenter, isEnabled ? QIcon::Normal : QIcon::Disabled);
        rest.setLeft(rest.left() + place.width() + buttonGap);
    }
    if (m_hasChevron) {
        const int size = scaled(buttonChevron);
        paintIcon(painter, square(rest.right() + 1 - size, size), "chevron-down", ink());
        rest.setRight(rest.right() - size - buttonGap);
    }

    painter.save();
    QFont font = painter.font();
    font.setUnderline(m_look == ButtonLook::Link && m_option.state.testFlag(QStyle::State_MouseOver));
    painter.setFont(font);
    painter.setPen(ink());
    painter.drawText(placed(rest), Qt::AlignCenter | Qt::TextHideMnemonic | Qt::TextDontClip, m_text);
    painter.restore();
}

bool showsFocus(const QStyleOption &option)
{
    return option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange);
}

} // namespace starwright::theme
