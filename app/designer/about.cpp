#include "app/designer/about.h"

#include "model/tr.h"
#include "ui/theme/widgets.h"

#include <QDialog>
#include <QFile>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QVBoxLayout>

namespace starwright {

void showAbout(QWidget *parent)
{
    auto *dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(Tr::tr("About Starwright"));
    dialog->resize(theme::scaled(660), theme::scaled(420));

    QFile file(":/NOTICE");
    auto *notices =
        new QPlainTextEdit(file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString());
    notices->setReadOnly(true);
    notices->setFont(theme::font(FontRole::Code));
    notices->setAccessibleName(Tr::tr("Notices"));
    QPushButton *close = makeButton(Tr::tr("Close"), ButtonLook::Primary);
    QObject::connect(close, &QPushButton::clicked, dialog, &QDialog::accept);

    auto *layout = new QVBoxLayout(dialog);
    layout->setContentsMargins(space::xl, space::xl, space::xl, space::l);
    layout->addWidget(
        new Label(Tr::tr("Starwright %1").arg(QCoreApplication::applicationVersion()), FontRole::Title));
    layout->addWidget(new Label(
        Tr::tr("Free software under the MIT licence. It uses Qt %1 under the GNU LGPL 3.").arg(qVersion()),
        FontRole::Body, Token::Muted));
    layout->addWidget(notices);
    layout->addWidget(close, 0, Qt::AlignRight);
    close->setFocus();
    dialog->open();
}

} // namespace starwright
