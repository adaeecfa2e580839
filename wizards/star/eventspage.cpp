#include "wizards/star/eventspage.h"

#include "model/tr.h"
#include "ui/connections/consent.h"
#include "ui/document/document.h"
#include "ui/document/figures.h"
#include "ui/document/jobprogress.h"
#include "ui/forms/controls.h"
#include "ui/theme/notice.h"

#include <QBoxLayout>

namespace starwright {

StarEventsPage::StarEventsPage(const Document &document, std::shared_ptr<StarDraft> draft,
                               const Name &selected)
    : GridPage(
        Tr::tr("Events"),
        Tr::tr("The Fact gets one row for each row of one Source: the order lines, payments or readings "
               "that you want to add up."),
        {{}, Tr::tr("Sources to look at"), Tr::tr("Rows"), Tr::tr("Key"), Tr::tr("In this star")}),
      m_document(document), m_draft(std::move(draft)), m_job(new BackgroundJob(this)),
      m_eventsBox(new ChoiceBox), m_grain(new ColumnPicker), m_evidence(new Remark), m_notice(new Notice)
{
    const Project &project = document.project();
    m_selected = project.source(selected) ? selected : Name();
    m_ticked = sourcesBeside(project, m_selected.isEmpty() ? project.sources.value(0).name : m_selected);
    addField(Tr::tr("Source that holds the events"), m_eventsBox);
    addField(Tr::tr("Grain: one row for each"), m_grain);
    static_cast<QBoxLayout *>(layout())->insertWidget(1, m_evidence);
    addBelow(m_notice);
    addBelow(new JobProgress(*m_job));
    setColumnWidth(2, 110);
    setColumnWidth(4, 130);
    setFocusProxy(m_eventsBox);

    connect(m_notice, &Notice::triggered, this, &StarEventsPage::read);
    connect(m_eventsBox, &QComboBox::activated, this, [this] { choose(m_eventsBox->key()); });
    connect(m_grain, &ColumnPicker::edited, this, [this] {
        m_events = m_eventsBox->key();
        m_chosenKeys.insert(m_events, m_grain->picked());
        read();
    });
    read();
}

void StarEventsPage::choose(const Name &events)
{
    if (events != m_draft->plan.events)
        m_draft->choices = {};
    m_events = events;
    if (!m_ticked.contains(events)) {
        m_ticked = sourcesBeside(m_draft->project, events);
        read();
    } else if (m_draft->survey.columns.contains(events)) {
        m_draft->plan.events = events;
        m_draft->propose();
    }
    refresh();
}

void StarEventsPage::read()
{
    Project project = m_document.projectInForce();
    for (Source &source : project.sources)
        source.key = m_chosenKeys.value(source.name, source.key);
    const bool isFirst = m_draft->survey.columns.isEmpty() && !m_failure;
    m_failure.reset();
    m_notice->clear();
    m_draft->surveyed = project;
    m_job->start([project, sources = m_ticked, added = m_draft->addedRelations](
                     Job &job) { return surveySources(project, sources, job, added); },
                 [this](const Result<StarSurvey> &survey) {
                     if (!survey) {
                         m_failure = survey.problem();
                         offerToTryAgain(*m_notice, *m_failure);
                     } else if (!survey->columns.isEmpty()) {
                         m_draft->survey = *survey;
                         const Name events = survey->columns.contains(m_events)
                                                 ? m_events
                                                 : likeliestEvents(m_draft->project, *survey, m_selected);
                         if (std::exchange(m_draft->plan.events, events) != events)
                             m_draft->choices = {};
                         m_draft->propose();
                     }
                     refresh();
                 },
                 isFirst ? BackgroundJob::Start::Now : BackgroundJob::Start::AfterPause);
    refresh();
}

void StarEventsPage::refresh()
{
    const Project &project = m_draft->project;
    const StarPlan &plan = m_draft->plan;
    const bool isRead = pending().isEmpty() && !m_failure;
    const Name events = isRead || m_events.isEmpty() ? plan.events : m_events;
    m_eventsBox->setOptions(optionsOf(project, namesOf(project.sources)), events.text());
    m_grain->setEnabled(!events.isEmpty());
    if (isRead)
        m_grain->setColumns(namesOf(project.source(events)->columns), plan.grain.columns);
    m_evidence->setText(isRead ? plan.grainEvidence.text : QString(), plan.grainEvidence.isDoubtful
                                                                          ? lookOf(Severity::Warning)
                                                                          : lookOf(Status::Succeeded));
    GridPage::refresh();
}

Problems StarEventsPage::problems() const
{
    if (m_failure)
        return {*m_failure};
    const Name &events = m_draft->plan.events;
    if (const Load *load = loadAround(m_draft->project, events, TableKind::Fact))
        return {{.message = Tr::tr("%1 fills %2 already. This adds a second Fact.")
                                .arg(events.text(), load->into.text()),
                 .severity = Severity::Warning}};
    return {};
}

QString StarEventsPage::pending() const
{
    if (m_ticked.isEmpty())
        return Tr::tr("Tick at least one Source.");
    return m_job->isRunning() ? Tr::tr("Reading the Sources…") : QString();
}

QString StarEventsPage::partOf(const Name &source) const
{
    if (source == m_draft->plan.events)
        return Tr::tr("Events");
    for (const StarLink &link : std::as_const(m_draft->plan.links)) {
        if (link.relation.to == source && link.role != StarRole::LeftOut)
            return starRoleText(link.role);
    }
    return {};
}

GridCell StarEventsPage::keyCell(const Source &source, const SourceKey &key) const
{
    const Names columns = m_job->isRunning() ? m_chosenKeys.value(key.name, key.columns) : key.columns;
    const bool fails = !m_job->isRunning() && !columns.isEmpty() && !key.holds();
    return {.kind = GridCell::Kind::Columns,
            .text = listed(columns),
            .options = texts(namesOf(source.columns)),
            .picked = columns,
            .placeholder = Tr::tr("None"),
            .problem = fails ? Tr::tr("Some rows share this key or lack it.") : QString()};
}

QList<GridRow> StarEventsPage::rows() const
{
    const Look look = lookOf(ObjectKind::Source);
    QList<GridRow> all;
    for (const Source &source : m_draft->project.sources) {
        const bool isTicked = m_ticked.contains(source.name);
        const SourceKey *key = isTicked ? findNamed(m_draft->survey.found.keys, source.name) : nullptr;
        all.append({tickCell(isTicked, source.name.text()),
                    {.text = source.name.text(),
                     .iconName = look.iconName,
                     .iconToken = look.token,
                     .isMuted = !isTicked},
                    {.text = key ? rowsText(key->rows) : QString(), .isMuted = true},
                    key ? keyCell(source, *key) : GridCell(),
                    {.text = key ? partOf(source.name) : QString()}});
    }
    return all;
}

void StarEventsPage::edit(int row, int column, const GridCell &cell)
{
    const Name &source = m_draft->project.sources[row].name;
    if (column != 0)
        m_chosenKeys.insert(source, cell.picked);
    else if (cell.isTicked)
        m_ticked.append(source);
    else
        m_ticked.removeAll(source);
    read();
}

} // namespace starwright
