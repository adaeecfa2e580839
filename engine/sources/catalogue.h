#pragma once

#include "engine/sources/proposal.h"

namespace starwright {

/// A table or view of a source database.
struct DatabaseTable
{
    /// Empty where the connection leads to only one.
    QString schema;
    QString name;
    bool isView = false;

    /// As a Source's `table` spells it: `orders`, `sales.orders` or `sales."orders.2025"`.
    QString spelling() const;
    static DatabaseTable spelled(const QString &spelling);

    bool operator==(const DatabaseTable &) const = default;
};

using DatabaseTables = QList<DatabaseTable>;

/// The one table that a spelling stands for if case is ignored, and the schema too where it names none.
std::optional<DatabaseTable> tableMeant(const QString &spelling, const DatabaseTables &tables);

/// Connects, and says to what, such as "PostgreSQL 15.4". A `password` is tried in place of the connection's.
Result<QString> testConnection(const Project &project, const Connection &connection,
                               const std::optional<QString> &password = {});

/// The tables and views that a connection of the project can see, in order of schema and name.
Result<DatabaseTables> listTables(const Project &project, const Name &connection, Job &job);

/// A Source for each table, named `STG.<table>` or the next unused name, with its key and those foreign keys
/// that lead to one of these or to a Source that the project has. Rows are not counted.
Result<QList<ProposedSource>> proposeTables(const Project &project, const Name &connection,
                                            const DatabaseTables &tables, Job &job);

/// The SQLite file that a connection leads to, also through that database's ODBC driver; empty for others.
QString sqliteFileOf(const Project &project, const Connection &connection);

} // namespace starwright
