#include "engine/load/timeline.h"

#include "engine/deploy/records.h"
#include "engine/load/orphans.h"
#include "engine/load/placeholders.h"
#include "engine/load/projection.h"
#include "engine/load/quarantinedrows.h"
#include "engine/load/scd.h"
#include "engine/load/setaside.h"

namespace starwright {
namespace {

constexpr Type positionType{TypeKind::Integer};
constexpr Type instantType{TypeKind::TimestampTz};

/// As `sw_versions` has it. The first two are also a `RowRole`.
enum StatementKind { StatesValues, StatesDelete, StatesReturn };
/// In place of an input: a version that some other load made, and a key's going missing or coming back.
constexpr auto byOtherLoad = "''";
constexpr auto byAbsence = "'*'";

/// Whether the history's row `h` follows a version `g` for which the condition holds.
QString followsVersion(const QString &history, const QString &condition)
{
    return sql("EXISTS (SELECT 1 FROM %1 AS g WHERE g.surrogate_key = h.surrogate_key AND g.valid_to = "
               "h.valid_from AND %2)",
               history, condition);
}

/// Whether a stored version begins at the moment `x` that changes a column which the Load does not fill.
QString changesOtherColumns(const LoadContext &context, const Timeline &timeline)
{
    Names others = namesOf(context.table.columns);
    others.removeIf([&](const Name &column) { return context.shape.field(column) != nullptr; });
    if (others.isEmpty())
        return "FALSE";
    const QString history = context.space.tables.read(storedHistory(context.table));
    return sql("EXISTS (SELECT 1 FROM %1 AS m CROSS JOIN %2 AS h WHERE m.sw_id = x.sw_id AND h.surrogate_key "
               "= m.sw_key AND h.valid_from = x.sw_from AND %3)",
               timeline.members, history,
               followsVersion(history, differIn(context.dialect.quotedAll(others), "g", "h")));
}

class Merger
{
public:
    Merger(LoadContext &context, const Stage &stage)
        : m_context(context), m_dialect(context.dialect), m_stage(stage),
          m_inputCount(context.load.from.size()), m_id(context.shape.field("source_id")->staged),
          m_history(context.space.tables.read(storedHistory(context.table)))
    {}

    Timeline merge(const Absence &absence);

private:
    QString indexed(const char *purpose, const ResultColumns &columns, const QString &select,
                    const QStringList &index);
    QString findMembers(const Absence &absence);
    QString findEarlier(const QString &members);
    QString findImplied(const QString &members, const QString &earlier);
    QString listStatements(const QString &earlier, const QString &implied);
    QString isFromInputOf(const Field &field) const;
    bool mayBeDeletedWith(const Field &field) const;
    QString isDeleted(Projection &pointers) const;
    void carryValues(Timeline &timeline, const QString &statements);
    QString stagedInput() const { return m_stage.has("sw_input") ? "s.sw_input" : "0"; }
    QList<Field> valueFields() const;

    LoadContext &m_context;
    const Dialect &m_dialect;
    const Stage &m_stage;
    const qsizetype m_inputCount;
    const QString m_id;
    const QString m_history;
};

/// The staged columns that hold a field's value.
ResultColumns columnsOfField(const Field &field)
{
    ResultColumns columns = {{field.staged, field.column.type}};
    if (field.reference)
        columns << ResultColumn{field.reference->unmatched, Type()}
                << ResultColumn{field.reference->moment, instantType};
    return columns;
}

QList<Field> Merger::valueFields() const
{
    QList<Field> fields = m_context.shape.fields;
    fields.removeIf(
        [](const Field &field) { return field.isKey || field.origin == Field::Origin::DeleteFlag; });
    return fields;
}

QString Merger::indexed(const char *purpose, const ResultColumns &columns, const QString &select,
                        const QStringList &index)
{
    QString table = m_context.materialise(purpose, columns, select, index).table;
    m_context.index(table, index);
    return table;
}

QString Merger::findMembers(const Absence &absence)
{
    const QString placeholder = placeholderCondition(m_context);
    const QString isStaged =
        sql("EXISTS (SELECT 1 FROM %1 AS s WHERE s.%2 = t.source_id", m_stage.table, m_id);
    const auto select = [&](const char *isMissing, const QString &condition) {
        return sql(
            "SELECT t.source_id AS sw_id, t.surrogate_key AS sw_key, %1 AS sw_placeholder, %2 AS sw_missing\n"
            "FROM %3 AS t WHERE %4 AND %5",
            placeholder, isMissing, m_context.target(), m_context.ownsRow(), condition);
    };
    QString members =
        select("FALSE", sql("t.source_id IN (SELECT %1 FROM %2 WHERE sw_held IS NULL)", m_id, m_stage.table));
    if (!absence.isGone.isEmpty()) {
        members += "\nUNION ALL "
                   + select("TRUE", sql("NOT t.delete_flag AND NOT %1 AND NOT %2) AND %3", placeholder,
                                        isStaged, absence.isGone));
    }
    constexpr Type truth{TypeKind::Boolean};
    return indexed(
        "members",
        {{"sw_id", Type()}, {"sw_key", positionType}, {"sw_placeholder", truth}, {"sw_missing", truth}},
        members, {"sw_id"});
}

/// At one moment, the statement with the greater `sw_input` has the last word.
QString Merger::findEarlier(const QString &members)
{
    const QString rank = sql("CASE r.input WHEN %1 THEN %2 ELSE coalesce(%3, -1) END", byAbsence,
                             m_inputCount, inputNumberOf(m_context, "r.input"));
    const QString records = m_context.space.tables.read(versionRecords());
    const QString isOfMember =
        sql("r.table_name = %1 AND r.surrogate_key = m.sw_key", recordKey(m_context.table.name));
    const QString recorded =
        sql("SELECT m.sw_id, m.sw_key, r.valid_from AS sw_from, %1 AS sw_input, r.input AS "
            "sw_name, r.kind AS sw_kind, 1 AS sw_recorded\nFROM %2 AS m CROSS JOIN %3 AS r WHERE %4",
            rank, members, records, isOfMember);
    // A version that another Load made for its own columns says nothing about this one's.
    Names columns;
    for (const Field &field : valueFields())
        columns.append(field.column.name);
    const QString kind =
        sql("CASE WHEN h.delete_flag THEN %1 WHEN %2 THEN %3 ELSE %4 END", int(StatesDelete),
            followsVersion(m_history, "NOT " + differIn(m_dialect.quotedAll(columns), "g", "h")),
            int(StatesReturn), int(StatesValues));
    const QString others = sql("SELECT m.sw_id, m.sw_key, h.valid_from, -1, %1, %2, 0\nFROM %3 AS m CROSS "
                               "JOIN %4 AS h WHERE h.surrogate_key = m.sw_key AND NOT m.sw_placeholder AND "
                               "NOT EXISTS (SELECT 1 FROM %5 AS r WHERE %6 AND r.valid_from = h.valid_from)",
                               byOtherLoad, kind, members, m_history, records, isOfMember);
    return indexed("earlier",
                   {{"sw_id", Type()},
                    {"sw_key", positionType},
                    {"sw_from", instantType},
                    {"sw_input", positionType},
                    {"sw_name", Type()},
                    {"sw_kind", positionType},
                    {"sw_recorded", positionType}},
                   recorded + "\nUNION ALL " + others, {"sw_id", "sw_from"});
}

/// A missing key is deleted at the run's clock, and lives again from the run that brings it back.
QString Merger::findImplied(const QString &members, const QString &earlier)
{
    const auto notBefore = [&](const char *moment) {
        return sql("CASE WHEN %1 > %2 THEN %1 ELSE %2 END", moment, m_context.clockLiteral());
    };
    const QString missing =
        sql("SELECT m.sw_id, %1 AS sw_from, %2 AS sw_kind, 0 AS sw_row FROM %3 AS m CROSS JOIN %4 AS o "
            "WHERE m.sw_missing AND o.sw_id = m.sw_id GROUP BY m.sw_id",
            notBefore("max(o.sw_from)"), int(StatesDelete), members, earlier);
    const QString lastStaged =
        sql("(SELECT l.sw_position FROM %1 AS l WHERE l.%2 = o.sw_id AND l.sw_held IS NULL ORDER BY "
            "l.sw_from DESC, l.sw_position DESC LIMIT 1)",
            m_stage.table, m_id);
    const QString returned =
        sql("SELECT o.sw_id, %1, %2, s.sw_position\nFROM %3 AS o CROSS JOIN %4 AS s WHERE o.sw_kind = %5 AND "
            "o.sw_name IN (%6) "
            "AND s.sw_position = %7 AND %8 AND (s.sw_from, 0) < (o.sw_from, o.sw_input) AND NOT EXISTS "
            "(SELECT 1 FROM %3 AS n "
            "WHERE n.sw_id = o.sw_id AND (n.sw_from, n.sw_input) > (o.sw_from, o.sw_input))",
            notBefore("o.sw_from"), int(StatesReturn), earlier, m_stage.table, int(StatesDelete),
            commas({byOtherLoad, byAbsence}), lastStaged, m_stage.plays(RowRole::Ordinary, "s."));
    return indexed(
        "implied",
        {{"sw_id", Type()}, {"sw_from", instantType}, {"sw_kind", positionType}, {"sw_row", positionType}},
        missing + "\nUNION ALL " + returned, {"sw_id", "sw_from"});
}

QString Merger::listStatements(const QString &earlier, const QString &implied)
{
    Projection staged(m_dialect);
    Projection stored(m_dialect);
    Projection absent(m_dialect);
    const auto add = [&](const ResultColumn &column, const QString &ofStaged, const QString &ofStored,
                         const QString &ofAbsent) {
        staged.add(column, ofStaged);
        stored.add(column, ofStored);
        absent.add(column, ofAbsent);
    };
    add({"sw_id", Type()}, "s." + m_id, "o.sw_id", "i.sw_id");
    add({"sw_from", instantType}, "s.sw_from", "o.sw_from", "i.sw_from");
    add({"sw_input", positionType}, stagedInput(), "o.sw_input", QString::number(m_inputCount));
    add({"sw_name", Type()}, inputKeyAt(m_context, stagedInput()), "o.sw_name", byAbsence);
    add({"sw_kind", positionType}, "s.sw_role", "o.sw_kind", "i.sw_kind");
    add({"sw_row", positionType}, "s.sw_position", "NULL", "i.sw_row");
    add({"sw_key", positionType}, m_stage.has("sw_key") ? "s.sw_key" : "NULL", "NULL", "NULL");
    QString notes;
    for (const Field &field : valueFields()) {
        const QString value = "h." + m_dialect.quoted(field.column.name);
        const ResultColumns columns = columnsOfField(field);
        add(columns[0], "s." + field.staged, value, "NULL");
        if (!field.reference)
            continue;
        const QString alias = "n" + field.staged;
        add(columns[1], "s." + field.reference->unmatched, alias + ".unmatched", "NULL");
        add(columns[2], "s." + field.reference->moment, alias + ".as_of", "NULL");
        notes += sql(" LEFT JOIN %1 AS %2 ON %2.source_id = o.sw_id AND %3 = 0",
                     orphanNotes(m_context, field), alias, value);
    }

    const QString isRestated = sql("EXISTS (SELECT 1 FROM %1 AS s WHERE s.%2 = o.sw_id AND s.sw_from = "
                                   "o.sw_from AND %3 = o.sw_input AND s.sw_held IS NULL)",
                                   m_stage.table, m_id, stagedInput());
    const QString isUndone = sql(
        "EXISTS (SELECT 1 FROM %1 AS i WHERE i.sw_id = o.sw_id AND i.sw_from = o.sw_from AND o.sw_name = %2)",
        implied, byAbsence);
    const QStringList selects = {
        sql("SELECT %1\nFROM %2 AS s WHERE s.sw_held IS NULL", staged.list(), m_stage.table),
        sql("SELECT %1\nFROM %2 AS o LEFT JOIN %3 AS h ON %4%5\nWHERE NOT %6 AND NOT %7", stored.list(),
            earlier, m_history, isInForceAt("h", "o.sw_key", "o.sw_from"), notes, isRestated, isUndone),
        sql("SELECT %1\nFROM %2 AS i", absent.list(), implied)};
    return m_context
        .materialise("statements", staged.columns(), selects.join("\nUNION ALL "),
                     {"sw_id", "sw_from", "sw_input", "sw_name"})
        .table;
}

/// Whether a statement is about a field. One that no input made is about all.
QString Merger::isFromInputOf(const Field &field) const
{
    const QString condition = isOfInputWith(m_context.shape, "sw_input", namesOf(inputsOf(field)));
    return condition == "TRUE" ? condition
                               : sql("(%1 OR sw_input NOT BETWEEN 0 AND %2)", condition, m_inputCount - 1);
}

/// Whether an input that has the field also has the columns by which it could announce a delete.
bool Merger::mayBeDeletedWith(const Field &field) const
{
    const Shape &shape = m_context.shape;
    const auto comesWith = [&](const Names &signs) {
        return !signs.isEmpty()
               && isOfInputWith(shape, "sw_input", namesOf(inputsOf(field)) + signs) != "FALSE";
    };
    return comesWith({shape.validity.isDeleted})
           || comesWith(inputsInCondition(shape, m_context.load.deleteDetection.indicator));
}

/// A key is deleted once each input that gives it values and can say so does, or one that gives none.
QString Merger::isDeleted(Projection &pointers) const
{
    const Names everywhere = m_context.load.sourceId + Names{m_context.load.validFrom};
    QStringList groups;
    QStringList deciding;
    for (const Field &field : valueFields()) {
        if (std::ranges::all_of(inputsOf(field),
                                [&](const TypedInput &input) { return everywhere.contains(input.name); }))
            continue;
        groups.append(isFromInputOf(field));
        if (mayBeDeletedWith(field))
            deciding.append(groups.last());
    }
    groups.removeDuplicates();
    deciding.removeDuplicates();
    if (deciding.isEmpty())
        deciding = groups;
    const QString deletesAll = sql("sw_kind = %1 AND NOT %2", int(StatesDelete), anyOf(groups));
    QStringList says;
    for (const QString &group : deciding.isEmpty() ? QStringList{"TRUE"} : deciding) {
        const QString last = pointers.once(
            positionType, sql("max(CASE WHEN %1 OR %2 THEN 2 * sw_position + sw_kind % 2 END) OVER so_far",
                              group, deletesAll));
        says.append(sql("x.%1 % 2 = 1", last));
    }
    return sql("(%1 IS TRUE AND %2 IS NOT FALSE)", anyOf(says), allOf(says));
}

/// Each field has the value of the last statement that gave it one. A delete gives none, unless it is the
/// first.
void Merger::carryValues(Timeline &timeline, const QString &statements)
{
    Projection pointers(m_dialect);
    Projection moments(m_dialect);
    QStringList joins;
    const auto statementAt = [&](const QString &position) {
        const QString pointer = pointers.once(positionType, position);
        joins.append(sql("\nLEFT JOIN %1 AS at_%2 ON at_%2.sw_position = x.%2", statements, pointer));
        return sql("at_%1.", pointer);
    };
    const QString told = statementAt("max(CASE WHEN sw_row IS NOT NULL THEN sw_position END) OVER so_far");
    moments.add({"sw_id", Type()}, "x.sw_id");
    moments.add({"sw_from", instantType}, "x.sw_from");
    moments.add({"sw_row", positionType}, sql("CASE WHEN %1sw_from = x.sw_from THEN %1sw_row END", told));
    moments.add({"sw_key", positionType}, told + "sw_key");
    moments.add({m_id, Type()}, "x.sw_id");
    moments.add({m_context.shape.field("delete_flag")->staged, Type{TypeKind::Boolean}}, isDeleted(pointers));
    for (const Field &field : valueFields()) {
        const QString giver =
            statementAt(sql("coalesce(max(CASE WHEN %1 AND sw_kind = %2 THEN sw_position END) OVER %3, "
                            "min(CASE WHEN %1 THEN sw_position END) OVER %3)",
                            isFromInputOf(field), int(StatesValues),
                            field.column.onChange == OnChange::Overwrite ? "ever" : "so_far"));
        for (const ResultColumn &column : columnsOfField(field)) {
            const QString value = giver + column.name.text();
            moments.add(column, field.reference && column.name == field.staged ? sql("coalesce(%1, 0)", value)
                                                                               : value);
        }
    }
    joins.removeDuplicates();
    const QString windowed = sql("SELECT sw_id, sw_from, lead(sw_from) OVER so_far AS sw_next, %1\nFROM %2 "
                                 "WINDOW so_far AS (PARTITION BY sw_id ORDER BY "
                                 "sw_position ROWS UNBOUNDED PRECEDING), ever AS (PARTITION BY sw_id)",
                                 pointers.list(), statements);
    timeline.columns = moments.columns();
    timeline.moments =
        m_context
            .materialise("moments", timeline.columns,
                         sql("SELECT %1\nFROM (%2) AS x%3\nWHERE x.sw_next IS DISTINCT FROM x.sw_from",
                             moments.list(), windowed, joins.join(QString())),
                         {"sw_id", "sw_from"})
            .table;
}

Timeline Merger::merge(const Absence &absence)
{
    m_context.index(m_stage.table, {m_id, "sw_from"});
    Timeline timeline{.members = findMembers(absence)};
    const QString earlier = findEarlier(timeline.members);
    const QString statements = listStatements(earlier, findImplied(timeline.members, earlier));
    // Another load's statement lasts as long as its version, which shows it unless an input's begins there
    // too.
    const QString needsRecord = sql(
        "(s.sw_name <> %1 OR EXISTS (SELECT 1 FROM %2 AS n WHERE n.sw_position = s.sw_position + 1 AND %3))",
        byOtherLoad, statements, sameIn({"sw_id", "sw_from"}, "s", "n"));
    timeline.unrecorded =
        m_context
            .materialise(
                "unrecorded",
                {{"sw_id", Type()}, {"sw_from", instantType}, {"sw_name", Type()}, {"sw_kind", positionType}},
                sql("SELECT sw_id, sw_from, sw_name, sw_kind FROM %1 AS s WHERE NOT EXISTS (SELECT 1 FROM %2 "
                    "AS o WHERE %3 AND o.sw_recorded = 1) AND %4",
                    statements, earlier, sameIn({"sw_id", "sw_from", "sw_name", "sw_kind"}, "s", "o"),
                    needsRecord))
            .table;
    carryValues(timeline, statements);
    return timeline;
}

} // namespace

Timeline mergeVersions(LoadContext &context, const Stage &stage, const Absence &absence)
{
    return Merger(context, stage).merge(absence);
}

void condenseVersions(LoadContext &context, Timeline &timeline)
{
    QStringList compared;
    for (const Field &field : context.shape.fields) {
        if (field.column.onChange == OnChange::Version || field.isKey)
            compared.append(field.staged);
    }
    const QString end =
        sql("coalesce(lead(x.sw_from) OVER (PARTITION BY x.sw_id ORDER BY x.sw_position), %1)",
            context.dialect.constant(endOfTime, instantType));
    timeline.versions =
        context
            .materialise(
                "versions",
                ResultColumns{{"sw_moment", positionType}, {"sw_to", instantType}} + timeline.columns,
                sql("SELECT x.sw_position AS sw_moment, %1 AS sw_to, %2\nFROM %3 AS x LEFT JOIN %3 "
                    "AS p ON p.sw_position = "
                    "x.sw_position - 1 WHERE %4",
                    end, commas(context.dialect.quotedAll(namesOf(timeline.columns), "x.")), timeline.moments,
                    anyOf({differIn(compared, "x", "p"), changesOtherColumns(context, timeline)})),
                {"sw_moment"})
            .table;
    context.index(timeline.versions, {"sw_id", "sw_from"});
}

QString isInForceAt(const QString &alias, const QString &key, const QString &moment)
{
    return sql("%1.surrogate_key = %2 AND %1.valid_from <= %3 AND %3 < %1.valid_to", alias, key, moment);
}

} // namespace starwright
