#include "wizards/load/patternpage.h"

#include "model/graph.h"
#include "model/tr.h"
#include "ui/document/document.h"
#include "ui/document/figures.h"
#include "ui/document/jobprogress.h"
#include "ui/forms/controls.h"
#include "ui/forms/forms.h"
#include "ui/forms/formwidget.h"
#include "ui/forms/loadsections.h"
#include "ui/theme/notice.h"
#include "wizards/load/consequences.h"
#include "wizards/load/mappingpage.h"
#include "wizards/load/patternmatrix.h"

#include <QBoxLayout>

namespace starwright {

namespace {

/// Without what cannot change a test's result.
LoadPlan essenceOf(LoadPlan plan)
{
    plan.load.name = {};
    plan.load.package.clear();
    plan.load.querySettings = {};
    plan.table.storeHistory = false;
    return plan;
}

LoadPlan withAnyWindow(LoadPlan plan)
{
    plan.load.pattern = Pattern::TruncateInsertFull;
    plan.load = withoutUnusedSettings(plan.load);
    return plan;
}

Form identityForm(const LoadPlan &plan)
{
    Form form = fieldsOf(ObjectKind::Load, {"name", "sourceSystem", "package"});
    form[1].hint = [&plan](const Object &, const FormContext &) {
        return loadOfSameSystem(plan) ? sourceSystemSentence(plan) : QString();
    };
    return form;
}

} // namespace

PatternPage::PatternPage(Document &document, MappingPage &mapping)
    : m_document(document), m_mapping(mapping), m_plan(mapping.plan()),
      m_form(makeLoadForm(identityForm(m_plan))), m_matrix(new PatternMatrix), m_notice(new Notice),
      m_leftOut(new Remark), m_newSystem(new Notice), m_periodic(makeLoadForm(periodicSection())),
      m_lookups(makeLoadForm(fieldsOf(ObjectKind::Load, {"orphans"}))), m_tableSettings(makeTableForm()),
      m_querySettings(makeLoadForm(fieldsOf(ObjectKind::Load, {"querySettings"})))
{
    auto *settings = new QHBoxLayout;
    settings->setSpacing(space::l);
    settings->addWidget(m_tableSettings, 1);
    settings->addWidget(m_lookups, 1);
    settings->addWidget(m_querySettings, 1);

    auto *layout = new QVBoxLayout(this);
    layout->setSpacing(space::m);
    layout->addWidget(m_form);
    layout->addWidget(m_newSystem);
    layout->addWidget(m_matrix);
    layout->addWidget(new JobProgress(m_comparing));
    layout->addWidget(m_notice);
    layout->addWidget(m_leftOut);
    layout->addWidget(m_periodic);
    layout->addLayout(settings);
    layout->addStretch(1);

    connect(m_newSystem, &Notice::triggered, this, [this] {
        m_plan.load.sourceSystem = m_plan.otherLoads.first().sourceSystem;
        refresh();
    });
    connect(&m_comparing, &BackgroundJob::stateChanged, this, &WizardPage::changed);
    connect(m_matrix, &PatternMatrix::chosen, this, &PatternPage::choose);
    connect(m_matrix, &PatternMatrix::refreshRequested, this, [this] { compare(BackgroundJob::Start::Now); });
    connect(m_notice, &Notice::triggered, this, [this] { choose(patternsFor(m_plan.table.kind).first()); });
}

QString PatternPage::title() const
{
    return Tr::tr("Pattern");
}

QString PatternPage::purpose() const
{
    return Tr::tr(
               "Choose which changes reach %1. The Load starts as a draft; finalizing it fixes the pattern.")
        .arg(m_plan.table.name.local());
}

Problems PatternPage::problems() const
{
    if (!pending().isEmpty())
        return {};
    if (m_comparing.isRunning() || !m_matrix->effect().problem)
        return m_problems;
    // The rows, or the server, may be put right later.
    return m_problems
           + Problems{{.message = Tr::tr("You can keep this draft, but it would not run as it is."),
                       .severity = Severity::Warning}};
}

QString PatternPage::pending() const
{
    return m_comparing.isRunning() && asksForGrain() && !m_plan.table.oneRowPerSourceId
               ? Tr::tr("Looking whether a Source ID comes on several days…")
               : QString();
}

void PatternPage::enter()
{
    // The Source ID may be another by now.
    if (m_proposedGrain && m_plan.table.oneRowPerSourceId == m_proposedGrain)
        m_plan.table.oneRowPerSourceId.reset();
    m_proposedGrain.reset();
    m_grainEvidence.clear();
    m_matrix->setEffect({}, {});
    refresh();
    compare(BackgroundJob::Start::Now);
}

void PatternPage::finishEditing()
{
    for (FormWidget *form : {m_form, m_periodic})
        form->finishEditing();
}

FormWidget *PatternPage::makeLoadForm(const Form &form)
{
    auto *widget = new FormWidget(form, Qt::Horizontal);
    connect(widget, &FormWidget::valueChanged, this, [this, widget] {
        m_plan.load = std::get<Load>(widget->value());
        refresh();
    });
    return widget;
}

FormWidget *PatternPage::makeTableForm()
{
    Form form = fieldsOf(ObjectKind::Table, {"storeHistory", "oneRowPerSourceId"});
    form.first().isShown = [this, usual = form.first().isShown](const Object &table,
                                                                const FormContext &context) {
        return m_plan.isNewTable && usual(table, context);
    };
    form.last().isShown = [this](const Object &, const FormContext &) { return asksForGrain(); };
    form.last().hint = [this, usual = form.last().hint](const Object &table, const FormContext &context) {
        return (m_grainEvidence + u' ' + usual(table, context)).trimmed();
    };
    auto *widget = new FormWidget(form, Qt::Horizontal);
    connect(widget, &FormWidget::edited, this, [this](const Object &table) {
        m_plan.table.storeHistory = std::get<Table>(table).storeHistory;
        m_plan.table.oneRowPerSourceId = std::get<Table>(table).oneRowPerSourceId;
        m_proposedGrain.reset();
        refresh();
    });
    return widget;
}

void PatternPage::choose(Pattern pattern)
{
    m_plan.load.pattern = pattern;
    refresh();
}

void PatternPage::refresh()
{
    FormContext context{m_document.project()};
    context.project.put(m_plan.plannedTable());
    Load unnamed = m_plan.plannedLoad();
    unnamed.name = {};
    QList<Pattern> offered = offeredPatterns(context.project, unnamed, m_plan.table.kind);
    if (!m_plan.plannedTable().hasSnapshotDate())
        offered.removeIf([](Pattern pattern) { return traits(pattern).scope == Scope::Window; });
    if (!offered.contains(m_plan.load.pattern))
        m_plan.load.pattern = offered.first();

    m_plan.load.into = m_plan.table.name;
    if (!m_plan.isNewTable && !asksForGrain())
        m_plan.table.oneRowPerSourceId = m_document.project().table(m_plan.table.name)->oneRowPerSourceId;

    m_problems = m_mapping.planProblems(false) + m_mapping.planProblems(true);
    Problems ofLoad = m_problems;
    ofLoad.removeIf([](const Problem &problem) { return problem.object.kind == ObjectKind::Table; });
    for (FormWidget *form : {m_form, m_periodic, m_lookups, m_querySettings}) {
        form->setValue(m_plan.load, context);
        form->setProblems(ofLoad);
    }
    m_tableSettings->setValue(m_plan.plannedTable(), context);
    for (FormWidget *form : {m_periodic, m_lookups, m_tableSettings})
        form->setHidden(form->isEmpty());

    m_newSystem->clear();
    if (!m_plan.otherLoads.isEmpty() && !loadOfSameSystem(m_plan)) {
        m_newSystem->showMessage(Tone::Warning, sourceSystemSentence(m_plan));
        m_newSystem->setAction(Tr::tr("Use “%1”").arg(m_plan.otherLoads.first().sourceSystem));
    }
    m_matrix->setPatterns(offered, m_plan.load, m_plan.table.snapshot);
    m_leftOut->setText(leftOutSentence(m_plan, offered), {Token::Muted, "info-circle"});
    const LoadPlan essence = essenceOf(m_plan);
    if (!m_comparing.isRunning() && m_matrix->effect().holdsForAnyWindow()
        && withAnyWindow(essence) == withAnyWindow(m_compared))
        showConsequence();
    else if (essence != m_compared)
        compare(BackgroundJob::Start::AfterPause);
    emit changed();
}

void PatternPage::compare(BackgroundJob::Start when)
{
    m_compared = essenceOf(m_plan);
    m_notice->clear();
    m_matrix->setEffect(m_matrix->effect(), Tr::tr("Comparing %1 with %2. Nothing is written.")
                                                .arg(m_plan.load.input().local(), m_plan.table.name.local()));
    LoadPlan plan = m_plan;
    if (asksForGrain() && !plan.table.oneRowPerSourceId)
        plan.table.oneRowPerSourceId = false;
    plan.load.name =
        unusedName(plan.load.name.isEmpty() ? "load" : plan.load.name, namesOf(m_document.project().loads));
    m_comparing.start(
        std::bind_front(effectOf, m_document.inForce(plan.appliedTo(m_document.project())), plan.load.name),
        [this](const LoadEffect &effect) { showEffect(effect); }, when);
}

void PatternPage::showEffect(const LoadEffect &effect)
{
    if (m_comparing.wasCancelled()) {
        m_matrix->setEffect({}, Tr::tr("The comparison was cancelled."));
        return;
    }
    const QString compared = m_plan.isNewTable
                                 ? Tr::tr("%1 of %2, for %3, which is still empty. Nothing is written.")
                                 : Tr::tr("%1 of %2, compared with %3. Nothing is written.");
    m_matrix->setEffect(effect, effect.isCompared
                                    ? compared.arg(rowsText(effect.read), m_plan.load.input().local(),
                                                   m_plan.table.name.local())
                                    : Tr::tr("The rows could not be compared."));
    showConsequence();
    proposeGrain(effect);
}

bool PatternPage::asksForGrain() const
{
    if (m_plan.isNewTable)
        return m_plan.plannedTable().hasSnapshotDate();
    return traits(m_plan.load.pattern).scope == Scope::Window
           && !m_document.project().table(m_plan.table.name)->oneRowPerSourceId;
}

void PatternPage::proposeGrain(const LoadEffect &effect)
{
    if (!effect.days || !asksForGrain())
        return;
    m_grainEvidence = grainEvidence(*effect.days);
    if (!m_plan.table.oneRowPerSourceId) {
        m_plan.table.oneRowPerSourceId = m_proposedGrain = proposeOneRowPerSourceId(*effect.days);
        // Only rows that are there already can be marked otherwise for it.
        if (m_plan.isNewTable || !*m_proposedGrain)
            m_compared.table = essenceOf(m_plan).table;
    }
    refresh();
}

void PatternPage::showConsequence()
{
    const LoadEffect &effect = m_matrix->effect();
    const QString undone = leftUndoneSentences(m_plan, effect);
    m_notice->clear();
    if (effect.problem) {
        m_notice->showProblem(*effect.problem);
    } else if (!undone.isEmpty()) {
        m_notice->showMessage(Tone::Warning, (QStringList(undone) + effect.warnings).join(u' '));
        if (!m_plan.hasRival())
            m_notice->setAction(Tr::tr("Use %1").arg(traits(patternsFor(m_plan.table.kind).first()).label));
    } else if (!effect.warnings.isEmpty()) {
        m_notice->showMessage(Tone::Warning, effect.warnings.join(u'\n'));
    }
}

} // namespace starwright
