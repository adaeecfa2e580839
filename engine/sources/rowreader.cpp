#include "engine/sources/rowreader.h"

#include "engine/sources/csvrows.h"
#include "engine/sources/readahead.h"
#include "engine/sources/sqliterows.h"
#include "model/tr.h"

#include <QDir>
#include <QRegularExpression>

namespace starwright {

namespace {

/// The file of that name, or else those whose names match it as a pattern, in order of name.
QStringList filesOfSource(const Source &source, const QString &folder)
{
    const QFileInfo named(QDir(folder).filePath(source.file));
    if (named.isFile())
        return {named.filePath()};
    if (!named.fileName().contains('*') && !named.fileName().contains('?')) {
        throw sourceFailure(
            source, "file",
            Tr::tr("The file %1 does not exist. Correct the Source's file, or the path of connection %2.")
                .arg(QDir::toNativeSeparators(named.filePath()), source.connection.text()));
    }

    const QString pattern =
        QRegularExpression::escape(named.fileName()).replace("\\*", ".*").replace("\\?", ".");
    const QRegularExpression wanted(QRegularExpression::anchoredPattern(pattern),
                                    QRegularExpression::CaseInsensitiveOption);
    QStringList paths;
    // Broken links count as System entries. They must fail the read, or their rows would look deleted.
    for (const QString &name : named.dir().entryList(QDir::Files | QDir::System, QDir::Name).filter(wanted))
        paths.append(named.dir().filePath(name));
    if (paths.isEmpty()) {
        throw sourceFailure(
            source, "file",
            Tr::tr("No file in %1 matches %2. Correct the Source's file, or the path of connection %3.")
                .arg(QDir::toNativeSeparators(named.path()), named.fileName(), source.connection.text()));
    }
    return paths;
}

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
        parts.append([path, source](const Job &job) { return openCsvRows(path, source, job); });
    return parts;
}

} // namespace

std::unique_ptr<RowReader> openSource(const Project &project, const Source &source, const ValueRules &rules,
                                      Job &job, const std::shared_ptr<RowFilter> &filter, Misfits misfits)
{
    job.stopIfCancelled();
    return readAhead(partsOfSource(project, source, filter), source, rules, job, filter, misfits);
}

} // namespace starwright
