#pragma once

#include "model/name.h"

namespace starwright {

/// A place where a SELECT names an object.
struct SqlReference
{
    enum class Use { Table, AliasedTable, ColumnQualifier };

    Name name;
    qsizetype start = 0;
    qsizetype length = 0;
    Use use = Use::Table;
};

/// The names after FROM, JOIN, INTO and UPDATE, less the statement's own WITH names and table functions, and
/// the `Schema.Name` of each `Schema.Name.column`. In order of position.
QList<SqlReference> sqlReferences(const QString &sql);

/// `Schema.Name` as people write it in SQL.
QString sqlObjectSpelling(const Name &name);

} // namespace starwright
