#pragma once

#include "engine/database/dialect.h"

// The three ways in which a load changes rows. They are values, so that both the statement and what undo must
// keep follow from them. None reads another table of the warehouse than the one that it changes.
namespace starwright {

/// A statement that changes one table, in pieces between which the table is to stand. It reads no other table
/// of the warehouse.
using Write = QStringList;

struct RowInsert
{
    /// None stands for all, in their order.
    Names columns;
    /// A SELECT, in pieces between which the table is to stand.
    Write select;
    /// The columns that tell a plain Table's rows apart, if there are any.
    Names key;

    /// All of the statement that follows the table's name.
    Write tail(const Dialect &dialect) const;
    Write statement(const Dialect &dialect) const { return Write{"INSERT INTO "} + tail(dialect); }
};

/// The table is `t`, and each of its rows may match only one row of `from`.
struct RowUpdate
{
    struct Assignment
    {
        Name name;
        QString value;
    };

    QList<Assignment> assignments;
    /// One relation with its alias, or empty.
    QString from;
    QString where;
    Names key;

    Write statement(const Dialect &dialect) const;
};

/// The table is `t`.
struct RowDelete
{
    QString where;
    Names key;

    Write statement() const { return {"DELETE FROM ", " AS t WHERE " + where}; }
};

} // namespace starwright
