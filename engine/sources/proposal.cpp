#include "engine/sources/proposal.h"

#include "engine/sources/csvlayout.h"
#include "engine/sources/csvrows.h"
#include "engine/sources/inference.h"
#include "engine/sources/sqliterows.h"
#include "model/tr.h"

#include <QDir>

namespace starwright {

namespace {

bool isSqliteFile(const QFileInfo &info)
{
    QFile file(info.filePath());
    return QStringList{"sqlite", "sqlite3", "db"}.contains(info.suffix(), Qt::CaseInsensitive)
           || (file.open(QIODevice::ReadOnly) && file.read(16) == QByteArrayView("SQLite format 3\0", 16));
}

Connection connectionTo(const Project &project, Driver driver, const QFileInfo &place)
{
    for (const Connection &connection : project.settings.connections) {
        if (connection.driver == driver && QFileInfo(project.absolutePath(connection.path)) == place)
            return connection;
    }
    const QString relative = QDir(project.folder).relativeFilePath(place.absoluteFilePath());
    const bool isInside = !project.folder.isEmpty() && QDir::isRelativePath(relative) && relative != ".."
                          && !relative.startsWith("../");
    const QString wanted = driver == Driver::Sqlite ? place.baseName() : place.fileName();
    return {.name = unusedName(wanted.isEmpty() || relative == "." ? "files" : wanted,
                               namesOf(project.settings.connections) << "warehouse"),
            .driver = driver,
            .path = isInside ? relative : place.absoluteFilePath()};
}

class Proposer
{
public:
    Proposer(const Project &project, const QString &path, Job &job)
        : m_project(project), m_file(QDir::cleanPath(QFileInfo(path).absoluteFilePath())),
          m_taken(project.nodeNames()), m_job(job)
    {}

    Proposal propose(const QString &encoding)
    {
        if (!m_file.isFile()) {
            throw Failure({.field = "file",
                           .message = Tr::tr("There is no file at %1. Choose a CSV or SQLite file.")
                                          .arg(QDir::toNativeSeparators(m_file.filePath()))});
        }
        if (isSqliteFile(m_file))
            addTables();
        else
            addTextFile(encoding);
        return m_proposal;
    }

private:
    void addTextFile(const QString &encoding)
    {
        m_proposal.connection = connectionTo(m_project, Driver::Files, QFileInfo(m_file.path()));
        Source source = newSource(m_file.completeBaseName());
        source.file = m_file.fileName();
        source.encoding = encoding;
        const auto rows = openCsvRows(m_file.filePath(), source, m_job);
        add(source, *rows);

        // The columns' names lead back to the header, except in odd files, which are told where it is.
        Source &proposed = m_proposal.sources.last().source;
        const CsvLayout layout = findCsvLayout(m_file.filePath(), source, m_job);
        const CsvLayout byNames = findCsvLayout(m_file.filePath(), proposed, m_job);
        if (byNames.delimiter != layout.delimiter)
            proposed.delimiter = layout.delimiterSetting();
        if (byNames.headerLine != layout.headerLine)
            proposed.headerRow = int(layout.headerLine);
    }

    void addTables()
    {
        m_proposal.connection = connectionTo(m_project, Driver::Sqlite, m_file);
        SqliteRows tables(
            m_file.filePath(),
            {.name = m_file.fileName(),
             .query = R"(SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table'
                                       AND name NOT LIKE 'sqlite\_%' ESCAPE '\' ORDER BY name)"},
            m_job);
        while (tables.next()) {
            const QString table = QString::fromUtf8(std::get<std::string_view>(tables.value(0)));
            Source source = newSource(table);
            source.table = table;
            SqliteRows rows(m_file.filePath(), source, m_job);
            add(source, rows);
        }
        if (m_proposal.sources.isEmpty()) {
            throw Failure(
                {.field = "file",
                 .message =
                     Tr::tr("The database %1 has no tables. Choose another file.").arg(m_file.fileName())});
        }
    }

    Source newSource(const QString &name)
    {
        m_taken.append(
            unusedName(QString("STG." + (name.trimmed().isEmpty() ? "Source" : name.trimmed())), m_taken));
        return {.name = m_taken.last(), .connection = m_proposal.connection.name};
    }

    void add(const Source &source, RawRows &rows)
    {
        m_job.beginStep(Tr::tr("Reading %1").arg(rows.name()));
        const bool isSqlite = m_project.settings.warehouse().driver == Driver::Sqlite;
        m_proposal.sources.append(
            inferSource(source, rows, isSqlite ? DecimalForm::Double : DecimalForm::Text, m_job));
    }

    const Project &m_project;
    QFileInfo m_file;
    Names m_taken;
    Job &m_job;
    Proposal m_proposal;
};

} // namespace

Result<Proposal> proposeSources(const Project &project, const QString &path, const QString &encoding,
                                Job &job)
{
    return attempt([&] { return Proposer(project, path, job).propose(encoding); });
}

Source answered(Source source, const Question::Answer &answer)
{
    for (Column &column : source.columns) {
        if (const Column *decided = findNamed(answer.columns, column.name))
            column = *decided;
    }
    if (!answer.decimalSeparator.isEmpty())
        source.decimalSeparator = answer.decimalSeparator;
    return source;
}

} // namespace starwright
