#pragma once

#include "engine/database/dialect.h"
#include "engine/failure.h"
#include "engine/sources/rowreader.h"
#include "model/querylimits.h"

namespace starwright {

class NativeOperators;

/// A statement that the database did not carry out.
class DatabaseFailure : public Failure
{
public:
    enum class Cause { Statement, Denied, Busy, Other };

    DatabaseFailure(Cause why, const QString &words, const QString &statement);

    Cause cause;
    /// The database's own words.
    QString reason;
};

/// A row of a small result, as text. NULL is a null string.
using Record = QStringList;

/// A connection to the warehouse. One thread at a time may use it. All its functions throw `Failure`.
class Database
{
public:
    /// While one lives, cancelling its job breaks into the database's statements.
    class Watch
    {
    public:
        /// Without a job, nothing can break in: for work that must follow a cancel.
        Watch(Database &database, Job *job);
        ~Watch();
        Q_DISABLE_COPY_MOVE(Watch)

    private:
        Database &m_database;
        Job *m_previous;
    };

    using RowHandler = std::function<void(std::span<const Value>)>;

    virtual ~Database() = default;

    virtual const Dialect &dialect() const = 0;
    virtual ValueRules valueRules() const = 0;
    /// Whether a query's columns hold only values of the types that `describe` gives.
    virtual bool enforcesTypes() const = 0;

    /// Returns the number of rows written.
    qint64 execute(const QString &statement);
    /// From now on, `execute` and `records` add their statements to this list, unless that is null. Returns
    /// the list so far.
    QStringList *transcribeTo(QStringList *statements) { return std::exchange(m_transcript, statements); }
    /// Adds a statement to that list without running it.
    void transcribe(const QString &statement);
    /// A server's values all come as text.
    virtual void query(const QString &select, const RowHandler &handle) = 0;
    /// The columns of anything that can stand after FROM. It reads no row.
    virtual ResultColumns describe(const QString &relation) = 0;
    virtual bool exists(const Name &table) = 0;
    /// Whether someone has given it what dropping it would take along: more than `ownIndexes` indexes, a
    /// trigger or a grant.
    virtual bool isCustomised(const Name &table, qsizetype ownIndexes) = 0;
    /// With its indexes.
    virtual qint64 bytesOf(const Name &table) = 0;
    virtual qint64 scratchBytes() = 0;
    /// Once for a connection. The key is never part of a statement's text.
    virtual void useTokenKey(const QByteArray &key) = 0;
    /// They hold until others are set.
    virtual void limit(const QueryLimits &limits) = 0;

    /// The statements that put a second table in a table's place, with all that hangs on the first.
    struct Swap
    {
        QStringList before;
        /// The table that is to be filled between the two.
        QString filled;
        QStringList after;
    };
    /// The statements that take a table's indexes off for a large first fill, where that pays and holds up no
    /// reader.
    virtual Swap withoutIndexes(const Name &) { return {}; }
    /// In a transaction, it keeps others from changing the table from now on.
    virtual Swap swap(const Name &table, Replacement how) = 0;

    /// Creates a scratch table of a SELECT's rows, numbered from 1 in a first column `sw_position`.
    /// `order` names columns of the SELECT, which are `columns`. Returns the number of rows.
    virtual qint64 materialise(const QString &table, const ResultColumns &columns, const QString &select,
                               const QStringList &order) = 0;
    /// Adds a reader's rows to a table from `createSourceTable`.
    virtual void fill(const QString &table, const Columns &columns, std::unique_ptr<RowReader> reader) = 0;
    /// What to select a reader's rows from, with the line as `sw_line`. They may be there for one scan only.
    virtual QString stream(const Columns &columns, std::unique_ptr<RowReader> reader) = 0;

    /// The surrogate key of a Dimension's row, or NULL, in a SELECT that has `join` after its FROM.
    struct Lookup
    {
        QString join;
        QString key;
    };
    virtual Lookup lookUp(const QString &dimension, const QString &sourceSystem, const QString &sourceId,
                          const QString &alias) = 0;

    /// Null where the database sorts and joins well by itself.
    virtual NativeOperators *native() { return nullptr; }

    /// A lock against other runs, which dies with the process. Where the warehouse has only one writer, all
    /// keys stand for the same lock.
    virtual bool tryLock(const QString &key) = 0;
    virtual void unlock(const QString &key) = 0;

    virtual void begin() = 0;
    virtual void commit() = 0;
    virtual void rollBack() noexcept = 0;

    void executeAll(const QStringList &statements);
    QList<Record> records(const QString &select);
    /// The first row's values; 0 for NULL.
    QList<qint64> numbers(const QString &select);
    qint64 number(const QString &select) { return numbers(select).value(0); }
    /// In the condition, the relation is `t`.
    qint64 count(const QString &relation, const QString &condition = "TRUE");
    bool hasRows(const QString &relation, const QString &condition);

    /// An unused name for a scratch table or index.
    QString unusedScratchName(const char *purpose);
    /// SQL for a scratch table that does not exist yet.
    QString newScratchTable(const char *purpose)
    {
        return dialect().scratchTable(unusedScratchName(purpose));
    }
    /// Creates a scratch table and returns its SQL.
    QString createScratchTable(const char *purpose, const ResultColumns &columns);
    /// The same for a table that `fill` can fill.
    QString createSourceTable(const Columns &columns);

protected:
    virtual qint64 run(const QString &statement) = 0;
    Job *job() const { return m_job; }
    void stopIfCancelled() const;
    /// Tells how to break into statements, if polling `job` is not enough.
    virtual std::function<void()> interrupter() { return {}; }

private:
    void watch(Job *job);

    Job *m_job = nullptr;
    QStringList *m_transcript = nullptr;
    int m_scratchCount = 0;
};

/// Rolls back unless it was committed.
class Transaction
{
public:
    explicit Transaction(Database &database) : m_database(database) { database.begin(); }
    ~Transaction();
    Q_DISABLE_COPY_MOVE(Transaction)

    void commit();

private:
    Database &m_database;
    bool m_isOpen = true;
};

enum class Access {
    /// Only scratch tables can be written, and an SQLite file is not created.
    Read,
    Write,
};

std::unique_ptr<Database> openWarehouse(const Project &project, Access access);
/// An empty SQLite warehouse that is no file.
std::unique_ptr<Database> openEmptyWarehouse(const Project &project);
/// The dialect of a project's warehouse, without connecting to it.
std::unique_ptr<Dialect> warehouseDialect(const Project &project);

} // namespace starwright
