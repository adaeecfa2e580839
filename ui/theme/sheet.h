#pragma once

#include "ui/theme/widgets.h"

#include <QDialog>

class QBoxLayout;

namespace starwright {

/// A dialog with a heading, a body and a row of buttons. It deletes itself when it closes.
class SheetDialog : public QDialog
{
public:
    SheetDialog(const QString &iconName, const QString &title, const QString &subtitle, QWidget *parent);

    QBoxLayout &body() { return *m_body; }
    /// Adds a button that closes it unaccepted, at the end of the row.
    void addDismissal(const QString &text);
    /// Adds the default button, at the end of the row.
    QPushButton *addPrimary(const QString &text);

private:
    QBoxLayout *m_body;
    QBoxLayout *m_buttons;
};

} // namespace starwright
