#pragma once

#include "ui/document/backgroundjob.h"
#include "wizards/source/sourceplan.h"

namespace starwright {

class Document;

/// Reads a plan's ticked Sources in the background, one at a time: all rows for the columns, and then for the
/// profile.
class PlanReader : public QObject
{
    Q_OBJECT

public:
    PlanReader(Document &document, std::shared_ptr<SourcePlan> plan, QObject *parent);

    /// Takes up what is most wanted now. Call it after each change of the plan.
    void follow(BackgroundJob::Start when = BackgroundJob::Start::Now);
    /// This Source comes first, and is profiled.
    void prefer(qsizetype index) { m_preferred = index; }
    /// A server's table is profiled only when someone asks, since that fetches all of it.
    void profileOnServer(qsizetype index);
    bool isToBeProfiled(qsizetype index) const;
    /// What has yet to be read before the Sources can be added; empty if nothing.
    QString pending() const;
    /// The plan's project, as the engine is to have it.
    Project project() const;

signals:
    void read(qsizetype index);

private:
    /// All that the work under way depends on.
    struct Task
    {
        qsizetype index = 0;
        bool isProfile = false;
        Source source;

        bool operator==(const Task &) const = default;
    };

    std::optional<Task> mostWanted() const;
    bool needsChecking(qsizetype index) const;
    void finish(const Task &task, const std::optional<Problem> &failure);

    Document &m_document;
    std::shared_ptr<SourcePlan> m_plan;
    qsizetype m_preferred = -1;
    QSet<qsizetype> m_askedFor;
    std::optional<Task> m_task;
    BackgroundJob m_job{this};
};

} // namespace starwright
