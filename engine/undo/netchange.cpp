#include "engine/undo/netchange.h"

namespace starwright {
namespace {

/// Whether the run wrote each row at most once, and changed it, so that nothing cancels out.
bool isNetAlready(Database &database, const UndoEntry &entry, const ResultColumns &columns)
{
    if (entry.key.isEmpty() || !entry.mergedRows.isEmpty())
        return false;
    const Dialect &dialect = database.dialect();
    QStringList keeps = {sql("%1 IS NOT NULL", undoAssigned)};
    for (qsizetype i = 0; i < columns.size(); ++i) {
        keeps.append(sql("(substr(%1, %2, 1) = '0' OR %3 IS NOT DISTINCT FROM %4)", undoAssigned, i + 1,
                         undoNewValue(i), dialect.quoted(columns[i].name)));
    }
    const QString rows = dialect.table(entry.rowsTable());
    return !database.hasRows(rows, allOf(keeps))
           && !database.hasRows(sql("(SELECT 1 FROM %1 WHERE %2 <> 0 GROUP BY %3 HAVING count(*) > 1)", rows,
                                    undoSign, commas(dialect.quotedAll(entry.key))),
                                "TRUE");
}

} // namespace

NetChange::NetChange(Database &database, const UndoEntry &entry, Part part)
    : columns(entry.listedColumns(database)), table(database.newScratchTable("net")),
      m_dialect(database.dialect()), m_entry(entry)
{
    ResultColumns numbered;
    QStringList values;
    QStringList counts = {"sum(sw_count) FILTER (WHERE sw_count > 0)",
                          "-sum(sw_count) FILTER (WHERE sw_count < 0)"};
    for (const ResultColumn &column : std::as_const(columns)) {
        numbered.append({sql("c%1", numbered.size()), column.type});
        values.append(sql("r.%1 AS %2", m_dialect.quoted(column.name), numbered.last().name.text()));
        counts.append(sql("count(*) FILTER (WHERE sw_count > 0 AND %1 IS NULL)", value(column.name)));
    }
    const bool isSummed = part == Part::Sample || !isNetAlready(database, entry, columns);
    const QString count = part == Part::Sample
                              ? "count(*)"
                              : sql(isSummed ? "CAST(sum(%1) AS bigint)" : "CAST(%1 AS bigint)", undoSign);
    QString select = sql("SELECT %1, %2 AS sw_count FROM %3 AS r WHERE %4 %5 0", commas(values), count,
                         entry.listedRows(database), undoSign, part == Part::Sample ? "=" : "<>");
    if (isSummed)
        select +=
            sql(" GROUP BY %1 HAVING %2 <> 0", commas(m_dialect.quotedAll(namesOf(columns), "r.")), count);
    database.materialise(table, numbered << ResultColumn{"sw_count", Type{TypeKind::Integer}}, select, {});
    const QList<qint64> numbers = database.numbers(sql("SELECT %1 FROM %2 AS n", commas(counts), table));
    added = numbers[0];
    taken = numbers[1];
    for (qsizetype i = 0; i < columns.size(); ++i) {
        if (numbers[i + 2] == 0)
            m_filled.append(columns[i].name);
    }
}

QString NetChange::value(const Name &column, const char *alias) const
{
    return sql("%1.c%2", alias, namesOf(columns).indexOf(column));
}

QStringList NetChange::values(const Names &names) const
{
    QStringList result;
    for (const Name &name : names)
        result.append(value(name));
    return result;
}

QString NetChange::agreesIn(const Names &key) const
{
    QStringList conditions;
    for (const Name &column : key)
        conditions.append(sql("t.%1 = %2", m_dialect.quoted(column), value(column)));
    return allOf(conditions);
}

QString NetChange::isAdded() const
{
    // A server joins by hash or index only on `=`.
    QStringList conditions = {"n.sw_count > 0", agreesIn(m_filled)};
    for (const ResultColumn &column : columns) {
        if (!m_filled.contains(column.name))
            conditions.append(
                sql("t.%1 IS NOT DISTINCT FROM %2", m_dialect.quoted(column.name), value(column.name)));
    }
    return allOf(conditions);
}

QString NetChange::beside() const
{
    return sql(m_entry.ownRows == UndoEntry::OwnRows::ByProcessId ? "%2 AS n CROSS JOIN %1 AS t"
                                                                  : "%1 AS t CROSS JOIN %2 AS n",
               m_dialect.table(m_entry.table), table);
}

QString NetChange::found() const
{
    return sql(
        "(SELECT n.sw_position, max(n.sw_count) AS sw_count, count(*) AS sw_found FROM %1 WHERE %2 GROUP "
        "BY n.sw_position)",
        beside(), isAdded());
}

} // namespace starwright
