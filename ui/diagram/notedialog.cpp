#include "ui/diagram/notedialog.h"

#include "model/tr.h"
#include "ui/theme/sheet.h"

#include <QBoxLayout>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QShortcut>

namespace starwright {

void openNoteDialog(const QString &text, QWidget *parent, const std::function<void(const QString &)> &take)
{
    auto *dialog = new SheetDialog("sticky", Tr::tr("Note"),
                                   Tr::tr("It is saved with the diagram. A note without text is deleted."),
                                   parent->window());
    auto *field = new QPlainTextEdit(text);
    field->setAccessibleName(Tr::tr("Text"));
    field->setTabChangesFocus(true);
    field->moveCursor(QTextCursor::End);
    dialog->body().addWidget(field);
    dialog->addDismissal(Tr::tr("Cancel"));
    QObject::connect(dialog->addPrimary(Tr::tr("Done")), &QPushButton::clicked, dialog, &QDialog::accept);
    new QShortcut(QKeySequence("Ctrl+Return"), dialog, dialog, &QDialog::accept);
    QObject::connect(dialog, &QDialog::accepted, parent,
                     [field, take] { take(field->toPlainText().trimmed()); });
    dialog->resize(theme::scaled(480), theme::scaled(300));
    dialog->open();
    field->setFocus();
}

} // namespace starwright
