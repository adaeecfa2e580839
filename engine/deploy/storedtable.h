#pragma once

#include "engine/database/dialect.h"
#include "model/project.h"

namespace starwright {

/// A table as the warehouse holds it: a Table, its history, or one of the product's own records.
struct StoredTable
{
    struct Index
    {
        Names columns;
        bool isUnique = true;
    };

    Name name;
    Columns columns;
    /// An integer column, or empty.
    Name primaryKey;
    /// Whether rows arrive in no order of that key. It then has an index, and rows are not stored in its
    /// order.
    bool isScattered = false;
    QList<Index> indexes;
    /// The row that it starts with, as SQL constants; empty if there is none.
    QHash<Name, QString> firstRow;
};

/// The bounds of history.
constexpr auto beginningOfTime = "1900-01-01 00:00:00";
constexpr auto endOfTime = "9999-12-31 00:00:00";

StoredTable storedTable(const Table &table);
StoredTable storedHistory(const Table &table);
/// The Table and, if it has one, its history.
QList<StoredTable> storedTables(const Table &table);
/// By the name of a Table of the project or of its history.
StoredTable storedTable(const Project &project, const Name &name);

/// The columns that, with the source system, tell a Dimension's or Fact's rows apart.
Names keyColumns(const Table &table);
/// SQL for what a stored row holds in a column that is added later.
QString addedValue(const Dialect &dialect, const StoredTable &stored, const Column &column);

/// Whether a column holds keys, which compare by their bytes.
bool sortsByBytes(const StoredTable &stored, const Column &column);
/// `table` is the SQL for where it is to be, and `indexPrefix` is unique to that place.
QString createStatement(const Dialect &dialect, const StoredTable &stored, const QString &table);
QStringList indexStatements(const Dialect &dialect, const StoredTable &stored, const QString &table,
                            const QString &indexPrefix);
QStringList firstRowStatements(const StoredTable &stored, const QString &table);
/// All that creates it in the warehouse.
QStringList deployStatements(const Dialect &dialect, const StoredTable &stored);

} // namespace starwright
