#include "ui/diagram/sourcecounter.h"

#include "engine/failure.h"
#include "engine/sources/rowreader.h"
#include "ui/document/document.h"

#include <QSet>

namespace starwright {
namespace {

Result<qint64> countRowsOf(const Project &project, const Source &source, Job &job)
{
    return attempt([&] {
        const auto reader = openSource(project, source, {project.timeZone()}, job, {}, Misfits::Noted);
        qint64 rows = 0;
        while (rows <= SourceCounter::mostRows && reader->next())
            ++rows;
        return rows;
    });
}

} // namespace

SourceCounter::SourceCounter(const Document &document) : m_document(document)
{
    connect(&document, &Document::analysisChanged, this, &SourceCounter::countChanged);
    connect(&document, &Document::environmentChanged, this, &SourceCounter::countChanged);
}

void SourceCounter::recount()
{
    m_counted.clear();
    countChanged();
}

void SourceCounter::countChanged()
{
    const Project project = m_document.projectInForce();
    QSet<ObjectRef> faulty;
    for (const Problem &problem : m_document.analysis().problems) {
        if (problem.severity == Severity::Error)
            faulty.insert(problem.object);
    }
    decltype(m_counted) countable;
    QList<Source> stale;
    for (const Source &source : project.sources) {
        const std::optional<Connection> connection = project.settings.connection(source.connection);
        if (!connection || connection->driver == Driver::Odbc || !source.query.isEmpty()
            || faulty.contains(source.ref()))
            continue;
        countable.insert(source.name, {source, *connection});
        if (m_counted.value(source.name) != countable[source.name])
            stale.append(source);
    }
    m_job.start(
        [project, stale](Job &job) {
            QHash<Name, qint64> counts;
            for (const Source &source : stale) {
                if (job.isCancelled())
                    break;
                if (const Result<qint64> rows = countRowsOf(project, source, job))
                    counts.insert(source.name, *rows);
            }
            return counts;
        },
        [this, countable](QHash<Name, qint64> counts) {
            for (const auto &[name, rows] : std::as_const(m_counts).asKeyValueRange()) {
                if (countable.contains(name) && countable[name] == m_counted.value(name))
                    counts.insert(name, rows);
            }
            m_counted = countable;
            if (std::exchange(m_counts, counts) != counts)
                emit counted();
        });
}

} // namespace starwright
