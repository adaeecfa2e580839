#include "engine/deploy/resultview.h"

namespace starwright {

QString resultViewSelect(const Project &project, const Dialect &dialect, const Name &view,
                         const RelationOfTable &relationOf)
{
    const Table &table = *project.tableBehind(view);
    const Table *parent = project.parentOf(table);
    const QString next = "lead(t.load_time) OVER (PARTITION BY t.hash_key ORDER BY t.load_time)";
    const QHash<Name, QString> validity = {
        {"valid_from", "t.load_time"},
        {"valid_to",
         sql("coalesce(%1, %2)", next, dialect.typed(literal(endOfTime), {TypeKind::TimestampTz}))},
        {"is_current", sql("(%1 IS NULL)", next)},
    };

    QStringList values;
    for (const Column &column : project.declaredColumns(view).value_or(Columns())) {
        const QString name = dialect.quoted(column.name);
        const QString stored = (parent && findNamed(parent->columns, column.name) ? "p." : "t.") + name;
        values.append(sql("%1 AS %2", table.isVault() ? validity.value(column.name, stored) : stored, name));
    }
    const QString rows = relationOf(view == table.resultName() ? storedTable(table) : storedHistory(table));
    QString select = sql("SELECT %1\nFROM %2 AS t", commas(values), rows);
    if (!parent)
        return select;
    // A row whose key has not yet reached the parent stays, with an empty business key.
    return sql("%1\nLEFT JOIN %2 AS p ON p.hash_key = t.hash_key", select, relationOf(storedTable(*parent)));
}

} // namespace starwright
