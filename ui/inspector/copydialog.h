#pragma once

#include "model/load.h"

class QDialog;
class QWidget;

namespace starwright {

class Document;

/// Asks for a Suffix, then adds a draft that is like `load` in all but its name, and selects it.
QDialog *loadCopyDialog(Document &document, const Load &load, QWidget *parent);

} // namespace starwright
