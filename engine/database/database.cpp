#include "engine/database/database.h"

#include "engine/database/postgres/postgresdatabase.h"
#include "engine/database/postgres/postgresdialect.h"
#include "engine/database/sqlite/sqlitedatabase.h"
#include "engine/database/sqlite/sqlitedialect.h"
#include "engine/database/warehouseformat.h"
#include "engine/database/writers.h"
#include "model/tr.h"

namespace starwright {
namespace {

QString databaseMessage(DatabaseFailure::Cause cause, const QString &reason)
{
    switch (cause) {
    case DatabaseFailure::Cause::Denied:
        return Tr::tr("Access denied. Required permission(s): %1.").arg(reason);
    case DatabaseFailure::Cause::Busy:
        return Tr::tr("Table is busy: another program holds a lock that this needs. Try again when that has "
                      "finished. "
                      "The database says: %1.")
            .arg(reason);
    default: return Tr::tr("The database says: %1.").arg(reason);
    }
}

} // namespace

DatabaseFailure::DatabaseFailure(Cause why, const QString &words, const QString &statement)
    : Failure({.message = databaseMessage(why, words), .details = words + "\n\n" + statement}), cause(why),
      reason(words)
{}

Database::Watch::Watch(Database &database, Job *job) : m_database(database), m_previous(database.m_job)
{
    database.watch(job);
}

Database::Watch::~Watch()
{
    m_database.watch(m_previous);
}

void Database::watch(Job *job)
{
    if (m_job)
        m_job->setInterrupt({});
    m_job = job;
    if (m_job)
        m_job->setInterrupt(interrupter());
}

void Database::stopIfCancelled() const
{
    if (m_job)
        m_job->stopIfCancelled();
}

void Database::transcribe(const QString &statement)
{
    if (m_transcript)
        m_transcript->append(statement);
}

qint64 Database::execute(const QString &statement)
{
    transcribe(statement);
    return run(statement);
}

void Database::executeAll(const QStringList &statements)
{
    for (const QString &statement : statements)
        execute(statement);
}

QList<Record> Database::records(const QString &select)
{
    transcribe(select);
    QList<Record> result;
    std::string buffer;
    query(select, [&](std::span<const Value> row) {
        Record &record = result.emplace_back();
        for (const Value &value : row) {
            if (std::holds_alternative<Null>(value)) {
                record.append(QString());
                continue;
            }
            const std::string_view text = spelling(value, {}, buffer);
            // The blank keeps the decoder from dropping a leading U+FEFF, and empty text from being null.
            record.append(QString::fromUtf8(' ' + QByteArray(text.data(), text.size())).sliced(1));
        }
    });
    return result;
}

QList<qint64> Database::numbers(const QString &select)
{
    QList<qint64> result;
    for (const QString &text : records(select).value(0))
        result.append(text.toLongLong());
    return result;
}

qint64 Database::count(const QString &relation, const QString &condition)
{
    // SQLite counts without reading rows only where there is no WHERE at all.
    const QString where = condition == "TRUE" ? QString() : " WHERE " + condition;
    return number(sql("SELECT count(*) FROM %1 AS t%2", relation, where));
}

bool Database::hasRows(const QString &relation, const QString &condition)
{
    return !records(sql("SELECT 1 FROM %1 AS t WHERE %2 LIMIT 1", relation, condition)).isEmpty();
}

QString Database::unusedScratchName(const char *purpose)
{
    return sql("sw_%1_%2", purpose, ++m_scratchCount);
}

QString Database::createScratchTable(const char *purpose, const ResultColumns &columns)
{
    QString table = newScratchTable(purpose);
    execute(sql("CREATE TABLE %1 (%2)", table, commas(dialect().declarations(columns))));
    return table;
}

QString Database::createSourceTable(const Columns &columns)
{
    return createScratchTable("source",
                              ResultColumns{{"sw_line", Type{TypeKind::Integer}}} + resultColumns(columns));
}

Transaction::~Transaction()
{
    if (m_isOpen)
        m_database.rollBack();
}

void Transaction::commit()
{
    // Once asked for, a commit is not broken into: its outcome would be unknown.
    const Database::Watch unwatched(m_database, nullptr);
    m_database.commit();
    m_isOpen = false;
}

std::unique_ptr<Database> openWarehouse(const Project &project, Access access)
{
    const Connection connection = project.settings.warehouse();
    const bool isServer = connection.driver == Driver::Odbc;
    const QString path = project.absolutePath(connection.path);
    // Opening a file for writing may change its journal mode, so its format is read first.
    std::unique_ptr<Database> database = isServer ? openPostgres(connection, project.timeZone(), access)
                                                  : openSqlite(path, Access::Read, project.timeZone());
    refuseNewerWarehouse(*database);
    if (isServer || access == Access::Read)
        return database;
    database.reset();
    return openSqlite(path, access, project.timeZone());
}

bool takesManyWriters(const Project &project)
{
    return project.settings.warehouse().driver == Driver::Odbc;
}

std::unique_ptr<Database> openEmptyWarehouse(const Project &project)
{
    return openSqlite({}, Access::Read, project.timeZone());
}

std::unique_ptr<Dialect> warehouseDialect(const Project &project)
{
    if (project.settings.warehouse().driver == Driver::Odbc)
        return postgresDialect(project.timeZone());
    return sqliteDialect();
}

} // namespace starwright
