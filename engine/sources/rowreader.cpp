#include "engine/sources/rowreader.h"

#include "engine/sources/sourcefiles.h"
#include "engine/sources/sourceparts.h"
#include "engine/sources/sqliterows.h"
#include "model/tr.h"

namespace starwright {

QList<PartOpener> partsOfSource(const Project &project, const Source &source,
                                const std::shared_ptr<RowFilter> &filter)
{
    const auto connection = project.settings.connection(source.connection);
    if (!connection) {
        throw sourceFailure(
            source, "connection",
            Tr::tr("There is no connection %1. Add it, or choose another.").arg(source.connection.text()));
    }
    if (connection->driver == Driver::Odbc) {
        throw sourceFailure(
            source, "connection",
            Tr::tr("This version does not read Sources through ODBC. Export the rows to a CSV or "
                   "SQLite file."));
    }
    if (source.file.isEmpty() == (connection->driver == Driver::Files)) {
        throw sourceFailure(
            source, "connection",
            Tr::tr("A file needs a files connection, and a table or query an sqlite connection. "
                   "Choose another connection than %1.")
                .arg(source.connection.text()));
    }

    const QString location = project.absolutePath(connection->path);
    if (connection->driver == Driver::Sqlite)
        return {[location, source, filter](const Job &job) {
            auto rows = std::make_unique<SqliteRows>(location, source, job);
            if (filter)
                rows->limitTo(*filter);
            return rows;
        }};
    QList<PartOpener> parts;
    for (const QString &path : filesOfSource(source, location))
        parts.append([path, source](const Job &job) { return openFileRows(path, source, job); });
    return parts;
}

std::unique_ptr<RowReader> openSource(const Project &project, const Source &source, const ValueRules &rules,
                                      Job &job, const std::shared_ptr<RowFilter> &filter, Misfits misfits)
{
    job.stopIfCancelled();
    return readAhead(partsOfSource(project, source, filter), source, rules, job, filter, misfits);
}

} // namespace starwright
