#include "engine/undo/reversal.h"

#include "engine/load/loadcontext.h"
#include "engine/sql/rowwrites.h"
#include "model/tr.h"

namespace starwright {

std::optional<QString> lacksShape(Database &database, const UndoEntry &entry)
{
    const Dialect &dialect = database.dialect();
    const QString name = entry.table.text();
    if (!database.exists(entry.table))
        return Tr::tr("%1 is no longer in the warehouse.").arg(name);
    const ResultColumns actual = database.describe(dialect.table(entry.table));
    for (const Name &kept :
         {entry.hasRows ? entry.rowsTable() : Name(), entry.hasReplaced ? entry.replacedTable() : Name()}) {
        if (kept.isEmpty())
            continue;
        if (!database.exists(kept))
            return Tr::tr("The table %1, which held the earlier rows of %2, was dropped.")
                .arg(kept.text(), name);
        for (const ResultColumn &column : kept == entry.rowsTable()
                                              ? entry.listedColumns(database)
                                              : database.describe(dialect.table(kept))) {
            const ResultColumn *found = findNamed(actual, column.name);
            if (!found || found->type != column.type)
                return Tr::tr("The column %1 of %2 has since been renamed, retyped or dropped.")
                    .arg(column.name.text(), name);
        }
    }
    return {};
}

Reversal::Reversal(const Project &project, Database &database, UndoEntry entry)
    : m_project(project), m_database(database), m_dialect(database.dialect()), m_entry(std::move(entry)),
      m_table(m_dialect.table(m_entry.table)), m_effect{m_entry.table}, m_isOwn(m_entry.isOwn())
{
    if (m_entry.hasReplaced)
        m_replacedRows = database.count(m_dialect.table(m_entry.replacedTable()));
    if (m_entry.ownRows == UndoEntry::OwnRows::ByProcessId) {
        const bool hasKey = m_entry.key.size() == 1;
        const QString order =
            undoStorage(project, database)->insertionOrder(hasKey ? m_entry.key[0] : Name());
        const QString isNewest = sql("%1 AND t.%2 > %3", m_isOwn, order, m_entry.ownAbove);
        if (!order.isEmpty()
            && (m_entry.ownCount == 0 || database.count(m_table, isNewest) == m_entry.ownCount))
            m_isOwn = isNewest;
    }
    if (m_entry.hasRows && m_entry.ownRows != UndoEntry::OwnRows::All) {
        m_net.emplace(database, m_entry, NetChange::Part::Listed);
        pairByKey();
    }
    m_effect.removed = m_entry.ownCount + (m_net ? m_net->added - m_effect.reverted : 0);
    m_effect.restored = m_replacedRows + (m_net ? m_net->taken - m_effect.reverted : 0);
}

/// Whether the net change's row with this alias has the key of its row `n`.
QString Reversal::hasSameKey(const char *alias) const
{
    QStringList conditions;
    for (const Name &column : m_key)
        conditions.append(sql("%1 = %2", m_net->value(column, alias), m_net->value(column)));
    return allOf(conditions);
}

void Reversal::pairByKey()
{
    if (m_entry.key.isEmpty() || m_net->added + m_net->taken == 0
        || m_database.hasRows(m_net->table, "abs(sw_count) > 1"))
        return;
    m_key = m_entry.key;
    QStringList indexed;
    for (const Name &column : std::as_const(m_key))
        indexed.append(m_net->value(column).section(u'.', 1));
    m_database.execute(
        m_dialect.createIndex(m_database.unusedScratchName("index"), m_net->table, indexed, false));

    QStringList counts = {"count(*)"};
    for (const ResultColumn &column : std::as_const(m_net->columns))
        counts.append(sql("count(*) FILTER (WHERE %1 IS DISTINCT FROM %2)", m_net->value(column.name),
                          m_net->value(column.name, "a")));
    const QList<qint64> numbers = m_database.numbers(
        sql("SELECT %1 FROM %2 AS n JOIN %2 AS a ON %3 WHERE n.sw_count < 0 AND a.sw_count > 0",
            commas(counts), m_net->table, hasSameKey("a")));
    m_effect.reverted = numbers[0];
    for (qsizetype i = 0; i < m_net->columns.size(); ++i) {
        if (numbers[i + 1] > 0)
            m_changed.append(m_net->columns[i].name);
    }
}

/// Empty if no row `n` meets the condition.
QString Reversal::namesOfRows(const NetChange &net, const QString &condition) const
{
    const Name column = findNamed(net.columns, "source_id") ? Name("source_id")
                        : m_entry.key.isEmpty()             ? net.columns.first().name
                                                            : m_entry.key.first();
    const QList<Record> rows = m_database.records(
        sql("SELECT %1, count(*) OVER () FROM %2 AS n WHERE %3 ORDER BY 1 LIMIT 5",
            m_dialect.spelled({net.value(column), findNamed(net.columns, column)->type}, Spelling::Fixed),
            net.table, condition));
    QStringList values;
    for (const Record &row : rows)
        values.append(quotedValue(row[0]));
    return rows.isEmpty() ? QString() : column.text() + u' ' + someOf(values, rows[0][1].toLongLong());
}

std::optional<QString> Reversal::findEditsOfListed(const NetChange &net) const
{
    if (net.added == 0
        || m_database.number(sql("SELECT sum(sw_count) FROM %1 AS f WHERE sw_found >= sw_count", net.found()))
               == net.added)
        return {};
    return Tr::tr("Rows that it wrote to %1 have since been changed or deleted by something else: %2.")
        .arg(m_entry.table.text(),
             namesOfRows(net,
                         sql("n.sw_position IN (SELECT sw_position FROM %1 WHERE sw_count > 0 EXCEPT SELECT "
                             "sw_position FROM %2 AS f WHERE sw_found >= sw_count)",
                             net.table, net.found())));
}

std::optional<QString> Reversal::findEditsOfOwn() const
{
    if (m_entry.ownRows == UndoEntry::OwnRows::None)
        return {};
    const QString name = m_entry.table.text();
    if (const qint64 count = m_database.count(m_table, m_isOwn); count != m_entry.ownCount) {
        return Tr::tr(
                   "Rows of %1 have since been added or deleted by something else. Written by the run: %2. "
                   "There now: %3.")
            .arg(name, grouped(m_entry.ownCount), grouped(count));
    }
    if (m_entry.ownCount == 0 || !m_entry.hasRows)
        return {};
    const NetChange sample(m_database, m_entry, NetChange::Part::Sample);
    if (std::optional<QString> edits = findEditsOfListed(sample))
        return edits;
    if (sample.added == m_entry.ownCount || m_entry.ownRows == UndoEntry::OwnRows::All
        || !findNamed(sample.columns, "update_process_ids"))
        return {};

    // Beyond the sample, a run that overlapped has left its process id, and history has a second copy.
    QStringList isEdited = {sql("t.update_process_ids NOT IN ('[]', '[%1]')", m_entry.processId)};
    if (const Name history = name + "_History";
        m_project.tableBehind(history) && m_database.exists(history)) {
        QStringList isSame = {"h.surrogate_key = t.surrogate_key", "h.is_current"};
        for (const ResultColumn &column : m_database.describe(m_dialect.table(history))) {
            if (findNamed(sample.columns, column.name))
                isSame.append(sql("h.%1 IS NOT DISTINCT FROM t.%1", m_dialect.quoted(column.name)));
        }
        const QString differs =
            sql("NOT EXISTS (SELECT 1 FROM %1 AS h WHERE %2)", m_dialect.table(history), allOf(isSame));
        isEdited.append(differs);
    }
    for (const QString &condition : std::as_const(isEdited)) {
        const QList<Record> rows = m_database.records(
            sql("SELECT min(source_id) FROM %1 AS t WHERE %2 AND %3", m_table, m_isOwn, condition));
        if (!rows[0][0].isNull()) {
            return Tr::tr(
                       "Rows that it wrote to %1 have since been changed or deleted by something else: %2.")
                .arg(name, "source_id " + quotedValue(rows[0][0]));
        }
    }
    return {};
}

std::optional<QString> Reversal::findTakenPlaces() const
{
    if (m_key.isEmpty() || m_net->taken == m_effect.reverted)
        return {};
    QList<Names> keys = {m_key};
    if (m_entry.ownRows == UndoEntry::OwnRows::ByProcessId && m_key == Names{"surrogate_key"}) {
        keys.append(Names{"source_id", "source_system_id"});
        if (findNamed(m_net->columns, "snapshot_date"))
            keys.last().append("snapshot_date");
    }
    for (const Names &key : std::as_const(keys)) {
        const QString rows = namesOfRows(
            *m_net,
            sql("n.sw_position IN (SELECT n.sw_position FROM %1 WHERE n.sw_count < 0 AND %2 AND NOT "
                "coalesce(%3, FALSE) AND NOT EXISTS (SELECT 1 FROM %4 AS a WHERE a.sw_count > 0 AND %5))",
                m_net->beside(), m_net->agreesIn(key), m_entry.isOwn(), m_net->table, hasSameKey("a")));
        if (!rows.isEmpty()) {
            return Tr::tr("Rows that it deleted from %1 have since been put back by something else: %2.")
                .arg(m_entry.table.text(), rows);
        }
    }
    return {};
}

std::optional<QString> Reversal::findEdits()
{
    std::optional<QString> edits = m_net ? findEditsOfListed(*m_net) : std::nullopt;
    if (!edits)
        edits = findEditsOfOwn();
    return edits ? edits : findTakenPlaces();
}

void Reversal::writeExactly(qint64 expected, const QString &statement)
{
    if (const qint64 written = expected == 0 ? 0 : m_database.execute(statement); written != expected) {
        throw Failure(
            {.message = Tr::tr("The undo was to write %1 rows of %2, and the database wrote %3. Either "
                               "the table has rows with the same key, or a trigger or policy is in "
                               "the way. Nothing was undone.")
                            .arg(grouped(expected), m_entry.table.text(), grouped(written))});
    }
}

/// A column that was added since the run gets what it got in the rows that were there.
QString Reversal::insertion(const Names &columns, QStringList values, const QString &from) const
{
    Names listed = columns;
    const Table *table = m_project.tableBehind(m_entry.table);
    for (const Column &column : table ? table->columns : Columns()) {
        if (column.isReference() && !columns.contains(column.name)
            && findNamed(m_database.describe(m_table), column.name)) {
            listed.append(column.name);
            values.append("0");
        }
    }
    return sql("INSERT INTO %1 (%2) SELECT %3 FROM %4", m_table, commas(m_dialect.quotedAll(listed)),
               commas(values), from);
}

void Reversal::applyByKey()
{
    const auto lacksPartner = [&](const char *side) {
        return sql(
            "n.sw_count %1 0 AND NOT EXISTS (SELECT 1 FROM %2 AS a WHERE a.sw_count = -n.sw_count AND %3)",
            side, m_net->table, hasSameKey("a"));
    };
    writeExactly(m_net->added - m_effect.reverted,
                 sql("DELETE FROM %1 AS t WHERE (%2) IN (SELECT %3 FROM %4 AS n WHERE %5)", m_table,
                     commas(m_dialect.quotedAll(m_key, "t.")), commas(m_net->values(m_key)), m_net->table,
                     lacksPartner(">")));
    RowUpdate update{.from = m_net->table + " AS n", .where = "n.sw_count < 0 AND " + m_net->agreesIn(m_key)};
    for (const Name &column : std::as_const(m_changed))
        update.assignments.append({column, m_net->value(column)});
    writeExactly(m_effect.reverted, update.statement(m_dialect).join(m_table));
    const Names columns = namesOf(m_net->columns);
    writeExactly(
        m_net->taken - m_effect.reverted,
        insertion(columns, m_net->values(columns), sql("%1 AS n WHERE %2", m_net->table, lacksPartner("<"))));
}

/// Equal rows cannot be told apart, so all of them go, and as many as were there before come back.
void Reversal::applyByValue()
{
    const QString copies = m_database.newScratchTable("copies");
    QString select =
        sql("SELECT sw_position AS sw_row, -sw_count AS sw_left FROM %1 WHERE sw_count < 0", m_net->table);
    if (m_net->added > 0)
        select +=
            sql(" UNION ALL SELECT sw_position, sw_found - sw_count FROM %1 AS f WHERE sw_found > sw_count",
                m_net->found());
    m_database.materialise(
        copies, {{"sw_row", Type{TypeKind::Integer}}, {"sw_left", Type{TypeKind::Integer}}}, select, {});
    const qint64 returning = m_database.number("SELECT sum(sw_left) FROM " + copies);

    writeExactly(m_net->added + returning - m_net->taken,
                 sql("DELETE FROM %1 AS t WHERE EXISTS (SELECT 1 FROM %2 AS n WHERE %3)", m_table,
                     m_net->table, m_net->isAdded()));
    const Names columns = namesOf(m_net->columns);
    writeExactly(
        returning,
        insertion(columns, m_net->values(columns),
                  sql("(WITH RECURSIVE c AS (SELECT sw_row, sw_left FROM %1 UNION ALL SELECT sw_row, "
                      "sw_left - 1 FROM c WHERE sw_left > 1) SELECT sw_row FROM c) AS c JOIN %2 AS n ON "
                      "n.sw_position = c.sw_row",
                      copies, m_net->table)));
}

void Reversal::apply()
{
    // SQLite empties a table without reading it only where there is no WHERE at all.
    writeExactly(m_entry.ownCount, m_entry.ownRows == UndoEntry::OwnRows::All
                                       ? "DELETE FROM " + m_table
                                       : RowDelete{m_isOwn}.statement().join(m_table));
    if (m_entry.hasReplaced) {
        const QString kept = m_dialect.table(m_entry.replacedTable());
        const Names columns = namesOf(m_database.describe(kept));
        writeExactly(m_replacedRows, insertion(columns, m_dialect.quotedAll(columns), kept));
    }
    if (!m_key.isEmpty())
        applyByKey();
    else if (m_net && m_net->added + m_net->taken > 0)
        applyByValue();
}

} // namespace starwright
