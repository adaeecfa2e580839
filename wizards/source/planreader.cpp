#include "wizards/source/planreader.h"

#include "model/tr.h"
#include "ui/document/document.h"

namespace starwright {

PlanReader::PlanReader(Document &document, std::shared_ptr<SourcePlan> plan, QObject *parent)
    : QObject(parent), m_document(document), m_plan(std::move(plan))
{}

void PlanReader::follow(BackgroundJob::Start when)
{
    const std::optional<Task> wanted = mostWanted();
    if (std::exchange(m_task, wanted) == wanted)
        return;
    if (!wanted) {
        m_job.discard();
    } else if (const Task &task = *wanted; task.isProfile) {
        m_job.start(
            [project = project(), task](Job &job) { return profileSource(project, task.source, job); },
            [this, task](const Result<SourceProfile> &profile) {
                if (profile)
                    m_plan->sources[task.index].profile = *profile;
                finish(task, profile ? std::nullopt : std::optional(profile.problem()));
            },
            when);
    } else {
        m_job.start(
            [project = project(), task](Job &job) { return proposeColumns(project, task.source, job); },
            [this, task](const Result<ProposedSource> &inferred) {
                PlannedSource &planned = m_plan->sources[task.index];
                if (inferred) {
                    planned.takeInferred(*inferred);
                    planned.isUnread = false;
                }
                finish(task, inferred ? std::nullopt : std::optional(inferred.problem()));
            },
            when);
    }
}

void PlanReader::profileOnServer(qsizetype index)
{
    m_askedFor.insert(index);
    follow();
}

bool PlanReader::isToBeProfiled(qsizetype index) const
{
    return m_plan->sources[index].connection.driver != Driver::Odbc || m_askedFor.contains(index);
}

QString PlanReader::pending() const
{
    for (const qsizetype index : m_plan->tickedIndexes()) {
        const PlannedSource &planned = m_plan->sources[index];
        if (!planned.failure && (planned.isUnread || needsChecking(index)))
            return Tr::tr("Reading all rows of %1…").arg(planned.proposed.source.name.text());
    }
    return {};
}

Project PlanReader::project() const
{
    return m_document.inForce(m_plan->appliedTo(m_document.project()));
}

bool PlanReader::needsChecking(qsizetype index) const
{
    const PlannedSource &planned = m_plan->sources[index];
    return planned.hasOwnTypes() && !planned.profile && isToBeProfiled(index);
}

std::optional<PlanReader::Task> PlanReader::mostWanted() const
{
    QList<qsizetype> indexes = m_plan->tickedIndexes();
    if (indexes.removeOne(m_preferred))
        indexes.prepend(m_preferred);
    for (const qsizetype index : std::as_const(indexes)) {
        const PlannedSource &planned = m_plan->sources[index];
        if (planned.failure)
            continue;
        if (planned.isUnread)
            return Task{index, false, planned.toInfer()};
        if (needsChecking(index) || (index == m_preferred && !planned.profile && isToBeProfiled(index)))
            return Task{index, true, planned.proposed.source};
    }
    return {};
}

void PlanReader::finish(const Task &task, const std::optional<Problem> &failure)
{
    m_plan->sources[task.index].failure = failure;
    m_task.reset();
    follow();
    emit read(task.index);
}

} // namespace starwright
