#pragma once

#include "model/name.h"

// A condition is the SQL of a check or of a delete indicator.
namespace starwright {

/// What a condition's value depends on.
enum class ConditionScope {
    Row,
    /// It has a window function: each row has a value, for which the others are needed too.
    Window,
    /// It has an aggregate, and so one value for all rows.
    AllRows,
};

ConditionScope scopeOfCondition(const QString &condition);
/// Every word and quoted name in it.
Names namesInCondition(const QString &condition);
/// Why it is not one expression that only reads, as a sentence; empty if it is.
QString conditionFault(const QString &condition);
/// The condition with this function in place of `matches`.
QString withMatchFunction(const QString &condition, const QString &function);

} // namespace starwright
