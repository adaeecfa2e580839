#pragma once

#include "model/name.h"

#include <functional>

namespace starwright {

/// A column of a Source, Transformation or Table.
struct ObjectColumn
{
    Name object;
    Name column;

    bool operator==(const ObjectColumn &) const = default;
    friend size_t qHash(const ObjectColumn &each, size_t seed = 0)
    {
        return qHashMulti(seed, each.object, each.column);
    }
};

/// A column of a result, and the columns that its value is made of.
struct DerivedColumn
{
    Name name;
    /// Without qualifiers; empty if the value is only handed on.
    QString expression;
    QList<ObjectColumn> origins;
};

using DerivedColumns = QList<DerivedColumn>;
/// The columns of an object that SQL names, each with itself as its origin.
using ColumnsOfObject = std::function<DerivedColumns(const Name &)>;

/// What the SELECT lists tell, through WITH, subqueries, `*` and UNION. Columns that only join or filter are
/// no origins. Of an INSERT, they are the columns that it names. It accepts any text.
DerivedColumns derivedColumnsOf(const QString &sql, const ColumnsOfObject &columnsOf);

} // namespace starwright
