#include "ui/theme/sheet.h"

#include "ui/theme/dialogbands.h"

#include <QBoxLayout>
#include <QPushButton>

namespace starwright {

SheetDialog::SheetDialog(const QString &iconName, const QString &title, const QString &subtitle,
                         QWidget *parent)
    : QDialog(parent)
{
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);

    auto *page = new Panel;
    m_body = new QVBoxLayout(page);
    m_body->setContentsMargins(space::xl, space::l, space::xl, space::l);
    m_body->setSpacing(space::m);

    QWidget *footer = makeDialogFooter({}, {});
    m_buttons = static_cast<QBoxLayout *>(footer->layout());
    stackDialog(*this, makeDialogHeader({Token::Accent, iconName}, title, subtitle), page, footer);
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
