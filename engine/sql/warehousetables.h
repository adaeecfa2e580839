#pragma once

#include "engine/deploy/foresight.h"
#include "engine/sql/rowwrites.h"

namespace starwright {

class UndoJournal;

/// Where the warehouse's tables are read and written.
///
/// With `Access::Read` the warehouse is left alone. Writes are held back, and only if a table is then read is
/// it copied to scratch space and written there: the table plus its Delta. One that is not deployed is stood
/// in for.
class WarehouseTables
{
public:
    WarehouseTables(const Project &project, Database &database, Access access)
        : m_database(database), m_access(access), m_foresight(makeForesight(project, database))
    {}

    /// What to select from to find the table as all writes so far have left it, with the model's columns.
    QString read(const StoredTable &stored);
    /// From now on, writes keep what it takes to undo them. All of a run's connections share `steps`, which
    /// counts their records.
    void keepUndoRecords(const Project &project, qint64 processId, std::atomic<qint64> &steps);

    // These return the number of rows written, unless the write is held back.
    std::optional<qint64> insert(const StoredTable &stored, const RowInsert &rows);
    std::optional<qint64> update(const StoredTable &stored, const RowUpdate &rows);
    std::optional<qint64> remove(const StoredTable &stored, const RowDelete &rows);
    /// Any other statement that changes rows. The run can then not be undone.
    std::optional<qint64> writeManually(const StoredTable &stored, const Write &change);
    /// A statement that an undo leaves in force: one about indexes, work tables or used keys.
    std::optional<qint64> writeForGood(const StoredTable &stored, const Write &change);
    /// Gives a table the rows of `insert` in place of its own.
    void replace(const StoredTable &stored, Replacement how, const RowInsert &rows);
    /// The greatest primary key that the table has ever held.
    qint64 lastKey(const StoredTable &stored);
    /// Remembers that key, so that it is not used again whatever becomes of its row.
    void noteLastKey(const StoredTable &stored);
    /// An empty scratch table like this one.
    QString standIn(const StoredTable &stored) { return copy(stored, {}); }

    /// For a transcript: from now on all tables are taken to be empty and stay so, and swaps are shown as
    /// they are.
    void emptyAll() { m_isAllEmpty = true; }
    /// SQL with the warehouse's tables in place of their stand-ins.
    QString withRealNames(QString text) const;

    /// The writes since the last of these are all or nothing. The transaction starts with the first write.
    void commit();
    void rollBack();

private:
    struct State
    {
        /// Empty until it is first read.
        QString relation;
        QList<Write> heldBack;
    };

    State deployed(const StoredTable &stored);
    /// Starts the transaction, if the warehouse is written. Returns the journal, if there is one.
    UndoJournal *beginWrite();
    QString copy(const StoredTable &stored, const QString &original);

    Database &m_database;
    Access m_access;
    std::unique_ptr<Foresight> m_foresight;
    QHash<Name, State> m_states;
    QHash<Name, State> m_committedStates;
    std::optional<Transaction> m_transaction;
    std::shared_ptr<UndoJournal> m_journal;
    bool m_isAllEmpty = false;
};

} // namespace starwright
