#include "model/tr.h"
#include "model/validation.h"
#include "ui/document/document.h"
#include "ui/forms/fields.h"
#include "ui/forms/forms.h"
#include "ui/forms/formwidget.h"
#include "ui/forms/loadsections.h"
#include "wizards/frame/optioncard.h"
#include "wizards/frame/wizard.h"
#include "wizards/load/loadproposal.h"
#include "wizards/load/planeditor.h"
#include "wizards/naming.h"
#include "wizards/wizards.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QCheckBox>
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

OptionCard *replacementCard(Replacement replacement)
{
    const QString iconName = replacement == Replacement::Truncate   ? "arrow-repeat"
                             : replacement == Replacement::Renaming ? "input-cursor-text"
                                                                    : "arrow-left-right";
    return new OptionCard(labelOf(replacement), consequenceOf(replacement), {Token::Muted, iconName});
}

/// The Loads that replace a Table's rows so far. It can have only one.
Objects displacedLoads(const Project &project, const Name &table)
{
    Objects loads;
    for (const Load &load : project.loadsInto(table)) {
        if (project.table(table) && project.table(table)->kind == TableKind::Plain
            && traits(load.pattern).writes.testFlag(Mark::Delete))
            loads.append(load);
    }
    return loads;
}

/// What to store, in which plain Table and package, and the columns that this gives.
class PersistingPage : public WizardPage
{
public:
    PersistingPage(Document &document, const Name &input, const Name &table)
        : m_document(document), m_form(new FormWidget(persistingForm(), Qt::Horizontal)),
          m_confirmation(new QCheckBox), m_editor(new PlanEditor(document))
    {
        const Project &project = document.project();
        m_answers = {.from = {readNameOf(project, input.isEmpty() ? proposeInput(project) : input)},
                     .package = proposePackage(project, TableKind::Plain),
                     .pattern = Pattern::Full};
        m_answers.into = table.isEmpty() ? proposedTable() : table;
        if (!document.selectedPackage().isEmpty())
            m_answers.package = document.selectedPackage();

        auto *layout = new QVBoxLayout(this);
        layout->setSpacing(space::l);
        layout->addWidget(m_form);
        layout->addWidget(m_confirmation);
        layout->addWidget(labelled(Tr::tr("Replacement, for the type Full"), makeStrategies()));
        layout->addWidget(labelled(Tr::tr("Columns"), m_editor), 1);

        connect(m_form, &FormWidget::valueChanged, this, &PersistingPage::takeAnswers);
        connect(m_confirmation, &QCheckBox::clicked, this, [this](bool isTicked) {
            m_confirmed = isTicked ? m_plan.table.name : Name();
            refresh();
        });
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
        if (m_answers.input().isEmpty())
            return Tr::tr("Add a Source first: there is nothing to persist.");
        if (!m_confirmation->isHidden() && !m_confirmation->isChecked())
            return Tr::tr("%1 exists already. Confirm that its rows may be replaced, or enter another name.")
                .arg(m_plan.table.name.text());
        return m_editor->pending();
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
        Edit edit = putting(clearedProject(), m_plan.objects());
        edit.before += displacedLoads(m_document.project(), tableName());
        m_document.apply(Tr::tr("Add %1").arg(m_plan.load.name.text()), edit);
        m_document.select(m_plan.load.ref());
    }

private:
    QWidget *makeStrategies()
    {
        auto *cards = new QWidget;
        auto *buttons = new QButtonGroup(cards);
        auto *layout = new QHBoxLayout(cards);
        layout->setContentsMargins({});
        layout->setSpacing(space::m);
        for (const Choice<Replacement> &each : choices<Replacement>()) {
            OptionCard *card = replacementCard(each.value);
            buttons->addButton(&card->button(), int(each.value));
            card->button().setChecked(each.value == m_answers.replacement);
            layout->addWidget(card, 1);
        }
        connect(buttons, &QButtonGroup::idClicked, this, [this](int id) {
            m_answers.replacement = Replacement(id);
            refresh();
        });
        return cards;
    }

    /// Without the Load whose place the new one takes.
    Project clearedProject() const
    {
        Project project = m_document.project();
        project.replace(displacedLoads(project, tableName()), {});
        return project;
    }

    void askToConfirm(const Name &table)
    {
        const Objects displaced = displacedLoads(m_document.project(), table);
        QString text = displaced.isEmpty()
                           ? Tr::tr("Replace the rows of %1 at each run").arg(table.text())
                           : Tr::tr("Replace the rows of %1 at each run, and remove %2, which fills it now")
                                 .arg(table.text(), refOf(displaced.first()).name.text());
        m_confirmation->setText(text.replace(u'&', "&&"));
        m_confirmation->setChecked(table == m_confirmed);
    }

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
        const Project project = clearedProject();
        const Table *named = project.table(tableName());
        const Table *existing = named && named->kind == TableKind::Plain ? named : nullptr;
        const bool isSameTable =
            existing ? !m_plan.isNewTable && m_plan.table.name == existing->name : m_plan.isNewTable;
        if (!isSameTable || m_plan.load.input() != m_answers.input())
            m_plan = proposeLoad(project, m_answers.input(), profile,
                                 existing ? *existing : Table{.name = proposedTable()});
        m_plan.load.package = m_answers.package;
        m_plan.load.replacement = m_answers.replacement;
        m_plan.load.draft = false;

        const std::optional<Problem> misnamed =
            existing ? std::nullopt : validateNewName(project, {ObjectKind::Table, tableName()});
        if (misnamed)
            m_problems.append({.field = "into", .message = misnamed->message});
        else if (!existing)
            m_plan.renameTable(project, tableName());
        m_problems += m_plan.problems(project, namesOf(profile.columns));
        if (existing)
            askToConfirm(existing->name);
        m_editor->setPlan(m_plan, m_problems);
    }

    void refresh()
    {
        m_problems = m_editor->failure() ? Problems{*m_editor->failure()} : Problems();
        if (m_editor->profile())
            updatePlan(*m_editor->profile());
        m_confirmation->setVisible(m_editor->profile() && !m_plan.isNewTable);
        m_form->setValue(m_answers, {m_document.project()});
        m_form->setProblems(m_problems);
        emit changed();
    }

    Document &m_document;
    /// What the form holds.
    Load m_answers;
    LoadPlan m_plan;
    Problems m_problems;
    /// The existing Table whose rows may be replaced.
    Name m_confirmed;
    FormWidget *m_form;
    QCheckBox *m_confirmation;
    PlanEditor *m_editor;
};

} // namespace

QDialog *persistingWizard(Document &document, const Name &input, QWidget *parent)
{
    return persistingWizardInto(document, input, {}, parent);
}

QDialog *persistingWizardInto(Document &document, const Name &input, const Name &table, QWidget *parent)
{
    auto *page = new PersistingPage(document, input, table);
    Look look = lookOf(TableKind::Plain);
    look.label = page->title();
    return new Wizard(
        look, {page}, [page] { page->apply(); }, parent);
}

} // namespace starwright
