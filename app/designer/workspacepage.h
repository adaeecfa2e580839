#pragma once

#include "ui/document/document.h"
#include "ui/runs/runcontroller.h"

#include <QWidget>

class QMenu;
class QSplitter;

namespace starwright {

class BottomPanel;
class DiagramView;
class Inspector;
class ObjectActions;
class ProjectTree;

/// One open project with all its panels. Its menus are made in workspacemenus.cpp.
class WorkspacePage : public QWidget
{
    Q_OBJECT

public:
    explicit WorkspacePage(ProjectFolder folder, QWidget *parent = nullptr);
    ~WorkspacePage() override;

    Document &document() { return m_document; }
    RunController &controller() { return m_controller; }
    ObjectActions &objectActions() { return *m_actions; }
    /// Edit, View, Add and Run.
    const QList<QMenu *> &menus() const { return m_menus; }
    QMenu *viewMenu() const { return m_menus.at(1); }

private:
    QWidget *makePanels();
    void connectPanels();
    void restorePanels();
    void rememberPanels() const;
    void revealInspector();
    void focusNextPanel();

    /// Makes the menus too.
    QWidget *makeToolBar();
    QMenu *makeColumnsMenu();
    void addPanelActions(QMenu *view);
    QMenu *makeRunMenu();
    QAction *makeExploreAction();
    QAction *makeBatchAction();
    void explainRunActions();
    /// The selected Fact or that of the selected Load, else the project's only one; or null.
    const Table *factToExplore() const;
    void explore();

    Document m_document;
    RunController m_controller;
    ObjectActions *m_actions;
    ProjectTree *m_tree;
    DiagramView *m_diagram;
    BottomPanel *m_bottom;
    Inspector *m_inspector;
    QSplitter *m_columns;
    QSplitter *m_rows;
    /// The sizes to go back to when the bottom panel unfolds.
    QByteArray m_unfoldedRows;
    QAction *m_showTree;
    QAction *m_showInspector;
    QList<QMenu *> m_menus;
};

} // namespace starwright
