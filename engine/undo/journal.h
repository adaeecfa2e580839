#pragma once

#include "engine/sql/rowwrites.h"
#include "engine/undo/undorecords.h"

namespace starwright {

/// Keeps what it takes to undo a run, in the transactions that write. Each function is given a write, which
/// it carries out by `perform` after it has kept what that changes, and returns the number of rows written.
class UndoJournal
{
public:
    using Perform = std::function<std::optional<qint64>()>;

    /// So many of the rows that a run inserts into a table are kept, to notice an edit by hand.
    static constexpr qint64 sampledRows = 1000;

    UndoJournal(const Project &project, Database &database, qint64 processId, std::atomic<qint64> &steps);

    qint64 insert(const StoredTable &stored, const RowInsert &rows, const Perform &perform);
    qint64 update(const StoredTable &stored, const RowUpdate &rows, const Perform &perform);
    qint64 remove(const StoredTable &stored, const RowDelete &rows, const Perform &perform);
    /// Comes before a table's rows are replaced. Returns the swap to do that by, which keeps the old rows, or
    /// nothing if the table is to be emptied.
    std::optional<Database::Swap> replace(const StoredTable &stored, Replacement how);
    /// Comes after it.
    void noteFilled(const StoredTable &stored, qint64 rows);
    /// Notes a write that cannot be taken back.
    void obstruct(const Name &table, UndoEntry::Obstacle why);

    /// Comes just before the transaction's commit, and `committed` or `rolledBack` after its end.
    void save();
    void committed() { m_committed = m_entries; }
    void rolledBack() { m_entries = m_committed; }

private:
    struct OpenEntry : UndoEntry
    {
        StoredTable stored;
        qint64 sampled = 0;
        bool isSampleStale = false;
        bool isSaved = false;
    };

    bool keepsRows(const StoredTable &stored);
    OpenEntry *latestEntry(const Name &table);
    OpenEntry &entryFor(const StoredTable &stored, const Names &key);
    QString insertionOrder(const StoredTable &stored) const;
    QString rowsTable(OpenEntry &entry);
    bool touchesNothing(const StoredTable &stored, const QString &relation, const QString &condition);
    qint64 keep(const QString &statement);
    /// Lists the rows `t` of what stands after FROM, with more values for the table of rows.
    qint64 keepRows(OpenEntry &entry, int sign, const QString &from,
                    const QList<RowUpdate::Assignment> &more = {});
    /// It may add an entry, after which no reference to one holds.
    void account(OpenEntry &entry, qint64 kept, qint64 written);
    void sample(OpenEntry &entry);

    Database &m_database;
    const Dialect &m_dialect;
    const std::unique_ptr<UndoStorage> m_storage;
    const qint64 m_processId;
    std::atomic<qint64> &m_steps;
    /// Why no rows are kept at all. It is found out at the first write.
    std::optional<UndoEntry::Obstacle> m_hindrance;
    QList<OpenEntry> m_entries;
    QList<OpenEntry> m_committed;
};

} // namespace starwright
