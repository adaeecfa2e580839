#include "app/designer/workspacepage.h"

#include "app/designer/bottompanel.h"
#include "app/designer/objectactions.h"
#include "app/designer/toolbar.h"
#include "model/tr.h"
#include "ui/batch/batchdialog.h"
#include "ui/connections/connectionsdialog.h"
#include "ui/diagram/diagramview.h"
#include "ui/explore/exploredialog.h"

#include <QMenu>

namespace starwright {

namespace {

/// Undo or Redo. Its tool tip names the step, which holds users' text.
QAction *addHistoryAction(QMenu *menu, QUndoStack &stack, QKeySequence::StandardKey key)
{
    const bool isUndo = key == QKeySequence::Undo;
    QAction *action = menu->addAction(theme::icon(isUndo ? "arrow-counterclockwise" : "arrow-clockwise"),
                                      isUndo ? Tr::tr("&Undo") : Tr::tr("&Redo"));
    action->setShortcuts(key);
    action->setStatusTip(isUndo ? Tr::tr("There is nothing to undo.") : Tr::tr("There is nothing to redo."));
    if (!isUndo && !action->shortcuts().contains(QKeySequence("Ctrl+Shift+Z")))
        action->setShortcuts(action->shortcuts() << QKeySequence("Ctrl+Shift+Z"));
    const auto refresh = [action, &stack, isUndo] {
        action->setEnabled(isUndo ? stack.canUndo() : stack.canRedo());
        const QString step =
            isUndo ? Tr::tr("Undo: %1").arg(stack.undoText()) : Tr::tr("Redo: %1").arg(stack.redoText());
        action->setToolTip(action->isEnabled() ? plainToolTip(step) : QString());
    };
    QObject::connect(&stack, &QUndoStack::indexChanged, action, refresh);
    QObject::connect(action, &QAction::triggered, &stack, isUndo ? &QUndoStack::undo : &QUndoStack::redo);
    refresh();
    return action;
}

} // namespace

QWidget *WorkspacePage::makeToolBar()
{
    auto *edit = new QMenu(Tr::tr("&Edit"), this);
    QAction *undo = addHistoryAction(edit, m_document.undoStack(), QKeySequence::Undo);
    QAction *redo = addHistoryAction(edit, m_document.undoStack(), QKeySequence::Redo);
    edit->addSeparator();
    edit->addActions(m_actions->editActions());
    edit->addSeparator();
    edit->addAction(makeBatchAction());
    edit->addAction(theme::icon("plug"), Tr::tr("&Connections…"), this,
                    [this] { openConnections(m_document, {}, this); });
    QAction *find = edit->addAction(theme::icon("search"), Tr::tr("Command &Palette"));
    find->setShortcuts({QKeySequence("Ctrl+K"), QKeySequence::Find});

    auto *view = new QMenu(Tr::tr("&View"), this);
    QAction *arrange =
        view->addAction(theme::icon("diagram-3"), Tr::tr("&Arrange"), m_diagram, &DiagramView::arrangeCards);
    arrange->setToolTip(Tr::tr("Put dragged cards back in their lanes"));
    QMenu *columns = makeColumnsMenu();
    view->addMenu(columns);
    view->addActions(m_actions->attach(*m_diagram));
    view->addSeparator();
    view->addAction(Tr::tr("Zoom In"), m_diagram, &ZoomView::zoomIn)
        ->setShortcuts({QKeySequence::ZoomIn, QKeySequence("Ctrl+=")});
    view->addAction(Tr::tr("Zoom Out"), QKeySequence::ZoomOut, m_diagram, &ZoomView::zoomOut);
    view->addAction(Tr::tr("Fit"), QKeySequence("Ctrl+0"), m_diagram, &ZoomView::fit);
    view->addAction(Tr::tr("Zoom to 100%"), QKeySequence("Ctrl+Shift+0"), m_diagram,
                    &ZoomView::zoomToActualSize);
    view->addSeparator();
    addPanelActions(view);

    m_menus = {edit, view, m_actions->addMenu(), makeRunMenu()};
    return new ToolBar(m_document, m_controller, {m_actions->addMenu(), undo, redo, arrange, columns, find});
}

QMenu *WorkspacePage::makeColumnsMenu()
{
    auto *menu = new QMenu(Tr::tr("&Columns"), this);
    menu->addAction(Tr::tr("Show All"), m_diagram,
                    [this] { m_diagram->showColumnsOf(m_document.project().nodeNames()); });
    menu->addAction(Tr::tr("Show for Tables"), m_diagram,
                    [this] { m_diagram->showColumnsOf(namesOf(m_document.project().tables)); });
    menu->addAction(Tr::tr("Hide All"), m_diagram, [this] { m_diagram->showColumnsOf({}); });
    menu->addSeparator();
    // The key is the diagram's own, so the menu only names it.
    QAction *toggle = menu->addAction(Tr::tr("Show or Hide for Selection") + '\t'
                                          + QKeySequence(Qt::Key_Space).toString(QKeySequence::NativeText),
                                      m_diagram, &DiagramView::toggleColumns);
    connect(menu, &QMenu::aboutToShow, toggle, [this, toggle] {
        const ObjectKind kind = m_document.selection().kind;
        toggle->setEnabled(kind != ObjectKind::Project && kind != ObjectKind::Load);
    });
    return menu;
}

void WorkspacePage::addPanelActions(QMenu *view)
{
    const auto addPage = [&](const QString &text, Qt::Key key, BottomPanel::Page page) {
        view->addAction(text, QKeyCombination(Qt::ControlModifier, key), m_bottom,
                        [this, page] { m_bottom->showPage(page); });
    };
    addPage(Tr::tr("Run Log"), Qt::Key_1, BottomPanel::Page::RunLog);
    addPage(Tr::tr("Problems"), Qt::Key_2, BottomPanel::Page::Problems);
    addPage(Tr::tr("Data"), Qt::Key_3, BottomPanel::Page::Data);
    addPage(Tr::tr("Tests"), Qt::Key_6, BottomPanel::Page::Tests);
    m_showTree->setShortcut(QKeySequence("Ctrl+4"));
    m_showInspector->setShortcut(QKeySequence("Ctrl+5"));
    for (QAction *show : {m_showTree, m_showInspector}) {
        show->setCheckable(true);
        show->setChecked(true);
        view->addAction(show);
    }
    view->addAction(Tr::tr("Next Panel"), Qt::Key_F6, this, &WorkspacePage::focusNextPanel);
    view->addAction(Tr::tr("Next Problem"), Qt::Key_F8, m_bottom, &BottomPanel::showNextProblem);
    view->addSeparator();
}

QMenu *WorkspacePage::makeRunMenu()
{
    auto *menu = new QMenu(Tr::tr("&Run"), this);
    menu->addActions({m_controller.testAction(), m_controller.showResultsAction(), m_controller.stepsAction(),
                      m_controller.finalizeAction()});
    menu->addAction(lookOf(ObjectKind::Test).icon(), Tr::tr("Run Saved Tests"), QKeySequence("Ctrl+Shift+R"),
                    m_bottom, &BottomPanel::runSavedTests);
    menu->addSeparator();
    menu->addActions({m_controller.deployAction(), m_controller.runAction(), m_controller.runAllAction(),
                      m_controller.rereadAction()});
    menu->addSeparator();
    menu->addActions({m_controller.undoRunAction(), m_controller.traceAction(),
                      m_controller.quarantineAction(), m_controller.truncateAction(),
                      m_controller.workTablesAction(), m_controller.personalKeyAction()});
    menu->addSeparator();
    menu->addAction(m_controller.cancelAction());
    menu->addSeparator();
    menu->addAction(makeExploreAction());
    connect(menu, &QMenu::aboutToShow, this, &WorkspacePage::explainRunActions);
    return menu;
}

/// The command palette shows a disabled action's status tip.
void WorkspacePage::explainRunActions()
{
    const auto explain = [this](QAction *action, const QString &need = {}) {
        action->setStatusTip(m_controller.isBusy() ? Tr::tr("Other work is under way.") : need);
    };
    for (QAction *action : {m_controller.testAction(), m_controller.deployAction(), m_controller.runAction(),
                            m_controller.runAllAction(), m_controller.workTablesAction()})
        explain(action);
    explain(m_controller.rereadAction(), Tr::tr("Select an Incremental Load."));
    explain(m_controller.truncateAction(), Tr::tr("Select a Table that is deployed."));
    explain(m_controller.undoRunAction(), Tr::tr("There is no run to undo."));
    m_controller.traceAction()->setStatusTip(Tr::tr("Select a Table whose rows have a key."));
    m_controller.stepsAction()->setStatusTip(Tr::tr("Select one Load."));
    m_controller.showResultsAction()->setStatusTip(Tr::tr("Nothing has been tested yet."));
    m_controller.finalizeAction()->setStatusTip(Tr::tr("The selection has no draft."));
    m_controller.cancelAction()->setStatusTip(Tr::tr("There is no work to cancel."));
}

QAction *WorkspacePage::makeExploreAction()
{
    auto *action = new QAction(theme::icon("bar-chart-line"), Tr::tr("&Explore…"), this);
    action->setShortcut(QKeySequence("Ctrl+Shift+E"));
    action->setStatusTip(Tr::tr("Select a Fact."));
    const auto refresh = [this, action] { action->setEnabled(factToExplore()); };
    connect(&m_document, &Document::selectionChanged, action, refresh);
    connect(&m_document, &Document::changed, action, refresh);
    connect(action, &QAction::triggered, this, &WorkspacePage::explore);
    m_actions->setExploreAction(action);
    refresh();
    return action;
}

const Table *WorkspacePage::factToExplore() const
{
    const Project &project = m_document.project();
    const ObjectRef &selection = m_document.selection();
    const Load *load = selection.kind == ObjectKind::Load ? project.load(selection.name) : nullptr;
    const Table *table = project.table(load ? load->into : selection.name);
    if (table && table->kind == TableKind::Fact)
        return table;
    if (std::ranges::count(project.tables, TableKind::Fact, &Table::kind) != 1)
        return nullptr;
    return &*std::ranges::find(project.tables, TableKind::Fact, &Table::kind);
}

void WorkspacePage::explore()
{
    m_document.finishEditing();
    if (const Table *fact = factToExplore())
        openExplore(m_document, fact->name, this);
}

QAction *WorkspacePage::makeBatchAction()
{
    auto *action = new QAction(theme::icon("ui-checks"), Tr::tr("&Batch Edit…"), this);
    action->setStatusTip(Tr::tr("The project has no Loads."));
    const auto refresh = [this, action] { action->setEnabled(!m_document.project().loads.isEmpty()); };
    connect(&m_document, &Document::changed, action, refresh);
    connect(action, &QAction::triggered, this, [this] { openBatchEdit(m_document, this); });
    refresh();
    return action;
}

} // namespace starwright
