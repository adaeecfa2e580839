#pragma once

#include "model/problem.h"

#include <QDate>

namespace starwright {

enum class TransformationType { Manual, Regular, Union, Calendar };
enum class JoinKind { Left, Inner, Full };
enum class Aggregate { None, Sum, Count, CountDistinct, Average, Minimum, Maximum };

/// A column of a joined input that must equal a column of an earlier one.
struct JoinCondition
{
    Name column;
    Name otherInput;
    Name otherColumn;
    /// Whether both are compared as text, for a number or date against a text.
    bool asText = false;

    bool operator==(const JoinCondition &) const = default;
};

/// Where an input of a Union has a column of the result.
struct UnionMapping
{
    Name name;
    /// Empty if it has none, and gives NULL.
    Name column;

    bool operator==(const UnionMapping &) const = default;
};

/// An object that a Regular or Union Transformation reads.
struct TransformationInput
{
    /// What its columns are qualified with.
    Name name;
    Name from;
    /// Of a Regular Transformation's inputs after the first: how it is joined to those before it.
    JoinKind join = JoinKind::Left;
    QList<JoinCondition> on;
    /// Of a Union: only the columns that it does not have under the result's name.
    QList<UnionMapping> mapping;

    /// Its column for one of a Union's.
    Name columnFor(const Name &result) const
    {
        const UnionMapping *stated = findNamed(mapping, result);
        return stated ? stated->column : result;
    }

    bool operator==(const TransformationInput &) const = default;
};

/// A column of a Regular or Union Transformation's result. One of a Union has only a name and `asText`.
struct OutputColumn
{
    Name name;
    /// An input and its column, or else an expression. A count may have neither, and then counts rows.
    Name input;
    Name column;
    QString expression;
    Aggregate aggregate = Aggregate::None;
    /// Which rows the aggregate takes; empty for all.
    QString condition;
    /// An expression that stands in for NULL.
    QString ifEmpty;
    bool asText = false;

    bool operator==(const OutputColumn &) const = default;
};

/// A column of dates or times, all of which a Calendar has.
struct CoveredColumn
{
    Name from;
    Name column;

    bool operator==(const CoveredColumn &) const = default;
};

struct Calendar
{
    /// The days that it has in any case. Both may be left out where it covers a column.
    QDate first;
    QDate last;
    QList<CoveredColumn> covers;
    /// A fiscal year is named after the year in which it ends.
    int fiscalStartMonth = 1;
    /// Of the names of days and months, such as `de`.
    QString language = "en";

    bool operator==(const Calendar &) const = default;
};

/// One SELECT over other objects of the project, or a Calendar's days.
struct Transformation
{
    Name name;
    Name id;
    QString description;
    TransformationType type = TransformationType::Manual;
    /// Of a Manual one. `selectOf` gives that of any type.
    QString sql;
    /// Of a Regular or Union one.
    QList<TransformationInput> inputs;
    QList<OutputColumn> columns;
    /// Of a Regular one: which of the joined rows it takes.
    QString filter;
    /// Whether equal rows become one even without an aggregate. With one, the other columns are the groups.
    bool isDistinct = false;
    Calendar calendar;

    ObjectRef ref() const { return {ObjectKind::Transformation, name}; }
    bool operator==(const Transformation &) const = default;
};

} // namespace starwright
