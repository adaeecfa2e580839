#pragma once

class QLineEdit;

namespace starwright {

class Document;

/// A field that lists the objects whose names contain what is typed, and selects the one that is chosen.
QLineEdit *makeFinder(Document &document);

} // namespace starwright
