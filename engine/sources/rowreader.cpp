#include "engine/sources/rowreader.h"

#include "engine/sources/catalogue.h"
#include "engine/sources/odbc/odbcrows.h"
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
    if (source.file.isEmpty() == (connection->driver == Driver::Files)) {
        throw sourceFailure(source, "connection",
                            Tr::tr("A file needs a files connection, and a table or query a database. "
                                   "Choose another connection than %1.")
                                .arg(source.connection.text()));
    }

    if (const QString file = sqliteFileOf(project, *connection); !file.isEmpty())
        return {[file, source, filter](const Job &job) {
            auto rows = std::make_unique<SqliteRows>(file, source, job);
            if (filter)
                rows->limitTo(*filter);
            return rows;
        }};
    if (connection->driver == Driver::Odbc)
        return {[connection, source, filter](const Job &job) {
            return openOdbcRows(*connection, source, filter.get(), job);
        }};
    const QString location = project.absolutePath(connection->path);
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
