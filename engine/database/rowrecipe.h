#pragma once

#include "engine/database/dialect.h"

#include <QHash>

namespace starwright {

/// How the values of a SELECT come about in an ordinary row: one whose values all fit and whose members are
/// all found. A database with native operators follows it for such rows, and runs the SELECT for the others,
/// so that what is wrong with a row is worked out by SQL alone.
///
/// A value is known by its SQL. One that is made from an unknown value stays unknown.
class RowRecipe
{
public:
    /// A column of the input.
    struct Read
    {
        Name column;
    };
    struct Constant
    {
        std::optional<int64_t> value;
    };
    struct Convert
    {
        std::optional<Type> from;
        Type to;
        Loss loss;
    };
    /// In the fixed spelling.
    struct Spell
    {
        std::optional<Type> type;
    };
    /// Its operands, which have these types, joined into a key.
    struct Join
    {
        QList<std::optional<Type>> types;
    };
    /// As the function of the `Dialect` that has this name.
    struct Hash
    {
        enum Function { HashKey, Sha256, Md5, Token };

        Function function;
        /// What stands before the operand.
        QString prefix;
    };
    /// As `Database::lookUp`.
    struct LookUp
    {
        QString dimension;
        QString sourceSystem;
    };
    /// As `Dialect::endOfDay`.
    struct EndOfDay
    {
    };
    /// SQL that finds its value through an index, in which the operands are `?1`, `?2` and so on. The first
    /// is what the index is sorted by, and if that is NULL, so is the value.
    struct Probe
    {
        QString value;
    };
    /// A reference's key, which is 0 for NULL.
    struct OrUnknown
    {
    };
    /// How many of its operands have decimals past these scales.
    struct CountRounded
    {
        QList<int> scales;
    };
    using Operation = std::variant<Read, Constant, Convert, Spell, Join, Hash, LookUp, EndOfDay, Probe,
                                   OrUnknown, CountRounded>;

    struct Step
    {
        Operation operation;
        /// Earlier steps.
        QList<int> operands;
    };

    /// What a value must be in an ordinary row.
    enum class Demand { Fits, IsFilled, IsNull };

    /// The steps that some values need, in an order in which they can be taken.
    struct Program
    {
        /// All that read come first, needed or not.
        QList<Step> steps;
        QList<std::pair<int, Demand>> demands;
        QList<int> results;
    };

    /// Returns `value`.
    QString define(const QString &value, const Operation &operation, const QStringList &operands = {});
    /// `value` is another name for a known one. Returns it.
    QString equate(const QString &value, const QString &known);
    void demand(const QString &value, Demand what) { m_demands.append({value, what}); }
    /// Nothing if one of the values, or one that is demanded, is unknown.
    std::optional<Program> programFor(const QStringList &values) const;

private:
    QList<Step> m_steps;
    QHash<QString, int> m_known;
    QList<std::pair<QString, Demand>> m_demands;
};

} // namespace starwright
