#include "engine/sources/sqliterows.h"

#include "engine/database/sqlite/sqlitefunctions.h"
#include "engine/database/sqltext.h"
#include "engine/sources/headings.h"
#include "engine/sources/pushdown.h"
#include "model/sql/statements.h"
#include "model/tr.h"

#include <QDir>
#include <QThread>

#include <sqlite3.h>

namespace starwright {
namespace {

/// Any column may hold dates in any spelling, so only a value that starts with an ISO day is left out.
QString sqliteDayCondition(const QString &column, const PushedRange &range)
{
    const QString first = range.least.left(10);
    const QString beyond = range.beyond.isEmpty() ? "9999-12-31" : range.beyond.left(10);
    QStringList conditions = {sql("NOT coalesce((%1 < '%2' OR %1 > '%3~') AND "
                                  "substr(%1, 1, 10) = date(substr(%1, 1, 10), '+0 days'), FALSE)",
                                  column, first, beyond)};
    // For an index: what starts with an earlier year of this millennium is earlier in every spelling. No
    // constant here may look like a number, or a DATE column would turn it into one.
    if (const int year = first.left(4).toInt(); year > 2000) {
        conditions.append(
            sql("(unlikely(%1 IS NULL) OR likelihood(%1 < '2000-', 0.001) OR "
                "(likelihood(%1 >= '%2:', 0.001) AND %1 < '%3-') OR likelihood(%1 >= '%4', 0.001))",
                column, year - 1, year, first));
    }
    return allOf(conditions);
}

} // namespace

SqliteRows::SqliteRows(const QString &path, Source source, const Job &job)
    : m_source(std::move(source)), m_job(job), m_fileName(QFileInfo(path).fileName()),
      m_database(nullptr, sqlite3_close), m_statement(nullptr, sqlite3_finalize)
{
    open(path);
    prepare(m_source.table.isEmpty()
                ? m_source.query.toUtf8()
                : "SELECT * FROM \"" + m_source.table.toUtf8().replace('"', "\"\"") + '"');
}

QStringList SqliteRows::headings() const
{
    QStringList headings;
    for (int field = 0; field < sqlite3_column_count(m_statement.get()); ++field)
        headings.append(QString::fromUtf8(sqlite3_column_name(m_statement.get(), field)));
    return headings;
}

bool SqliteRows::next()
{
    const int status = sqlite3_step(m_statement.get());
    if (status != SQLITE_ROW && status != SQLITE_DONE)
        throw databaseFailure();
    ++m_row;
    return status == SQLITE_ROW;
}

void SqliteRows::copyValues(std::span<const int> fields, std::span<Value> values) const
{
    // One thread alone uses the connection, which makes a column's unprotected value safe to read.
    std::ranges::transform(fields, values.begin(), [this](int field) {
        return valueOf(sqlite3_column_value(m_statement.get(), field));
    });
}

QString SqliteRows::place() const
{
    return (m_isLimited ? Tr::tr("row %1 of the latest rows of %2") : Tr::tr("row %1 of %2"))
        .arg(QString::number(m_row), name());
}

QString SqliteRows::name() const
{
    return m_source.table.isEmpty() ? Tr::tr("the query's result") : m_source.table;
}

QString SqliteRows::declaredType(int field) const
{
    return QString::fromUtf8(sqlite3_column_decltype(m_statement.get(), field));
}

void SqliteRows::open(const QString &path)
{
    if (!QFileInfo(path).isFile()) {
        throw sourceFailure(m_source, "connection",
                            Tr::tr("The database file %1 does not exist. Correct the path of connection %2.")
                                .arg(QDir::toNativeSeparators(path), m_source.connection.text()));
    }
    sqlite3 *database = nullptr;
    const int status =
        sqlite3_open_v2(qUtf8Printable(path), &database, SQLITE_OPEN_READONLY | SQLITE_OPEN_NOMUTEX, nullptr);
    m_database.reset(database);
    if (status != SQLITE_OK)
        throw databaseFailure();

    // Otherwise a misspelt "column" would be read as a constant.
    sqlite3_db_config(database, SQLITE_DBCONFIG_DQS_DML, 0, nullptr);
    const auto isCancelled = [](void *self) {
        return int(static_cast<SqliteRows *>(self)->m_job.isCancelled());
    };
    sqlite3_progress_handler(database, 10'000, isCancelled, this);
    const auto waitForWriter = [](void *self, int attempts) {
        constexpr int pauseMilliseconds = 20;
        constexpr int mostMilliseconds = 10'000;
        QThread::msleep(pauseMilliseconds);
        return int(attempts * pauseMilliseconds < mostMilliseconds
                   && !static_cast<SqliteRows *>(self)->m_job.isCancelled());
    };
    sqlite3_busy_handler(database, waitForWriter, this);
}

void SqliteRows::limitTo(const RowFilter &filter)
{
    const Column &column = m_source.columns.at(filter.column);
    const int field = Headings(headings()).fieldsOf(m_source, name()).at(filter.column);
    const bool isDays = column.type.isTemporal();
    if (isDays ? !column.format.isEmpty() && !column.format.startsWith("yyyy-MM-dd")
               : !declaredType(field).contains("INT", Qt::CaseInsensitive))
        return;
    std::optional<PushedRange> range =
        pushedRange(filter, column.type, isDays ? TypeKind::Date : TypeKind::Integer);
    if (!range || range->least.isEmpty())
        return;
    // An offset in the text can move a time by up to two days.
    if (isDays) {
        range->least = QDate::fromString(range->least, Qt::ISODate).addDays(-2).toString(Qt::ISODate);
        range->beyond = QDate::fromString(range->beyond, Qt::ISODate).addDays(1).toString(Qt::ISODate);
    }

    QStringList fields;
    QStringList named;
    for (const QString &heading : headings()) {
        fields.append(sql("f%1", fields.size()));
        named.append(sql(R"(%1 AS "%2")", fields.last(), QString(heading).replace(u'"', "\"\"")));
    }
    const QString select = sqlStatements(QString::fromUtf8(sqlite3_sql(m_statement.get()))).value(0).text;
    const QString condition =
        isDays ? sqliteDayCondition(fields.at(field), *range)
               : sql("likelihood(%1 >= CAST(%2 AS INTEGER), 0.001) OR unlikely(%1 IS NULL)", fields.at(field),
                     range->least);
    prepare(sql("WITH sw_rows (%1) AS (%2) SELECT %3 FROM sw_rows WHERE %4", commas(fields), select,
                commas(named), condition)
                .toUtf8());
    m_isLimited = true;
}

void SqliteRows::prepare(const QByteArray &sql)
{
    sqlite3_stmt *statement = nullptr;
    const char *rest = nullptr;
    if (sqlite3_prepare_v2(m_database.get(), sql.constData(), -1, &statement, &rest) != SQLITE_OK)
        throw databaseFailure();
    m_statement.reset(statement);

    sqlite3_stmt *second = nullptr;
    const bool isAlone =
        sqlite3_prepare_v2(m_database.get(), rest, -1, &second, nullptr) == SQLITE_OK && !second;
    sqlite3_finalize(second);
    if (!isAlone || !sqlite3_stmt_readonly(statement) || sqlite3_column_count(statement) == 0
        || sqlite3_bind_parameter_count(statement) > 0) {
        throw sourceFailure(m_source, "query", Tr::tr("Its query must be one SELECT without parameters."));
    }
}

Failure SqliteRows::databaseFailure() const
{
    m_job.stopIfCancelled();
    const QString words = QString::fromUtf8(sqlite3_errmsg(m_database.get()));
    if (sqlite3_errcode(m_database.get()) != SQLITE_ERROR) {
        return sourceFailure(
            m_source, "connection",
            Tr::tr("Reading %1 failed: %2. Check that it is a sound SQLite file that no other "
                   "program has locked.")
                .arg(m_fileName, words));
    }
    if (m_source.table.isEmpty()) {
        return sourceFailure(m_source, "query",
                             Tr::tr("Its query failed on %1: %2. Correct the query.").arg(m_fileName, words),
                             m_source.query);
    }
    return sourceFailure(
        m_source, "table",
        Tr::tr("Reading the table %1 of %2 failed: %3. Check the table's name and the connection.")
            .arg(m_source.table, m_fileName, words));
}

} // namespace starwright
