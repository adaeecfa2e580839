#include "ui/document/replaceobjects.h"

#include "ui/document/document.h"

namespace starwright {

ReplaceObjects::ReplaceObjects(Document &document, const QString &text, Edit edit)
    : QUndoCommand(text), m_document(document), m_edit(std::move(edit))
{}

void ReplaceObjects::redo()
{
    m_document.replace(m_edit.before, m_edit.after);
}

void ReplaceObjects::undo()
{
    m_document.replace(m_edit.after, m_edit.before);
}

} // namespace starwright
