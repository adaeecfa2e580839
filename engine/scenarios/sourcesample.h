#pragma once

#include "engine/job.h"
#include "model/scenario/directive.h"
#include "model/scenario/sourcelinks.h"

#include <QSet>

namespace starwright {

/// A few rows of each of several Sources, which still join. Its functions throw `Failure`.
class SourceSample
{
public:
    SourceSample(const Project &project, const SourceLinks &links, Job &job)
        : m_project(project), m_links(links), m_job(job)
    {}

    /// Takes the rows that have one of `keys` in these columns, or else the first few.
    void seed(const Source &source, const Names &columns, const QList<ScenarioRow> &keys);
    /// Takes of each of the others the rows that match those taken so far, or else the first few.
    void complete(Names sources);

    /// With all of each Source's columns, in its order.
    QMap<Name, QList<ScenarioRow>> rows;
    /// More rows whose values the other Sources are to match.
    QMap<Name, QList<ScenarioRow>> alsoMatched;

private:
    /// By the place of the column: the values that its partners have in the sample.
    QMap<qsizetype, QSet<QString>> wantedValues(const Source &source) const;
    /// Those whose values in `columns` are wanted, until there are `most`. It leaves out bad rows.
    QList<ScenarioRow> read(const Source &source, const QList<qsizetype> &columns,
                            const std::function<bool(const ScenarioRow &)> &wants, qsizetype most) const;

    const Project &m_project;
    const SourceLinks &m_links;
    Job &m_job;
};

} // namespace starwright
