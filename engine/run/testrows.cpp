#include "engine/run/testrows.h"

#include "model/sql/condition.h"
#include "model/tr.h"

namespace starwright {
namespace {

constexpr std::array allMarks = {Mark::Insert, Mark::Update, Mark::Delete, Mark::Unchanged};

Column versionStartColumn()
{
    return {"valid_from", {TypeKind::TimestampTz}};
}

} // namespace

/// Source ID first, as people look for it.
QList<Field> TestRows::shownFields() const
{
    QList<Field> fields = m_rows.shape.fields;
    if (m_table.hasSnapshotDate())
        fields.swapItemsAt(0, 1);
    return fields;
}

bool TestRows::showsFlag() const
{
    return (m_table.kind == TableKind::Dimension || m_table.kind == TableKind::Satellite)
           && !m_rows.shape.field("delete_flag");
}

Columns TestRows::stagedColumns() const
{
    Columns columns;
    for (const Field &field : shownFields())
        columns.append(field.column);
    return m_rows.shape.versions == Versions::All ? columns << versionStartColumn() : columns;
}

RowQuery TestRows::stagedRows(const QString &table, const QString &condition, const QString &order) const
{
    RowQuery query{.from = table + " AS d", .condition = condition, .order = order};
    for (const Field &field : shownFields()) {
        const StagedValue *clear = findNamed(m_rows.stage.clear, field.column.name);
        const QString staged = "d." + field.staged;
        query.cells.append(
            {clear ? sql("coalesce(d.%1, %2)", clear->value.text, staged) : staged, field.column.type});
    }
    if (m_rows.shape.versions == Versions::All)
        query.cells.append({"d.sw_from", versionStartColumn().type});
    return query;
}

QList<StagedValue> TestRows::valuesOfStep(ChainStep step) const
{
    const Stage &stage = m_rows.stage;
    QList<StagedValue> values;
    if (step == ChainStep::Hashing) {
        for (const Field &field : shownFields()) {
            if (findNamed(stage.clear, field.column.name))
                values.append({Tr::tr("%1 (token)").arg(field.column.name.text()), {field.staged, Type()}});
        }
    } else if (step == ChainStep::Deduplication) {
        for (qsizetype index = 0; index < stage.latestBy.size(); ++index) {
            const TypedInput &by = m_rows.shape.latestBy[index];
            values.append({by.name, {stage.latestBy[index], by.type}});
        }
    } else if (step == ChainStep::DeleteDetection) {
        const Names ofIndicator = namesInCondition(m_load.deleteDetection.indicator);
        values = stage.named;
        values.removeIf([&](const StagedValue &each) { return !ofIndicator.contains(each.name); });
    }
    return values;
}

SharedRows TestRows::withValuesOf(const QList<ChainStep> &steps, Columns columns,
                                  QList<RowQuery> queries) const
{
    for (const ChainStep step : steps) {
        for (const StagedValue &each : valuesOfStep(step)) {
            if (findNamed(columns, each.name))
                continue;
            columns.append({each.name, each.value.type.value_or(Type())});
            for (RowQuery &query : queries)
                query.cells.append({"d." + each.value.text, each.value.type});
        }
    }
    return queryRows(m_space, columns, queries, m_search);
}

RowQuery TestRows::rowsMarked(Mark mark) const
{
    constexpr qint64 mostSortedRows = 100'000;
    const Delta &delta = *m_rows.delta;
    const Stage &stage = m_rows.stage;
    RowQuery query;
    if (mark == Mark::Unchanged) {
        query = stagedRows(stage.table, "c.sw_row IS NULL AND d.sw_held IS NULL", {});
        query.from += sql(" LEFT JOIN %1 AS c ON c.sw_row = d.sw_position", delta.relation);
    } else {
        query = {.from = delta.relation + " AS d",
                 .condition = hasMark(mark),
                 .isIgnored = "NOT " + m_rows.isWritten};
        if (!stage.clear.isEmpty())
            query.from += sql(" LEFT JOIN %1 AS s ON s.sw_position = d.sw_row", stage.table);
        const bool hasOld = mark == Mark::Update
                            || (mark == Mark::Delete && (showsFlag() || m_rows.shape.field("delete_flag")));
        for (const Field &field : shownFields()) {
            QString value = "d." + field.staged;
            QString old = "d." + field.old;
            // The table has only the token of an old value, which is known in clear if it has not changed.
            if (const StagedValue *clear = findNamed(stage.clear, field.column.name)) {
                const QString shown = sql("coalesce(s.%1, %2)", clear->value.text, value);
                old = sql("CASE WHEN %1 = %2 THEN %3 ELSE %1 END", old, value, shown);
                value = shown;
            }
            query.cells.append({value, field.column.type});
            if (hasOld)
                query.oldCells.append({old, field.column.type});
        }
        if (m_rows.shape.versions == Versions::All) {
            query.cells.append({"d.sw_from", versionStartColumn().type});
            if (hasOld)
                query.oldCells.append(query.cells.last());
        }
    }
    if (showsFlag()) {
        query.cells.append({mark == Mark::Delete ? "TRUE" : "FALSE", Type{TypeKind::Boolean}});
        if (!query.oldCells.isEmpty())
            query.oldCells.append({"d.sw_flagged", Type{TypeKind::Boolean}});
    }

    query.mark = mark;
    query.count = delta.count(mark);
    if (!m_rows.shape.keys().isEmpty() || mark != Mark::Delete)
        query.order = "d.sw_position";
    // Source IDs are text, and 9 should still come before 10.
    if (m_table.isKeyed() && *query.count < mostSortedRows) {
        const QString sourceId = query.cells.first().text;
        const QList<TypedInput> &parts = m_rows.shape.sourceId;
        const bool isNumber = parts.size() == 1 && parts[0].type == Type{TypeKind::Integer};
        query.order = sql("%1, d.sw_position", isNumber ? sql("length(%1), %1", sourceId) : sourceId);
    }
    return query;
}

SharedRows TestRows::targetOutput(Marks marks, const QString &condition) const
{
    Columns columns = stagedColumns();
    if (showsFlag())
        columns.append({"delete_flag", {TypeKind::Boolean}});
    QList<RowQuery> queries;
    for (const Mark mark : allMarks) {
        if (!marks.testFlag(mark) || m_rows.delta->count(mark) == 0)
            continue;
        RowQuery &query = queries.emplace_back(rowsMarked(mark));
        if (condition != "TRUE") {
            query.condition = allOf({query.condition, condition});
            query.count.reset();
        }
    }
    return queryRows(m_space, columns, queries, m_search);
}

SharedRows TestRows::quarantined() const
{
    const Stage &stage = m_rows.stage;
    Columns columns = {{"reason", {}}};
    RowQuery query{.from = m_rows.quarantined + " AS q",
                   .order = "line, source_id, snapshot_date, valid_from, row_values",
                   .cells = {{"reason", Type()}},
                   .count = stage.held + stage.count(SetAside::Fate::Quarantined)};
    for (const ResultColumn &column : m_rows.read.columns) {
        if (!stage.inputRow.isEmpty() && !findNamed(stage.inputRow, column.name))
            continue;
        columns.append({column.name, {}});
        query.cells.append({m_space->dialect.jsonValue("row_values", column.name), Type()});
    }
    return queryRows(m_space, columns, {query}, m_search);
}

SharedRows TestRows::stepOutput(ChainStep step, Job &job) const
{
    constexpr Marks changes = Mark::Insert | Mark::Update | Mark::Delete;
    if (step >= ChainStep::ChecksAfter)
        return inputRows(
            m_space,
            m_space->resolver.open(step == ChainStep::Result ? m_table.resultName() : m_table.name, job),
            m_search);
    if (step >= ChainStep::Delta)
        return targetOutput(changes, step == ChainStep::FinalLoader ? m_rows.isWritten : QString("TRUE"));

    const Stage &stage = m_rows.stage;
    QList<RowQuery> queries = {
        stagedRows(stage.table, step >= ChainStep::Lookup ? "d.sw_held IS NULL" : "TRUE", "d.sw_position")};
    for (const SetAside &aside : stage.aside) {
        if (aside.step > step)
            queries.append(stagedRows(aside.table, "TRUE", "d.sw_position"));
    }
    // The rows as they were read show all that later steps will judge them by.
    return withValuesOf(
        step == ChainStep::Source ? QList{ChainStep::Deduplication, ChainStep::DeleteDetection} : QList{step},
        stagedColumns(), queries);
}

SharedRows TestRows::setAside(const QList<ChainStep> &steps) const
{
    const Stage &stage = m_rows.stage;
    QList<RowQuery> queries;
    const auto add = [&](const QString &table, const QString &condition, const QString &reason) {
        RowQuery &query = queries.emplace_back(stagedRows(table, condition, "d.sw_position"));
        query.cells.prepend({reason, Type()});
    };
    for (const SetAside &aside : stage.aside) {
        if (steps.contains(aside.step))
            add(aside.table, "TRUE", "rtrim(d.sw_reason)");
    }
    if (steps.contains(ChainStep::Lookup) && stage.held > 0)
        add(stage.table, "d.sw_held IS NOT NULL", m_rows.awaitedMembers);
    return withValuesOf(steps, Columns{{"reason", {}}} + stagedColumns(), queries);
}

SharedRows TestRows::failingRows(qsizetype check) const
{
    const FailedRows failed = m_rows.failed.value(check);
    if (m_load.checks[check].when == CheckTime::After) {
        const Columns columns = storedColumns(m_table);
        RowQuery query{.from = failed.table, .condition = failed.condition, .order = "sw_position"};
        for (const Column &column : columns)
            query.cells.append({m_space->dialect.quoted(column.name), column.type});
        return queryRows(m_space, columns, {query}, m_search);
    }
    Columns columns = stagedColumns();
    RowQuery query = stagedRows(failed.table, failed.condition, "d.sw_line, d.sw_position");
    for (const StagedValue &named : m_rows.stage.named) {
        const Field *field = m_rows.shape.field(named.name);
        if (!field || field->reference) {
            columns.append({unusedName(named.name, namesOf(columns)), named.value.type.value_or(Type())});
            query.cells.append({"d." + named.value.text, named.value.type});
        }
    }
    return queryRows(m_space, columns, {query}, m_search);
}

FactDays TestRows::days() const
{
    Database &database = m_space->database;
    const Field &day = *m_rows.shape.field("snapshot_date");
    FactDays days;
    for (const Mark mark : allMarks) {
        if (m_rows.delta->count(mark) == 0)
            continue;
        const RowQuery query = rowsMarked(mark);
        for (const Record &record : database.records(
                 sql("SELECT d.%1, d.%2, count(*) FROM %3 WHERE %4 GROUP BY 1, 2", day.staged,
                     mark == Mark::Update ? day.old : day.staged, query.from, query.condition))) {
            days.marked.append({QDate::fromString(record[0], Qt::ISODate),
                                QDate::fromString(record[1], Qt::ISODate), mark, record[2].toLongLong()});
        }
    }
    days.hasSourceIdOnSeveralDays =
        database.hasRows(sql("(SELECT 1 FROM %1 GROUP BY %2 HAVING count(*) > 1)", m_rows.stage.table,
                             m_rows.shape.field("source_id")->staged),
                         "TRUE");
    return days;
}

} // namespace starwright
