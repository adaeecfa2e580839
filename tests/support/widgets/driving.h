#pragma once

#include <QAbstractButton>

class QDialog;

namespace starwright {
class EditGrid;
class Wizard;
} // namespace starwright

/// Works forms and wizards by mouse and keyboard. Controls are found by the label that people see, and each
/// step returns whether it could be done.
namespace starwright::drive {

/// The visible control of this type and accessible name; any, if the name is empty. Null if there is none.
template<class Control = QWidget>
Control *control(const QWidget &window, const QString &label = {})
{
    for (Control *each : window.findChildren<Control *>()) {
        if (each->isVisible() && (label.isEmpty() || each->accessibleName() == label))
            return each;
    }
    return nullptr;
}

/// All the texts of the visible labels, a line each.
QString visibleText(const QWidget &window);

[[nodiscard]] bool click(const QWidget &window, const QString &buttonText);
/// Replaces a field's text, without leaving the field.
[[nodiscard]] bool type(const QWidget &window, const QString &label, const QString &text);
[[nodiscard]] bool choose(const QWidget &window, const QString &label, const QString &option);
/// Ticks or unticks columns in a column picker.
[[nodiscard]] bool toggleColumns(const QWidget &window, const QString &label, const QStringList &columns);

// These work on the window's visible `EditGrid`, in the first row in which some cell reads `row`.
[[nodiscard]] bool clickCell(const QWidget &window, const QString &row, int column);
[[nodiscard]] bool typeInCell(const QWidget &window, const QString &row, int column, const QString &text);
[[nodiscard]] bool chooseInCell(const QWidget &window, const QString &row, int column, const QString &option);

/// Shows a wizard at a size that fits a 1280 × 720 screen.
Wizard &open(QDialog *wizard);
/// Waits until nothing in the window is being read, and its progress has gone.
[[nodiscard]] bool settle(const QWidget &window);
/// Waits for Next or Finish, and presses it.
[[nodiscard]] bool next(Wizard &wizard);
/// Accepts what is proposed up to the page with this title, and waits for its preview.
[[nodiscard]] bool goTo(Wizard &wizard, const QString &title);
/// Accepts all that is still to be asked. The wizard is deleted afterwards.
[[nodiscard]] bool finish(Wizard &wizard);

} // namespace starwright::drive
