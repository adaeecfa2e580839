#pragma once

#include "ui/theme/widgets.h"

namespace starwright {

/// An icon's tile, a title and a line under it.
QWidget *makeDialogHeader(const Look &look, const QString &title, const QString &subtitle);
/// A remark, then the buttons.
QWidget *makeDialogFooter(const QString &remark, const QList<QPushButton *> &buttons);
/// Lays a dialog's parts out from top to bottom, without gaps. The body takes the spare room.
void stackDialog(QWidget &dialog, QWidget *header, QWidget *body, QWidget *footer);

} // namespace starwright
