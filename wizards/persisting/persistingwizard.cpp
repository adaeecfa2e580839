#include "model/tr.h"
#include "model/validation.h"
#include "ui/document/document.h"
#include "ui/forms/fields.h"
#include "ui/forms/forms.h"
#include "ui/forms/formwidget.h"
#include "wizards/frame/optioncard.h"
#include "wizards/frame/wizard.h"
#include "wizards/load/planeditor.h"
#include "wizards/naming.h"
#include "wizards/wizards.h"

#include <QBoxLayout>
#include <QRadioButton>

namespace starwright {

namespace {

Options plainTableOptions(const Load &, const FormContext &context)
{
    QList<Table> tables = context.project.tables;
    tables.removeIf([](const Table &table) { return table.kind != TableKind::Plain; });
    return optionsOf(context.project, namesOf(tables));
}

Form persistingForm()
{
    Form form = fieldsOf(ObjectKind::Load, {"from", "package"});
    form.first().label = Tr::tr("Transformation");
    form.last().label = Tr::tr("Persist package");
    form.insert(1, field::suggesting(Tr::tr("Persist table"), "into", &Load::into, plainTableOptions));
    return form;
}

/// What to store, in which plain Table and package, and the columns that this gives.
class PersistingPage : public WizardPage
{
public:
    PersistingPage(Document &document, const Name &input)
        : m_document(document), m_form(new FormWidget(persistingForm(), Qt::Horizontal)),
          m_editor(new PlanEditor(document))
    {
        const Project &project = document.project();
        m_answers = {.from = {input.isEmpty() ? proposeInput(project) : input},
                     .package = proposePackage(project, TableKind::Plain),
                     .pattern = Pattern::Full};
        m_answers.into = proposedTable();
        if (!document.selectedPackage().isEmpty())
            m_answers.package = document.selectedPackage();

        auto *strategy =
            new OptionCard(labelOf(Replacement::Truncate),
                           Tr::tr("Each run empties the table and fills it again, in one transaction."),
                           {Token::Muted, "arrow-repeat"});
        strategy->button().setChecked(true);
        // A radio button without siblings could be unchecked.
        connect(&strategy->button(), &QRadioButton::clicked, this,
                [strategy] { strategy->button().setChecked(true); });
        auto *layout = new QVBoxLayout(this);
        layout->setSpacing(space::l);
        layout->addWidget(m_form);
        layout->addWidget(labelled(Tr::tr("Replacement, for the type Full"), strategy));
        layout->addWidget(labelled(Tr::tr("Columns"), m_editor), 1);

        connect(m_form, &FormWidget::valueChanged, this, &PersistingPage::takeAnswers);
        connect(m_editor, &PlanEditor::studied, this, &PersistingPage::refresh);
        connect(m_editor, &PlanEditor::edited, this, [this](const QList<PlannedColumn> &columns) {
            m_plan.columns = columns;
            refresh();
        });
    }

    QString title() const override { return Tr::tr("Persisting Wizard"); }
    QString purpose() const override
    {
        return Tr::tr("Stores a result in a Table. Nothing is loaded until you run it.");
    }
    Problems problems() const override { return m_problems; }
    QString pending() const override
    {
        return m_answers.input().isEmpty() ? Tr::tr("Add a Source first: there is nothing to persist.")
                                           : m_editor->pending();
    }
    void enter() override
    {
        m_editor->study(m_answers.input());
        refresh();
    }
    void finishEditing() override
    {
        m_form->finishEditing();
        m_editor->finishEditing();
    }

    void apply()
    {
        m_document.apply(Tr::tr("Add %1").arg(m_plan.load.name.text()),
                         putting(m_document.project(), m_plan.objects()));
        m_document.select(m_plan.load.ref());
    }

private:
    Name proposedTable() const
    {
        const Name input = m_answers.input();
        return input.isEmpty() ? Name() : proposeTableName(m_document.project(), input, TableKind::Plain);
    }

    /// A name without a schema is in the proposed one.
    Name tableName() const
    {
        const QString &typed = m_answers.into.text();
        return typed.isEmpty() || typed.contains(u'.') ? typed : proposedTable().schema() + u'.' + typed;
    }

    void takeAnswers()
    {
        const Load answers = std::get<Load>(m_form->value());
        const bool followsInput = answers.input() != m_answers.input() && answers.into == proposedTable();
        m_answers = answers;
        if (followsInput)
            m_answers.into = proposedTable();
        enter();
    }

    void updatePlan(const Profile &profile)
    {
        const Project &project = m_document.project();
        const Table *named = project.table(tableName());
        const Table *existing = named && named->kind == TableKind::Plain ? named : nullptr;
        const bool isSameTable =
            existing ? !m_plan.isNewTable && m_plan.table.name == existing->name : m_plan.isNewTable;
        if (!isSameTable || m_plan.load.input() != m_answers.input())
            m_plan = proposeLoad(project, m_answers.input(), profile,
                                 existing ? *existing : Table{.name = proposedTable()});
        m_plan.load.package = m_answers.package;
        m_plan.load.draft = false;

        const std::optional<Problem> misnamed =
            existing ? std::nullopt : validateNewName(project, {ObjectKind::Table, tableName()});
        if (misnamed)
            m_problems.append({.field = "into", .message = misnamed->message});
        else if (!existing)
            m_plan.renameTable(project, tableName());
        m_problems += m_plan.problems(project, namesOf(profile.columns));
        if (existing) {
            m_problems.append(
                {.field = "into",
                 .message =
                     Tr::tr("%1 exists already. Each run will replace its rows.").arg(existing->name.text()),
                 .severity = Severity::Warning});
        }
        m_editor->setPlan(m_plan, m_problems);
    }

    void refresh()
    {
        m_problems = m_editor->failure() ? Problems{*m_editor->failure()} : Problems();
        if (m_editor->profile())
            updatePlan(*m_editor->profile());
        m_form->setValue(m_answers, {m_document.project()});
        m_form->setProblems(m_problems);
        emit changed();
    }

    Document &m_document;
    /// What the form holds.
    Load m_answers;
    LoadPlan m_plan;
    Problems m_problems;
    FormWidget *m_form;
    PlanEditor *m_editor;
};

} // namespace

QDialog *persistingWizard(Document &document, const Name &input, QWidget *parent)
{
    auto *page = new PersistingPage(document, input);
    Look look = lookOf(TableKind::Plain);
    look.label = page->title();
    return new Wizard(
        look, {page}, [page] { page->apply(); }, parent);
}

} // namespace starwright
