#include "engine/load/setaside.h"

namespace starwright {

QString setAside(LoadContext &context, Stage &stage, ChainStep step, SetAside::Fate fate, const Leaving &rows)
{
    const auto [table, count] = context.materialise(
        "aside", ResultColumns{{"sw_row", Type{TypeKind::Integer}}, {"sw_reason", Type()}} + stage.columns,
        sql("SELECT s.sw_position AS sw_row, %1 AS sw_reason, %2\nFROM %3 AS s%4 WHERE %5",
            context.dialect.typed(rows.reason, Type()),
            commas(context.dialect.quotedAll(namesOf(stage.columns), "s.")), stage.table, rows.join,
            rows.condition),
        {"sw_row"});
    if (count == 0)
        return {};
    context.database.execute(
        sql("DELETE FROM %1 WHERE sw_position IN (SELECT sw_row FROM %2)", stage.table, table));
    stage.rows -= count;
    stage.hasGaps = true;
    stage.aside.append({step, fate, table, count});
    return table;
}

void setAsideBadRows(LoadContext &context, Stage &stage, const QString &condition)
{
    if (stage.badRows > 0) {
        setAside(context, stage, ChainStep::Source, SetAside::Fate::Quarantined,
                 {allOf({"s.sw_fault IS NOT NULL", condition}), "s.sw_fault"});
    }
}

void closeGaps(LoadContext &context, Stage &stage)
{
    if (!stage.hasGaps)
        return;
    stage.table = context
                      .materialise("stage", stage.columns,
                                   sql("SELECT %1 FROM %2 ORDER BY sw_position",
                                       commas(texts(namesOf(stage.columns))), stage.table))
                      .table;
    stage.hasGaps = false;
}

QString isAnyNull(const QStringList &columns)
{
    QStringList conditions;
    for (const QString &column : columns)
        conditions.append(column + " IS NULL");
    return anyOf(conditions);
}

QString sameIn(const QStringList &columns, const QString &one, const QString &other)
{
    QStringList conditions;
    for (const QString &column : columns)
        conditions.append(sql("%1.%3 = %2.%3", one, other, column));
    return allOf(conditions);
}

QString differIn(const QStringList &columns, const QString &one, const QString &other)
{
    QStringList conditions;
    for (const QString &column : columns)
        conditions.append(sql("%1.%3 IS DISTINCT FROM %2.%3", one, other, column));
    return anyOf(conditions);
}

} // namespace starwright
