#include "engine/sql/rowwrites.h"

namespace starwright {

Write RowInsert::tail(const Dialect &dialect) const
{
    Write pieces = select;
    pieces.first().prepend(columns.isEmpty() ? " " : sql(" (%1)\n", commas(dialect.quotedAll(columns))));
    return pieces;
}

Write RowUpdate::statement(const Dialect &dialect) const
{
    QStringList list;
    for (const Assignment &assignment : assignments)
        list.append(sql("%1 = %2", dialect.quoted(assignment.name), assignment.value));
    return {"UPDATE ", sql(" AS t SET %1\n%2WHERE %3", commas(list),
                           from.isEmpty() ? from : sql("FROM %1 ", from), where)};
}

} // namespace starwright
