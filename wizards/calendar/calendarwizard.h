#pragma once

#include "model/name.h"

class QDialog;
class QWidget;

namespace starwright {

class Document;

/// Edits the Calendar of this name. With any other name, it adds a Calendar with its Dimension and Load,
/// which covers that object's dates if it has any. It deletes itself when it closes.
QDialog *calendarWizard(Document &document, const Name &selected, QWidget *parent);

} // namespace starwright
