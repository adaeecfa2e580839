#include "app/designer/diagramactions.h"

#include "app/designer/preferences.h"
#include "model/graph.h"
#include "model/tr.h"
#include "ui/diagram/diagramview.h"
#include "ui/diagram/pictureexport.h"
#include "ui/document/document.h"
#include "wizards/vault/drawnload.h"
#include "wizards/wizards.h"

#include <QApplication>
#include <QFileDialog>

namespace starwright {

namespace {

QString asMenuText(const QString &text)
{
    constexpr int longest = 60;
    QString line = text.simplified();
    if (line.size() > longest)
        line = line.left(longest) + "…";
    return line.replace(u'&', "&&");
}

} // namespace

DiagramActions::DiagramActions(Document &document, DiagramView &view, QMenu &addMenu,
                               QList<QAction *> unreading, QWidget *host, QObject *parent)
    : QObject(parent), m_document(document), m_view(view), m_addMenu(addMenu),
      m_unreading(std::move(unreading)), m_host(host), m_drawLoad(new QMenu(Tr::tr("Load Into"), host)),
      m_trace(new QMenu(Tr::tr("Column Lineage"), host)), m_notes(new QMenu(Tr::tr("Notes"), host)),
      // The keys are the diagram's own, so the menus only name them.
      m_focus(new QAction(theme::icon("fullscreen-exit"), Tr::tr("Focus on Neighbours") + "\tF", this)),
      m_export(new QAction(theme::icon("image"), Tr::tr("Export Diagram…"), this))
{
    auto *search = new QAction(theme::icon("search"), Tr::tr("Search Diagram") + "\t/", this);
    auto *minimap = new QAction(Tr::tr("Minimap"), this);
    minimap->setCheckable(true);
    minimap->setChecked(Preferences().value("minimap", true).toBool());
    view.setMinimapWanted(minimap->isChecked());
    m_drawLoad->setIcon(lookOf(ObjectKind::Load).icon());
    m_trace->setIcon(theme::icon("bezier2"));
    m_focus->setStatusTip(Tr::tr("Select an object."));
    m_export->setStatusTip(Tr::tr("The diagram is empty."));
    m_notes->menuAction()->setStatusTip(Tr::tr("The diagram has no notes."));
    m_viewActions = {search, m_focus, m_trace->menuAction(), m_notes->menuAction(), minimap, m_export};

    connect(search, &QAction::triggered, &view, &DiagramView::beginSearch);
    connect(minimap, &QAction::toggled, this, [this](bool isWanted) {
        Preferences().setValue("minimap", isWanted);
        m_view.setMinimapWanted(isWanted);
    });
    connect(m_focus, &QAction::triggered, &view, &DiagramView::toggleFocus);
    connect(m_export, &QAction::triggered, this, &DiagramActions::chooseExportFile);
    connect(m_drawLoad, &QMenu::aboutToShow, this, &DiagramActions::listTables);
    connect(m_trace, &QMenu::aboutToShow, this, &DiagramActions::listColumns);
    connect(m_notes, &QMenu::aboutToShow, this, &DiagramActions::listNotes);

    addMenu.addSeparator();
    m_unreading << addMenu.addAction(theme::icon("sticky", Token::Warning), Tr::tr("&Note…"), this,
                                     [this] { m_view.addNote(m_place); });
    connect(&addMenu, &QMenu::triggered, this, [this] {
        // The menu hears of its choice before the wizard opens.
        QTimer::singleShot(0, this, [this, place = m_place] { placeWhatIsAdded(place); });
    });
    connect(&view, &DiagramView::loadDrawn, this, &DiagramActions::drawLoad);
    connect(&view, &DiagramView::readerRequested, this, &DiagramActions::offerReaders);
    connect(&document, &Document::selectionChanged, this, &DiagramActions::refresh);
    connect(&document, &Document::changed, this, &DiagramActions::refresh);
    refresh();
}

void DiagramActions::addAt(const QPoint &globalPosition, QMenu &menu)
{
    m_place = m_view.freePlaceAt(globalPosition);
    // A menu hides before its choice is triggered.
    connect(
        &menu, &QMenu::aboutToHide, this, [this] { m_place.reset(); },
        Qt::ConnectionType(Qt::QueuedConnection | Qt::SingleShotConnection));
}

void DiagramActions::refresh()
{
    const Project &project = m_document.project();
    const ObjectKind kind = m_document.selection().kind;
    const bool isCard = kind != ObjectKind::Project && kind != ObjectKind::Load;
    m_drawLoad->menuAction()->setEnabled(isCard
                                         && std::ranges::any_of(project.tables, [this](const Table &table) {
                                                return table.name != m_document.selection().name;
                                            }));
    m_trace->menuAction()->setEnabled(isCard);
    m_focus->setEnabled(kind != ObjectKind::Project);
    m_notes->menuAction()->setEnabled(!project.layout.notes.isEmpty());
    m_export->setEnabled(!project.sources.isEmpty() || !project.transformations.isEmpty()
                         || !project.tables.isEmpty());
}

void DiagramActions::listTables()
{
    m_drawLoad->clear();
    const Name from = m_document.selection().name;
    for (const Table &table : m_document.project().tables) {
        if (table.name != from)
            m_drawLoad->addAction(lookOf(table.kind).icon(), asMenuText(table.name.text()), this,
                                  [this, from, into = table.name] { drawLoad(from, into); });
    }
}

void DiagramActions::listColumns()
{
    m_trace->clear();
    const std::optional<int> current = m_view.currentItem();
    const diagram::Item card = m_view.picture().content.items.value(current.value_or(-1));
    for (const Column &each : card.columns) {
        m_trace->addAction(asMenuText(each.name.text()), this,
                           [this, column = ObjectColumn{card.object.name, each.name}] {
                               m_view.pinLineage(column);
                               m_view.setFocus();
                           });
    }
}

void DiagramActions::listNotes()
{
    m_notes->clear();
    const QList<DiagramNote> &notes = m_document.project().layout.notes;
    for (int i = 0; i < notes.size(); ++i)
        m_notes->addAction(asMenuText(notes[i].text), this, [this, i] { m_view.editNote(i); });
}

void DiagramActions::drawLoad(const Name &from, const Name &into)
{
    m_document.finishEditing();
    const Table *table = m_document.project().table(into);
    if (table && table->isVault())
        addVaultLoad(m_document, from, *table);
    else if (table)
        (table->isKeyed() ? loadWizardInto : persistingWizardInto)(m_document, from, into, m_host)->open();
}

void DiagramActions::offerReaders(const QPoint &globalPosition)
{
    auto *menu = new QMenu(m_host);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (QAction *action : m_addMenu.actions()) {
        if (action->isEnabled() && !m_unreading.contains(action))
            menu->addAction(action);
    }
    addAt(globalPosition, *menu);
    menu->popup(globalPosition);
}

void DiagramActions::placeWhatIsAdded(std::optional<QPoint> place)
{
    auto *wizard = qobject_cast<QDialog *>(QApplication::activeModalWidget());
    if (!wizard)
        return;
    connect(wizard, &QDialog::accepted, this, [this, place, known = m_document.project().nodeNames()] {
        Names added = m_document.project().nodeNames();
        added.removeIf([&](const Name &name) { return known.contains(name); });
        // Several cards are better off in their lanes.
        if (added.size() != 1)
            return;
        if (const std::optional<QPoint> chosen = place ? place : placeBesideItsInput(added.first())) {
            Layout layout = m_document.project().layout;
            layout.positions.insert(added.first(), *chosen);
            m_document.amend(putting(m_document.project(), {layout}));
        }
    });
}

/// Its lane may lie behind an input that was placed by hand, and the edge would then run backwards.
std::optional<QPoint> DiagramActions::placeBesideItsInput(const Name &card) const
{
    const Project &project = m_document.project();
    const Transformation *view = project.transformation(card);
    const Names inputs = view ? inputsOf(project, *view) : project.loadsInto(card).value(0).from;
    const diagram::Picture &picture = m_view.picture();
    const std::optional<int> input =
        inputs.size() == 1 ? picture.content.cardNamed(inputs.first()) : std::nullopt;
    if (!input || !project.layout.positions.contains(inputs.first()))
        return {};
    const int roomForEdge = theme::scaled(view ? 64 : 224);
    QRect place = picture.arrangement.boxes[*input];
    place.moveLeft(place.right() + roomForEdge);
    while (std::ranges::any_of(picture.arrangement.boxes, [&](const QRect &box) {
        return box.intersects(place.adjusted(space::xl - roomForEdge, -space::m, space::xl, space::m));
    }))
        place.translate(0, space::xl);
    return place.topLeft();
}

void DiagramActions::chooseExportFile()
{
    const QStringList filters{Tr::tr("PNG image (*.png)"), Tr::tr("SVG drawing (*.svg)"),
                              Tr::tr("PDF document (*.pdf)")};
    auto *dialog = new QFileDialog(m_host, Tr::tr("Export Diagram"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilters(filters);
    dialog->setDefaultSuffix("png");
    dialog->selectFile(QString(m_document.project().settings.name).replace(u'/', u'_') + ".png");
    connect(dialog, &QFileDialog::filterSelected, dialog, [dialog, filters](const QString &filter) {
        dialog->setDefaultSuffix(QStringList{"png", "svg", "pdf"}.value(filters.indexOf(filter)));
    });
    connect(dialog, &QFileDialog::fileSelected, this, &DiagramActions::exportTo);
    dialog->open();
}

void DiagramActions::exportTo(const QString &path)
{
    diagram::Picture picture = m_view.picture();
    // Lineage that is merely pointed at is no part of it.
    if (!picture.highlight.fadesRest)
        picture.highlight = {};
    const Result<diagram::Rendering> rendering =
        diagram::renderingOf(picture, path, m_document.project().settings.name);
    if (!rendering) {
        m_view.showMessage(rendering.problem().message);
        return;
    }
    m_writing.start([rendering = *rendering](Job &) { return rendering.write(); },
                    [this, path](const Result<> &written) {
                        m_view.showMessage(written ? Tr::tr("The diagram is in %1.").arg(path)
                                                   : written.problem().message);
                    });
}

} // namespace starwright
