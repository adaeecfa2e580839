#pragma once

#include <QMessageBox>

namespace starwright {

using LossAnswer = std::pair<QString, QMessageBox::ButtonRole>;

/// The question to ask before a loss. The first answer is the safe one, and the default.
QMessageBox *makeLossQuestion(QWidget *parent, const QString &question, const QList<LossAnswer> &answers);

} // namespace starwright
