#pragma once

#include "engine/load/shape.h"
#include "engine/load/steplog.h"
#include "engine/run/run.h"
#include "engine/sql/workspace.h"

namespace starwright {

/// What all the loads of one run or test share.
struct RunContext
{
    Workspace &space;
    Job &job;
    const RunOptions &options;
    qint64 processId = 0;
    /// In UTC.
    QDateTime clock;
};

/// What each step of one load's chain works with.
struct LoadContext : RunContext
{
    LoadContext(const RunContext &run, const Load &loaded, LoadReport &outcome);
    ~LoadContext();
    Q_DISABLE_COPY_MOVE(LoadContext)

    Database &database;
    const Dialect &dialect;
    const Load &load;
    const Table &table;
    const StoredTable stored;
    const Shape shape;
    LoadReport &report;
    StepLog steps{database, report};
    /// What slices have committed, which stays if the load then fails, and the day before which they end.
    Counts kept;
    QDate keptUntil;
    /// For a transcript, which shows the statements that rows would need though there are none.
    bool takesNoShortcuts = false;

    bool isTest() const { return space.access == Access::Read; }
    /// A multi-version load writes a version that deletes like any other.
    bool writes(Mark mark) const
    {
        return shape.versions == Versions::All || marksOf(load, table).testFlag(mark);
    }
    /// Whether a delete is a flag.
    bool flagsDeletes() const
    {
        return table.kind == TableKind::Dimension || table.kind == TableKind::Satellite;
    }
    /// What to select the table's rows from.
    QString target() const { return space.tables.read(stored); }
    /// Whether the row `t` belongs to the Load's source system.
    QString ownsRow() const;
    /// Whether the row `t` is any but the unknown member.
    QString isRealRow() const;
    bool holdsOwnRows() const;
    /// Whether the table's row `t` has the key of the staged row with this alias.
    QString sameKey(const QString &alias) const;
    /// The new `update_process_ids` of the row `t`.
    QString updatedProcessIds() const;
    QString clockLiteral() const;

    /// Null where the SQL forms of the operators are to be used.
    NativeOperators *native() const;
    /// A scratch table of a SELECT's rows, which in a run lasts as long as the load. See
    /// `Database::materialise`.
    struct Scratch
    {
        QString table;
        qint64 rows = 0;
    };
    Scratch materialise(const char *purpose, const ResultColumns &columns, const QString &select,
                        const QStringList &order = {});
    /// SQL for one that the caller creates.
    QString newScratchTable(const char *purpose)
    {
        return m_scratchTables.emplace_back(database.newScratchTable(purpose));
    }
    void reportScratch(qint64 rowsAdded) const;
    /// It must be called before a stage is updated.
    void makeWritable(const QString &scratchTable) const;
    void index(const QString &scratchTable, const QStringList &columns) const;

    Failure failure(const QString &field, const QString &message) const;
    void warn(const QString &message) const { report.warnings.append(message); }

private:
    QStringList m_scratchTables;
};

/// A value of a row for a message: in quotes, on one line and not too long.
QString quotedValue(const QString &value);
/// A count for a message, with its digits grouped.
QString grouped(qint64 count);
/// The items with commas between them, and a sign that there are more if `total` is greater.
QString someOf(const QStringList &items, qint64 total);

} // namespace starwright
