#include "engine/load/delta.h"

#include "engine/database/nativeoperators.h"
#include "engine/load/placeholders.h"
#include "engine/load/vault.h"
#include "model/tr.h"

namespace starwright {
namespace {

/// One SELECT of rows for the Delta.
struct DeltaRows
{
    QString mark;
    QString row = "NULL";
    QString key = "NULL";
    QString flagged = "FALSE";
    QString placeholder = "FALSE";
    /// Where the values come from: the stage's row `s`, the table's row `t`, or both.
    bool hasNew = true;
    bool hasOld = true;
};

bool isCompared(const Table &table, const Field &field)
{
    return !field.isKey && field.column.onChange != OnChange::Ignore && !table.isHubOrLink();
}

/// What the native operator found: the pairs of rows that may differ, and the rows without a match.
struct Differences
{
    NativeOperators::Comparison tables;
    qint64 live = 0;
};

class Comparison
{
public:
    Comparison(LoadContext &context, const Stage &stage, const Reach &reach)
        : m_context(context), m_dialect(context.dialect), m_stage(stage), m_reach(reach),
          m_target(context.table.kind == TableKind::Satellite ? latestSatelliteRows(context.target())
                                                              : context.target()),
          m_placeholders(placeholderCondition(context))
    {}

    Delta run(const QString &isGone);

private:
    ResultColumns columns() const;
    QString list(const DeltaRows &rows) const;
    QString oldValue(const Field &field) const { return "t." + m_dialect.quoted(field.column.name); }
    QString newValue(const QString &column) const
    {
        return (m_found ? "t." + m_found->tables.stagedPrefix : "s.") + column;
    }
    QString lastKey() const;
    QString allInserted() const;
    QString changedIn(const QString &pairs) const;
    QString changedByKey() const;
    bool isWorthScanning(const QString &filter) const;
    std::optional<Differences> findDifferences(const QString &isGone);
    QString isLive() const;
    QString surplusRows() const;
    Delta replaceAll() const;
    void markDeletes(Delta &delta, const QString &changes, qint64 matchedLive, const QString &isGone);

    LoadContext &m_context;
    const Dialect &m_dialect;
    const Stage &m_stage;
    const Reach &m_reach;
    const QString m_target;
    const QString m_placeholders;
    std::optional<Differences> m_found;
};

ResultColumns Comparison::columns() const
{
    ResultColumns result;
    for (const char *name : {"sw_mark", "sw_row", "sw_key"})
        result.append({name, Type{TypeKind::Integer}});
    for (const char *name : {"sw_flagged", "sw_placeholder"})
        result.append({name, Type{TypeKind::Boolean}});
    for (const Field &field : m_context.shape.fields)
        result << ResultColumn{field.staged, field.column.type} << ResultColumn{field.old, field.column.type};
    return result;
}

QString Comparison::list(const DeltaRows &rows) const
{
    QStringList values = {rows.mark, rows.row, rows.key, rows.flagged, rows.placeholder};
    for (const Field &field : m_context.shape.fields)
        values << (rows.hasNew ? newValue(field.staged) : oldValue(field))
               << (rows.hasOld ? oldValue(field) : "NULL");
    const ResultColumns named = columns();
    for (qsizetype i = 0; i < values.size(); ++i)
        values[i] = sql("%1 AS %2", values[i] == "NULL" ? m_dialect.typed("NULL", *named[i].type) : values[i],
                        named[i].name.text());
    return commas(values);
}

QString Comparison::lastKey() const
{
    if (!m_context.table.isKeyed() || m_context.shape.stagesKeys)
        return "0";
    return QString::number(m_context.space.tables.lastKey(m_context.stored));
}

/// With nothing to compare with, the stage itself is the Delta.
QString Comparison::allInserted() const
{
    const QString key = m_context.shape.stagesKeys ? QString("s.sw_key") : lastKey() + " + s.sw_position";
    return sql("SELECT s.sw_position, %1 FROM %2 AS s",
               list({.mark = QString::number(int(Mark::Insert)),
                     .row = "s.sw_position",
                     .key = key,
                     .hasOld = false}),
               m_stage.table);
}

QString Comparison::changedIn(const QString &pairs) const
{
    const QString isNew = oldValue(m_context.shape.keys().first()) + " IS NULL";
    QStringList differences = {isNew, m_placeholders};
    for (const Field &field : m_context.shape.fields) {
        if (isCompared(m_context.table, field))
            differences.append(sql("%1 IS DISTINCT FROM %2", newValue(field.staged), oldValue(field)));
    }
    DeltaRows rows{.mark =
                       sql("CASE WHEN %1 THEN %2 ELSE %3 END", isNew, int(Mark::Insert), int(Mark::Update)),
                   .row = m_found ? "t.sw_row" : "s.sw_position"};
    if (m_context.table.isKeyed())
        rows.key = m_context.shape.stagesKeys ? sql("coalesce(t.surrogate_key, %1)", newValue("sw_key"))
                                              : "t.surrogate_key";
    if (m_context.flagsDeletes()) {
        if (!m_context.shape.field("delete_flag"))
            differences.append("t.delete_flag");
        rows.flagged = "coalesce(t.delete_flag, FALSE)";
        rows.placeholder = sql("coalesce(%1, FALSE)", m_placeholders);
    }
    return sql("SELECT %1\nFROM %2\nWHERE %3 IS NULL AND %4", list(rows), pairs, newValue("sw_held"),
               anyOf(differences));
}

QString Comparison::changedByKey() const
{
    if (m_found)
        return sql("%1\nUNION ALL %2", changedIn(m_found->tables.added + " AS t"),
                   changedIn(m_found->tables.changed + " AS t"));
    return changedIn(sql("%1 AS s LEFT JOIN %2 AS t ON %3", m_stage.table, m_target, m_context.sameKey("s")));
}

QString Comparison::isLive() const
{
    const QString replaced = m_reach.replaces(m_stage.table);
    return m_placeholders == "FALSE" ? replaced : replaced + " AND NOT " + m_placeholders;
}

/// A few rows are found sooner through the table's index.
bool Comparison::isWorthScanning(const QString &filter) const
{
    return !m_context.database.hasRows(sql("(SELECT 1 FROM %1 AS t WHERE %2 LIMIT 1 OFFSET %3)",
                                           m_context.target(), filter, 4 * m_stage.rows + 1000),
                                       "TRUE");
}

std::optional<Differences> Comparison::findDifferences(const QString &isGone)
{
    const Table &table = m_context.table;
    const QList<Field> keys = m_context.shape.keys();
    if (!m_context.native() || keys.isEmpty())
        return {};
    NativeOperators::Comparison request{.keys = keys.size(),
                                        .staged = m_stage.table,
                                        .other = m_target,
                                        .filter = m_context.ownsRow(),
                                        .isLive = isLive(),
                                        .findsMissing = !isGone.isEmpty(),

                                        .stagedPrefix = "sw_new_"};
    const bool staysInWindow =
        m_reach.window() && m_stage.isWithinReach && keyColumns(table).contains("snapshot_date");
    request.readsMost = !staysInWindow;
    if (staysInWindow)
        request.filter += " AND " + m_reach.holds("t.snapshot_date");
    // Where any row may be gone, all are read in any case.
    const bool readsAll = isGone.startsWith("TRUE") && (staysInWindow || !m_reach.window());
    if (!m_context.stored.indexes.isEmpty() && !readsAll && !isWorthScanning(request.filter))
        return {};

    QList<Field> fields = m_context.shape.fields;
    const auto others = std::ranges::stable_partition(fields, &Field::isKey);
    request.compared =
        std::ranges::stable_partition(others, [&](const Field &field) { return isCompared(table, field); })
            .begin()
        - others.begin();
    for (const Field &field : std::as_const(fields)) {
        request.stagedColumns.append({field.staged, field.column.type});
        request.otherColumns.append({field.column.name, field.column.type});
    }
    for (const char *name : {"sw_held", "sw_key"}) {
        if (const ResultColumn *column = findNamed(m_stage.columns, name))
            request.stagedColumns.append(*column);
    }
    if (table.isKeyed())
        request.otherColumns.append({"surrogate_key", Type{TypeKind::Integer}});
    if (m_context.flagsDeletes() && !m_context.shape.field("delete_flag"))
        request.otherColumns.append({"delete_flag", Type{TypeKind::Boolean}});
    request.added = m_context.newScratchTable("added");
    request.changed = m_context.newScratchTable("changed");
    request.missing = m_context.newScratchTable("missing");

    m_context.database.transcribe(changedByKey());
    const std::optional<qint64> live = m_context.native()->compare(request);
    return live ? std::optional<Differences>({request, *live}) : std::nullopt;
}

/// Without a key, a row is new if the stage has it more often than the table.
QString Comparison::surplusRows() const
{
    QStringList held;
    QStringList matched;
    for (const Field &field : m_context.shape.fields) {
        held.append(oldValue(field));
        if (m_reach.state().firstColumns.contains(field.column.name)
            || field.input.name == m_context.shape.range->name)
            matched.append(field.staged);
    }
    const Column *range = columnTaking(m_context.table, m_context.load, m_context.shape.range->name);
    const QString values = commas(stagedNames(m_context.shape.fields));
    const QString both = sql(
        "SELECT sw_position, %1 FROM %2 WHERE sw_held IS NULL UNION ALL SELECT 0, %3 FROM %4 AS t WHERE %5",
        values, m_stage.table, commas(held), m_target,
        range ? m_reach.holds("t." + m_dialect.quoted(range->name)) : QString("TRUE"));
    return sql(
        "SELECT %1 FROM (SELECT *, sum(CASE sw_position WHEN 0 THEN -1 ELSE 1 END) OVER (PARTITION BY %2 "
        "ORDER BY sw_position) AS sw_surplus FROM (%3) AS b) AS s WHERE sw_surplus > 0",
        list({.mark = QString::number(int(Mark::Insert)), .row = "s.sw_position", .hasOld = false}),
        commas(matched), both);
}

Delta Comparison::replaceAll() const
{
    Delta delta{.inserts = m_stage.rows - m_stage.held};
    delta.live = delta.deletes = m_context.database.count(m_target);
    // A run empties the table before it reads the Delta, and has no use for the old rows.
    const QString oldRows =
        sql(" UNION ALL SELECT 0, %1 FROM %2 AS t",
            list({.mark = QString::number(int(Mark::Delete)), .hasNew = false}), m_target);
    delta.relation = sql("(%1%2%3)", allInserted(), m_stage.held > 0 ? " WHERE s.sw_held IS NULL" : "",
                         m_context.isTest() && !m_context.takesNoShortcuts ? oldRows : QString());
    return delta;
}

void Comparison::markDeletes(Delta &delta, const QString &changes, qint64 matchedLive, const QString &isGone)
{
    delta.live = m_found ? m_found->live : m_context.database.count(m_target, isLive());
    // If each live row was matched, none can be gone. That does not follow where a match may lie out of
    // reach.
    const bool matchesOutside = m_reach.window() && m_context.table.oneRowPerSourceId.value_or(false);
    const bool noneIsGone =
        delta.live == 0 || (delta.live == matchedLive && !matchesOutside && m_stage.held == 0);
    if (noneIsGone && !m_context.takesNoShortcuts)
        return;

    const QList<Field> keys = m_context.shape.keys();
    QStringList order;
    for (const Field &key : keys)
        order.append(oldValue(key));
    QString missing;
    if (m_found) {
        missing = sql("(SELECT *, %1 AS source_system_id FROM %2) AS t\nWHERE %3",
                      literal(m_context.load.sourceSystem), m_found->tables.missing, isGone);
        if (!m_context.table.isKeyed())
            missing = sql("%1 AS t\nWHERE %2", m_found->tables.missing, isGone);
    } else {
        m_context.index(m_stage.table, stagedNames(keys));
        missing = sql("%1 AS t\nWHERE %2 AND NOT EXISTS (SELECT 1 FROM %3 AS s WHERE %4)", m_target,
                      allOf({isLive(), isGone}), m_stage.table, m_context.sameKey("s"));
    }
    const DeltaRows rows{.mark = QString::number(int(Mark::Delete)),
                         .key = m_context.table.isKeyed() ? "t.surrogate_key" : "NULL",
                         .hasNew = false};
    delta.deletes = m_context.database.execute(
        sql("INSERT INTO %1 SELECT %2 + row_number() OVER (ORDER BY %3), %4\nFROM %5", changes,
            delta.inserts + delta.updates, commas(order), list(rows), missing));
}

Delta Comparison::run(const QString &isGone)
{
    if (m_context.load.pattern == Pattern::Full)
        return replaceAll();
    if (!m_context.takesNoShortcuts && m_stage.held == 0 && !m_context.holdsOwnRows())
        return {.relation = u'(' + allInserted() + u')', .table = m_stage.table, .inserts = m_stage.rows};

    m_found = findDifferences(isGone);
    // Inserts come first, so that their positions count their keys.
    const QString changes =
        m_context
            .materialise("delta", columns(),
                         m_context.shape.keys().isEmpty() ? surplusRows() : changedByKey(),
                         m_found ? QStringList() : QStringList{"sw_mark", "sw_row"})
            .table;
    const QList<qint64> counts =
        m_context.database.numbers(sql("SELECT count(*) FILTER (WHERE %1), count(*) FILTER (WHERE %2), "
                                       "count(*) FILTER (WHERE sw_placeholder), "
                                       "count(*) FILTER (WHERE sw_flagged OR sw_placeholder) FROM %3 AS d",
                                       hasMark(Mark::Insert), hasMark(Mark::Update), changes));
    Delta delta{.table = changes, .inserts = counts[0], .updates = counts[1], .fills = counts[2]};
    delta.unchanged = m_stage.rows - m_stage.held - delta.inserts - delta.updates;
    if (!isGone.isEmpty())
        markDeletes(delta, changes, delta.unchanged + delta.updates - counts[3], isGone);

    const QString key = sql("coalesce(sw_key, %1 + sw_position) AS sw_key", lastKey());
    QStringList values = {"sw_position"};
    for (const ResultColumn &column : columns())
        values.append(column.name == "sw_key" ? key : column.name.text());
    delta.relation = sql("(SELECT %1 FROM %2)", commas(values), changes);
    return delta;
}

} // namespace

qint64 Delta::count(Mark mark) const
{
    switch (mark) {
    case Mark::Insert: return inserts;
    case Mark::Update: return updates;
    case Mark::Delete: return deletes;
    case Mark::Unchanged: return unchanged;
    }
    Q_UNREACHABLE();
}

Delta compare(LoadContext &context, const Stage &stage, const Reach &reach, const QString &isGone)
{
    context.job.beginStep(Tr::tr("Comparing with %1").arg(context.table.name.text()));
    return Comparison(context, stage, reach).run(isGone);
}

QString hasMark(Mark mark)
{
    return sql("d.sw_mark = %1", int(mark));
}

QString isWritten(const LoadContext &context)
{
    QStringList conditions;
    for (const Mark mark : {Mark::Insert, Mark::Update, Mark::Delete}) {
        if (context.writes(mark))
            conditions.append(hasMark(mark));
    }
    if (context.writes(Mark::Insert))
        conditions.append("d.sw_placeholder");
    return anyOf(conditions);
}

} // namespace starwright
