#include "wizards/transformation/drafting.h"

#include "engine/relations/keynames.h"
#include "engine/star/vocabulary.h"
#include "model/sql/references.h"
#include "model/sql/scopes.h"

namespace starwright::drafting {
namespace {

/// Objects with one column each. Columns whose type only their values show have no say.
bool needText(const QList<std::pair<Name, Name>> &columns, const FormContext &context)
{
    bool hasText = false;
    bool hasOther = false;
    for (const auto &[object, name] : columns) {
        const Columns all = context.columnsOf(object);
        const Column *column = findNamed(all, name);
        if (!column || context.analysis.untypedColumns.value(object).contains(name))
            continue;
        const TypeKind kind = column->type.kind;
        if (kind != TypeKind::Text && kind != TypeKind::Integer && kind != TypeKind::Date)
            return false;
        (kind == TypeKind::Text ? hasText : hasOther) = true;
    }
    return hasText && hasOther;
}

void proposeText(Transformation &draft, qsizetype column, const FormContext &context)
{
    QList<std::pair<Name, Name>> taken;
    for (const TransformationInput &input : std::as_const(draft.inputs))
        taken.append({input.from, input.columnFor(draft.columns[column].name)});
    draft.columns[column].asText = needText(taken, context);
}

void stateMapping(TransformationInput &input, const Name &result, const Name &column)
{
    input.mapping.removeIf([&](const UnionMapping &each) { return each.name == result; });
    if (column != result)
        input.mapping.append({result, column});
}

bool isFed(const Transformation &draft, const Name &result)
{
    return std::ranges::any_of(
        draft.inputs, [&](const TransformationInput &input) { return !input.columnFor(result).isEmpty(); });
}

bool isPlain(const OutputColumn &output, const Name &input, const Name &column)
{
    return output.input == input && output.column == column && output.expression.isEmpty()
           && output.aggregate == Aggregate::None;
}

void matchByName(Transformation &draft, const FormContext &context)
{
    const Names results = namesOf(draft.columns);
    const Names own = namesOf(context.columnsOf(draft.inputs.last().from));
    Names spare = own;
    spare.removeIf([&](const Name &name) { return results.contains(name); });
    for (qsizetype index = 0; index < results.size(); ++index) {
        const Name match = own.contains(results[index]) ? results[index] : alikeAmong(spare, results[index]);
        spare.removeAll(match);
        stateMapping(draft.inputs.last(), results[index], match);
        if (!draft.columns[index].asText)
            proposeText(draft, index, context);
    }
    addUnusedColumns(draft, draft.inputs.size() - 1, context);
}

/// Says whose column a bare name is, where the last input has just made that ambiguous.
void qualifyContested(QString &expression, const QList<TransformationInput> &inputs,
                      const FormContext &context)
{
    const ScopedSql sql = scopedSql(expression);
    for (qsizetype index = sql.tokens.size() - 1; index >= 0; --index) {
        const ScopedToken &token = sql.tokens[index];
        const ScopedToken before = sql.tokens.value(index - 1);
        const ScopedToken after = sql.tokens.value(index + 1);
        if (!token.isName() || token.scope != 0 || before.is(".") || before.is("AS") || after.is(".")
            || after.is("(") || after.is("FROM") || after.kind == TokenKind::String
            || (token.kind == TokenKind::Word && isKeyword(token.value)))
            continue;
        Names owners;
        for (const TransformationInput &input : inputs) {
            if (findNamed(context.columnsOf(input.from), token.value))
                owners.append(input.name);
        }
        if (owners.size() == 2 && owners.last() == inputs.last().name)
            expression.insert(token.start, sqlSpelling(owners.first().text()) + u'.');
    }
}

/// A subquery's own input of that name is left alone.
void requalify(QString &expression, const Name &old, const Name &name)
{
    const ScopedSql sql = scopedSql(expression);
    for (qsizetype index = sql.tokens.size() - 1; index >= 0; --index) {
        const ScopedToken &token = sql.tokens[index];
        bool isOurs = token.isName() && !token.namesObject && Name(token.value) == old
                      && sql.tokens.value(index + 1).is(".") && !sql.tokens.value(index - 1).is(".");
        for (qsizetype scope = token.scope; isOurs && scope >= 0; scope = sql.scopes[scope].parent)
            isOurs = !findNamed(sql.scopes[scope].inputs, old);
        if (isOurs)
            expression.replace(token.start, token.length, sqlSpelling(name.text()));
    }
}

QList<QString *> expressionsOf(Transformation &draft)
{
    QList<QString *> all = {&draft.filter};
    for (OutputColumn &column : draft.columns)
        all << &column.expression << &column.condition << &column.ifEmpty;
    return all;
}

} // namespace

void addInput(Transformation &draft, const Name &object, const FormContext &context)
{
    draft.inputs.append(
        {.name = unusedName(object.local().replace(u' ', u'_'), namesOf(draft.inputs)), .from = object});
    if (draft.type == TransformationType::Union) {
        matchByName(draft, context);
    } else if (draft.inputs.size() == 1) {
        for (const Column &column : context.columnsOf(object))
            setTicked(draft, {0, column.name}, true);
    } else {
        for (QString *expression : expressionsOf(draft))
            qualifyContested(*expression, draft.inputs, context);
    }
}

void removeInput(Transformation &draft, qsizetype input)
{
    const Name name = draft.inputs.takeAt(input).name;
    for (TransformationInput &other : draft.inputs)
        other.on.removeIf([&](const JoinCondition &condition) { return condition.otherInput == name; });
    if (!draft.inputs.isEmpty())
        draft.inputs.first().join = JoinKind::Left;
    for (qsizetype index = draft.columns.size() - 1; index >= 0; --index) {
        const OutputColumn column = draft.columns[index];
        if (draft.type == TransformationType::Union ? !isFed(draft, column.name) : column.input == name)
            removeColumn(draft, index);
    }
}

void moveInput(Transformation &draft, qsizetype input, qsizetype place)
{
    const QList<TransformationInput> before = draft.inputs;
    draft.inputs.move(input, place);
    const Names order = namesOf(draft.inputs);
    for (qsizetype index = 0; index < before.size(); ++index) {
        draft.inputs[index].join = before[index].join;
        draft.inputs[index].on.clear();
    }
    for (const TransformationInput &owner : before) {
        for (const JoinCondition &each : owner.on) {
            const qsizetype own = order.indexOf(owner.name);
            const qsizetype other = order.indexOf(each.otherInput);
            if (own > other)
                draft.inputs[own].on.append(each);
            else
                draft.inputs[other].on.append({each.otherColumn, owner.name, each.column, each.asText});
        }
    }
}

void renameInput(Transformation &draft, qsizetype input, const Name &wanted)
{
    Names taken = namesOf(draft.inputs);
    const Name old = taken.takeAt(input);
    const Name name = draft.inputs[input].name = unusedName(wanted, taken);
    for (TransformationInput &other : draft.inputs) {
        for (JoinCondition &condition : other.on)
            condition.otherInput = condition.otherInput == old ? name : condition.otherInput;
    }
    for (OutputColumn &column : draft.columns)
        column.input = column.input == old ? name : column.input;
    for (QString *expression : expressionsOf(draft))
        requalify(*expression, old, name);
}

bool isTicked(const Transformation &draft, const InputColumn &column)
{
    return std::ranges::any_of(draft.columns, [&](const OutputColumn &output) {
        return isPlain(output, draft.inputs[column.input].name, column.column);
    });
}

void setTicked(Transformation &draft, const InputColumn &column, bool ticked)
{
    const Name input = draft.inputs[column.input].name;
    if (!ticked) {
        draft.columns.removeIf(
            [&](const OutputColumn &output) { return isPlain(output, input, column.column); });
    } else if (!isTicked(draft, column)) {
        const Names taken = namesOf(draft.columns);
        const Name wanted =
            taken.contains(column.column) ? Name(input.text() + u'_' + column.column.text()) : column.column;
        draft.columns.append({.name = unusedName(wanted, taken), .input = input, .column = column.column});
    }
}

void join(Transformation &draft, InputColumn one, InputColumn other, const FormContext &context)
{
    if (one.input < other.input)
        std::swap(one, other);
    JoinCondition condition{one.column, draft.inputs[other.input].name, other.column};
    condition.asText = comparesAsText(draft, one.input, condition, context);
    if (!draft.inputs[one.input].on.contains(condition))
        draft.inputs[one.input].on.append(condition);
}

bool comparesAsText(const Transformation &draft, qsizetype input, const JoinCondition &condition,
                    const FormContext &context)
{
    const TransformationInput *other = findNamed(draft.inputs, condition.otherInput);
    return other
           && needText({{draft.inputs[input].from, condition.column}, {other->from, condition.otherColumn}},
                       context);
}

QString valueText(const OutputColumn &column)
{
    return column.expression.isEmpty() && !column.column.isEmpty()
               ? qualifiedSpelling(column.input, column.column)
               : column.expression;
}

void setValueText(Transformation &draft, qsizetype column, const QString &text, const FormContext &context)
{
    QList<std::pair<Name, Name>> named;
    for (const TransformationInput &input : std::as_const(draft.inputs)) {
        for (const Column &each : context.columnsOf(input.from)) {
            if (Name(text) == qualifiedSpelling(input.name, each.name)
                || Name(text) == sqlSpelling(each.name.text()))
                named.append({input.name, each.name});
        }
    }
    OutputColumn &output = draft.columns[column];
    const bool isColumn = named.size() == 1;
    std::tie(output.input, output.column) = isColumn ? named.first() : std::pair<Name, Name>();
    output.expression = isColumn ? QString() : text;
    output.asText = false;
}

void mapColumn(Transformation &draft, qsizetype column, const InputColumn &from, const FormContext &context)
{
    stateMapping(draft.inputs[from.input], draft.columns[column].name, from.column);
    proposeText(draft, column, context);
    for (qsizetype index = draft.columns.size() - 1; index >= 0; --index) {
        const Name result = draft.columns[index].name;
        // A column that only this one fed was there for want of a match.
        Transformation without = draft;
        if (index != column && draft.inputs[from.input].columnFor(result) == from.column)
            stateMapping(without.inputs[from.input], result, {});
        if (!isFed(without, result))
            removeColumn(draft, index);
    }
}

void renameColumn(Transformation &draft, qsizetype column, const Name &name)
{
    const Name old = std::exchange(draft.columns[column].name, name);
    if (draft.type != TransformationType::Union)
        return;
    for (TransformationInput &input : draft.inputs) {
        const Name taken = input.columnFor(old);
        stateMapping(input, old, old);
        stateMapping(input, name, taken);
    }
}

void removeColumn(Transformation &draft, qsizetype column)
{
    const Name name = draft.columns.takeAt(column).name;
    for (TransformationInput &input : draft.inputs)
        stateMapping(input, name, name);
}

void addUnusedColumns(Transformation &draft, qsizetype input, const FormContext &context)
{
    Names taken;
    for (const OutputColumn &column : std::as_const(draft.columns))
        taken.append(draft.inputs[input].columnFor(column.name));
    for (const Column &column : context.columnsOf(draft.inputs[input].from)) {
        if (taken.contains(column.name))
            continue;
        const Name result = unusedName(column.name, namesOf(draft.columns));
        draft.columns.append({.name = result});
        for (qsizetype index = 0; index < draft.inputs.size(); ++index) {
            const bool hasIt =
                index == input || findNamed(context.columnsOf(draft.inputs[index].from), result);
            stateMapping(draft.inputs[index], result, index == input ? column.name : hasIt ? result : Name());
        }
        proposeText(draft, draft.columns.size() - 1, context);
    }
}

QString firstSelect(const Name &object, const Names &columns)
{
    QStringList spelled;
    for (const Name &column : columns)
        spelled.append(sqlSpelling(column.text()));
    const QString list = columns.isEmpty() ? " *" : "\n    " + spelled.join(",\n    ");
    return "SELECT" + list + "\nFROM " + sqlObjectSpelling(object) + u'\n';
}

} // namespace starwright::drafting
