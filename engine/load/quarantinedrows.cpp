#include "engine/load/quarantinedrows.h"

#include "engine/deploy/records.h"
#include "engine/load/hashing.h"
#include "model/personaldata.h"
#include "model/sql/condition.h"
#include "model/tr.h"

namespace starwright {
namespace {

bool canQuarantine(const LoadContext &context)
{
    return context.load.badRows == BadRows::Quarantine
           || std::ranges::any_of(context.load.checks,
                                  [](const Check &check) { return check.action == CheckAction::Quarantine; })
           || std::ranges::any_of(context.shape.references(), [](const Field &field) {
                  return field.reference->orphans == Orphans::Quarantine;
              });
}

/// A value that does not fit may be a personal one in the wrong column.
bool withholdsBadValues(const LoadContext &context)
{
    return !context.isTest() && !context.shape.personal.isEmpty();
}

Expression clearValue(const LoadContext &context, InputValues &values, const Name &name)
{
    Expression value = values.raw(name);
    const Column *column = columnTaking(context.table, context.load, name);
    const QString typed = column ? values.typed({name, column->type}, Loss::Rounding).text : value.text;
    if (withholdsBadValues(context) && typed != value.text)
        value.text = sql("CASE WHEN %1 IS NOT NULL THEN %2 END", typed, value.text);
    return value;
}

bool isKeptAsToken(const LoadContext &context, const Name &input)
{
    return !context.isTest() && context.shape.personal.contains(input)
           && !isStoredInClear(context.table, context.load, input);
}

/// The token that the Load itself makes of the column, so that the row can be loaded from the quarantine.
Expression tokenOf(const Shape &shape, InputValues &values, const Name &name)
{
    for (const Field &field : shape.fields) {
        for (const TypedInput &input : inputsOf(field)) {
            if (input.name == name && input.isPersonal)
                return values.kept(input, field.reference ? Loss::TimeOfDay : lossOf(field));
        }
    }
    const TypedInput *part = findNamed(shape.sourceId, name);
    return values.kept({name, part ? part->type : std::nullopt, true}, Loss::None);
}

/// A column that only a check names has no mark, and may be personal all the same.
Names inputsToLoadFrom(const LoadContext &context)
{
    const Names ofIndicator = namesInCondition(context.load.deleteDetection.indicator);
    Shape shape = context.shape;
    shape.named.removeIf([&](const NamedValue &named) { return !ofIndicator.contains(named.name); });
    return shape.inputs();
}

QString rowAsJson(const LoadContext &context, const Stage &stage)
{
    const Dialect &dialect = context.dialect;
    const StagedValue *misfits = findNamed(stage.inputRow, "sw_misfits");
    Names names;
    QStringList texts;
    for (const StagedValue &kept : stage.inputRow) {
        if (&kept == misfits)
            continue;
        const QString text = dialect.spelled(kept.value, Spelling::Fixed);
        names.append(kept.name);
        texts.append(misfits && !withholdsBadValues(context)
                         ? sql("coalesce(%1, %2)", text, dialect.jsonValue(misfits->value.text, kept.name))
                         : text);
    }
    return names.isEmpty() ? dialect.typed("'{}'", {}) : dialect.jsonObject(names, texts);
}

QStringList inputKeys(const LoadContext &context)
{
    QStringList keys;
    for (const Name &name : context.load.from) {
        const Project &project = context.space.project;
        const Name id = project.source(name)           ? project.source(name)->id
                        : project.transformation(name) ? project.transformation(name)->id
                        : project.table(name)          ? project.table(name)->id
                                                       : Name();
        keys.append(recordKey(id.isEmpty() ? name : id));
    }
    return keys;
}

} // namespace

QList<StagedValue> quarantinedValues(const LoadContext &context, InputValues &values)
{
    if (!canQuarantine(context))
        return {};
    const Names all = namesOf(values.input().columns);
    const Names wanted = holdsPersonalData(context.space.project) ? inputsToLoadFrom(context) : all;
    QList<StagedValue> kept;
    for (const Name &name : all) {
        if (wanted.contains(name))
            kept.append({name, isKeptAsToken(context, name) ? tokenOf(context.shape, values, name)
                                                            : clearValue(context, values, name)});
    }
    if (values.input().notesMisfits)
        kept.append({"sw_misfits", {values.own("sw_misfits"), Type()}});
    return kept;
}

QString inputKeyAt(const LoadContext &context, const QString &number)
{
    const QStringList keys = inputKeys(context);
    QString cases;
    for (qsizetype i = 0; i < keys.size(); ++i)
        cases += sql(" WHEN %1 THEN %2", i, keys[i]);
    return sql("CASE %1%2 END", number, cases);
}

QString inputNumberOf(const LoadContext &context, const QString &key)
{
    const QStringList keys = inputKeys(context);
    QString cases;
    for (qsizetype i = 0; i < keys.size(); ++i)
        cases += sql(" WHEN %1 THEN %2", keys[i], i);
    return sql("CASE %1%2 END", key, cases);
}

QStringList quarantineIdentity(const LoadContext &context)
{
    const Dialect &dialect = context.dialect;
    const Shape &shape = context.shape;
    // Other tables have no `source_id`, so their key is spelled as one.
    QList<Expression> parts;
    for (const Field &key : shape.keys()) {
        if (key.origin != Field::Origin::SnapshotDay)
            parts.append({key.staged, key.column.type});
    }
    const QString input =
        shape.partColumns.isEmpty() ? dialect.typed("NULL", {}) : inputKeyAt(context, "sw_input");
    const Field *day = context.table.hasSnapshotDate() ? shape.field("snapshot_date") : nullptr;
    return {(parts.isEmpty() ? dialect.typed("NULL", {}) : sourceIdOf(dialect, parts)) + " AS source_id",
            (day ? day->staged : dialect.typed("NULL", {TypeKind::Date})) + " AS snapshot_date",
            (shape.versions == Versions::All ? "sw_from" : dialect.typed("NULL", {TypeKind::TimestampTz}))
                + " AS valid_from",
            input + " AS input"};
}

QString awaitedMembers(const LoadContext &context)
{
    QStringList reasons;
    for (const Field &field : context.shape.references()) {
        if (field.reference->orphans != Orphans::Quarantine)
            continue;
        const QString words =
            Tr::tr("%1 has no member for %2:")
                .arg(field.reference->dimension->name.text(), listed(namesOf(field.reference->inputs)));
        reasons.append(
            sql("coalesce(%1 || %2, '')", literal("; " + words + u' '), field.reference->unmatched));
    }
    return reasons.isEmpty() ? context.dialect.typed("''", {}) : sql("substr(%1, 3)", reasons.join(" || "));
}

QString quarantinedRows(const LoadContext &context, const Stage &stage)
{
    const auto select = [&](const QString &rows, const char *awaitsMember, const QString &reason) {
        return sql("SELECT %1, sw_line AS line, %2 AS awaits_member, %3 AS reason, %4 AS row_values\nFROM %5",
                   commas(quarantineIdentity(context)), awaitsMember, reason, rowAsJson(context, stage),
                   rows);
    };
    const QString members = awaitedMembers(context);
    QStringList selects = {select(
        stage.table + (stage.held > 0 ? " WHERE sw_held IS NOT NULL" : " WHERE FALSE"), "TRUE", members)};
    for (const SetAside &aside : stage.aside) {
        if (aside.fate == SetAside::Fate::Quarantined) {
            selects.append(
                select(aside.table, "FALSE",
                       sql("CASE %1 WHEN '' THEN rtrim(sw_reason) ELSE sw_reason || %1 END", members)));
        }
    }
    return u'(' + selects.join("\nUNION ALL ") + u')';
}

} // namespace starwright
