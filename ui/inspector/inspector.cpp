#include "ui/inspector/inspector.h"

#include "model/tr.h"
#include "ui/document/document.h"
#include "ui/document/figures.h"
#include "ui/forms/forms.h"
#include "ui/forms/loadsections.h"
#include "ui/inspector/copydialog.h"
#include "ui/inspector/formtabs.h"
#include "ui/inspector/procedureview.h"
#include "ui/runs/executiontab.h"
#include "ui/runs/runcontroller.h"
#include "ui/runs/statisticstab.h"
#include "ui/theme/switches.h"

#include <QBoxLayout>
#include <QDialog>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QStackedWidget>

namespace starwright {

namespace {

constexpr qsizetype mostInspectorNotices = 2;

void mirrorAction(QPushButton *button, QAction *action)
{
    const auto follow = [button, action] {
        button->setEnabled(action->isEnabled());
        button->setToolTip(action->toolTip());
    };
    QObject::connect(action, &QAction::changed, button, follow);
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    follow();
}

} // namespace

Inspector::Inspector(Document &document, RunController &controller, QWidget *parent)
    : QWidget(parent), m_document(document), m_controller(controller), m_kind(new IconLabel({}, 36)),
      m_title(new Label({}, FontRole::Section)), m_subtitle(new Label({}, FontRole::Label, Token::Muted)),
      m_state(new WordBadge), m_notices(new NoticeList), m_pages(new QStackedWidget),
      m_test(makeButton(Tr::tr("Test"), ButtonLook::Outlined, "check2-square")),
      m_finalize(makeButton(Tr::tr("Finalize"), ButtonLook::Outlined, "check-lg")),
      m_edit(makeButton(Tr::tr("Edit"), ButtonLook::Outlined, "pencil")),
      m_refreshSource(makeButton(Tr::tr("Refresh…"), ButtonLook::Outlined, "arrow-repeat")),
      m_steps(makeButton(Tr::tr("Steps"), ButtonLook::Outlined, "signpost-split")),
      m_explore(makeButton(Tr::tr("Explore"), ButtonLook::Outlined, "bar-chart-line"))
{
    setAccessibleName(Tr::tr("Inspector"));
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    m_notices->layout()->setContentsMargins(space::l, 0, space::l, space::s);
    m_footer = makeFooter(controller);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(makeHeader());
    layout->addWidget(m_notices);
    layout->addWidget(m_pages, 1);
    layout->addWidget(m_footer);

    connect(&document, &Document::selectionChanged, this, [this] {
        if (m_shown != m_document.selection())
            tabsFor(m_shown.kind).finishEditing();
        refresh();
    });
    connect(&document, &Document::changed, this, [this] {
        m_refusal.reset();
        refresh();
    });
    connect(&document, &Document::analysisChanged, this, &Inspector::refresh);
    connect(&document, &Document::environmentChanged, this, &Inspector::refresh);
    connect(&document, &Document::warehouseChanged, this, &Inspector::refresh);
    connect(&document, &Document::editingFinishing, this, [this] { tabsFor(m_shown.kind).finishEditing(); });
    // The window may first have to reveal the inspector.
    connect(
        &document, &Document::fieldRequested, this,
        [this](const QString &field) { tabsFor(m_shown.kind).focusField(field); }, Qt::QueuedConnection);
    refresh();
}

void Inspector::beginRename()
{
    tabsFor(m_shown.kind).focusField("name");
}

void Inspector::beginCopy()
{
    m_document.finishEditing();
    const Load *load = m_shown.kind == ObjectKind::Load ? m_document.project().load(m_shown.name) : nullptr;
    if (!load)
        return;
    QDialog *dialog = loadCopyDialog(m_document, *load, window());
    connect(dialog, &QDialog::accepted, this,
            [this] { m_document.showProblem({.object = m_document.selection(), .field = "pattern"}); });
    dialog->open();
}

QSize Inspector::sizeHint() const
{
    return {theme::scaled(320), theme::scaled(480)};
}

QWidget *Inspector::makeHeader()
{
    m_title->setElided(true);
    m_subtitle->setElided(true);
    auto *header = new QWidget;
    auto *layout = new QGridLayout(header);
    layout->setContentsMargins(space::l, space::m, space::l, space::m);
    layout->setHorizontalSpacing(space::m);
    layout->setVerticalSpacing(0);
    layout->addWidget(m_kind, 0, 0, 2, 1);
    layout->addWidget(m_title, 0, 1);
    layout->addWidget(m_state, 0, 2);
    layout->addWidget(m_subtitle, 1, 1, 1, 2);
    layout->setColumnStretch(1, 1);
    return header;
}

QWidget *Inspector::makeFooter(RunController &controller)
{
    mirrorAction(m_test, controller.testAction());
    mirrorAction(m_steps, controller.stepsAction());
    mirrorAction(m_finalize, controller.finalizeAction());
    m_edit->setToolTip(Tr::tr("Edit the SQL beside a preview of its rows"));
    connect(m_edit, &QPushButton::clicked, this, [this] {
        m_document.finishEditing();
        emit editRequested(Name(m_shown.name));
    });

    m_refreshSource->setToolTip(Tr::tr("See which columns were added, are missing or have another type"));
    connect(m_refreshSource, &QPushButton::clicked, this, &Inspector::refreshRequested);
    m_explore->setToolTip(Tr::tr("Chart a measure by an attribute or over time"));
    connect(m_explore, &QPushButton::clicked, this, &Inspector::exploreRequested);

    auto *footer = new Panel(Token::Surface, Qt::TopEdge);
    auto *layout = new QHBoxLayout(footer);
    layout->setContentsMargins(space::l, space::m, space::l, space::m);
    layout->setSpacing(space::s);
    for (QPushButton *button : {m_edit, m_refreshSource, m_test, m_steps, m_explore, m_finalize})
        layout->addWidget(button);
    layout->addStretch();
    return footer;
}

FormTabs &Inspector::tabsFor(ObjectKind kind)
{
    FormTabs *&tabs = m_tabs[kind];
    if (!tabs) {
        tabs = new FormTabs(kind);
        m_pages->addWidget(tabs);
        connect(tabs, &FormTabs::edited, this, &Inspector::commit);
        connect(tabs, &FormTabs::linkClicked, this, &Inspector::beginCopy);
        addPages(*tabs, kind);
    }
    return *tabs;
}

void Inspector::addPages(FormTabs &tabs, ObjectKind kind)
{
    if (kind == ObjectKind::Load) {
        auto *procedure = new ProcedureView(m_document);
        procedure->setContentsMargins(space::l, space::l, space::l, space::l);
        tabs.addPage(Tr::tr("Procedure"), procedure, [](const Object &object) {
            const Load &load = std::get<Load>(object);
            return isPersistingLoad(load) && load.pattern != Pattern::Manual;
        });
        tabs.addPage(Tr::tr("Execution"), new ExecutionTab(m_document, m_controller));
    } else if (kind == ObjectKind::Table) {
        tabs.addPage(Tr::tr("Statistics"), new StatisticsTab(m_document, m_controller));
    }
}

void Inspector::refresh()
{
    const QScopedValueRollback refreshing(m_isRefreshing, true);
    if (std::exchange(m_shown, m_document.selection()) != m_document.selection())
        m_refusal.reset();
    const std::optional<Object> object = m_document.project().object(m_shown);
    if (!object)
        return;
    describe(*object);

    FormTabs &tabs = tabsFor(m_shown.kind);
    // A Load's checks are tried on the rows of the environment in use.
    tabs.setValue(*object,
                  {m_shown.kind == ObjectKind::Load ? m_document.projectInForce() : m_document.project(),
                   m_document.analysis()});
    m_pages->setCurrentWidget(&tabs);
    showProblems(tabs, *object);
}

void Inspector::showProblems(FormTabs &tabs, const Object &object)
{
    const Load *load = std::get_if<Load>(&object);
    const bool isPeriodic = load && traits(load->pattern).scope == Scope::Window;
    Problems problems = m_document.analysis().problems;
    // What a periodic Load needs of its Table shows at the Load too, where the pattern was chosen.
    problems.removeIf([&](const Problem &problem) {
        return problem.object != m_shown
               && !(isPeriodic && problem.object.name == load->into && problem.field == "oneRowPerSourceId");
    });
    if (m_refusal)
        problems.prepend(*m_refusal);
    const Problems unplaced = tabs.placeProblems(problems).mid(0, mostInspectorNotices);
    if (unplaced == m_unplaced && m_noticed == m_shown)
        return;
    m_unplaced = unplaced;
    m_noticed = m_shown;
    QList<Message> messages;
    for (const Problem &problem : unplaced) {
        messages.append(messageOf(problem));
        if (load && problem.object.kind == ObjectKind::Table) {
            messages.last().actionText = Tr::tr("Open the Table");
            messages.last().action = [this, problem] { m_document.showProblem(problem); };
        }
    }
    m_notices->setMessages(messages);
}

void Inspector::describe(const Object &object)
{
    const Project &project = m_document.project();
    const Look look = lookOf(project, m_shown);
    const Load *load = std::get_if<Load>(&object);
    const bool isProject = m_shown.kind == ObjectKind::Project;

    QStringList facts = {look.label};
    if (load)
        facts = {Tr::tr("%1 from %2").arg(look.label, listed(load->from))};
    else if (!isProject)
        facts << m_shown.name.schema();
    const QHash<Name, qint64> &rowCounts = m_document.warehouse().rowCounts;
    if (m_shown.kind == ObjectKind::Table && rowCounts.contains(m_shown.name))
        facts << rowsText(rowCounts[m_shown.name]);

    m_kind->setLook(look);
    m_title->setText(isProject ? project.settings.name : load ? load->name.text() : m_shown.name.local());
    m_subtitle->setText(facts.join(" · "));
    const bool isDraft = load && load->draft;
    m_state->setWord(isDraft ? Tr::tr("Draft")
                     : load  ? Tr::tr("Finalized")
                             : QString(),
                     isDraft ? Token::Muted : Token::Success);
    m_state->setToolTip(isDraft ? Tr::tr("Runs skip this Load until it is finalized.")
                                : Tr::tr("Runs include this Load."));

    const bool isTestable = !isProject && !scopeOf(project, m_shown).loads.isEmpty();
    const bool isEditable = m_shown.kind == ObjectKind::Transformation;
    m_test->setVisible(isTestable);
    m_edit->setVisible(isEditable);
    m_finalize->setVisible(isDraft);
    m_steps->setVisible(load);
    m_refreshSource->setVisible(m_shown.kind == ObjectKind::Source);
    const Table *table = std::get_if<Table>(&object);
    const bool isFact = table && table->kind == TableKind::Fact;
    m_explore->setVisible(isFact);
    m_footer->setVisible(isFact || isTestable || isEditable || m_shown.kind == ObjectKind::Source);
}

void Inspector::commit(const Object &value, const QString &label)
{
    const std::optional<Object> before = m_document.project().object(m_shown);
    if (m_isRefreshing || !before || before->index() != value.index())
        return;
    const Result<Edit> edit = formEdit(m_document.project(), *before, value);
    if (!edit) {
        m_refusal = edit.problem();
        refresh();
        return;
    }
    const QString subject = m_shown.name.isEmpty() ? m_document.project().settings.name : m_shown.name.text();
    m_document.apply(refOf(value) == m_shown ? Tr::tr("Change %1 of %2").arg(label, subject)
                                             : Tr::tr("Rename %1").arg(subject),
                     *edit);
}

} // namespace starwright
