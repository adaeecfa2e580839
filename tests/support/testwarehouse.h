#pragma once

#include "model/project.h"

namespace starwright {

enum class TestDatabase { Sqlite, Postgres };

/// Adds the data column `database` to a data-driven test, with a row for each.
void addDatabaseRows();

/// A connection to a new, empty warehouse. Nothing for PostgreSQL where `./dev test` has not started one.
std::optional<Connection> newWarehouse(TestDatabase database);

/// The rows of a query as text, with `NULL` for NULL. SQL names tables as `{DWH.DIM_Customer}` or
/// `{sw_runs}`.
QList<QStringList> queryWarehouse(const Project &project, const QString &select);
/// The same for a statement, as someone might run it by hand.
void alterWarehouse(const Project &project, const QString &statement);
/// The sorted rows of those of these tables that exist, each after a line with its name and columns.
QMap<Name, QStringList> dumpTables(const Project &project, const Names &tables);

} // namespace starwright

Q_DECLARE_METATYPE(starwright::TestDatabase)
