#pragma once

#include "model/name.h"

#include <functional>

class QDialog;
class QWidget;

namespace starwright {

class Document;

/// Proposes a star around `source`, or around another Source if that is likelier. After Finish it calls
/// `explore` with the Fact, unless that was switched off. It deletes itself when it closes.
QDialog *starWizard(Document &document, const Name &source, const std::function<void(const Name &)> &explore,
                    QWidget *parent);

} // namespace starwright
