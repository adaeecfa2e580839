#include "app/designer/objectactions.h"

#include "app/designer/diagramactions.h"
#include "app/designer/groupactions.h"
#include "model/tr.h"
#include "ui/diagram/diagramview.h"
#include "ui/document/document.h"
#include "ui/runs/runcontroller.h"
#include "ui/theme/looks.h"
#include "wizards/wizards.h"

#include <QDialog>
#include <QShortcut>

namespace starwright {

ObjectActions::ObjectActions(Document &document, RunController &controller, QWidget *host)
    : QObject(host), m_document(document), m_controller(controller), m_host(host),
      m_addMenu(new QMenu(Tr::tr("&Add"), host)),
      m_edit(new QAction(theme::icon("pencil"), Tr::tr("Edit"), this)),
      m_editPersisting(new QAction(theme::icon("box-arrow-in-down"), Tr::tr("Edit persisting"), this)),
      m_addContent(new QAction(theme::icon("plus-lg"), Tr::tr("Add persisting content…"), this)),
      m_showData(new QAction(theme::icon("table"), Tr::tr("Show Data"), this)),
      m_refreshSource(new QAction(theme::icon("arrow-repeat"), Tr::tr("Refresh Source…"), this)),
      m_copy(new QAction(theme::icon("files"), Tr::tr("Copy Load…"), this)),
      m_rename(new QAction(theme::icon("input-cursor-text"), Tr::tr("Rename"), this)),
      m_group(new GroupActions(document, host, this))
{
    fillAddMenu();
    m_rename->setShortcut(Qt::Key_F2);
    for (QAction *action : {m_showData, m_rename})
        action->setStatusTip(Tr::tr("Select an object."));
    m_editPersisting->setStatusTip(Tr::tr("Select a persisting Load, or one of its ends."));
    m_addContent->setStatusTip(Tr::tr("Select a package."));
    m_refreshSource->setStatusTip(Tr::tr("Select a Source."));
    m_copy->setStatusTip(Tr::tr("Select a Load."));

    connect(m_edit, &QAction::triggered, this, &ObjectActions::edit);
    connect(m_editPersisting, &QAction::triggered, this, [this] {
        m_document.select({ObjectKind::Load, selectedPersisting()});
        emit inspectorRequested();
    });
    connect(m_addContent, &QAction::triggered, this, [this] {
        m_document.finishEditing();
        persistingWizard(m_document, {}, m_host)->open();
    });
    connect(m_showData, &QAction::triggered, this, &ObjectActions::dataRequested);
    connect(m_refreshSource, &QAction::triggered, this, &ObjectActions::refreshSource);
    connect(m_copy, &QAction::triggered, this, &ObjectActions::copyRequested);
    connect(m_rename, &QAction::triggered, this, &ObjectActions::renameRequested);
    connect(&document, &Document::selectionChanged, this, &ObjectActions::refresh);
    connect(&document, &Document::changed, this, &ObjectActions::refresh);
    refresh();
}

void ObjectActions::fillAddMenu()
{
    m_addSources << m_addMenu->addAction(lookOf(ObjectKind::Source).icon(), Tr::tr("&Source…"), this,
                                         [this] { addSources({}); });
    const auto addFromDatabase = [this](const QString &iconName, const QString &text, auto *wizard) {
        m_addSources << m_addMenu->addAction(theme::icon(iconName, Token::Source), text, this,
                                             [this, wizard] {
                                                 m_document.finishEditing();
                                                 wizard(m_document, m_host)->open();
                                             });
    };
    addFromDatabase("hdd-network", Tr::tr("Sources from a &Database…"), &tableSourceWizard);
    addFromDatabase("code-slash", Tr::tr("Source from a &Query…"), &querySourceWizard);
    const auto add = [this](const QIcon &icon, const QString &text, auto *wizard) {
        return m_addMenu->addAction(icon, text, this, [this, wizard] {
            m_document.finishEditing();
            wizard(m_document, selectedInput(), m_host)->open();
        });
    };
    add(lookOf(ObjectKind::Transformation).icon(), Tr::tr("&Transformation…"), &transformationWizard);
    m_addLoads = {
        add(lookOf(ObjectKind::Load).icon(), Tr::tr("&Load…"), &loadWizard),
        add(theme::icon("box-arrow-in-down", Token::Accent), Tr::tr("&Persisting…"), &persistingWizard)};
    m_addMenu->addSeparator();
    QAction *vault = add(lookOf(TableKind::Hub).icon(), Tr::tr("Data &Vault…"), &vaultWizard);
    QAction *star = add(lookOf(TableKind::Fact).icon(), Tr::tr("Star &from Vault…"), &vaultStarWizard);
    for (QAction *action : m_addLoads + QList{vault})
        action->setStatusTip(Tr::tr("Add a Source first."));
    star->setStatusTip(Tr::tr("The project has no hub or link."));
    const auto enable = [this, vault, star] {
        const Project &project = m_document.project();
        vault->setEnabled(!project.sources.isEmpty());
        star->setEnabled(std::ranges::any_of(project.tables, &Table::isHubOrLink));
    };
    connect(&m_document, &Document::changed, this, enable);
    enable();
}

QList<QAction *> ObjectActions::editActions() const
{
    return QList{m_edit, m_editPersisting, m_addContent, m_showData, m_refreshSource, m_copy, m_rename}
           + m_group->actions();
}

QList<QAction *> ObjectActions::attach(DiagramView &diagram)
{
    m_diagram = new DiagramActions(m_document, diagram, *m_addMenu, m_addSources, m_host, this);
    connect(m_group, &GroupActions::refused, &diagram, &DiagramView::showMessage);
    return m_diagram->viewActions();
}

void ObjectActions::installKeysOn(QWidget *view)
{
    view->addActions(m_group->actions());
    const auto showAddMenu = [this, view] { m_addMenu->popup(view->mapToGlobal(view->rect().center())); };
    new QShortcut(Qt::Key_A, view, showAddMenu, Qt::WidgetShortcut);
}

void ObjectActions::addSources(const QStringList &paths)
{
    m_document.finishEditing();
    sourceWizard(m_document, paths, m_host)->open();
}

void ObjectActions::editTransformation(const Name &transformation)
{
    m_document.finishEditing();
    transformationEditor(m_document, transformation, m_host)->open();
}

void ObjectActions::refreshSource()
{
    m_document.finishEditing();
    refreshWizard(m_document, m_document.selection().name, m_host)->open();
}

void ObjectActions::openSelection()
{
    const ObjectKind kind = m_document.selection().kind;
    if (kind == ObjectKind::Source || kind == ObjectKind::Table)
        emit dataRequested();
    else if (kind == ObjectKind::Load && selectedPersisting().isEmpty())
        m_controller.stepsAction()->trigger();
    else
        edit();
}

void ObjectActions::showContextMenu(const QPoint &globalPosition)
{
    auto *menu = new QMenu(m_host);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addMenu(m_addMenu);
    m_diagram->addAt(globalPosition, *menu);
    QList<QAction *> views = {m_edit,     m_editPersisting, m_addContent, m_controller.stepsAction(),
                              m_showData, m_refreshSource};
    if (const ObjectKind kind = m_document.selection().kind;
        kind == ObjectKind::Table || kind == ObjectKind::Load)
        views.append(m_controller.quarantineAction());
    if (const Table *table = m_document.project().table(selectedInput());
        m_explore && table && table->kind == TableKind::Fact)
        views.append(m_explore);
    const QList<QList<QAction *>> groups{
        views,
        m_diagram->selectionActions(),
        {m_controller.testAction(), m_controller.runAction(), m_controller.finalizeAction()},
        QList{m_copy, m_rename, m_controller.truncateAction()} + m_group->actions()};
    for (const QList<QAction *> &group : groups) {
        menu->addSeparator();
        for (QAction *action : group) {
            if (action->isEnabled())
                menu->addAction(action);
        }
    }
    menu->popup(globalPosition);
}

void ObjectActions::refresh()
{
    const bool isObject = m_document.selection().kind != ObjectKind::Project;
    for (QAction *action : {m_showData, m_rename})
        action->setEnabled(isObject);
    m_refreshSource->setEnabled(m_document.selection().kind == ObjectKind::Source);
    m_copy->setEnabled(m_document.selection().kind == ObjectKind::Load);
    m_editPersisting->setEnabled(!selectedPersisting().isEmpty());
    const Project &project = m_document.project();
    const bool hasRows =
        !project.sources.isEmpty() || !project.transformations.isEmpty() || !project.tables.isEmpty();
    for (QAction *action : std::as_const(m_addLoads))
        action->setEnabled(hasRows);
    const bool isPackage = !m_document.selectedPackage().isEmpty();
    m_addContent->setEnabled(isPackage && hasRows);
    m_edit->setEnabled(!isPackage);
}

void ObjectActions::edit()
{
    if (m_document.selection().kind == ObjectKind::Transformation)
        editTransformation(m_document.selection().name);
    else
        emit inspectorRequested();
}

Name ObjectActions::selectedInput() const
{
    return m_document.selection().kind == ObjectKind::Load ? Name() : m_document.selection().name;
}

Name ObjectActions::selectedPersisting() const
{
    const Name input = selectedInput();
    for (const Load &load : m_document.project().loads) {
        const bool isNear = load.ref() == m_document.selection()
                            || (!input.isEmpty() && (load.into == input || load.from.contains(input)));
        if (isNear && isPersisting(m_document.project(), load.name))
            return load.name;
    }
    return {};
}

} // namespace starwright
