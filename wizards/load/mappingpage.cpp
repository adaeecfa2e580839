#include "wizards/load/mappingpage.h"

#include "model/tr.h"
#include "ui/document/document.h"
#include "ui/document/figures.h"
#include "ui/forms/forms.h"
#include "ui/forms/formwidget.h"
#include "wizards/load/loadproposal.h"
#include "wizards/load/planeditor.h"
#include "wizards/load/targetpage.h"

#include <QBoxLayout>

namespace starwright {

MappingPage::MappingPage(Document &document, const TargetPage &target)
    : m_document(document), m_target(target), m_editor(new PlanEditor(document))
{
    Form keys = fieldsOf(ObjectKind::Load, {"sourceId", "snapshot", "deduplicate", "deduplicate.by"});
    keys.first().hint = [this, usual = keys.first().hint](const Object &load, const FormContext &context) {
        const std::optional<Profile> &profile = m_editor->profile();
        const bool isProven =
            profile && profile->rowCount > 0 && std::get<Load>(load).sourceId == profile->likelyKey;
        return isProven ? Tr::tr("Unique and never NULL in %1.").arg(rowsText(profile->rowCount))
                        : usual(load, context);
    };
    m_keys = new FormWidget(keys, Qt::Horizontal);

    auto *layout = new QVBoxLayout(this);
    layout->setSpacing(space::l);
    layout->addWidget(m_keys);
    layout->addWidget(m_editor, 1);

    connect(m_editor, &PlanEditor::studied, this, &MappingPage::adoptTarget);
    connect(m_editor, &PlanEditor::edited, this, [this](const QList<PlannedColumn> &columns) {
        m_plan.columns = columns;
        m_isEdited = true;
        refresh();
    });
    connect(m_keys, &FormWidget::edited, this, [this](const Object &load) {
        m_plan.load.sourceId = std::get<Load>(load).sourceId;
        m_plan.load.snapshot = std::get<Load>(load).snapshot;
        m_plan.load.deduplicate = std::get<Load>(load).deduplicate;
        refresh();
    });
}

Problems MappingPage::planProblems(bool isOnThisPage) const
{
    if (!m_editor->profile())
        return {};
    Problems problems = m_plan.problems(m_document.project(), namesOf(m_editor->profile()->columns));
    problems.removeIf([&](const Problem &problem) {
        const bool isHere = problem.field.startsWith("columns") || problem.field == "sourceId"
                            || problem.field == "snapshot" || problem.field.startsWith("mapping")
                            || problem.field.startsWith("deduplicate");
        // A reference into several source systems is settled by the Load's own, which the next page asks for.
        const qsizetype column = m_plan.columnOf(problem);
        const bool isLookup = column >= 0 && problem.object.kind == ObjectKind::Load
                              && m_plan.columns[column].column.isReference()
                              && !m_plan.columns[column].from.isEmpty();
        return (isHere && !isLookup) != isOnThisPage;
    });
    return problems;
}

QString MappingPage::title() const
{
    return Tr::tr("Mapping");
}

QString MappingPage::purpose() const
{
    const QString sentence =
        m_document.project().table(m_target.target().name)
            ? Tr::tr("Choose what fills each column of %1. An unticked column is left alone. Tick a further "
                     "column of the input to add it.")
            : Tr::tr("The ticked columns make up %1. The proposed types hold every value.");
    return sentence.arg(m_target.target().name.local());
}

QString MappingPage::answer() const
{
    const qsizetype ticked = std::ranges::count(m_plan.columns, true, &PlannedColumn::isTicked);
    return m_plan.columns.isEmpty()
               ? QString()
               : Tr::tr("%1 of %n column(s)", nullptr, int(m_plan.columns.size())).arg(ticked);
}

QString MappingPage::pending() const
{
    return m_editor->pending();
}

void MappingPage::enter()
{
    m_editor->study(m_target.input());
    adoptTarget();
}

void MappingPage::finishEditing()
{
    m_editor->finishEditing();
}

void MappingPage::adoptTarget()
{
    const Project &project = m_document.project();
    const Table target = m_target.target();
    const auto isForTarget = [&](const LoadPlan &plan) {
        const bool isSameTable = project.table(target.name)
                                     ? !plan.isNewTable && plan.table.name == target.name
                                     : plan.isNewTable && plan.table.kind == target.kind;
        return isSameTable && plan.load.input() == m_target.input();
    };
    if (!m_plan.load.input().isEmpty())
        m_earlierPlans.prepend(std::exchange(m_plan, {}));
    if (const std::optional<Profile> &profile = m_editor->profile();
        profile && m_editor->input() == m_target.input()) {
        const auto earlier = std::ranges::find_if(m_earlierPlans, isForTarget);
        m_plan = earlier == m_earlierPlans.end() ? proposeLoad(project, m_target.input(), *profile, target)
                                                 : m_earlierPlans.takeAt(earlier - m_earlierPlans.begin());
        m_plan.renameTable(project, target.name);
    }
    refresh();
}

void MappingPage::refresh()
{
    const bool hasPlan = !m_plan.load.input().isEmpty();
    m_problems = m_editor->failure() ? Problems{*m_editor->failure()}
                 : hasPlan           ? planProblems(true)
                                     : Problems();
    m_keys->setVisible(hasPlan);
    if (hasPlan) {
        // The Table as it was proposed keeps the snapshot column on offer after None was chosen.
        FormContext context{m_document.project()};
        context.project.put(m_plan.table);
        context.analysis.columns.insert(m_plan.load.input(), m_editor->profile()->columns);
        m_keys->setValue(m_plan.plannedLoad(), context);
        m_keys->setMaximumWidth(theme::scaled(
            m_keys->hasField("snapshot") || m_plan.load.deduplicate.method == DeduplicationMethod::Latest
                ? 1088
                : 720));
        m_keys->setProblems(m_problems);
        m_editor->setPlan(m_plan, m_problems);
    }
    emit changed();
}

} // namespace starwright
