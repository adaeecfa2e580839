#include "engine/sources/proposal.h"

#include "engine/sources/inference.h"
#include "engine/sources/shownvalue.h"
#include "engine/sources/sourcefiles.h"
#include "engine/sources/sourceparts.h"
#include "engine/sources/sqliterows.h"
#include "engine/sources/xlsx/sheetrows.h"
#include "engine/sources/xlsx/workbook.h"
#include "engine/values/conversion.h"
#include "model/tr.h"

#include <QDir>
#include <QRegularExpression>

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

/// Names the Sources of a file, without reading their rows.
class Drafter
{
public:
    Drafter(const Project &project, const QString &path, Job &job)
        : m_project(project), m_file(QDir::cleanPath(QFileInfo(path).absoluteFilePath())),
          m_taken(project.nodeNames()), m_job(job)
    {}

    Proposal draft()
    {
        if (!m_file.isFile() && !isFilePattern(m_file.fileName())) {
            throw Failure(
                {.field = "file",
                 .message = Tr::tr("There is no file at %1. Choose a CSV file, a workbook or an SQLite file.")
                                .arg(QDir::toNativeSeparators(m_file.filePath()))});
        }
        if (m_file.isFile() && isSqliteFile(m_file))
            addTables();
        else
            addFile();
        return m_proposal;
    }

private:
    void addFile()
    {
        static const QRegularExpression wildcards("[ _.-]*[*?]+");
        m_proposal.connection = connectionTo(m_project, Driver::Files, QFileInfo(m_file.path()));
        const QString stem = m_file.completeBaseName().remove(wildcards);
        const Source whole{
            .name = m_file.fileName(), .connection = m_proposal.connection.name, .file = m_file.fileName()};
        const QString first = filesOfSource(whole, m_file.path()).first();
        if (!isWorkbookFile(first)) {
            add(stem).file = whole.file;
            return;
        }
        const SheetNames sheets = readSheetNames(first, whole, m_job);
        if (sheets.withTable.isEmpty()) {
            throw Failure(
                {.field = "file",
                 .message = Tr::tr("The workbook %1 is empty. Choose another file.").arg(whole.file)});
        }
        for (const QString &sheet : sheets.withTable) {
            Source &source = add(sheets.withTable.size() > 1 ? sheet : stem);
            source.file = whole.file;
            // A lone sheet is often named after the day of its export.
            source.sheet = sheets.all.size() > 1 ? sheet : QString();
        }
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
            add(table).table = table;
        }
        if (m_proposal.sources.isEmpty()) {
            throw Failure(
                {.field = "file",
                 .message =
                     Tr::tr("The database %1 has no tables. Choose another file.").arg(m_file.fileName())});
        }
    }

    Source &add(const QString &name)
    {
        m_taken.append(
            unusedName(QString("STG." + (name.trimmed().isEmpty() ? "Source" : name.trimmed())), m_taken));
        m_proposal.sources.append({{.name = m_taken.last(), .connection = m_proposal.connection.name}});
        return m_proposal.sources.last().source;
    }

    const Project &m_project;
    QFileInfo m_file;
    Names m_taken;
    Job &m_job;
    Proposal m_proposal;
};

/// The columns' names lead back to the header, except in odd files, which are told where it is.
void pinLayout(const Project &project, const FileRows::Layout &layout, ProposedSource &proposed, Job &job)
{
    const FileRows::Layout byNames = partsOfSource(project, proposed.source).first()(job)->asFile()->layout();
    if (byNames.delimiter != layout.delimiter || layout.delimiter.endsWith(' '))
        proposed.source.delimiter = layout.delimiter;
    if (byNames.headerLine != layout.headerLine)
        proposed.source.headerRow = int(layout.headerLine);
}

/// Whether each heading over numbers or dates is one of them. Years are common headings, and do not count.
bool headingsAreValues(const Project &project, const Columns &columns)
{
    bool hasValue = false;
    for (const Column &column : columns) {
        if (column.type.kind == TypeKind::Text)
            continue;
        const QString heading = column.header.isEmpty() ? column.name.text() : column.header;
        const std::string text = heading.toStdString();
        std::string buffer;
        if (!Conversion{{}, column.type, Loss::Rounding, valueRulesOf(project)}(std::string_view(text),
                                                                                buffer))
            return false;
        hasValue |= heading.toInt() < 1900 || heading.toInt() > 2100;
    }
    return hasValue;
}

ProposedSource inferredSource(const Project &project, const Source &source, Job &job)
{
    const DecimalForm decimals = valueRulesOf(project).decimals;
    TableProfile table;
    std::optional<FileRows::Layout> layout;
    for (const PartOpener &open : partsOfSource(project, source)) {
        const auto rows = open(job);
        job.beginStep(Tr::tr("Reading %1").arg(rows->name()));
        const FileRows *file = rows->asFile();
        if (!file)
            return inferSource(source, *rows, decimals, job);
        if (!layout) {
            layout = file->layout();
            if (layout->headerLine > 1 && source.headerRow == 0 && source.range.isEmpty())
                table.notes.append(
                    Tr::tr("The header is taken to be %1, and what stands above it is left out.")
                        .arg(file->placeOf(layout->headerLine)));
        }
        table.add(*rows, source, job);
    }
    ProposedSource proposed = inferSource(source, table, decimals);
    if (layout && source.headerRow == 0 && source.range.isEmpty()
        && headingsAreValues(project, proposed.source.columns)) {
        throw Failure({source.ref(), "headerRow",
                       Tr::tr("%1 seems to have no header: its first row holds values like the others. Add a "
                              "line of headings, or if that row is the header, say so with the header row.")
                           .arg(source.file)});
    }
    if (layout)
        pinLayout(project, *layout, proposed, job);
    return proposed;
}

} // namespace

Result<Proposal> draftSources(const Project &project, const QString &path, Job &job)
{
    return attempt([&] { return Drafter(project, path, job).draft(); });
}

Result<ProposedSource> proposeColumns(const Project &project, const Source &source, Job &job)
{
    return attempt([&] { return inferredSource(project, source, job); });
}

Result<Proposal> completedDraft(Project project, Proposal draft, Job &job)
{
    project.settings.setConnection(draft.connection);
    return attempt([&] {
        for (ProposedSource &proposed : draft.sources)
            proposed = inferredSource(project, proposed.source, job);
        return draft;
    });
}

Result<Proposal> proposeSources(const Project &project, const QString &path, const QString &encoding,
                                Job &job)
{
    const Result<Proposal> drafted = draftSources(project, path, job);
    if (!drafted)
        return drafted.problem();
    Proposal draft = *drafted;
    for (ProposedSource &proposed : draft.sources)
        proposed.source.encoding = proposed.source.file.isEmpty() ? QString() : encoding;
    return completedDraft(project, draft, job);
}

Result<QStringList> sheetNames(const Project &project, const Source &source, Job &job)
{
    return attempt([&] {
        const auto connection = project.settings.connection(source.connection);
        if (!connection || source.file.isEmpty())
            return QStringList();
        const QString path = filesOfSource(source, project.absolutePath(connection->path)).first();
        return isWorkbookFile(path) ? Workbook(path, source, job).sheetNames() : QStringList();
    });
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
