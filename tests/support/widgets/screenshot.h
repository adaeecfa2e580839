#pragma once

#include <QString>

class QWidget;

namespace starwright {

/// Saves a picture of a widget as `<name>.png` in the folder that STARWRIGHT_SCREENSHOTS names, if it is set.
void screenshot(QWidget &widget, const QString &name);

} // namespace starwright
