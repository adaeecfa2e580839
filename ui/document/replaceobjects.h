#pragma once

#include "model/edits.h"

#include <QUndoCommand>

namespace starwright {

class Document;

/// The one undo command: these objects before, those after.
class ReplaceObjects final : public QUndoCommand
{
public:
    /// A `Joined` command is undone together with the one before it.
    enum class Step { Own, Joined };

    ReplaceObjects(Document &document, const QString &text, Edit edit, Step step = Step::Own);

    bool touches(const QList<ObjectRef> &objects) const;

    void redo() override;
    void undo() override;
    int id() const override { return 0; }
    bool mergeWith(const QUndoCommand *command) override;

private:
    Document &m_document;
    QList<Edit> m_edits;
    Step m_step;
};

} // namespace starwright
