#include "ui/document/replaceobjects.h"

#include "ui/document/document.h"

namespace starwright {

ReplaceObjects::ReplaceObjects(Document &document, const QString &text, Edit edit, Step step)
    : QUndoCommand(text), m_document(document), m_edits{std::move(edit)}, m_step(step)
{}

bool ReplaceObjects::touches(const QList<ObjectRef> &objects) const
{
    return std::ranges::any_of(m_edits, [&](const Edit &edit) {
        return std::ranges::any_of(edit.before + edit.after,
                                   [&](const Object &each) { return objects.contains(refOf(each)); });
    });
}

void ReplaceObjects::redo()
{
    for (const Edit &edit : std::as_const(m_edits))
        m_document.replace(edit.before, edit.after);
}

void ReplaceObjects::undo()
{
    std::for_each(m_edits.crbegin(), m_edits.crend(),
                  [this](const Edit &edit) { m_document.replace(edit.after, edit.before); });
}

bool ReplaceObjects::mergeWith(const QUndoCommand *command)
{
    const auto &next = *static_cast<const ReplaceObjects *>(command);
    if (next.m_step == Step::Joined)
        m_edits += next.m_edits;
    return next.m_step == Step::Joined;
}

} // namespace starwright
