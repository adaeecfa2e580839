#include "ui/inspector/inspector.h"

#include "model/tr.h"
#include "ui/document/document.h"
#include "ui/document/figures.h"
#include "ui/forms/forms.h"
#include "ui/inspector/formtabs.h"
#include "ui/runs/runcontroller.h"
#include "ui/theme/painting.h"

#include <QBoxLayout>
#include <QPainter>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QStackedWidget>

namespace starwright {

/// Says whether a Load is a draft.
class StateBadge : public QWidget
{
public:
    void setLoad(const Load *load)
    {
        const bool isDraft = load && load->draft;
        m_token = isDraft ? Token::Muted : Token::Success;
        setAccessibleName(isDraft ? Tr::tr("Draft") : Tr::tr("Finalized"));
        setToolTip(isDraft ? Tr::tr("Runs skip this Load until it is finalized.")
                           : Tr::tr("Runs include this Load."));
        setFixedSize(theme::badgeSize(accessibleName()));
        setVisible(load);
        update();
    }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        theme::paintBadge(painter, rect(), accessibleName(), m_token);
    }

private:
    Token m_token = Token::Muted;
};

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
    : QWidget(parent), m_document(document), m_kind(new IconLabel({}, 36)),
      m_title(new Label({}, FontRole::Section)), m_subtitle(new Label({}, FontRole::Label, Token::Muted)),
      m_state(new StateBadge), m_notices(new NoticeList), m_pages(new QStackedWidget),
      m_test(makeButton(Tr::tr("Test"), ButtonLook::Outlined, "check2-square")),
      m_finalize(makeButton(Tr::tr("Finalize"), ButtonLook::Outlined, "check-lg")),
      m_edit(makeButton(Tr::tr("Edit"), ButtonLook::Outlined, "pencil"))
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
    mirrorAction(m_finalize, controller.finalizeAction());
    m_edit->setToolTip(Tr::tr("Edit the SQL beside a preview of its rows"));
    connect(m_edit, &QPushButton::clicked, this, [this] {
        m_document.finishEditing();
        emit editRequested(Name(m_shown.name));
    });

    auto *footer = new Panel(Token::Surface, Qt::TopEdge);
    auto *layout = new QHBoxLayout(footer);
    layout->setContentsMargins(space::l, space::m, space::l, space::m);
    layout->setSpacing(space::s);
    for (QPushButton *button : {m_edit, m_test, m_finalize})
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
    }
    return *tabs;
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
    tabs.setValue(*object, {m_document.project(), m_document.analysis()});
    m_pages->setCurrentWidget(&tabs);

    Problems problems = m_document.analysis().problems;
    problems.removeIf([this](const Problem &problem) { return problem.object != m_shown; });
    if (m_refusal)
        problems.prepend(*m_refusal);
    const Problems unplaced = tabs.placeProblems(problems).mid(0, mostInspectorNotices);
    if (std::exchange(m_unplaced, unplaced) != unplaced) {
        QList<Message> messages;
        for (const Problem &problem : unplaced)
            messages.append(messageOf(problem));
        m_notices->setMessages(messages);
    }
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
    m_state->setLoad(load);

    const bool isTestable = !isProject && !scopeOf(project, m_shown).loads.isEmpty();
    const bool isEditable = m_shown.kind == ObjectKind::Transformation;
    m_test->setVisible(isTestable);
    m_edit->setVisible(isEditable);
    m_finalize->setVisible(load && load->draft);
    m_footer->setVisible(isTestable || isEditable);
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
