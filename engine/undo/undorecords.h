#pragma once

#include "engine/database/undostorage.h"
#include "engine/deploy/storedtable.h"

namespace starwright {

/// A row of `sw_undo`: what one run did to one stored table, and where the rows that take it back are.
///
/// Its listed rows have the stored table's columns and `sw_undo_sign`, which is -1 for a row as it was before
/// a write and 1 for a row as a write left it. Their order does not matter: what does not cancel out is the
/// run's net change. Rows that `ownRows` covers are not among them, but for a sample with the sign 0, by
/// which an edit by hand shows.
///
/// In its `rowsTable` an update's two rows are one: the old row, a text with a 1 for each column that was
/// assigned, and those columns' new values.
struct UndoEntry
{
    /// Which of the table's rows are known to be the run's own without being listed.
    enum class OwnRows { None, ByProcessId, All };
    /// Why the run cannot be undone. It also keeps all earlier ones from it.
    enum class Obstacle { None, Manual, Truncate, Deploy, Expired, Off, Denied, Inexact };

    qint64 processId = 0;
    /// A later one is undone first. A table has several if the run replaced it after changing it, or wrote it
    /// on several connections.
    qint64 step = 0;
    Name table;
    OwnRows ownRows = OwnRows::None;
    qint64 ownCount = 0;
    /// The value of `UndoStorage::insertionOrder` above which the own rows are looked for first.
    qint64 ownAbove = 0;
    /// The columns that tell the listed rows apart, if there are any.
    Names key;
    bool hasRows = false;
    /// Whether `replacedTable` holds all the rows that the table had.
    bool hasReplaced = false;
    Obstacle obstacle = Obstacle::None;
    /// The `rowsTable` of each entry that `mergedByTable` has added to this one.
    Names mergedRows;

    Name rowsTable() const { return sql("sw_undo_%1_%2", processId, step); }
    Name replacedTable() const { return rowsTable().text() + "_replaced"; }
    /// What to select the listed rows from.
    QString listedRows(Database &database) const;
    /// Their columns, without the sign.
    ResultColumns listedColumns(Database &database) const;
    /// Whether the table's row `t` is one of the own rows.
    QString isOwn() const;
    /// What removes the two tables.
    QStringList dropStatements(const Dialect &dialect) const;

    bool operator==(const UndoEntry &) const = default;
};

constexpr auto undoSign = "sw_undo_sign";
constexpr auto undoAssigned = "sw_undo_assigned";

inline QString undoNewValue(qsizetype column)
{
    return sql("sw_undo_new_%1", column + 1);
}

std::unique_ptr<UndoStorage> undoStorage(const Project &project, Database &database);
/// Whether its rows hold the process id of the run that inserted them.
bool namesInsertingRun(const StoredTable &stored);

/// Those of `sw_undo AS t` that meet a condition, in the order in which they are undone.
QList<UndoEntry> undoEntries(Database &database, const QString &condition);
/// With what a run did to a table on several connections as one entry.
QList<UndoEntry> mergedByTable(const QList<UndoEntry> &entries);
/// In place of the one of its run and step.
void saveUndoEntry(Database &database, const UndoEntry &entry);
/// Drops the records of all but so many of the latest runs that changed something. It is a transaction.
void expireUndoRecords(Database &database, int keptRuns);

/// The statements for the transaction that changes what a Table's stored rows look like or mean: a rename,
/// retype or drop, of the Table or of a column, tokenising, a change of kind, keys or history. An added
/// column needs none. `table` is its name as it is deployed before that.
///
/// The last run that touched it can then no longer be undone, nor any before it, and their records are
/// dropped, with any clear value in them. The statements of several calls may be run together, in any order.
QStringList undoForgetting(Database &database, const Name &table,
                           UndoEntry::Obstacle why = UndoEntry::Obstacle::Deploy);

} // namespace starwright
