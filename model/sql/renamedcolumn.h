#pragma once

#include "model/name.h"

#include <functional>

namespace starwright {

/// A column's new name.
struct ColumnRename
{
    /// All names under which an object with the column is read.
    Names objects;
    Name old;
    Name name;
};

struct RenamedSql
{
    QString sql;
    /// Whether a `*` hands the column on, so that the result has the new name too.
    bool renamesResult = false;
    /// Whether a NATURAL JOIN reads the object, and so might match other rows without a word.
    bool joinsNaturally = false;
};

/// Rewrites the names that are certain to mean the column. The others stay, and the database will miss them.
/// A result column keeps its name through AS. `isKnownToHave` tells whether another object has such a column.
RenamedSql withRenamedColumn(const QString &sql, const ColumnRename &rename,
                             const std::function<bool(const Name &object)> &isKnownToHave);

} // namespace starwright
