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

QString InputValues::own(const char *column)
{
    return add(SelectLayers::Read, sql("t.%1", column));
}

Expression InputValues::raw(const Name &name)
{
    const ResultColumn &column = *findNamed(m_input.columns, name);
    return {add(SelectLayers::Read, "t." + m_dialect.quoted(column.name)), column.type};
}

QString InputValues::converted(Expression value, Type to, Loss loss) const
{
    if (m_input.isTyped && value.type && alwaysFits(*value.type, to))
        return value.text;
    // SQLite forgets the type of a computed value. Among moments, one that has no offset is in UTC.
    if (!value.type && !m_input.isTyped && m_input.readsMoments && to == momentType)
        value.type = momentType;
    return m_dialect.converted(value, to, loss);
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
    QString token = m_dialect.token(m_dialect.spelled(clear, Spelling::Fixed));
    if (const QString isDone = isToken(input.name); isDone != "FALSE")
        token = sql("CASE WHEN %1 THEN %2 ELSE %3 END", isDone, raw(input.name).text, token);
    return {add(SelectLayers::Tokens, token), Type()};
}

QString InputValues::sourceId(const QList<TypedInput> &parts, Loss loss)
{
    QList<Expression> values;
    for (const TypedInput &part : parts)
        values.append(kept(part, loss));
    return values.isEmpty() ? QString("NULL") : sourceIdOf(m_dialect, values);
}

QString InputValues::keyOf(const KeyPart &part)
{
    QString key = digestOf(m_dialect, part.hub->hash, sourceId(part.inputs));
    if (!part.isRequired)
        key = sql("coalesce(%1, %2)", key, literal(unknownHashKey(part.hub->hash)));
    return add(SelectLayers::Hashed, key);
}

QString InputValues::valueOf(const Field &field)
{
    switch (field.origin) {
    case Field::Origin::SourceId: return sourceId(m_context.shape.sourceId);
    case Field::Origin::DeleteFlag: return "FALSE";
    case Field::Origin::HubKey: return keyOf(field.parts.first()) + m_dialect.byteOrder();
    case Field::Origin::LinkKey: {
        QStringList texts;
        for (const KeyPart &part : field.parts) {
            texts.append(part.hub
                             ? keyOf(part)
                             : keyText(m_dialect, kept(part.inputs.first(), Loss::None), field.parts.size()));
        }
        return digestOf(m_dialect, hashAlgorithmOf(m_context.space.project, m_context.table),
                        joinedKey(m_dialect, texts))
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
    const QString dayEnd =
        m_dialect.converted({m_dialect.endOfDay(day), Type{TypeKind::Timestamp}}, momentType, Loss::None);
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
