#include "app/designer/workspacepage.h"

#include "app/designer/bottompanel.h"
#include "app/designer/objectactions.h"
#include "app/designer/preferences.h"
#include "app/designer/samplehint.h"
#include "app/designer/starguide.h"
#include "app/designer/statusline.h"
#include "model/tr.h"
#include "ui/connections/consent.h"
#include "ui/diagram/diagramview.h"
#include "ui/document/folderbar.h"
#include "ui/inspector/inspector.h"
#include "ui/runs/runbar.h"
#include "ui/tree/projecttree.h"

#include <QApplication>
#include <QSplitter>
#include <QVBoxLayout>

namespace starwright {

namespace {

QWidget *stackedIn(QWidget *host, const QList<QWidget *> &parts, const QWidget *growing)
{
    auto *layout = new QVBoxLayout(host);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (QWidget *part : parts)
        layout->addWidget(part, int(part == growing));
    return host;
}

/// Focuses a panel, or else the first of its controls that Tab would reach.
void focusInside(QWidget *panel)
{
    if (panel->focusProxy() || panel->focusPolicy() != Qt::NoFocus) {
        panel->setFocus(Qt::ShortcutFocusReason);
        return;
    }
    for (QWidget *each = panel->nextInFocusChain(); each != panel; each = each->nextInFocusChain()) {
        if (panel->isAncestorOf(each) && each->isVisible() && each->isEnabled()
            && (each->focusPolicy() & Qt::TabFocus)) {
            each->setFocus(Qt::ShortcutFocusReason);
            return;
        }
    }
}

} // namespace

WorkspacePage::WorkspacePage(ProjectFolder folder, QWidget *parent)
    : QWidget(parent), m_document(std::move(folder)), m_controller(m_document, this),
      m_actions(new ObjectActions(m_document, m_controller, this)), m_tree(new ProjectTree(m_document)),
      m_diagram(new DiagramView(m_document, m_controller)),
      m_bottom(new BottomPanel(m_document, m_controller)),
      m_inspector(new Inspector(m_document, m_controller)), m_columns(new QSplitter(Qt::Horizontal)),
      m_rows(new QSplitter(Qt::Vertical)), m_showTree(new QAction(Tr::tr("&Tree"), this)),
      m_showInspector(new QAction(Tr::tr("&Inspector"), this))
{
    QWidget *panels = makePanels();
    stackedIn(this,
              {makeToolBar(), new ConsentBar(m_document), new FolderBar(m_document), panels,
               new StatusLine(m_document)},
              panels);
    setFocusProxy(m_diagram);
    connectPanels();
    restorePanels();
}

WorkspacePage::~WorkspacePage()
{
    rememberPanels();
    // Panels and dialogs refer to the document, which as a member would go before them.
    while (QWidget *child = findChild<QWidget *>({}, Qt::FindDirectChildrenOnly))
        delete child;
    delete m_actions;
}

QWidget *WorkspacePage::makePanels()
{
    auto *guide = new StarGuide(m_document, m_controller);
    guide->addActionsTo(*m_actions->addMenu());
    m_rows->addWidget(stackedIn(
        new Panel, {new RunBar(m_controller), m_diagram, new SampleHint(m_document, m_controller), guide},
        m_diagram));
    m_rows->addWidget(m_bottom);
    m_rows->setStretchFactor(0, 1);
    m_rows->setSizes({1, theme::scaled(230)});

    m_diagram->setMinimumHeight(theme::scaled(112));
    m_tree->setMinimumWidth(theme::scaled(160));
    m_columns->addWidget(m_tree);
    m_columns->addWidget(m_rows);
    m_columns->addWidget(stackedIn(new Panel, {m_inspector}, m_inspector));
    m_columns->setStretchFactor(1, 1);
    m_columns->setSizes({theme::scaled(232), 1, theme::scaled(320)});
    for (QSplitter *splitter : {m_rows, m_columns})
        splitter->setChildrenCollapsible(false);
    return m_columns;
}

void WorkspacePage::connectPanels()
{
    m_actions->installKeysOn(m_tree->rows());
    m_actions->installKeysOn(m_diagram);
    connect(m_tree, &ProjectTree::opened, m_actions, &ObjectActions::openSelection);
    connect(m_tree, &ProjectTree::menuRequested, m_actions, &ObjectActions::showContextMenu);
    connect(m_diagram, &DiagramView::opened, m_actions, &ObjectActions::openSelection);
    connect(m_diagram, &DiagramView::menuRequested, m_actions, &ObjectActions::showContextMenu);
    connect(m_diagram, &DiagramView::addSourceRequested, m_actions, [this] { m_actions->addSources({}); });
    connect(m_inspector, &Inspector::refreshRequested, m_actions, &ObjectActions::refreshSource);
    connect(m_inspector, &Inspector::exploreRequested, this, &WorkspacePage::explore);
    connect(m_inspector, &Inspector::editRequested, m_actions, &ObjectActions::editTransformation);

    connect(m_actions, &ObjectActions::inspectorRequested, m_inspector, [this] {
        revealInspector();
        focusInside(m_inspector);
    });
    connect(m_actions, &ObjectActions::renameRequested, m_inspector, [this] {
        revealInspector();
        m_inspector->beginRename();
    });
    connect(m_actions, &ObjectActions::copyRequested, m_inspector, &Inspector::beginCopy);
    connect(&m_document, &Document::fieldRequested, m_inspector, [this] { revealInspector(); });
    connect(m_actions, &ObjectActions::dataRequested, m_bottom,
            [this] { m_bottom->showPage(BottomPanel::Page::Data); });
    connect(&m_controller, &RunController::runFinished, m_bottom,
            [this] { m_bottom->showPage(BottomPanel::Page::RunLog); });

    connect(m_showTree, &QAction::toggled, m_tree, &QWidget::setVisible);
    connect(m_showInspector, &QAction::toggled, m_inspector->parentWidget(), &QWidget::setVisible);
    connect(m_bottom, &BottomPanel::aboutToFold, m_rows, [this] { m_unfoldedRows = m_rows->saveState(); });
    // A splitter would keep the room of a panel that has shrunk, empty.
    connect(
        m_bottom, &BottomPanel::aboutToFold, m_rows,
        [this] {
            m_rows->setSizes({m_rows->height(), 1});
        },
        Qt::QueuedConnection);
    connect(m_bottom, &BottomPanel::heightWanted, m_rows, [this](int wanted) {
        const int height = std::min(wanted, m_rows->height() * 2 / 3);
        if (height > m_bottom->height())
            m_rows->setSizes({m_rows->height() - height, height});
    });
    // A splitter does not ask how high wrapped text is, and would have long notices cut off.
    connect(
        &m_controller, &RunController::outcomeChanged, m_rows,
        [this] {
            const QWidget *upper = m_rows->widget(0);
            const int wanted = upper->layout()->totalMinimumHeightForWidth(upper->width());
            if (wanted > upper->height())
                m_rows->setSizes({wanted, std::max(1, m_rows->height() - wanted)});
        },
        Qt::QueuedConnection);
    connect(m_bottom, &BottomPanel::unfolded, m_rows, [this] { m_rows->restoreState(m_unfoldedRows); });
}

void WorkspacePage::restorePanels()
{
    const Preferences preferences;
    m_columns->restoreState(preferences.value("panels/columns").toByteArray());
    m_rows->restoreState(preferences.value("panels/rows").toByteArray());
    m_showTree->setChecked(preferences.value("panels/tree", true).toBool());
    m_showInspector->setChecked(preferences.value("panels/inspector", true).toBool());
    m_bottom->setFolded(preferences.value("panels/folded").toBool());
}

void WorkspacePage::rememberPanels() const
{
    Preferences preferences;
    preferences.setValue("panels/columns", m_columns->saveState());
    preferences.setValue("panels/rows", m_bottom->isFolded() ? m_unfoldedRows : m_rows->saveState());
    preferences.setValue("panels/tree", m_showTree->isChecked());
    preferences.setValue("panels/inspector", m_showInspector->isChecked());
    preferences.setValue("panels/folded", m_bottom->isFolded());
}

void WorkspacePage::revealInspector()
{
    m_showInspector->setChecked(true);
}

void WorkspacePage::focusNextPanel()
{
    const QList<QWidget *> panels{m_tree, m_diagram, m_bottom, m_inspector};
    const auto hasFocus = [](const QWidget *panel) {
        return panel->isAncestorOf(QApplication::focusWidget());
    };
    const qsizetype current = std::find_if(panels.begin(), panels.end(), hasFocus) - panels.begin();
    window()->setAttribute(Qt::WA_KeyboardFocusChange);
    for (QWidget *panel : panels.mid(current + 1) + panels) {
        if (panel->isVisible()) {
            focusInside(panel);
            return;
        }
    }
}

} // namespace starwright
