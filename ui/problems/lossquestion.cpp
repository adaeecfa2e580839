#include "ui/problems/lossquestion.h"

#include "ui/theme/widgets.h"

#include <QPushButton>

namespace starwright {

QMessageBox *makeLossQuestion(QWidget *parent, const QString &question, const QList<LossAnswer> &answers)
{
    auto *box = new QMessageBox(QMessageBox::Warning, "Starwright", {}, QMessageBox::NoButton, parent);
    box->setTextFormat(Qt::PlainText);
    box->setText(question);
    for (const auto &[text, role] : answers) {
        QPushButton *button = box->addButton(QString(text).replace(u'&', "&&"), role);
        if (!box->defaultButton()) {
            box->setDefaultButton(button);
            setButtonLook(button, ButtonLook::Primary);
        }
    }
    return box;
}

} // namespace starwright
