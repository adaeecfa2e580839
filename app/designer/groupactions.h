#pragma once

#include "model/project.h"

#include <QAction>

namespace starwright {

class Document;

/// Cut, Copy, Paste, Duplicate and Delete, each for all that is selected and as one undo step.
class GroupActions : public QObject
{
    Q_OBJECT

public:
    GroupActions(Document &document, QWidget *host, QObject *parent);

    /// Their keys work only in the widgets to which they are added.
    QList<QAction *> actions() const { return {m_cut, m_copy, m_paste, m_duplicate, m_delete}; }

signals:
    void refused(const QString &message);

private:
    void refresh();
    Objects selection() const;
    void copySelection() const;
    void pasteClipboard();
    void paste(const Objects &originals);
    void deleteSelection();

    Document &m_document;
    QWidget *m_host;
    QAction *m_cut;
    QAction *m_copy;
    QAction *m_paste;
    QAction *m_duplicate;
    QAction *m_delete;
};

} // namespace starwright
