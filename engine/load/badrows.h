#pragma once

#include "engine/load/inputvalues.h"

namespace starwright {

/// The ways in which a Load's rows can be bad. They become one column of the stage, `sw_fault`, which is NULL
/// for a good row.
class Faults
{
public:
    /// Notes all that the shape demands of the input's values.
    Faults(const LoadContext &context, InputValues &values);

    bool isEmpty() const { return m_faults.isEmpty(); }
    /// SQL for `sw_fault`: where bad rows are quarantined, all the reasons, and else what `fail` needs.
    QString column() const;
    /// SQL for how many of a row's values are rounded.
    QString roundings() const;
    /// Fails the load at the first of so many bad rows.
    [[noreturn]] void fail(const QString &stage, qint64 count) const;

private:
    struct Fault
    {
        QString condition;
        Name input;
        /// SQL for the value as text; empty if it is NULL.
        QString value;
        QString sentence;
    };

    void require(const Name &input, const QString &purpose);
    void check(const TypedInput &input, Loss loss, const QString &purpose);
    void checkMoment(const Name &input, const QString &moment, const QString &sentence);
    void checkField(const Field &field);
    void checkMisfits();
    QString misfit(const Name &input) const;

    const LoadContext &m_context;
    const Dialect &m_dialect;
    InputValues &m_values;
    QList<Fault> m_faults;
    /// The values that may be rounded, and to what scales.
    QList<Expression> m_rounded;
    RowRecipe::CountRounded m_scales;
};

/// Where a staged row came from, for a message. `key` and `line` may be null.
QString placeOfRow(const LoadContext &context, const QString &inputNumber, const QString &line,
                   const QString &key);
/// SQL for those three, in the stage.
QStringList placeColumns(const LoadContext &context);

} // namespace starwright
