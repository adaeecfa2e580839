#include "wizards/frame/stepbutton.h"

#include "ui/theme/painting.h"

#include <QPainter>

namespace starwright {

StepButton::StepButton(int number, const QString &title) : m_number(number)
{
    setText(title);
    setAttribute(Qt::WA_Hover);
    setFocusPolicy(Qt::NoFocus);
}

void StepButton::setState(State state, const QString &answer, bool isLast)
{
    m_state = state;
    m_isLast = isLast;
    setEnabled(state == State::Done);
    setAccessibleDescription(answer);
    update();
}

QSize StepButton::sizeHint() const
{
    return {theme::scaled(180), theme::scaled(62)};
}

void StepButton::paintEvent(QPaintEvent * /*event*/)
{
    using theme::color, theme::scaled;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF box(0, 0, width(), scaled(54));
    if (m_state == State::Current)
        theme::paintBox(painter, box, radius::control, theme::tint(Token::Accent));
    else if (isEnabled() && underMouse())
        theme::paintBox(painter, box, radius::control, color(Token::Hover));

    const QRectF disc(space::m, space::s, scaled(20), scaled(20));
    if (!m_isLast) {
        const qreal top = disc.bottom() + 6;
        painter.fillRect(QRectF(disc.center().x() - 1, top, 1, height() - top), color(Token::Border));
    }
    if (m_state == State::Done) {
        theme::paintBox(painter, disc, disc.width() / 2, color(Token::Success));
        theme::paintIcon(painter, disc.adjusted(3, 3, -3, -3), "check-lg", color(Token::Surface));
    } else {
        const bool isCurrent = m_state == State::Current;
        theme::paintBox(painter, disc, disc.width() / 2, isCurrent ? color(Token::Accent) : QColor(),
                        isCurrent ? QColor() : color(Token::Edge));
        theme::paintText(painter, disc, QString::number(m_number),
                         theme::font(FontRole::Caption, QFont::DemiBold),
                         isCurrent ? Token::OnAccent : Token::Muted, Qt::AlignHCenter);
    }

    const QRectF line(disc.right() + space::m, disc.top(), width() - disc.right() - space::m - space::s,
                      disc.height());
    theme::paintText(painter, line, text(), theme::font(FontRole::Body, QFont::Medium),
                     m_state == State::Ahead ? Token::Muted : Token::Text);
    theme::paintText(painter, line.translated(0, scaled(19)), accessibleDescription(),
                     theme::font(FontRole::Label), Token::Muted);
}

} // namespace starwright
