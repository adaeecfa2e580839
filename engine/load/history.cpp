#include "engine/load/history.h"

#include "engine/load/placeholders.h"
#include "engine/values/moment.h"
#include "model/tr.h"

namespace starwright {
namespace {

constexpr Type versionTimeType{TypeKind::TimestampTz};

/// When tonight's versions start.
QString versionStart(const LoadContext &context, const QString &history)
{
    if (!context.database.hasRows(context.target(),
                                  sql("%1 AND NOT %2", context.ownsRow(), placeholderCondition(context))))
        return context.dialect.constant(beginningOfTime, versionTimeType);
    return timeAfterNewest(context, history, "valid_from");
}

/// Whether the Delta's row `d` is a new version.
QString makesVersion(const LoadContext &context)
{
    QStringList conditions = {"NOT " + hasMark(Mark::Update), "d.sw_flagged"};
    for (const Field &field : context.shape.fields) {
        if (!field.isKey && field.column.onChange == OnChange::Version)
            conditions.append(sql("d.%1 IS DISTINCT FROM d.%2", field.staged, field.old));
    }
    return sql("(%1 AND NOT d.sw_placeholder AND %2)", isWritten(context), anyOf(conditions));
}

/// Writes the changes that make no version into the versions that are there.
void correctVersions(const LoadContext &context, const Delta &delta)
{
    QList<RowUpdate::Assignment> assignments;
    const QString staysCurrent = sql("t.is_current AND NOT %1", makesVersion(context));
    for (const Field &field : context.shape.fields) {
        if (field.isKey || (field.column.onChange == OnChange::Version && delta.fills == 0))
            continue;
        assignments.append(
            {field.column.name, field.column.onChange == OnChange::Overwrite
                                    ? "d." + field.staged
                                    : sql("CASE WHEN %1 THEN d.%2 ELSE t.%3 END", staysCurrent, field.staged,
                                          context.dialect.quoted(field.column.name))});
    }
    if (!assignments.isEmpty() && delta.updates > 0) {
        context.space.tables.update(
            storedHistory(context.table),
            {assignments, delta.relation + " AS d",
             sql("t.surrogate_key = d.sw_key AND %1 AND %2", hasMark(Mark::Update), isWritten(context))});
    }
}

void addVersions(const LoadContext &context, const Delta &delta, const QString &start, qint64 lastKey)
{
    const StoredTable history = storedHistory(context.table);
    const Dialect &dialect = context.dialect;
    const QHash<Name, QString> own = {
        {"version_key", sql("%1 + d.sw_position", lastKey)},
        {"surrogate_key", "d.sw_key"},
        {"source_system_id", literal(context.load.sourceSystem)},
        {"delete_flag", hasMark(Mark::Delete)},
        {"valid_from", start},
        {"valid_to", dialect.constant(endOfTime, versionTimeType)},
        {"is_current", "TRUE"},
        {"insert_process_id", QString::number(context.processId)},
    };
    QStringList values;
    bool carriesOver = false;
    for (const Column &column : history.columns) {
        if (own.contains(column.name)) {
            values.append(own.value(column.name));
        } else if (const Field *field = context.shape.field(column.name)) {
            values.append("d." + field->staged);
        } else {
            const QString previous = "t." + dialect.quoted(column.name);
            values.append(column.isReference() ? sql("coalesce(%1, 0)", previous) : previous);
            carriesOver = true;
        }
    }
    Write select = {sql("SELECT %1\nFROM %2 AS d", commas(values), delta.relation)};
    if (carriesOver) {
        select.last() += " LEFT JOIN ";
        select.append(" AS t ON t.surrogate_key = d.sw_key AND t.valid_to = " + start);
    }
    select.last() += " WHERE " + makesVersion(context);
    context.space.tables.insert(history, {namesOf(history.columns), select});
}

} // namespace

QString timeAfterNewest(const LoadContext &context, const QString &rows, const char *column)
{
    const QString clock = storedTime(context.clock);
    const QString newest = context.database.records(
        sql("SELECT %1 FROM %2 AS t",
            context.dialect.spelled({sql("max(%1)", column), versionTimeType}, Spelling::Fixed), rows))[0][0];
    const auto timeOf = [](const QString &text) {
        return parseIsoMoment(text.toStdString()).value_or(Moment()).time;
    };
    if (newest.isNull() || timeOf(clock) > timeOf(newest))
        return context.clockLiteral();
    if (timeOf(newest) - timeOf(clock) > std::chrono::minutes(1)) {
        throw context.failure(
            {}, Tr::tr("The run's clock, %1 UTC, is before the newest version of %2, %3 UTC. History "
                       "cannot go backwards: check the computer's clock, or --now.")
                    .arg(clock, context.table.name.text(), newest));
    }
    std::string buffer;
    return context.dialect.constant(
        QString::fromUtf8(writeTimestamp(timeOf(newest) + std::chrono::microseconds(1), buffer).value_or("")),
        versionTimeType);
}

void writeHistory(const LoadContext &context, const Delta &delta)
{
    const StoredTable history = storedHistory(context.table);
    const QString table = context.space.tables.read(history);
    if (!context.takesNoShortcuts
        && !context.database.hasRows(
            sql("(SELECT 1 FROM %1 AS d WHERE %2)", delta.relation, makesVersion(context)), "TRUE")) {
        correctVersions(context, delta);
        return;
    }
    const QString start = versionStart(context, table);
    const qint64 lastKey = context.space.tables.lastKey(history);
    correctVersions(context, delta);
    if (delta.updates + delta.deletes > 0) {
        context.space.tables.update(
            history,
            {.assignments = {{"valid_to", start}, {"is_current", "FALSE"}},
             .where =
                 sql("is_current AND surrogate_key IN (SELECT d.sw_key FROM %1 AS d WHERE %2 AND NOT %3)",
                     delta.relation, makesVersion(context), hasMark(Mark::Insert))});
    }
    addVersions(context, delta, start, lastKey);
}

} // namespace starwright
