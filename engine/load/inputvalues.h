#pragma once

#include "engine/load/loadcontext.h"
#include "engine/load/selectlayers.h"

namespace starwright {

/// SQL for the values of an input's row `t`: as they come, typed, and hashed. A value that does not fit its
/// type is NULL.
class InputValues
{
public:
    /// With `layers`, each value is worked out once, in one of them.
    InputValues(const LoadContext &context, const Input &input, SelectLayers *layers = nullptr)
        : m_context(context), m_dialect(context.dialect), m_input(input), m_layers(layers)
    {}

    const Input &input() const { return m_input; }
    /// It says how all the values here come about, and may be told more.
    RowRecipe &recipe() { return m_layers ? m_layers->recipe : m_unusedRecipe; }
    /// One of the product's own columns of the input.
    QString own(const char *column);
    Expression raw(const Name &name);
    Expression typed(const TypedInput &input, Loss loss);
    /// The same, but a token for personal data.
    Expression kept(const TypedInput &input, Loss loss);
    /// Whether a personal value is a token already, or just FALSE.
    QString isToken(const Name &name);
    QString sourceId(const QList<TypedInput> &parts, Loss loss = Loss::None);
    /// Any field but a reference to a Dimension.
    QString valueOf(const Field &field);
    /// The value in the range column.
    QString range();
    /// A timestamptz. A day stands for its last moment.
    QString asOf(const TypedInput &input);

private:
    QString add(SelectLayers::Layer layer, const QString &value);
    QString read(const Name &column, const QString &identifier);
    QString converted(Expression value, Type to, Loss loss);
    QString joinedKey(const QList<Expression> &parts);
    QString digest(HashAlgorithm algorithm, const QString &text);
    QString keyOf(const KeyPart &part);

    const LoadContext &m_context;
    const Dialect &m_dialect;
    const Input &m_input;
    SelectLayers *m_layers;
    RowRecipe m_unusedRecipe;
};

/// How much of a value may be lost on its way into a field, or into the range column.
Loss lossOf(const Field &field);
Loss rangeLossOf(const Load &load);

} // namespace starwright
