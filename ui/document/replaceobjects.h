#pragma once

#include "model/edits.h"

#include <QUndoCommand>

namespace starwright {

class Document;

/// The one undo command: these objects before, those after.
class ReplaceObjects final : public QUndoCommand
{
public:
    ReplaceObjects(Document &document, const QString &text, Edit edit);

    void redo() override;
    void undo() override;

private:
    Document &m_document;
    Edit m_edit;
};

} // namespace starwright
