#include "wizards/frame/optioncard.h"

#include "ui/theme/painting.h"
#include "ui/theme/widgets.h"

#include <QGridLayout>
#include <QMouseEvent>
#include <QPainter>
#include <QRadioButton>

namespace starwright {

OptionCard::OptionCard(const QString &title, const QString &sentence, const Look &look)
    : m_button(new QRadioButton(title)), m_meaning(new Label({}, FontRole::Label, Token::Muted))
{
    m_button->setFont(theme::font(FontRole::Strong));
    setSentence(sentence);
    m_meaning->setWordWrap(true);
    m_meaning->setAlignment(Qt::AlignTop);
    m_meaning->setContentsMargins(theme::scaled(extent::icon) + space::s, 0, 0, 0);

    auto *layout = new QGridLayout(this);
    layout->setContentsMargins(space::l, space::m, space::l, space::m);
    layout->setVerticalSpacing(2);
    layout->addWidget(m_button, 0, 0);
    layout->addWidget(new IconLabel(look), 0, 1);
    layout->addWidget(m_meaning, 1, 0, 1, 2);
    connect(m_button, &QRadioButton::toggled, this, qOverload<>(&QWidget::update));
}

void OptionCard::setSentence(const QString &sentence)
{
    m_meaning->setText(sentence);
    m_button->setAccessibleDescription(sentence);
}

void OptionCard::mouseReleaseEvent(QMouseEvent *event)
{
    if (event->button() == Qt::LeftButton && rect().contains(event->position().toPoint()))
        m_button->click();
}

void OptionCard::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    if (m_button->isChecked())
        theme::paintBox(painter, rect(), radius::card, theme::tint(Token::Accent),
                        theme::color(Token::Accent), 2);
    else
        theme::paintBox(painter, rect(), radius::card, theme::color(Token::Surface),
                        theme::color(Token::Border));
}

} // namespace starwright
