#include "ui/theme/sheet.h"

#include <QBoxLayout>
#include <QPushButton>

namespace starwright {

SheetDialog::SheetDialog(const QString &iconName, const QString &title, const QString &subtitle,
                         QWidget *parent)
    : QDialog(parent)
{
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    auto *subtitleLabel = new Label(subtitle, FontRole::Label, Token::Muted);
    subtitleLabel->setElided(true);
    auto *header = new Panel(Token::Surface, Qt::BottomEdge);
    auto *heading = new QGridLayout(header);
    heading->setContentsMargins(space::xl, space::l, space::xl, space::l);
    heading->setHorizontalSpacing(space::m);
    heading->setVerticalSpacing(0);
    heading->addWidget(new IconLabel({Token::Accent, iconName}, 36), 0, 0, 2, 1);
    heading->addWidget(new Label(title, FontRole::Title), 0, 1);
    heading->addWidget(subtitleLabel, 1, 1);

    auto *page = new Panel;
    m_body = new QVBoxLayout(page);
    m_body->setContentsMargins(space::xl, space::l, space::xl, space::l);
    m_body->setSpacing(space::m);

    auto *footer = new Panel(Token::Window, Qt::TopEdge);
    m_buttons = new QHBoxLayout(footer);
    m_buttons->setContentsMargins(space::xl, space::m, space::xl, space::m);
    m_buttons->setSpacing(space::s);
    m_buttons->addStretch();

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(header);
    layout->addWidget(page, 1);
    layout->addWidget(footer);
}

void SheetDialog::addDismissal(const QString &text)
{
    QPushButton *button = makeButton(text, ButtonLook::Quiet);
    button->setAutoDefault(false);
    connect(button, &QPushButton::clicked, this, &QDialog::reject);
    m_buttons->addWidget(button);
}

QPushButton *SheetDialog::addPrimary(const QString &text)
{
    QPushButton *button = makeButton(text, ButtonLook::Primary);
    m_buttons->addWidget(button);
    button->setDefault(true);
    return button;
}

} // namespace starwright
