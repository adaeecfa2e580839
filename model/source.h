#pragma once

#include "model/column.h"
#include "model/problem.h"

#include <QStringList>

namespace starwright {

/// Columns of a Source whose values are those of another Source's columns.
struct ForeignKey
{
    Names columns;
    Name references;
    Names referencedColumns;

    bool operator==(const ForeignKey &) const = default;
};

/// Rows from outside the model: a file, or a table or query of a database.
struct Source
{
    Name name;
    Name id;
    QString description;
    Name connection;
    /// Exactly one of these three is set.
    QString file;
    QString table;
    QString query;
    Columns columns;
    QStringList nullValues = {QString("")};
    /// How a file's row of units or totals starts. Only the first row below the header and the last rows are
    /// passed over for it.
    QStringList skipRows;

    /// Empty or 0 where the file itself settles them. `headerRow` counts from 1.
    QString delimiter;
    int headerRow = 0;
    QString decimalSeparator;
    QString encoding;
    QString sheet;
    QString range;

    /// As the table's database declares them. Wizards propose from them, and no load relies on them.
    Names key;
    QList<ForeignKey> foreignKeys;

    ObjectRef ref() const { return {ObjectKind::Source, name}; }
    bool operator==(const Source &) const = default;
};

} // namespace starwright
