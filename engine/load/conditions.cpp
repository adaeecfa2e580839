#include "engine/load/conditions.h"

#include "model/sql/condition.h"
#include "model/sql/references.h"
#include "model/tr.h"

namespace starwright {
namespace {

QString resolvedCondition(Workspace &space, const QString &condition, const Names &columns)
{
    const QString text = withMatchFunction(condition, space.dialect.matchFunction());
    return u'(' + space.resolver.statement(text, {}, {}, columns) + u')';
}

/// The database's objection to a condition on rows with these columns, if it has one.
QString objectionTo(Workspace &space, const QString &condition, const ResultColumns &columns)
{
    QStringList values = {"0 AS sw_position"};
    for (const ResultColumn &column : columns) {
        const Type type = column.definiteType().value_or(Type::decimal(Type::maxPrecision, 0));
        values.append(sql("%1 AS %2", space.dialect.typed("NULL", type), space.dialect.quoted(column.name)));
    }
    try {
        space.database.describe(sql("(SELECT CASE WHEN %1 THEN 1 END AS sw_holds FROM (SELECT %2) AS t)",
                                    resolvedCondition(space, condition, namesOf(columns)), commas(values)));
        return {};
    } catch (const DatabaseFailure &failure) {
        if (failure.cause != DatabaseFailure::Cause::Statement)
            throw;
        return failure.reason;
    }
}

} // namespace

QString conditionSql(const LoadContext &context, const QString &condition, const Names &columns)
{
    for (const SqlReference &reference : sqlReferences(condition))
        context.space.resolver.open(reference.name, context.job);
    return resolvedCondition(context.space, condition, columns);
}

QString namedRows(const LoadContext &context, const Stage &stage, const QString &filter)
{
    QStringList values = {"s.sw_position"};
    for (const StagedValue &named : stage.named)
        values.append(sql("s.%1 AS %2", named.value.text, context.dialect.quoted(named.name)));
    return sql("(SELECT %1 FROM %2 AS s WHERE %3)", commas(values), stage.table, filter);
}

Problems conditionProblems(Workspace &space, const Load &load)
{
    if (load.checks.isEmpty() && load.deleteDetection.indicator.isEmpty())
        return {};
    const Shape shape = shapeOf(space, load);
    ResultColumns staged;
    for (const NamedValue &named : shape.named)
        staged.append({named.name, named.type});

    Problems problems;
    const auto compile = [&](const QString &field, const QString &what, const QString &condition,
                             const ResultColumns &columns) {
        if (const QString reason = objectionTo(space, condition, columns); !reason.isEmpty())
            problems.append({load.ref(), field, Tr::tr("%1 cannot run: %2").arg(what, reason)});
    };
    if (!load.deleteDetection.indicator.isEmpty()) {
        compile("deleteDetection.indicator", Tr::tr("The indicator of %1").arg(load.name.text()),
                load.deleteDetection.indicator, staged);
    }
    for (qsizetype i = 0; i < load.checks.size(); ++i) {
        compile(sql("checks[%1].condition", i),
                Tr::tr("The condition of check %1 of %2").arg(QString::number(i + 1), load.name.text()),
                load.checks[i].condition,
                load.checks[i].when == CheckTime::Before
                    ? staged
                    : resultColumns(storedColumns(*space.project.table(load.into))));
    }
    return problems;
}

} // namespace starwright
