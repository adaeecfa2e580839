#pragma once

#include "model/name.h"
#include "ui/document/backgroundjob.h"

#include <QMenu>

namespace starwright {

class DiagramView;
class Document;

/// What the menus offer for the diagram, and the wizards that drawing on it opens.
class DiagramActions : public QObject
{
    Q_OBJECT

public:
    /// It adds Note to `addMenu`. `unreading` are those of its actions that add nothing that reads the
    /// selection.
    DiagramActions(Document &document, DiagramView &view, QMenu &addMenu, QList<QAction *> unreading,
                   QWidget *host, QObject *parent);

    QList<QAction *> viewActions() const { return m_viewActions; }
    /// Those that are about the selection.
    QList<QAction *> selectionActions() const
    {
        return {m_drawLoad->menuAction(), m_trace->menuAction(), m_focus};
    }
    /// What is added from this menu, which opens at that point, goes there if the diagram has room.
    void addAt(const QPoint &globalPosition, QMenu &menu);

private:
    void refresh();
    void listTables();
    void listColumns();
    void listNotes();
    void drawLoad(const Name &from, const Name &into);
    void offerReaders(const QPoint &globalPosition);
    void placeWhatIsAdded(std::optional<QPoint> place);
    std::optional<QPoint> placeBesideItsInput(const Name &card) const;
    void chooseExportFile();
    void exportTo(const QString &path);

    Document &m_document;
    DiagramView &m_view;
    QMenu &m_addMenu;
    QList<QAction *> m_unreading;
    QWidget *m_host;
    QMenu *m_drawLoad;
    QMenu *m_trace;
    QMenu *m_notes;
    QAction *m_focus;
    QAction *m_export;
    QList<QAction *> m_viewActions;
    /// On the plane, while a menu is open there.
    std::optional<QPoint> m_place;
    BackgroundJob m_writing;
};

} // namespace starwright
