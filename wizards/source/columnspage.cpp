#include "wizards/source/columnspage.h"

#include "engine/rows/preview.h"
#include "engine/rows/previewrows.h"
#include "model/tr.h"
#include "model/validation.h"
#include "ui/document/document.h"
#include "ui/document/figures.h"
#include "ui/forms/fields.h"
#include "ui/forms/forms.h"
#include "ui/forms/formwidget.h"
#include "ui/problems/noticelist.h"
#include "ui/results/rowsview.h"
#include "wizards/frame/wizard.h"
#include "wizards/source/planreader.h"
#include "wizards/source/questionpanel.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QScrollArea>
#include <QStackedWidget>
#include <QTabBar>

namespace starwright {

namespace {

constexpr int firstRowCount = 200;

Form fileSettingsForm(const std::shared_ptr<SourcePlan> &plan)
{
    Form form =
        fieldsOf(ObjectKind::Source, {"file", "sheet", "range", "delimiter", "headerRow", "decimalSeparator",
                                      "encoding", "nullValues", "nullTexts", "skipRows"});
    // Here a workbook's sheets are known, since each was offered as a Source.
    const auto sheets = [plan](const Source &of) {
        Options options;
        for (const PlannedSource &each : std::as_const(plan->sources)) {
            const Source &other = each.proposed.source;
            if (other.connection == of.connection && other.file == of.file && !each.foundSheet.isEmpty())
                options.append({each.foundSheet});
        }
        return options;
    };
    for (FormField &each : form) {
        each.startsGroup = false;
        if (each.key == "sheet")
            each.makeEditor = field::choice({}, {}, &Source::sheet, sheets).field.makeEditor;
    }
    return form;
}

std::optional<Problem> firstMisfit(const SourcePreview &preview)
{
    for (const SourcePreview::Row &row : preview.rows) {
        for (qsizetype i = 0; i < row.cells.size(); ++i) {
            if (row.cells[i].kind != SourcePreview::Cell::Kind::Misfit)
                continue;
            const Column &column = preview.source.columns[i];
            return Problem{.message =
                               Tr::tr("In line %1, “%2” does not fit %3, which is %4. Give it another type, "
                                      "or have such values read as NULL.")
                                   .arg(countText(row.line), row.cells[i].text.left(60), column.name.text(),
                                        column.type.toString())};
        }
    }
    return {};
}

std::optional<Problem> profiledMisfits(const SourceProfile &profile)
{
    for (const ColumnSummary &column : profile.columns) {
        if (column.misfits > 0) {
            return Problem{.message =
                               Tr::tr("The type %1 cannot hold %Ln value(s) of %2. Give it another type.",
                                      nullptr, pluralCount(column.misfits))
                                   .arg(column.type.toString(), column.name.text())};
        }
    }
    return {};
}

} // namespace

ColumnsPage::ColumnsPage(Document &document, std::shared_ptr<SourcePlan> plan)
    : m_document(document), m_plan(std::move(plan)), m_reader(new PlanReader(document, m_plan, this)),
      m_tabs(new QTabBar), m_formTabs(new QTabBar),
      m_columns(new FormWidget(fieldsOf(ObjectKind::Source, {"columns"}))),
      m_settings(new FormWidget(fileSettingsForm(m_plan))), m_notices(new NoticeList),
      m_questions(new QVBoxLayout), m_rows(new RowsView),
      m_profile(makeButton(Tr::tr("Profile All Rows"), ButtonLook::Link))
{
    m_tabs->setExpanding(false);
    m_tabs->setAccessibleName(Tr::tr("Source"));
    m_notices->layout()->setContentsMargins({});
    m_rows->setMinimumHeight(theme::scaled(240));
    auto *right = new QVBoxLayout;
    right->setSpacing(space::m);
    right->addWidget(m_notices);
    right->addLayout(m_questions);
    right->addWidget(m_profile, 0, Qt::AlignRight);
    right->addWidget(framed(m_rows), 1);
    auto *panes = new QHBoxLayout;
    panes->setSpacing(space::l);
    panes->addWidget(makeForms());
    panes->addLayout(right, 1);
    auto *layout = new QVBoxLayout(this);
    layout->setSpacing(space::m);
    layout->addWidget(m_tabs);
    layout->addLayout(panes, 1);

    connect(m_tabs, &QTabBar::tabBarClicked, this, &ColumnsPage::finishEditing);
    connect(m_tabs, &QTabBar::currentChanged, this, &ColumnsPage::showSource);
    connect(m_columns, &FormWidget::edited, this, [this](const Object &source) {
        if (m_shown < 0)
            return;
        shown().takeColumns(std::get<Source>(source).columns);
        showQuestions();
        readFirstRows(BackgroundJob::Start::Now);
    });
    // A choice is followed by `edited` at once, and typing only when the field is left.
    connect(m_settings, &FormWidget::valueChanged, this,
            [this] { takeSettings(BackgroundJob::Start::AfterPause); });
    connect(m_settings, &FormWidget::edited, this, [this] { takeSettings(BackgroundJob::Start::Now); });
    connect(m_reader, &PlanReader::read, this, &ColumnsPage::takeRead);
    connect(m_profile, &QPushButton::clicked, this, [this] {
        m_reader->profileOnServer(m_shown);
        check();
    });
}

QWidget *ColumnsPage::makeForms()
{
    m_formTabs->setExpanding(false);
    m_formTabs->setAccessibleName(Tr::tr("Settings"));
    m_formTabs->addTab(Tr::tr("Columns"));
    m_formTabs->addTab(Tr::tr("File settings"));
    auto *settings = new QScrollArea;
    settings->setFrameShape(QFrame::NoFrame);
    settings->setFocusPolicy(Qt::NoFocus);
    settings->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    settings->setWidgetResizable(true);
    settings->setWidget(m_settings);
    m_settings->setBackgroundRole(QPalette::Base);
    auto *forms = new QStackedWidget;
    forms->addWidget(m_columns);
    forms->addWidget(settings);
    connect(m_formTabs, &QTabBar::currentChanged, forms, &QStackedWidget::setCurrentIndex);

    auto *pane = new QWidget;
    pane->setFixedWidth(theme::scaled(288));
    auto *layout = new QVBoxLayout(pane);
    layout->setContentsMargins({});
    layout->setSpacing(space::m);
    layout->addWidget(m_formTabs);
    layout->addWidget(forms, 1);
    return pane;
}

QString ColumnsPage::title() const
{
    return Tr::tr("Columns");
}

QString ColumnsPage::purpose() const
{
    return Tr::tr("These are the rows as they will be read. Click a name or a type to change it.");
}

QString ColumnsPage::answer() const
{
    qsizetype count = 0;
    for (const qsizetype index : m_plan->tickedIndexes())
        count += m_plan->sources[index].proposed.source.columns.size();
    return Tr::tr("%n column(s)", nullptr, int(count));
}

QString ColumnsPage::pending() const
{
    return m_reader->pending();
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
    m_firstRowProblems.clear();

    const auto asking = std::ranges::find_if(ticked, [this](qsizetype index) {
        return m_plan->sources[index].failure || m_plan->sources[index].hasOpenQuestions();
    });
    m_tabs->setCurrentIndex(asking == ticked.end() ? 0 : int(asking - ticked.begin()));
    showSource(m_tabs->currentIndex());
}

void ColumnsPage::finishEditing()
{
    m_columns->finishEditing();
    m_settings->finishEditing();
}

void ColumnsPage::hideEvent(QHideEvent *event)
{
    // The other pages may change which Sources there are.
    if (!event->spontaneous()) {
        m_shown = -1;
        m_previewing.discard();
    }
}

void ColumnsPage::showSource(int tab)
{
    m_shown = m_plan->tickedIndexes().at(tab);
    m_reader->prefer(m_shown);
    const bool isFile = !shown().proposed.source.file.isEmpty() || shown().connection.driver == Driver::Files;
    m_formTabs->setTabVisible(1, isFile);
    m_rows->clear();
    showQuestions();
    readFirstRows(BackgroundJob::Start::Now);
}

void ColumnsPage::showQuestions()
{
    while (const QLayoutItem *item = m_questions->takeAt(0)) {
        delete item->widget();
        delete item;
    }
    for (const Question &question : std::as_const(shown().proposed.questions)) {
        auto *panel = new QuestionPanel(m_reader->project(), shown(), question);
        connect(panel, &QuestionPanel::answerChosen, this, [this](const Question::Answer &chosen) {
            shown().answer(chosen);
            readFirstRows(BackgroundJob::Start::Now);
        });
        m_questions->addWidget(panel);
    }
}

void ColumnsPage::takeSettings(BackgroundJob::Start when)
{
    if (m_shown < 0)
        return;
    Source edited = std::get<Source>(m_settings->value());
    edited.columns = shown().proposed.source.columns;
    if (edited != shown().proposed.source) {
        shown().takeSettings(edited);
        showQuestions();
    } else if (!m_previewing.isRunning()) {
        return;
    }
    readFirstRows(when);
}

void ColumnsPage::takeRead(qsizetype index)
{
    if (m_shown < 0)
        return;
    if (index == m_shown && m_questions->isEmpty())
        showQuestions();
    if (index == m_shown && !shown().isUnread && shown().proposed.source != m_previewed)
        readFirstRows(BackgroundJob::Start::Now);
    else
        check();
}

void ColumnsPage::readFirstRows(BackgroundJob::Start when)
{
    m_firstRowProblems.remove(m_shown);
    m_previewed = shown().isUnread ? shown().toInfer() : shown().proposed.source;
    m_previewing.start(
        [project = m_reader->project(), planned = shown(), source = m_previewed](Job &job) {
            Result<SourcePreview> preview = previewSource(project, source, firstRowCount, job);
            if (!preview || !planned.isUnread)
                return preview;
            PlannedSource edited = planned;
            edited.takeInferred({preview->source});
            return edited.proposed.source == preview->source
                       ? preview
                       : previewSource(project, edited.proposed.source, firstRowCount, job);
        },
        [this](const Result<SourcePreview> &preview) {
            if (preview) {
                showFirstRows(*preview);
            } else {
                m_firstRowProblems.insert(m_shown, preview.problem());
                m_rows->clear();
                if (m_settings->hasField(preview.problem().field))
                    m_formTabs->setCurrentIndex(1);
            }
            check();
        },
        when);
    m_reader->follow(when);
    check();
}

void ColumnsPage::showFirstRows(const SourcePreview &preview)
{
    if (shown().isUnread)
        shown().takeInferred({preview.source});
    // Until all rows are read, a column in doubt has not been asked about.
    if (const std::optional<Problem> problem = preview.problem ? preview.problem : firstMisfit(preview);
        problem && !shown().isUnread)
        m_firstRowProblems.insert(m_shown, *problem);
    const Project project = m_reader->project();
    const Name name = shown().proposed.source.name;
    const bool isSampled = preview.rows.size() == firstRowCount || preview.problem;
    m_rows->open(
        {.open = [rows = previewRows(project, preview, isSampled)](Job &) -> Result<SharedRows> {
             return rows;
         },
         .emptySentence = Tr::tr("%1 gives no rows.").arg(name.text()),
         .title = name.local(),
         .openWhole = [project, name](Job &job) { return openRows(project, name, Extent::Whole, job); }});
}

Problems ColumnsPage::problemsOf(qsizetype index) const
{
    const PlannedSource &planned = m_plan->sources[index];
    if (m_firstRowProblems.contains(index))
        return {m_firstRowProblems[index]};
    if (planned.failure)
        return {*planned.failure};
    if (const std::optional<Problem> misfits =
            planned.profile ? profiledMisfits(*planned.profile) : std::nullopt)
        return {*misfits};
    return {};
}

void ColumnsPage::check()
{
    const Project project = m_plan->appliedTo(m_document.project());
    const QList<qsizetype> ticked = m_plan->tickedIndexes();
    m_problems.clear();
    for (int tab = 0; tab < ticked.size() && tab < m_tabs->count(); ++tab) {
        const PlannedSource &planned = m_plan->sources[ticked[tab]];
        const Source &source = planned.proposed.source;
        Problems problems = planned.isUnread ? Problems() : validate(project, source.ref());
        if (ticked[tab] == m_shown) {
            for (FormWidget *form : {m_columns, m_settings}) {
                form->setValue(source, {project});
                form->setProblems(problems);
            }
        }
        problems += problemsOf(ticked[tab]);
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

    QList<Message> messages;
    for (const Problem &problem : problemsOf(m_shown))
        messages.append(messageOf(problem));
    for (const QString &note : std::as_const(shown().proposed.notes))
        messages.append({Tone::Info, note});
    m_notices->setMessages(messages);
    const bool isProfiled = m_reader->isToBeProfiled(m_shown);
    m_profile->setVisible(!isProfiled);
    m_rows->grid().setProfile(isProfiled && !shown().failure
                                  ? std::optional(shown().profile.value_or(SourceProfile()))
                                  : std::nullopt);
    emit changed();
}

} // namespace starwright
