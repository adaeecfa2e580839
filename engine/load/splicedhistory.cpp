#include "engine/load/splicedhistory.h"

#include "engine/deploy/records.h"
#include "engine/load/lookup.h"
#include "engine/load/projection.h"

namespace starwright {
namespace {

constexpr Type versionKeyType{TypeKind::Integer};
constexpr Type boundType{TypeKind::TimestampTz};

/// The surrogate key of each `sw_id`, new ones too.
QString memberKeys(LoadContext &context, const Splice &splice)
{
    const QString table =
        context
            .materialise(
                "keys", {{"sw_id", Type()}, {"sw_key", versionKeyType}},
                sql("SELECT sw_id, sw_key FROM %1 UNION ALL SELECT d.%2, d.sw_key FROM %3 AS d WHERE %4",
                    splice.timeline.members, context.shape.field("source_id")->staged,
                    splice.members.relation, hasMark(Mark::Insert)))
            .table;
    context.index(table, {"sw_id"});
    return table;
}

void recordStatements(const LoadContext &context, const Timeline &timeline, const QString &keys)
{
    if (!context.takesNoShortcuts && !context.database.hasRows(timeline.unrecorded, "TRUE"))
        return;
    const QString table = recordKey(context.table.name);
    const QString rows = sql("FROM %1 AS u JOIN %2 AS k ON k.sw_id = u.sw_id", timeline.unrecorded, keys);
    context.space.tables.remove(versionRecords(), {sql("(table_name, surrogate_key, valid_from, input) IN "
                                                       "(SELECT %1, k.sw_key, u.sw_from, u.sw_name %2)",
                                                       table, rows)});
    context.space.tables.insert(versionRecords(),
                                {.select = {sql("SELECT %1, k.sw_key, u.sw_from, u.sw_name, u.sw_kind, %2 %3",
                                                table, context.processId, rows)}});
}

/// The versions to add, then those to change, and for each column of the history its value in their row `d`.
/// A column that the Load does not map has the value that was in force.
std::pair<LoadContext::Scratch, QHash<Name, QString>>
changedVersions(LoadContext &context, const Timeline &timeline, const QString &keys)
{
    const Dialect &dialect = context.dialect;
    const StoredTable history = storedHistory(context.table);
    Projection changes(dialect);
    changes.add({"sw_is_stored", Type{TypeKind::Boolean}}, "coalesce(h.valid_from = v.sw_from, FALSE)");
    changes.add({"sw_moment", versionKeyType}, "v.sw_moment");
    changes.add({"sw_version", versionKeyType}, "h.version_key");
    QHash<Name, QString> values;
    const auto take = [&](const Name &column, Type type, const QString &value) {
        values.insert(column, "d." + changes.once(type, value));
    };
    take("surrogate_key", versionKeyType, "k.sw_key");
    take("valid_from", boundType, "v.sw_from");
    take("valid_to", boundType, "v.sw_to");
    values.insert("is_current", sql("%1 = %2", values["valid_to"], dialect.constant(endOfTime, boundType)));
    for (const Field &field : context.shape.fields)
        take(field.column.name, field.column.type, "v." + field.staged);
    for (const Column &column : storedDeclaredColumns(context.table)) {
        const QString kept = "h." + dialect.quoted(column.name);
        if (!values.contains(column.name))
            take(column.name, column.type, column.isReference() ? sql("coalesce(%1, 0)", kept) : kept);
    }
    return {context.materialise(
                "changes", changes.columns(),
                sql("SELECT %1\nFROM %2 AS v JOIN %3 AS k ON k.sw_id = v.sw_id LEFT JOIN %4 AS h ON "
                    "%5\nWHERE h.valid_from IS "
                    "DISTINCT FROM v.sw_from OR h.valid_to <> v.sw_to OR %6",
                    changes.list(), timeline.versions, keys, context.space.tables.read(history),
                    isInForceAt("h", "k.sw_key", "v.sw_from"), differsFromVersion(context, "v", "h")),
                {"sw_is_stored", "sw_moment"}),
            values};
}

void writeChanges(const LoadContext &context, const QString &changes, QHash<Name, QString> values,
                  qint64 lastKey)
{
    const StoredTable history = storedHistory(context.table);
    QList<RowUpdate::Assignment> assignments;
    for (const Column &column : history.columns) {
        if (values.contains(column.name)
            && !Names{"surrogate_key", "source_id", "valid_from"}.contains(column.name))
            assignments.append({column.name, u'(' + values[column.name] + u')'});
    }
    context.space.tables.update(
        history, {assignments, changes + " AS d", "d.sw_is_stored AND t.version_key = d.sw_version"});
    values.insert("version_key", sql("%1 + d.sw_position", lastKey));
    values.insert("source_system_id", literal(context.load.sourceSystem));
    values.insert("insert_process_id", QString::number(context.processId));
    QStringList list;
    for (const Column &column : history.columns)
        list.append(values[column.name]);
    context.space.tables.insert(
        history, {namesOf(history.columns),
                  {sql("SELECT %1\nFROM %2 AS d WHERE NOT d.sw_is_stored", commas(list), changes)}});
}

void moveReferences(LoadContext &context, const QString &vanished)
{
    QString moves;
    for (const Table &table : context.space.project.tables) {
        for (const Column &column : table.columns) {
            if (column.references != context.table.historyName())
                continue;
            if (moves.isEmpty()) {
                const QString version = versionAt(context.space.tables.read(storedHistory(context.table)),
                                                  "g.sw_key", "g.sw_from");
                moves = context
                            .materialise("moves", {{"sw_old", versionKeyType}, {"sw_new", versionKeyType}},
                                         sql("SELECT g.sw_version AS sw_old, %1 AS sw_new FROM %2 AS g",
                                             version, vanished))
                            .table;
                context.index(moves, {"sw_old"});
            }
            for (const StoredTable &stored : storedTables(table)) {
                RowUpdate update{{{column.name, "d.sw_new"}},
                                 moves + " AS d",
                                 sql("t.%1 = d.sw_old", context.dialect.quoted(column.name))};
                if (table.isKeyed() && stored.name == table.name)
                    update.assignments.append({"update_process_ids", context.updatedProcessIds()});
                context.space.tables.update(stored, update);
            }
        }
    }
}

} // namespace

void writeVersions(LoadContext &context, const Splice &splice)
{
    WarehouseTables &tables = context.space.tables;
    const StoredTable history = storedHistory(context.table);
    const Timeline &timeline = splice.timeline;
    const QString keys = memberKeys(context, splice);
    const qint64 lastKey = tables.lastKey(history);
    const auto [changes, values] = changedVersions(context, timeline, keys);
    const LoadContext::Scratch vanished = context.materialise(
        "vanished", {{"sw_version", versionKeyType}, {"sw_key", versionKeyType}, {"sw_from", boundType}},
        sql("SELECT h.version_key AS sw_version, m.sw_key, h.valid_from AS sw_from\nFROM %1 AS m CROSS JOIN "
            "%2 AS h WHERE h.surrogate_key = "
            "m.sw_key AND NOT EXISTS (SELECT 1 FROM %3 AS v WHERE v.sw_id = m.sw_id AND v.sw_from = "
            "h.valid_from)",
            timeline.members, tables.read(history), timeline.versions));

    recordStatements(context, timeline, keys);
    if (vanished.rows > 0 || context.takesNoShortcuts)
        tables.remove(history, {sql("version_key IN (SELECT sw_version FROM %1)", vanished.table)});
    if (changes.rows > 0 || context.takesNoShortcuts) {
        writeChanges(context, changes.table, values, lastKey);
        tables.noteLastKey(history);
    }
    if (vanished.rows > 0)
        moveReferences(context, vanished.table);
}

} // namespace starwright
