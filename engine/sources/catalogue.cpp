#include "engine/sources/catalogue.h"

#include "engine/sources/odbc/odbccatalogue.h"
#include "engine/sources/sqlitecatalogue.h"
#include "model/tr.h"

#include <QDir>
#include <QRegularExpression>

namespace starwright {
namespace {

/// A connection of the project, opened to read its catalogue.
struct OpenCatalogue
{
    OpenCatalogue(const Project &project, const Name &name, const Job &job)
        : connection(project.settings.connection(name).value_or(Connection{.driver = Driver::Files})),
          file(sqliteFileOf(project, connection))
    {
        if (connection.driver == Driver::Files) {
            throw Failure(
                {.field = "connections",
                 .message =
                     Tr::tr("The project has no connection %1 that leads to a database.").arg(name.text())});
        }
        if (file.isEmpty())
            catalogue = std::make_unique<OdbcCatalogue>(session.emplace(connection, job));
        else
            catalogue = std::make_unique<SqliteCatalogue>(file, name, job);
    }

    Connection connection;
    QString file;
    std::optional<OdbcSession> session;
    std::unique_ptr<TableCatalogue> catalogue;
};

/// The Source's names for these columns of its table; none unless it reads them all.
Names columnsHeaded(const Source &source, const QStringList &headings)
{
    Names names;
    for (const QString &heading : headings) {
        const auto column = std::ranges::find_if(source.columns, [&](const Column &each) {
            return (each.header.isEmpty() ? each.name : Name(each.header)) == heading;
        });
        if (column == source.columns.end())
            return {};
        names.append(column->name);
    }
    return names;
}

class TableProposer
{
public:
    TableProposer(const Project &project, const Name &connection, Job &job)
        : m_project(project), m_open(project, connection, job), m_taken(project.nodeNames()), m_job(job)
    {}

    QList<ProposedSource> propose(const DatabaseTables &tables)
    {
        for (const DatabaseTable &table : tables) {
            const bool hasNamesake = std::ranges::count(tables, table.name, &DatabaseTable::name) > 1;
            add(table,
                hasNamesake && !table.schema.isEmpty() ? table.schema + u'_' + table.name : table.name);
        }
        for (qsizetype i = 0; i < tables.size(); ++i)
            m_proposed[i].source.foreignKeys = foreignKeysOf(tables[i], m_proposed[i].source);
        return m_proposed;
    }

private:
    QString spellingOf(const DatabaseTable &table) const
    {
        return m_open.file.isEmpty() ? table.spelling() : table.name;
    }

    void add(const DatabaseTable &table, const QString &name)
    {
        m_taken.append(unusedName(QString("STG." + name.trimmed()), m_taken));
        const Source source{
            .name = m_taken.last(), .connection = m_open.connection.name, .table = spellingOf(table)};
        const Result<ProposedSource> proposed = proposeColumns(m_project, source, m_job);
        if (!proposed)
            throw Failure(proposed.problem());
        m_proposed.append(*proposed);
        Source &added = m_proposed.last().source;
        added.key = columnsHeaded(added, m_open.catalogue->keyOf(table));
    }

    const Source *sourceReading(const DatabaseTable &table) const
    {
        const auto reads = [&](const Source &source) {
            return source.connection == m_open.connection.name && Name(source.table) == spellingOf(table);
        };
        if (const auto added = std::ranges::find_if(m_proposed, reads, &ProposedSource::source);
            added != m_proposed.end())
            return &added->source;
        const auto known = std::ranges::find_if(m_project.sources, reads);
        return known == m_project.sources.end() ? nullptr : &*known;
    }

    QList<ForeignKey> foreignKeysOf(const DatabaseTable &table, const Source &source) const
    {
        QMap<QString, QList<ForeignKeyPart>> partsByKey;
        for (const ForeignKeyPart &part : m_open.catalogue->foreignKeysOf(table))
            partsByKey[part.key].append(part);
        QList<ForeignKey> keys;
        for (const QList<ForeignKeyPart> &parts : std::as_const(partsByKey)) {
            const Source *referenced = sourceReading(parts.first().referenced);
            if (!referenced)
                continue;
            QStringList own;
            QStringList theirs;
            for (const ForeignKeyPart &part : parts) {
                own.append(part.column);
                theirs.append(part.referencedColumn);
            }
            const ForeignKey key{columnsHeaded(source, own), referenced->name,
                                 theirs.first().isEmpty() ? referenced->key
                                                          : columnsHeaded(*referenced, theirs)};
            if (!key.columns.isEmpty() && key.columns.size() == key.referencedColumns.size()
                && !keys.contains(key))
                keys.append(key);
        }
        std::ranges::stable_sort(keys, {}, [&](const ForeignKey &key) {
            return namesOf(source.columns).indexOf(key.columns.first());
        });
        return keys;
    }

    const Project &m_project;
    OpenCatalogue m_open;
    Names m_taken;
    Job &m_job;
    QList<ProposedSource> m_proposed;
};

} // namespace

QString DatabaseTable::spelling() const
{
    const auto part = [](QString text) {
        return text.contains(u'.') || text.contains(u'"') ? u'"' + text.replace(u'"', "\"\"") + u'"' : text;
    };
    return schema.isEmpty() ? part(name) : part(schema) + u'.' + part(name);
}

DatabaseTable DatabaseTable::spelled(const QString &spelling)
{
    static const QRegularExpression parts(R"(^(?:("(?:[^"]|"")+"|[^."]+)\.)?(.*)$)",
                                          QRegularExpression::DotMatchesEverythingOption);
    const auto part = [match = parts.match(spelling)](int index) {
        const QString text = match.captured(index);
        const bool isQuoted = text.size() > 2 && text.startsWith(u'"') && text.endsWith(u'"');
        return isQuoted ? text.sliced(1).chopped(1).replace("\"\"", "\"") : text;
    };
    return {part(1), part(2)};
}

std::optional<DatabaseTable> tableMeant(const QString &spelling, const DatabaseTables &tables)
{
    const DatabaseTable wanted = DatabaseTable::spelled(spelling);
    DatabaseTables alike;
    for (const DatabaseTable &table : tables) {
        if (table.schema == wanted.schema && table.name == wanted.name)
            return table;
        if ((wanted.schema.isEmpty() || Name(table.schema) == wanted.schema)
            && Name(table.name) == wanted.name)
            alike.append(table);
    }
    // The connection's own database comes before the others of its server.
    if (std::ranges::count(alike, QString(), &DatabaseTable::schema) > 0)
        alike.removeIf([](const DatabaseTable &table) { return !table.schema.isEmpty(); });
    return alike.size() == 1 ? std::optional(alike.first()) : std::nullopt;
}

QString sqliteFileOf(const Project &project, const Connection &connection)
{
    if (connection.driver != Driver::Odbc)
        return connection.driver == Driver::Sqlite ? project.absolutePath(connection.path) : QString();
    // That driver rounds reals to 15 digits.
    const ConnectionString settings(connection.connectionString);
    const bool isSqlite = odbcDriverFamily(settings) == OdbcFamily::Sqlite;
    return isSqlite ? project.absolutePath(odbcSetting(settings, "Database")) : QString();
}

Result<QString> testConnection(const Project &project, const Connection &connection,
                               const std::optional<QString> &password)
{
    return attempt([&] {
        if (connection.driver == Driver::Files) {
            const QDir folder(project.absolutePath(connection.path));
            if (!folder.exists() || !folder.isReadable())
                throw Failure({.message = Tr::tr("There is no readable folder at %1.").arg(folder.path())});
            return Tr::tr("A folder with %Ln file(s)", nullptr, int(folder.entryList(QDir::Files).size()));
        }
        const bool isWarehouseServer = connection.name == "warehouse" && connection.driver == Driver::Odbc;
        if (const QString file = sqliteFileOf(project, connection); !file.isEmpty() && !isWarehouseServer) {
            if (connection.name == "warehouse" && !QFileInfo::exists(file) && QFileInfo(file).dir().exists())
                return Tr::tr("An SQLite file that the first deploy will create");
            const Job job;
            const qsizetype tables = SqliteCatalogue(file, connection.name, job).tables().size();
            return Tr::tr("An SQLite file with %Ln table(s)", nullptr, int(tables));
        }
        const OdbcConnection server(connection, password);
        if (isWarehouseServer)
            server.requireWarehouse();
        static const QRegularExpression padding(R"(\b0+(?=\d))");
        return QString(server.product() + u' ' + server.info(SQL_DBMS_VER).remove(padding));
    });
}

Result<DatabaseTables> listTables(const Project &project, const Name &connection, Job &job)
{
    return attempt([&] {
        DatabaseTables tables = OpenCatalogue(project, connection, job).catalogue->tables();
        std::ranges::sort(tables, [](const DatabaseTable &a, const DatabaseTable &b) {
            return a.schema != b.schema ? a.schema < b.schema : Name(a.name) < Name(b.name);
        });
        return tables;
    });
}

Result<QList<ProposedSource>> proposeTables(const Project &project, const Name &connection,
                                            const DatabaseTables &tables, Job &job)
{
    return attempt([&] { return TableProposer(project, connection, job).propose(tables); });
}

} // namespace starwright
