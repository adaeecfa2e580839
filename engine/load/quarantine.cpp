#include "engine/load/quarantine.h"

#include "engine/deploy/records.h"
#include "engine/load/badrows.h"
#include "engine/load/quarantinedrows.h"
#include "engine/load/setaside.h"
#include "model/personaldata.h"
#include "model/tr.h"

namespace starwright {
namespace {

QString storedQuarantine(const LoadContext &context)
{
    return context.space.tables.read(quarantineRecords());
}

bool quarantineHas(const LoadContext &context, const QString &condition)
{
    return context.database.hasRows(storedQuarantine(context), allOf({isOfLoad(context), condition}));
}

void removeFromQuarantine(const LoadContext &context, const QString &condition)
{
    context.space.tables.remove(quarantineRecords(), {sql("%1 AND %2", isOfLoad(context), condition)});
}

/// `identities` has the columns of `quarantineIdentity`. What a quarantined row lacks of them matches any
/// value.
void removeRowsLike(LoadContext &context, const QString &identities)
{
    ResultColumns columns;
    QStringList isSame = {"k.source_id = t.source_id"};
    for (const Name &name : Names{"source_id", "snapshot_date", "valid_from", "input"}) {
        columns.append({name, findNamed(quarantineRecords().columns, name)->type});
        if (name == "valid_from" || name == "input"
            || (name != "source_id" && keyColumns(context.table).contains(name)))
            isSame.append(sql("(t.%1 IS NULL OR k.%1 = t.%1)", name.text()));
    }
    const QString known =
        context
            .materialise(
                "known", columns,
                sql("SELECT * FROM %1 AS k WHERE k.source_id IN (SELECT source_id FROM %2 AS t WHERE %3)",
                    identities, storedQuarantine(context), isOfLoad(context)))
            .table;
    context.index(known, {"source_id"});
    removeFromQuarantine(context, sql("EXISTS (SELECT 1 FROM %1 AS k WHERE %2)", known, allOf(isSame)));
}

Input waitingRows(const LoadContext &context, const Input &input)
{
    const Dialect &dialect = context.dialect;
    Input held{.name = input.name,
               .isTyped = input.isTyped,
               .readsMoments = input.readsMoments,
               .readsTokens = true};
    QStringList values;
    for (const ResultColumn &column : input.columns) {
        const std::optional<Type> type = context.shape.personal.contains(column.name)
                                                 && !isStoredInClear(context.table, context.load, column.name)
                                             ? Type()
                                             : column.definiteType();
        const QString text = dialect.jsonValue("t.row_values", column.name);
        // A moment is kept in UTC, without saying so.
        const QString stated = type == Type{TypeKind::TimestampTz} ? sql("(%1 || 'Z')", text) : text;
        held.columns.append({column.name, type});
        values.append(sql("%1 AS %2", type ? dialect.converted({stated, Type()}, *type, Loss::None) : text,
                          dialect.quoted(column.name)));
    }
    held.relation =
        sql("(SELECT %1, coalesce(%2, 0) AS sw_input FROM %3 AS t WHERE %4 AND awaits_member)",
            commas(values), inputNumberOf(context, "t.input"), storedQuarantine(context), isOfLoad(context));
    return held;
}

} // namespace

void quarantineBadRows(LoadContext &context, Stage &stage)
{
    if (stage.badRows == 0)
        return;
    setAsideBadRows(context, stage);
    QStringList selects;
    for (const SetAside &aside : std::as_const(stage.aside)) {
        if (aside.step == ChainStep::Source)
            selects.append("SELECT * FROM " + aside.table);
    }
    if (selects.isEmpty())
        return;
    const Record first = context.database.records(
        sql("SELECT %1, rtrim(sw_reason), count(*) OVER (), sum(sw_rounded) OVER () FROM (%2) AS s ORDER BY "
            "sw_line, sw_reason%3 LIMIT 1",
            commas(placeColumns(context)), selects.join(" UNION ALL "), context.dialect.byteOrder()))[0];
    stage.rounded -= first[5].toLongLong();
    context.warn(
        Tr::tr("The quarantine takes %Ln bad row(s). The first: %1", nullptr, first[4].toInt()).arg(first[3])
        + u' ' + Tr::tr("It is %1.").arg(placeOfRow(context, first[0], first[1], first[2])));
}

std::optional<Input> reviewQuarantine(LoadContext &context, const Input &input, const Stage &stage,
                                      const Reach &reach, const Absence &absence)
{
    if (!quarantineHas(context, "TRUE"))
        return {};
    if (absence.inputIsWhole && !reach.window()) {
        removeFromQuarantine(context, "TRUE");
        return {};
    }
    if (context.options.reread && scopeOf(context.load) == Scope::Watermark)
        removeFromQuarantine(context, "NOT awaits_member");
    // A row without a day is read for every window.
    if (absence.inputIsWhole)
        removeFromQuarantine(context, anyOf({reach.replacesDay(stage.table), "t.snapshot_date IS NULL"}));
    removeRowsLike(context, stage.withAside(quarantineIdentity(context)));
    if (!quarantineHas(context, "awaits_member"))
        return {};
    return waitingRows(context, input);
}

void releaseFromQuarantine(LoadContext &context, const Stage &stage)
{
    const QString identity = commas(quarantineIdentity(context));
    QString loaded = sql("SELECT %1 FROM %2 WHERE sw_held IS NULL", identity, stage.table);
    for (const SetAside &aside : stage.aside) {
        if (aside.fate != SetAside::Fate::Quarantined)
            loaded += sql(" UNION ALL SELECT %1 FROM %2", identity, aside.table);
    }
    removeRowsLike(context, u'(' + loaded + u')');
}

void putInQuarantine(const LoadContext &context, const Stage &stage, const Reach &reach,
                     const std::function<bool()> &inputRepeats)
{
    const bool hasNew = stage.held + stage.count(SetAside::Fate::Quarantined) > 0;
    const QString rows = quarantinedRows(context, stage);
    if (quarantineHas(context, "source_id IS NULL")) {
        QStringList isReplaced = {sql("row_values IN (SELECT row_values FROM %1 AS q)", rows)};
        if (inputRepeats())
            isReplaced.append(reach.window() ? sql("coalesce(%1, TRUE)", reach.holds("t.snapshot_date"))
                                             : "TRUE");
        removeFromQuarantine(context, "source_id IS NULL AND " + anyOf(isReplaced));
    }
    if (hasNew) {
        context.space.tables.insert(
            quarantineRecords(), {.select = {sql("SELECT %1, %2, q.* FROM %3 AS q",
                                                 commas(loadIdentity(context)), context.processId, rows)}});
    }
}

bool waitsForEarlierRows(const LoadContext &context)
{
    const qint64 count =
        context.database.count(storedQuarantine(context), sql("%1 AND NOT awaits_member AND process_id <> %2",
                                                              isOfLoad(context), context.processId));
    if (count > 0) {
        context.warn(Tr::tr("The watermark waits for %Ln quarantined row(s) that the input no longer has. "
                            "Deliver a correction, or run once with --reread to do without.",
                            nullptr, int(count)));
    }
    return count > 0;
}

} // namespace starwright
