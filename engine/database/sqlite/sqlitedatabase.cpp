#include "engine/database/sqlite/sqlitedatabase.h"

#include "engine/database/qtconnection.h"
#include "engine/database/sqlite/keyjoiner.h"
#include "engine/database/sqlite/native/sqliteoperators.h"
#include "engine/database/sqlite/sqlitedialect.h"
#include "engine/database/sqlite/sqlitedigests.h"
#include "engine/database/sqlite/sqlitefunctions.h"
#include "engine/database/sqlite/sqlitematches.h"
#include "engine/database/sqlite/sqlitestream.h"
#include "engine/database/sqlite/sqliteswap.h"
#include "engine/database/sqlite/walflusher.h"
#include "engine/database/unsurecommit.h"
#include "model/tr.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QFileInfo>
#include <QLockFile>
#include <QSqlError>
#include <QThread>

namespace starwright {
namespace {

int denyWarehouseWrites(void *, int action, const char *table, const char *, const char *database,
                        const char *)
{
    const bool writes = action == SQLITE_INSERT || action == SQLITE_UPDATE || action == SQLITE_DELETE;
    // Declaring a virtual table's columns is reported as an update of the main schema, and is none.
    const bool declares = action == SQLITE_UPDATE && qstrcmp(table, "sqlite_master") == 0;
    return writes && !declares && qstrcmp(database, "main") == 0 ? SQLITE_DENY : SQLITE_OK;
}

/// SQLite does not tell which of the two disks it is.
DatabaseFailure fullDiskFailure(const QString &path, const QString &reason, const QString &statement)
{
    DatabaseFailure failure(DatabaseFailure::Cause::Other, reason, statement);
    failure.problem.message += u' '
                               + Tr::tr("Make room beside %1, or for scratch space in the folder that TMPDIR "
                                        "names, or else in the system's temporary folder.")
                                     .arg(path);
    return failure;
}

class SqliteDatabase final : public Database
{
public:
    SqliteDatabase(const QString &path, Access access, const QTimeZone &zone);

    const Dialect &dialect() const override { return *m_dialect; }
    ValueRules valueRules() const override { return m_rules; }
    bool enforcesTypes() const override { return false; }

    void query(const QString &select, const RowHandler &handle) override;
    ResultColumns describe(const QString &relation) override;
    bool exists(const Name &table) override;
    bool isCustomised(const Name &table, qsizetype) override;
    qint64 bytesOf(const Name &table) override;
    qint64 scratchBytes() override
    {
        return (number("PRAGMA temp.page_count") - number("PRAGMA temp.freelist_count"))
                   * number("PRAGMA temp.page_size")
               + m_operators.bytesInUse();
    }
    void useTokenKey(const QByteArray &key) override
    {
        addTokenFunction(m_handle, key);
        m_operators.useTokenKey(key);
    }
    void limit(const QueryLimits &limits) override;
    Swap withoutIndexes(const Name &table) override { return sqliteWithoutIndexes(*this, table); }
    Swap swap(const Name &table, Replacement) override { return sqliteSwap(*this, table); }
    qint64 materialise(const QString &table, const ResultColumns &columns, const QString &select,
                       const QStringList &order) override;
    void fill(const QString &table, const Columns &columns, std::unique_ptr<RowReader> reader) override;
    QString stream(const Columns &columns, std::unique_ptr<RowReader> reader) override;

    Lookup lookUp(const QString &dimension, const QString &sourceSystem, const QString &sourceId,
                  const QString &) override
    {
        return {{}, LookUpFunction::call(dimension, sourceSystem, sourceId)};
    }
    NativeOperators *native() override { return &m_operators; }

    bool tryLock(const QString &key) override;
    void unlock(const QString &key) override;
    void begin() override;
    void commit() override;
    void rollBack() noexcept override;

protected:
    qint64 run(const QString &statement) override;

private:
    void configure(Access access);
    void prepareForWriting();
    SqliteStatement prepare(const QString &statement);
    [[noreturn]] void fail(const QString &statement);
    bool isCancelled() const { return job() && job()->isCancelled(); }

    QString m_path;
    std::unique_ptr<Dialect> m_dialect = sqliteDialect();
    ValueRules m_rules;
    StreamExchange m_exchange;
    SqliteOperators m_operators{*this, m_exchange, [this] { return job(); }};
    QLockFile m_lock;
    int m_lockCount = 0;
    int m_lockWaitSeconds = QueryLimits().lockWaitSeconds;
    QtConnection m_connection;
    sqlite3 *m_handle = nullptr;
    std::optional<WalFlusher> m_flusher;
};

SqliteDatabase::SqliteDatabase(const QString &path, Access access, const QTimeZone &zone)
    : m_path(path), m_rules{zone, DecimalForm::Double},
      m_lock((QFileInfo::exists(path) ? QFileInfo(path).canonicalFilePath() : path) + "-lock"),
      m_connection("QSQLITE")
{
    // A file that is empty, or names another host, tells nothing of its process, so only age can free it. Qt
    // removes none on which a living process still has its lock from the kernel.
    m_lock.setStaleLockTime(std::chrono::seconds(2));
    const auto refuse = [&](const QString &reason) {
        return Failure({.field = "connections.warehouse",
                        .message = Tr::tr("The warehouse %1 cannot be opened: %2.").arg(path, reason)});
    };
    const QDir folder = QFileInfo(path).dir();
    if (access == Access::Write && !folder.exists())
        throw refuse(Tr::tr("there is no folder %1").arg(folder.path()));
    m_connection->setDatabaseName(access == Access::Write || QFileInfo::exists(path) ? path : ":memory:");
    if (!m_connection->open())
        throw refuse(m_connection->lastError().text());
    m_handle = static_cast<sqlite3 *>(m_connection.handle());
    // If Qt's driver had an SQLite of its own built in, the library that we call would not know its
    // connection.
    if (sqlite3_memory_used() == 0 && !sqlite3_compileoption_used("DEFAULT_MEMSTATUS=0"))
        throw refuse(Tr::tr("Qt's driver does not use this system's SQLite library"));
    try {
        configure(access);
    } catch (const DatabaseFailure &failure) {
        throw refuse(failure.reason);
    }
}

void SqliteDatabase::configure(Access access)
{
    // Or a misspelt "column" would be a constant.
    sqlite3_db_config(m_handle, SQLITE_DBCONFIG_DQS_DML, 0, nullptr);
    sqlite3_db_config(m_handle, SQLITE_DBCONFIG_DQS_DDL, 0, nullptr);
    addSqliteFunctions(m_handle, &m_rules);
    addDigestFunctions(m_handle);
    addMatchFunction(m_handle);
    addStreamModule(m_handle, &m_exchange);
    addJoinFunction(m_handle);
    m_operators.addTo(m_handle);
    sqlite3_progress_handler(
        m_handle, 20'000, [](void *self) { return int(static_cast<SqliteDatabase *>(self)->isCancelled()); },
        this);
    sqlite3_busy_handler(
        m_handle,
        [](void *self, int tries) {
            QThread::msleep(20);
            const auto *database = static_cast<SqliteDatabase *>(self);
            return int(tries < database->m_lockWaitSeconds * 50 && !database->isCancelled());
        },
        this);

    executeAll(
        {"PRAGMA secure_delete = OFF", "PRAGMA temp.page_size = 16384", "PRAGMA temp.secure_delete = OFF"});
    limit({});
    if (access == Access::Write)
        prepareForWriting();
    else
        sqlite3_set_authorizer(m_handle, denyWarehouseWrites, nullptr);
}

void SqliteDatabase::prepareForWriting()
{
    // Large pages reach the disk in two thirds of the time.
    executeAll({"PRAGMA page_size = 65536", "PRAGMA synchronous = FULL"});
    // Where two connections switch a new file to WAL at once, SQLite fails one without asking its busy
    // handler.
    for (const QDeadlineTimer patience{std::chrono::seconds(m_lockWaitSeconds)};; QThread::msleep(20)) {
        try {
            execute("PRAGMA journal_mode = WAL");
            return;
        } catch (const DatabaseFailure &failure) {
            if (failure.cause != DatabaseFailure::Cause::Busy || patience.hasExpired())
                throw;
        }
    }
}

SqliteStatement SqliteDatabase::prepare(const QString &statement)
{
    stopIfCancelled();
    sqlite3_stmt *prepared = nullptr;
    if (sqlite3_prepare_v2(m_handle, statement.toUtf8().constData(), -1, &prepared, nullptr) != SQLITE_OK)
        fail(statement);
    return {prepared, sqlite3_finalize};
}

void SqliteDatabase::fail(const QString &statement)
{
    m_exchange.reader.reset();
    const std::exception_ptr thrown = std::exchange(m_exchange.thrown, {});
    stopIfCancelled();
    if (thrown)
        std::rethrow_exception(thrown);
    using Cause = DatabaseFailure::Cause;
    const QString reason = QString::fromUtf8(sqlite3_errmsg(m_handle));
    switch (sqlite3_errcode(m_handle) & 0xff) {
    case SQLITE_ERROR: throw DatabaseFailure(Cause::Statement, reason, statement);
    case SQLITE_BUSY: throw DatabaseFailure(Cause::Busy, reason, statement);
    case SQLITE_READONLY:
        throw DatabaseFailure(Cause::Denied, Tr::tr("write access to %1 and its folder").arg(m_path),
                              statement);
    case SQLITE_FULL: throw fullDiskFailure(m_path, reason, statement);
    default: throw DatabaseFailure(Cause::Other, reason, statement);
    }
}

qint64 SqliteDatabase::run(const QString &statement)
{
    const qint64 before = sqlite3_total_changes64(m_handle);
    query(statement, [](std::span<const Value>) {});
    return sqlite3_total_changes64(m_handle) == before ? 0 : sqlite3_changes64(m_handle);
}

void SqliteDatabase::query(const QString &select, const RowHandler &handle)
{
    const SqliteStatement statement = prepare(select);
    std::vector<Value> row(sqlite3_column_count(statement.get()));
    int status = SQLITE_OK;
    while ((status = sqlite3_step(statement.get())) == SQLITE_ROW) {
        for (size_t i = 0; i < row.size(); ++i)
            row[i] = valueOf(sqlite3_column_value(statement.get(), int(i)));
        handle(row);
    }
    if (status != SQLITE_DONE)
        fail(select);
}

ResultColumns SqliteDatabase::describe(const QString &relation)
{
    const QString select = sql("SELECT * FROM %1 AS t", relation);
    const SqliteStatement statement = prepare(select);
    ResultColumns columns;
    for (int i = 0; i < sqlite3_column_count(statement.get()); ++i) {
        QString name = QString::fromUtf8(sqlite3_column_name(statement.get(), i));
        // SQLite calls a subquery's second `a` `a:1`.
        if (name.endsWith(":1") && findNamed(columns, name.chopped(2)))
            name.chop(2);
        columns.append(
            {name, typeOfSqliteDeclaration(QString::fromUtf8(sqlite3_column_decltype(statement.get(), i)))});
    }
    return columns;
}

bool SqliteDatabase::exists(const Name &table)
{
    return hasRows("main.sqlite_schema", sql("name = %1 COLLATE NOCASE", literal(sqliteTableName(table))));
}

bool SqliteDatabase::isCustomised(const Name &table, qsizetype)
{
    return hasRows("main.sqlite_schema",
                   sql("type <> 'table' AND name NOT GLOB 'sw_index_*' AND tbl_name = %1 COLLATE NOCASE",
                       literal(sqliteTableName(table))));
}

qint64 SqliteDatabase::bytesOf(const Name &table)
{
    return number(sql("SELECT sum((SELECT pgsize FROM dbstat('main', TRUE) WHERE name = s.name)) FROM "
                      "main.sqlite_schema AS s "
                      "WHERE tbl_name = %1 COLLATE NOCASE",
                      literal(sqliteTableName(table))));
}

void SqliteDatabase::limit(const QueryLimits &limits)
{
    // The main cache also sets the length of the runs of SQLite's sorter, of which each thread has one.
    const qint64 kib = qint64(limits.memoryMb) * 1024;
    executeAll({sql("PRAGMA cache_size = -%1", kib / 16), sql("PRAGMA temp.cache_size = -%1", kib / 16),
                sql("PRAGMA threads = %1", limits.threads > 1 ? limits.threads : 0)});
    m_operators.limit(kib * 1024 / 2, limits.threads > 1);
    m_lockWaitSeconds = limits.lockWaitSeconds;
}

qint64 SqliteDatabase::materialise(const QString &table, const ResultColumns &columns, const QString &select,
                                   const QStringList &order)
{
    execute(sql("CREATE TABLE %1 (sw_position INTEGER PRIMARY KEY, %2)", table,
                commas(dialect().declarations(columns))));
    return execute(sql("INSERT INTO %1 SELECT NULL, * FROM (%2)%3", table, select,
                       order.isEmpty() ? QString() : " ORDER BY " + commas(order)));
}

void SqliteDatabase::fill(const QString &table, const Columns &columns, std::unique_ptr<RowReader> reader)
{
    execute(sql("INSERT INTO %1 SELECT * FROM %2", table, stream(columns, std::move(reader))));
}

QString SqliteDatabase::stream(const Columns &columns, std::unique_ptr<RowReader> reader)
{
    QString table = dialect().scratchTable("sw_streamed");
    execute("DROP TABLE IF EXISTS " + table);
    m_exchange.declaration =
        sql("CREATE TABLE x (sw_line INTEGER, %1)", commas(dialect().declarations(resultColumns(columns))));
    execute(sql("CREATE VIRTUAL TABLE %1 USING sw_stream", table));
    m_exchange.table = table;
    m_exchange.columns = namesOf(columns);
    m_exchange.reader = std::move(reader);
    return table;
}

bool SqliteDatabase::tryLock(const QString &)
{
    if (m_lockCount == 0 && !m_lock.tryLock()) {
        if (m_lock.error() == QLockFile::LockFailedError)
            return false;
        throw Failure({.message = Tr::tr("The warehouse %1 cannot be locked, because no file can be written "
                                         "in its folder.")
                                      .arg(m_path)});
    }
    ++m_lockCount;
    return true;
}

void SqliteDatabase::unlock(const QString &)
{
    if (--m_lockCount == 0)
        m_lock.unlock();
}

void SqliteDatabase::begin()
{
    execute("BEGIN IMMEDIATE");
    if (const char *file = sqlite3_db_filename(m_handle, "main"); file && *file)
        m_flusher.emplace(QStringList{file, sqlite3_filename_wal(file)});
}

void SqliteDatabase::commit()
{
    try {
        execute("COMMIT");
    } catch (const DatabaseFailure &failure) {
        // A commit that was written but not synced is found again by whoever recovers the log.
        if ((sqlite3_errcode(m_handle) & 0xff) == SQLITE_IOERR)
            throw unsureCommit(failure.problem);
        throw;
    }
    m_flusher.reset();
}

void SqliteDatabase::rollBack() noexcept
{
    m_flusher.reset();
    // Some errors have rolled back already.
    if (sqlite3_get_autocommit(m_handle))
        return;
    const Watch unwatched(*this, nullptr);
    sqlite3_exec(m_handle, "ROLLBACK", nullptr, nullptr, nullptr);
}

} // namespace

std::unique_ptr<Database> openSqlite(const QString &path, Access access, const QTimeZone &zone)
{
    return std::make_unique<SqliteDatabase>(path, access, zone);
}

} // namespace starwright
