#include "engine/load/inputvalues.h"

#include "engine/load/hashing.h"
#include "model/vault.h"

namespace starwright {
namespace {

constexpr Type momentType{TypeKind::TimestampTz};

/// Whether every stored value of one type is, as it stands, a value of the other.
bool alwaysFits(Type from, Type to)
{
    if (from.kind == TypeKind::Decimal && to.kind == TypeKind::Decimal)
        return from.precision > 0 && from.scale == to.scale && from.precision <= to.precision;
    return from == to;
}

} // namespace

QString InputValues::add(SelectLayers::Layer layer, const QString &value)
{
    return m_layers ? m_layers->add(layer, value) : value;
}

QString InputValues::read(const Name &column, const QString &identifier)
{
    return recipe().define(add(SelectLayers::Read, "t." + identifier), RowRecipe::Read{column});
}

QString InputValues::own(const char *column)
{
    return read(column, column);
}

Expression InputValues::raw(const Name &name)
{
    const ResultColumn &column = *findNamed(m_input.columns, name);
    return {read(column.name, m_dialect.quoted(column.name)), column.type};
}

QString InputValues::converted(Expression value, Type to, Loss loss)
{
    if (m_input.isTyped && value.type && alwaysFits(*value.type, to))
        return value.text;
    // SQLite forgets the type of a computed value. Among moments, one that has no offset is in UTC.
    if (!value.type && !m_input.isTyped && m_input.readsMoments && to == momentType)
        value.type = momentType;
    return recipe().define(m_dialect.converted(value, to, loss), RowRecipe::Convert{value.type, to, loss},
                           {value.text});
}

Expression InputValues::typed(const TypedInput &input, Loss loss)
{
    Expression value = raw(input.name);
    if (!input.type)
        return value;
    const QString result = converted(value, *input.type, loss);
    return {result == value.text ? result : add(SelectLayers::Typed, result), input.type};
}

QString InputValues::isToken(const Name &name)
{
    const Expression value = raw(name);
    if (!m_input.readsTokens || !m_context.shape.personal.contains(name)
        || value.type.value_or(Type()) != Type())
        return "FALSE";
    return sql("(length(%1) = 64 AND %2(%1, '^[0-9a-f]*$'))", value.text, m_dialect.matchFunction());
}

Expression InputValues::kept(const TypedInput &input, Loss loss)
{
    Expression clear = typed(input, loss);
    if (!input.isPersonal)
        return clear;
    const QString spelled = recipe().define(m_dialect.spelled(clear, Spelling::Fixed),
                                            RowRecipe::Spell{clear.type}, {clear.text});
    QString token =
        recipe().define(m_dialect.token(spelled), RowRecipe::Hash{RowRecipe::Hash::Token}, {spelled});
    if (const QString isDone = isToken(input.name); isDone != "FALSE")
        token = sql("CASE WHEN %1 THEN %2 ELSE %3 END", isDone, raw(input.name).text, token);
    return {add(SelectLayers::Tokens, token), Type()};
}

QString InputValues::joinedKey(const QList<Expression> &parts)
{
    const QString key = sourceIdOf(m_dialect, parts);
    const Expression &first = parts.first();
    if (parts.size() == 1 && first.type == Type() && m_input.hasLines)
        return recipe().equate(key, first.text);
    if (parts.size() == 1)
        return recipe().define(key, RowRecipe::Spell{first.type}, {first.text});
    RowRecipe::Join join;
    QStringList operands;
    for (const Expression &part : parts) {
        join.types.append(part.type);
        operands.append(part.text);
    }
    return recipe().define(key, join, operands);
}

QString InputValues::digest(HashAlgorithm algorithm, const QString &text)
{
    const RowRecipe::Hash hash{algorithm == HashAlgorithm::Md5 ? RowRecipe::Hash::Md5
                                                               : RowRecipe::Hash::Sha256};
    return recipe().define(digestOf(m_dialect, algorithm, text), hash, {text});
}

QString InputValues::sourceId(const QList<TypedInput> &parts, Loss loss)
{
    QList<Expression> values;
    for (const TypedInput &part : parts)
        values.append(kept(part, loss));
    return values.isEmpty() ? QString("NULL") : joinedKey(values);
}

QString InputValues::keyOf(const KeyPart &part)
{
    QString key = digest(part.hub->hash, sourceId(part.inputs));
    if (!part.isRequired) {
        recipe().demand(key, RowRecipe::Demand::IsFilled);
        key = recipe().equate(sql("coalesce(%1, %2)", key, literal(unknownHashKey(part.hub->hash))), key);
    }
    return add(SelectLayers::Hashed, key);
}

QString InputValues::valueOf(const Field &field)
{
    switch (field.origin) {
    case Field::Origin::SourceId: return sourceId(m_context.shape.sourceId);
    case Field::Origin::DeleteFlag: return recipe().define("FALSE", RowRecipe::Constant{0});
    case Field::Origin::HubKey: return keyOf(field.parts.first()) + m_dialect.byteOrder();
    case Field::Origin::LinkKey: {
        QList<Expression> parts;
        for (const KeyPart &part : field.parts)
            parts.append(part.hub ? Expression{keyOf(part), Type()} : kept(part.inputs.first(), Loss::None));
        return digest(hashAlgorithmOf(m_context.space.project, m_context.table), joinedKey(parts))
               + m_dialect.byteOrder();
    }
    default: return kept(field.input, lossOf(field)).text;
    }
}

QString InputValues::range()
{
    return typed(*m_context.shape.range, rangeLossOf(m_context.load)).text;
}

QString InputValues::asOf(const TypedInput &input)
{
    const Expression value = raw(input.name);
    const QString day = converted(value, {TypeKind::Date}, Loss::None);
    const Expression lastTime{recipe().define(m_dialect.endOfDay(day), RowRecipe::EndOfDay(), {day}),
                              Type{TypeKind::Timestamp}};
    const QString dayEnd =
        recipe().define(m_dialect.converted(lastTime, momentType, Loss::None),
                        RowRecipe::Convert{lastTime.type, momentType, Loss::None}, {lastTime.text});
    QString result = input.type == Type{TypeKind::Date} ? dayEnd : converted(value, momentType, Loss::None);
    if (!input.type || !input.type->isTemporal())
        result = sql("CASE WHEN length(%1) = 10 THEN %2 ELSE %3 END",
                     m_dialect.spelled(value, Spelling::Fixed), dayEnd, result);
    return add(SelectLayers::Typed, result);
}

Loss lossOf(const Field &field)
{
    return field.origin == Field::Origin::SnapshotDay ? Loss::TimeOfDay
           : field.isKey                              ? Loss::None
                                                      : Loss::Rounding;
}

Loss rangeLossOf(const Load &load)
{
    return scopeOf(load) == Scope::Window ? Loss::TimeOfDay : Loss::Rounding;
}

} // namespace starwright
