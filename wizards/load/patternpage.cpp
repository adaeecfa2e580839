#include "wizards/load/patternpage.h"

#include "model/graph.h"
#include "model/tr.h"
#include "ui/document/document.h"
#include "ui/document/figures.h"
#include "ui/document/jobprogress.h"
#include "ui/forms/controls.h"
#include "ui/forms/forms.h"
#include "ui/forms/formwidget.h"
#include "ui/theme/notice.h"
#include "wizards/load/mappingpage.h"
#include "wizards/load/patternmatrix.h"

#include <QBoxLayout>

namespace starwright {

namespace {

/// Which of a Table's patterns are not on offer, and why.
QString leftOutSentences(const LoadPlan &plan, const QList<Pattern> &offered)
{
    QStringList unavailable;
    QStringList needingRows;
    for (const PatternTraits &each : allPatterns()) {
        if (each.tableKinds.contains(plan.table.kind) && !offered.contains(each.pattern))
            (each.isAvailable ? needingRows : unavailable).append(each.label);
    }
    const QLocale locale;
    QStringList sentences;
    if (!needingRows.isEmpty()) {
        sentences << Tr::tr("Not offered until %1 has another Load for the source system “%2”: %3.")
                         .arg(plan.table.name.local(), plan.load.sourceSystem,
                              locale.createSeparatedList(needingRows));
    }
    if (!unavailable.isEmpty())
        sentences << Tr::tr("Not offered, because this version cannot run them: %1.")
                         .arg(locale.createSeparatedList(unavailable));
    return sentences.join(u' ');
}

/// What a pattern leaves undone on these rows; empty if nothing.
QString leftUndone(const LoadEffect &effect, Pattern pattern)
{
    const auto ignored = [&](Mark mark) {
        return pluralCount(effect.countOf(mark & ~traits(pattern).writes));
    };
    QStringList sentences;
    if (const int n = ignored(Mark::Insert))
        sentences << Tr::tr("%Ln new row(s) would not be added.", nullptr, n);
    if (const int n = ignored(Mark::Update))
        sentences << Tr::tr("%Ln changed row(s) would not be updated.", nullptr, n);
    if (const int n = ignored(Mark::Delete))
        sentences << Tr::tr("%Ln row(s) gone from the source would stay active.", nullptr, n);
    return sentences.join(u' ');
}

/// Without what cannot change a test's result.
LoadPlan essenceOf(LoadPlan plan)
{
    plan.load.name = {};
    plan.load.package.clear();
    return plan;
}

} // namespace

PatternPage::PatternPage(Document &document, MappingPage &mapping)
    : m_document(document), m_mapping(mapping), m_plan(mapping.plan()),
      m_form(new FormWidget(fieldsOf(ObjectKind::Load, {"name", "sourceSystem", "package", "orphans"}),
                            Qt::Horizontal)),
      m_matrix(new PatternMatrix), m_notice(new Notice), m_leftOut(new Remark)
{
    auto *layout = new QVBoxLayout(this);
    layout->setSpacing(space::m);
    layout->addWidget(m_form);
    layout->addWidget(m_matrix);
    layout->addWidget(new JobProgress(m_comparing));
    layout->addWidget(m_notice);
    layout->addWidget(m_leftOut);
    layout->addStretch(1);

    connect(m_form, &FormWidget::valueChanged, this, [this] {
        m_plan.load = std::get<Load>(m_form->value());
        m_plan.load.mapping.clear();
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
    if (m_comparing.isRunning() || !m_matrix->effect().problem)
        return m_problems;
    // The rows, or the server, may be put right later.
    return m_problems
           + Problems{{.message = Tr::tr("You can keep this draft, but it would not run as it is."),
                       .severity = Severity::Warning}};
}

void PatternPage::enter()
{
    m_matrix->setEffect({}, {});
    refresh();
    compare(BackgroundJob::Start::Now);
}

void PatternPage::finishEditing()
{
    m_form->finishEditing();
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
    const QList<Pattern> offered = offeredPatterns(context.project, unnamed, m_plan.table.kind);
    if (!offered.contains(m_plan.load.pattern))
        m_plan.load.pattern = offered.first();

    m_problems = m_mapping.planProblems(false) + m_mapping.planProblems(true);
    m_form->setValue(m_plan.plannedLoad(), context);
    m_form->setProblems(m_problems);
    m_matrix->setPatterns(offered, m_plan.load.pattern);
    m_leftOut->setText(leftOutSentences(m_plan, offered), {Token::Muted, "info-circle"});
    if (essenceOf(m_plan) != m_compared)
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
}

void PatternPage::showConsequence()
{
    const LoadEffect &effect = m_matrix->effect();
    const QString undone = leftUndone(effect, m_plan.load.pattern);
    if (effect.problem) {
        m_notice->showProblem(*effect.problem);
    } else if (!undone.isEmpty()) {
        m_notice->showMessage(Tone::Warning, (QStringList(undone) + effect.warnings).join(u' '));
        m_notice->setAction(Tr::tr("Use %1").arg(traits(patternsFor(m_plan.table.kind).first()).label));
    } else if (!effect.warnings.isEmpty()) {
        m_notice->showMessage(Tone::Warning, effect.warnings.join(u'\n'));
    }
}

} // namespace starwright
