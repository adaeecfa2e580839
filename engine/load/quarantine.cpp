#include "engine/load/quarantine.h"

#include "engine/deploy/records.h"
#include "engine/load/lookup.h"
#include "model/tr.h"

namespace starwright {
namespace {

void removeFromQuarantine(const LoadContext &context, const QString &condition)
{
    context.space.tables.write(quarantineRecords(),
                               {"DELETE FROM ", sql(" AS t WHERE %1 AND %2", isOfLoad(context), condition)});
}

/// A plain table has no `source_id`, so its key is spelled as one.
QString stagedSourceId(const LoadContext &context)
{
    if (context.table.isKeyed())
        return context.shape.field("source_id")->staged;
    QList<Expression> parts;
    for (const Field &key : context.shape.keys())
        parts.append({key.staged, key.column.type});
    return parts.isEmpty() ? context.dialect.typed("NULL", {TypeKind::Text})
                           : sourceIdOf(context.dialect, parts);
}

QString hasStagedKey(const LoadContext &context, const Stage &stage, const char *condition)
{
    if (!context.table.isKeyed())
        return sql("t.source_id IN (SELECT %1 FROM %2 WHERE %3)", stagedSourceId(context), stage.table,
                   condition);
    return sql("(%1) IN (SELECT %2 FROM %3 WHERE %4)",
               commas(context.dialect.quotedAll(keyColumns(context.table), "t.")),
               commas(stagedNames(context.shape.keys())), stage.table, condition);
}

} // namespace

std::optional<Input> reviewQuarantine(LoadContext &context, const Input &input, const Stage &stage,
                                      const Reach &reach)
{
    const auto hasRows = [&] {
        return context.database.hasRows(context.space.tables.read(quarantineRecords()), isOfLoad(context));
    };
    if (!hasRows())
        return {};
    // Where the input is whole, a row that it no longer has is gone.
    if (context.writes(Mark::Delete) && !reach.window()) {
        removeFromQuarantine(context, "TRUE");
        return {};
    }
    if (context.writes(Mark::Delete))
        removeFromQuarantine(context, reach.replacesDay(stage.table));
    removeFromQuarantine(context, hasStagedKey(context, stage, "TRUE"));
    if (!hasRows())
        return {};

    QStringList values;
    for (const ResultColumn &column : input.columns) {
        const QString text = context.dialect.jsonValue("t.row_values", column.name);
        const bool isDefinite = column.definiteType().has_value();
        // A moment is kept in UTC, without saying so.
        const QString stated = column.type == Type{TypeKind::TimestampTz} ? sql("(%1 || 'Z')", text) : text;
        values.append(
            sql("%1 AS %2",
                isDefinite ? context.dialect.converted({stated, Type()}, *column.type, Loss::None) : text,
                context.dialect.quoted(column.name)));
    }
    Input held{.name = input.name,
               .columns = input.columns,
               .isTyped = input.isTyped,
               .readsMoments = input.readsMoments};
    for (ResultColumn &column : held.columns)
        column.type = column.definiteType();
    held.relation = sql("(SELECT %1 FROM %2 AS t WHERE %3)", commas(values),
                        context.space.tables.read(quarantineRecords()), isOfLoad(context));
    return held;
}

void releaseFromQuarantine(const LoadContext &context, const Stage &stage)
{
    removeFromQuarantine(context, hasStagedKey(context, stage, "sw_held IS NULL"));
}

QString quarantineReason(const LoadContext &context)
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
    return reasons.isEmpty() ? QString("''") : sql("substr(%1, 3)", reasons.join(" || "));
}

void putInQuarantine(const LoadContext &context, const Stage &stage)
{
    if (stage.held == 0)
        return;
    const QString day = context.table.hasSnapshotDate() ? context.shape.field("snapshot_date")->staged
                                                        : context.dialect.typed("NULL", {TypeKind::Date});
    context.space.tables.write(
        quarantineRecords(),
        {"INSERT INTO ", sql(" SELECT %1, %2, %3, %4, %5, sw_held FROM %6 WHERE sw_held IS NOT NULL",
                             commas(loadIdentity(context)), stagedSourceId(context), day, context.processId,
                             quarantineReason(context), stage.table)});
}

} // namespace starwright
