#include "model/sql/generated.h"

#include "model/sql/condition.h"
#include "model/sql/lexer.h"

namespace starwright {
namespace {

/// The place of the token after the operand that starts at `start`.
qsizetype operandEnd(const QList<SqlToken> &tokens, qsizetype start)
{
    qsizetype next = start;
    while (tokens.value(next).is("-") || tokens.value(next).is("+"))
        ++next;
    int depth = 0;
    while (next < tokens.size()) {
        const SqlToken &token = tokens[next++];
        depth += int(token.is("(") || token.is("CASE")) - int(token.is(")") || token.is("END"));
        const SqlToken following = tokens.value(next);
        const bool isJoiner = token.is(".") || token.is(":") || token.is("::");
        const bool goesOn = isJoiner || following.is(".") || following.is(":") || following.is("::")
                            || (token.isName() && following.is("(")) || following.is("FILTER")
                            || following.is("OVER");
        if (depth <= 0 && !goesOn)
            break;
    }
    return next;
}

QString qualified(const Name &input, const Name &column, bool asText = false)
{
    const QString name = sqlSpelling(input.text()) + u'.' + sqlSpelling(column.text());
    return asText ? "CAST(" + name + " AS TEXT)" : name;
}

QString named(const QString &value, const Name &valueName, const Name &name)
{
    return valueName.text() == name.text() && !value.endsWith(u')')
               ? value
               : value + " AS " + sqlSpelling(name.text());
}

QString aliased(const TransformationInput &input)
{
    return sqlObjectSpelling(input.from) + " AS " + sqlSpelling(input.name.text());
}

QString regularSelect(const Transformation &transformation)
{
    static const QStringList joins = {"LEFT JOIN ", "JOIN ", "FULL JOIN "};
    QStringList values;
    QStringList groups;
    for (const OutputColumn &column : transformation.columns) {
        values.append(
            named(expressionOf(column), column.expression.isEmpty() ? column.column : Name(), column.name));
        if (!isAggregated(column))
            groups.append(QString::number(values.size()));
    }
    const bool hasAggregates = groups.size() < values.size();
    QString text = (transformation.isDistinct && !hasAggregates ? "SELECT DISTINCT\n    " : "SELECT\n    ")
                   + values.join(",\n    ");
    for (const TransformationInput &input : transformation.inputs) {
        text +=
            &input == &transformation.inputs.first()
                ? QString("\nFROM " + aliased(input))
                : QString(u'\n' + joins[int(input.join)] + aliased(input) + " ON " + joinConditionOf(input));
    }
    if (const QString filter = withExactDivision(transformation.filter); !filter.isEmpty())
        text += "\nWHERE " + filter;
    return hasAggregates && !groups.isEmpty() ? text + "\nGROUP BY " + groups.join(", ") : text;
}

/// Both databases take a column's type from the first SELECT, so there a NULL borrows another input's.
QString unionValue(const Transformation &transformation, const TransformationInput &input,
                   const OutputColumn &column)
{
    if (const Name own = input.columnFor(column.name); !own.isEmpty())
        return named(qualified(input.name, own, column.asText), own, column.name);
    const auto lender = std::ranges::find_if(transformation.inputs, [&](const TransformationInput &other) {
        return !other.columnFor(column.name).isEmpty();
    });
    if (&input != &transformation.inputs.first() || lender == transformation.inputs.end())
        return named("NULL", {}, column.name);
    return named("(SELECT " + qualified(lender->name, lender->columnFor(column.name), column.asText)
                     + " FROM " + aliased(*lender) + " LIMIT 0)",
                 {}, column.name);
}

QString unionSelect(const Transformation &transformation)
{
    QStringList selects;
    for (const TransformationInput &input : transformation.inputs) {
        QStringList values;
        for (const OutputColumn &column : transformation.columns)
            values.append(unionValue(transformation, input, column));
        selects.append("SELECT\n    " + values.join(",\n    ") + "\nFROM " + aliased(input));
    }
    return selects.join(transformation.isDistinct ? "\nUNION\n" : "\nUNION ALL\n");
}

} // namespace

QString withExactDivision(const QString &expression)
{
    QList<SqlToken> tokens = tokenize(expression);
    tokens.removeIf([](const SqlToken &token) { return token.kind == TokenKind::Comment; });
    QString result;
    QList<qsizetype> divisorEnds;
    for (qsizetype i = 0; i < tokens.size(); ++i) {
        const SqlToken &token = tokens[i];
        const bool followsGap = i > 0 && tokens[i - 1].end() < token.start;
        if (token.is("/")) {
            const qsizetype end = operandEnd(tokens, i + 1);
            const bool isNonZero = end == i + 2 && tokens[i + 1].kind == TokenKind::Number
                                   && tokens[i + 1].value.toDouble() != 0;
            result += isNonZero || end == i + 1 ? " * 1.0 / " : " * 1.0 / NULLIF(";
            if (!isNonZero && end > i + 1)
                divisorEnds.append(end);
            continue;
        }
        if (followsGap && !tokens[i - 1].is("/"))
            result += u' ';
        result += QStringView(expression).sliced(token.start, token.length);
        result += QString(", 0)").repeated(divisorEnds.removeAll(i + 1));
    }
    return result;
}

bool isAggregated(const OutputColumn &column)
{
    return column.aggregate != Aggregate::None
           || scopeOfCondition(column.expression) == ConditionScope::AllRows;
}

QString expressionOf(const OutputColumn &column)
{
    static const QStringList calls = {"", "sum(", "count(", "count(DISTINCT ", "avg(", "min(", "max("};
    QString value = !column.expression.isEmpty() ? withExactDivision(column.expression)
                    : !column.column.isEmpty()   ? qualified(column.input, column.column, column.asText)
                                               : QString(column.aggregate == Aggregate::Count ? "*" : "NULL");
    if (column.aggregate != Aggregate::None) {
        value = calls[int(column.aggregate)] + value + u')';
        if (const QString condition = withExactDivision(column.condition); !condition.isEmpty())
            value += " FILTER (WHERE " + condition + u')';
    }
    const QString standIn = withExactDivision(column.ifEmpty);
    return standIn.isEmpty() ? value : "coalesce(" + value + ", " + standIn + u')';
}

QString joinConditionOf(const TransformationInput &input)
{
    QStringList conditions;
    for (const JoinCondition &each : input.on)
        conditions.append(qualified(input.name, each.column, each.asText) + " = "
                          + qualified(each.otherInput, each.otherColumn, each.asText));
    return conditions.isEmpty() ? QString("FALSE") : conditions.join(" AND ");
}

QString selectOf(const Transformation &transformation)
{
    switch (transformation.type) {
    case TransformationType::Manual: return transformation.sql;
    case TransformationType::Regular: return regularSelect(transformation);
    case TransformationType::Union: return unionSelect(transformation);
    case TransformationType::Calendar: return {};
    }
    Q_UNREACHABLE();
}

QList<SqlReference> referencesIn(const Transformation &transformation)
{
    QList<SqlReference> references;
    if (transformation.type == TransformationType::Calendar) {
        for (const CoveredColumn &covered : transformation.calendar.covers)
            references.append({covered.from});
    } else if (transformation.type != TransformationType::Manual) {
        // A half-typed expression may hide the FROM clause from the lexer.
        for (const TransformationInput &input : transformation.inputs)
            references.append({input.from});
    }
    return references + sqlReferences(selectOf(transformation));
}

Transformation asManual(const Transformation &transformation)
{
    return {transformation.name, transformation.id, transformation.description, TransformationType::Manual,
            selectOf(transformation)};
}

} // namespace starwright
