#pragma once

#include "model/edits.h"

#include <QUndoCommand>

namespace starwright {

class Document;

/// The one undo command: these objects before, those after.
class ReplaceObjects final : public QUndoCommand
{
public:
    /// Consecutive commands that have the same `field`, if it is not empty, become one.
    ReplaceObjects(Document &document, const QString &text, Edit edit, QString field);

    void redo() override;
    void undo() override;
    int id() const override { return m_field.isEmpty() ? -1 : 1; }
    bool mergeWith(const QUndoCommand *other) override;

private:
    Document &m_document;
    Edit m_edit;
    QString m_field;
};

} // namespace starwright
