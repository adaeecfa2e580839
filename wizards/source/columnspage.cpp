#include "wizards/source/columnspage.h"

#include "model/tr.h"
#include "model/validation.h"
#include "ui/document/document.h"
#include "ui/forms/controls.h"
#include "ui/forms/forms.h"
#include "ui/forms/formwidget.h"
#include "ui/results/rowpreview.h"
#include "ui/theme/notice.h"
#include "wizards/frame/wizard.h"

#include <QBoxLayout>
#include <QRadioButton>
#include <QTabBar>

namespace starwright {

ColumnsPage::ColumnsPage(Document &document, std::shared_ptr<SourcePlan> plan)
    : m_document(document), m_plan(std::move(plan)), m_tabs(new QTabBar), m_questions(new QVBoxLayout),
      m_form(new FormWidget(fieldsOf(ObjectKind::Source, {"columns"}))), m_preview(new RowPreview)
{
    m_tabs->setExpanding(false);
    m_tabs->setAccessibleName(Tr::tr("Source"));
    m_form->setFixedWidth(theme::scaled(320));
    auto *panes = new QHBoxLayout;
    panes->setSpacing(space::l);
    panes->addWidget(m_form);
    panes->addWidget(labelled(Tr::tr("Rows, as they will be read"), framed(m_preview)), 1);
    auto *layout = new QVBoxLayout(this);
    layout->setSpacing(space::m);
    layout->addWidget(m_tabs);
    layout->addLayout(m_questions);
    layout->addLayout(panes, 1);

    connect(m_tabs, &QTabBar::tabBarClicked, this, &ColumnsPage::finishEditing);
    connect(m_tabs, &QTabBar::currentChanged, this, &ColumnsPage::showSource);
    connect(m_form, &FormWidget::edited, this, [this](const Object &source) {
        shown().proposed.source = std::get<Source>(source);
        takeEdit();
    });
    connect(m_preview, &RowPreview::failed, this, [this](const Problem &problem) {
        m_unreadable.insert(m_shown, problem);
        check();
    });
    connect(m_preview, &RowPreview::opened, this, [this] {
        m_unreadable.remove(m_shown);
        check();
    });
}

QString ColumnsPage::title() const
{
    return Tr::tr("Columns");
}

QString ColumnsPage::purpose() const
{
    return Tr::tr("The proposed types fit every row. Click a name or a type to change it.");
}

QString ColumnsPage::answer() const
{
    qsizetype count = 0;
    for (const qsizetype index : m_plan->tickedIndexes())
        count += m_plan->sources[index].proposed.source.columns.size();
    return Tr::tr("%n column(s)", nullptr, int(count));
}

void ColumnsPage::enter()
{
    const QList<qsizetype> ticked = m_plan->tickedIndexes();
    const QSignalBlocker blocker(m_tabs);
    while (m_tabs->count() > 0)
        m_tabs->removeTab(0);
    for (const qsizetype index : ticked)
        m_tabs->addTab(m_plan->sources[index].proposed.source.name.local().replace(u'&', "&&"));
    m_tabs->setVisible(ticked.size() > 1);

    const auto asking = std::ranges::find_if(
        ticked, [this](qsizetype index) { return m_plan->sources[index].hasOpenQuestions(); });
    m_tabs->setCurrentIndex(asking == ticked.end() ? 0 : int(asking - ticked.begin()));
    showSource(m_tabs->currentIndex());
}

void ColumnsPage::finishEditing()
{
    m_form->finishEditing();
}

void ColumnsPage::showSource(int tab)
{
    m_shown = m_plan->tickedIndexes().at(tab);
    while (const QLayoutItem *item = m_questions->takeAt(0)) {
        delete item->widget();
        delete item;
    }
    for (qsizetype index = 0; index < shown().proposed.questions.size(); ++index)
        m_questions->addWidget(makeQuestion(index));

    m_preview->clear();
    m_preview->preview(m_document.inForce(m_plan->appliedTo(m_document.project())),
                       shown().proposed.source.name, Extent::Sample, BackgroundJob::Start::Now);
    check();
}

QWidget *ColumnsPage::makeQuestion(qsizetype index)
{
    const Question &question = shown().proposed.questions[index];
    auto *panel = new Panel(Token::Window, Qt::LeftEdge | Qt::TopEdge | Qt::RightEdge | Qt::BottomEdge);
    auto *text = new Label(question.text);
    text->setWordWrap(true);
    auto *layout = new QHBoxLayout(panel);
    layout->setContentsMargins(space::m, space::s, space::m, space::s);
    layout->setSpacing(space::m);
    layout->addWidget(new IconLabel({Token::Warning, "question-circle-fill"}));
    layout->addWidget(text, 1);
    for (qsizetype choice = 0; choice < question.answers.size(); ++choice) {
        auto *button = new QRadioButton(QString(question.answers[choice].label).replace(u'&', "&&"));
        button->setChecked(shown().answers.value(index, -1) == choice);
        connect(button, &QRadioButton::clicked, this, [this, index, choice] {
            ProposedSource &proposed = shown().proposed;
            proposed.source = answered(proposed.source, proposed.questions[index].answers[choice]);
            shown().answers.insert(index, choice);
            takeEdit();
        });
        layout->addWidget(button);
    }
    return panel;
}

void ColumnsPage::takeEdit()
{
    m_unreadable.remove(m_shown);
    m_preview->preview(m_document.inForce(m_plan->appliedTo(m_document.project())),
                       shown().proposed.source.name);
    check();
}

void ColumnsPage::check()
{
    const Project project = m_plan->appliedTo(m_document.project());
    const QList<qsizetype> ticked = m_plan->tickedIndexes();
    m_problems.clear();
    for (int tab = 0; tab < ticked.size() && tab < m_tabs->count(); ++tab) {
        const PlannedSource &planned = m_plan->sources[ticked[tab]];
        const Source &source = planned.proposed.source;
        Problems problems = validate(project, source.ref());
        if (ticked[tab] == m_shown) {
            m_form->setValue(source, {project});
            m_form->setProblems(problems);
        }
        if (m_unreadable.contains(ticked[tab]))
            problems.append(m_unreadable[ticked[tab]]);
        if (planned.hasOpenQuestions()) {
            problems.append(
                {.message = Tr::tr("Until the question about %1 is answered, the columns in doubt are text.")
                                .arg(source.name.text()),
                 .severity = Severity::Warning});
        }
        const Severity severity = hasErrors(problems) ? Severity::Error : Severity::Warning;
        m_tabs->setTabIcon(tab, problems.isEmpty() ? QIcon() : lookOf(severity).icon());
        m_problems += problems;
    }
    emit changed();
}

} // namespace starwright
