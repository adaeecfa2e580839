#include "ui/document/replaceobjects.h"

#include "ui/document/document.h"

namespace starwright {

ReplaceObjects::ReplaceObjects(Document &document, const QString &text, Edit edit, QString field)
    : QUndoCommand(text), m_document(document), m_edit(std::move(edit)), m_field(std::move(field))
{}

void ReplaceObjects::redo()
{
    m_document.replace(m_edit.before, m_edit.after);
}

void ReplaceObjects::undo()
{
    m_document.replace(m_edit.after, m_edit.before);
}

bool ReplaceObjects::mergeWith(const QUndoCommand *other)
{
    const auto &next = static_cast<const ReplaceObjects &>(*other);
    if (next.m_field != m_field || next.m_edit.before != m_edit.after)
        return false;
    m_edit.after = next.m_edit.after;
    setObsolete(m_edit.before == m_edit.after);
    return true;
}

} // namespace starwright
