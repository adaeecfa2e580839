#pragma once

#include "engine/database/database.h"

namespace starwright {

/// What keeping undo records needs that differs between the warehouses.
class UndoStorage
{
public:
    virtual ~UndoStorage() = default;

    /// Among the product's own.
    virtual bool mayCreateTables() = 0;
    /// A column that finds rows at no cost and is, as a rule, greatest in the newest. Empty if there is none.
    /// `ascendingKey` is the table's primary key, or empty.
    virtual QString insertionOrder(const Name &ascendingKey) const = 0;
    /// Whether a swap can stand in for emptying a table, without its readers or triggers noticing.
    virtual bool swapsUnnoticed(const Name &table) = 0;
    /// What to run in place of dropping `replaced`, the SQL for the table that a swap takes out of `table`.
    /// It keeps the rows alone, under a name of the product's own.
    virtual QStringList keep(const Name &table, const QString &replaced, const Name &kept) = 0;
    /// Keeps others from writing to a table until the transaction ends.
    virtual void lock(const Name &table) = 0;
};

std::unique_ptr<UndoStorage> sqliteUndoStorage(Database &database);
std::unique_ptr<UndoStorage> postgresUndoStorage(Database &database);

} // namespace starwright
