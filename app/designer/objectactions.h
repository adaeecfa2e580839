#pragma once

#include "model/name.h"

#include <QMenu>

namespace starwright {

class DiagramActions;
class DiagramView;
class Document;
class GroupActions;
class RunController;

/// What can be added to a project and done to its selection. The menus, the tool bar, the tree and the
/// diagram all offer these same actions.
class ObjectActions : public QObject
{
    Q_OBJECT

public:
    /// `host` is the parent of the wizards and menus, and of this.
    ObjectActions(Document &document, RunController &controller, QWidget *host);

    QMenu *addMenu() const { return m_addMenu; }
    QList<QAction *> editActions() const;
    /// Has the actions work on this diagram too, and returns those for the View menu.
    QList<QAction *> attach(DiagramView &diagram);
    /// A, Copy, Paste, Duplicate and Delete then work while this view has the focus.
    void installKeysOn(QWidget *view);

    void addSources(const QStringList &paths);
    void editTransformation(const Name &transformation);
    void refreshSource();
    /// What a double click does: it edits a Transformation or persisting, opens another Load's steps, and
    /// shows the rows of the rest.
    void openSelection();
    void showContextMenu(const QPoint &globalPosition);
    /// The context menu of a Fact then offers it.
    void setExploreAction(QAction *action) { m_explore = action; }

signals:
    void inspectorRequested();
    void renameRequested();
    void copyRequested();
    void dataRequested();

private:
    void fillAddMenu();
    void refresh();
    void edit();
    /// What a new Transformation or Load would read; empty if the selection has no rows of its own.
    Name selectedInput() const;
    /// The persisting Load that is selected, or that starts or ends at the selection.
    Name selectedPersisting() const;

    Document &m_document;
    RunController &m_controller;
    QWidget *m_host;
    QMenu *m_addMenu;
    /// Those that need something to read.
    QList<QAction *> m_addLoads;
    QList<QAction *> m_addSources;
    QAction *m_edit;
    QAction *m_editPersisting;
    QAction *m_addContent;
    QAction *m_showData;
    QAction *m_explore = nullptr;
    QAction *m_refreshSource;
    QAction *m_copy;
    QAction *m_rename;
    GroupActions *m_group;
    DiagramActions *m_diagram = nullptr;
};

} // namespace starwright
