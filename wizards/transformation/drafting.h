#pragma once

#include "ui/forms/form.h"

// The steps by which a Regular or Union Transformation is put together.
namespace starwright::drafting {

/// A column of one of the inputs, by the input's place.
struct InputColumn
{
    qsizetype input = -1;
    Name column;

    bool operator==(const InputColumn &) const = default;
};

/// The first input of a Regular Transformation brings all its columns. A Union matches them by name.
void addInput(Transformation &draft, const Name &object, const FormContext &context);
/// With its columns, and the joins to it.
void removeInput(Transformation &draft, qsizetype input);
/// Each pair of joined columns goes to whichever of its two inputs is then the later. The kinds of join keep
/// their places.
void moveInput(Transformation &draft, qsizetype input, qsizetype place);
/// Its joins, columns and expressions follow. A name that another input has gets a number.
void renameInput(Transformation &draft, qsizetype input, const Name &wanted);

/// Whether the result has the column as it is.
bool isTicked(const Transformation &draft, const InputColumn &column);
void setTicked(Transformation &draft, const InputColumn &column, bool ticked);
/// Joins columns of two inputs, as text where a whole number or a date meets a text.
void join(Transformation &draft, InputColumn one, InputColumn other, const FormContext &context);
/// Whether a condition of this input has to compare as text.
bool comparesAsText(const Transformation &draft, qsizetype input, const JoinCondition &condition,
                    const FormContext &context);

/// What a column's value reads as, and the reverse: a text that names just one column is no expression.
QString valueText(const OutputColumn &column);
void setValueText(Transformation &draft, qsizetype column, const QString &text, const FormContext &context);

/// Has a Union's column take this one of an input, or none. A column that is left without any goes.
void mapColumn(Transformation &draft, qsizetype column, const InputColumn &from, const FormContext &context);
/// In a Union, the column keeps what it takes from each input.
void renameColumn(Transformation &draft, qsizetype column, const Name &name);
void removeColumn(Transformation &draft, qsizetype column);
/// Adds the columns of a Union's input that it does not take yet.
void addUnusedColumns(Transformation &draft, qsizetype input, const FormContext &context);

/// What a Manual Transformation starts from: all of an object's columns, one a line.
QString firstSelect(const Name &object, const Names &columns);

} // namespace starwright::drafting
