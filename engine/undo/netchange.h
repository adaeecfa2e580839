#pragma once

#include "engine/undo/undorecords.h"

namespace starwright {

/// An entry's listed rows without those that cancel out, in a scratch table. Its `sw_count` says how often
/// the run added a row, or, if it is negative, took it away.
class NetChange
{
public:
    enum class Part { Listed, Sample };

    NetChange(Database &database, const UndoEntry &entry, Part part);

    /// Those of the stored table at the time of the run.
    ResultColumns columns;
    QString table;
    qint64 added = 0;
    qint64 taken = 0;

    /// A column's value in the row with this alias. They are numbered, since users' names can be anything.
    QString value(const Name &column, const char *alias = "n") const;
    QStringList values(const Names &names) const;
    /// Whether the stored table's row `t` has the values of the row `n` in these columns, which hold no NULL.
    QString agreesIn(const Names &key) const;
    /// Whether `t` is the added row `n`.
    QString isAdded() const;
    /// What to select `t` and `n` from, for a join that goes by an index if the stored table has one.
    QString beside() const;
    /// The `sw_position` and `sw_count` of each added row that the stored table holds, `sw_found` times.
    QString found() const;

private:
    const Dialect &m_dialect;
    UndoEntry m_entry;
    /// The columns in which no added row has NULL.
    Names m_filled;
};

} // namespace starwright
