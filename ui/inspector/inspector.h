#pragma once

#include "model/name.h"

#include <QWidget>

namespace starwright {

class Document;
class RunController;

/// The settings of the selection, or of the project. Edits apply at once, as undo steps.
/// It answers `Document::fieldRequested`, on which the window should reveal it.
class Inspector : public QWidget
{
    Q_OBJECT

public:
    Inspector(Document &document, RunController &controller, QWidget *parent = nullptr);

    /// Puts the focus in the selection's name, to rename it.
    void beginRename();

signals:
    /// Edit was pressed under a Transformation's SQL.
    void editRequested(const starwright::Name &transformation);

private:
    Document &m_document;
};

} // namespace starwright
