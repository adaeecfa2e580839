#pragma once

#include "model/sql/references.h"
#include "model/transformation.h"

namespace starwright {

/// A Manual Transformation's SQL, or what a Regular or Union one stands for, in the diagram's names and for
/// either database. A Calendar has none. It takes any Transformation, also one with problems.
QString selectOf(const Transformation &transformation);
/// The objects that it names there, or that a Calendar covers.
QList<SqlReference> referencesIn(const Transformation &transformation);
/// The Manual Transformation that gives the same rows. Not for a Calendar.
Transformation asManual(const Transformation &transformation);

/// What stands before AS for a column of a Regular Transformation.
QString expressionOf(const OutputColumn &column);
/// Whether it has one value for each group of rows.
bool isAggregated(const OutputColumn &column);
/// What stands after ON for a joined input.
QString joinConditionOf(const TransformationInput &input);
/// An expression in which no division truncates, and one by zero gives NULL. Comments are left out.
QString withExactDivision(const QString &expression);

} // namespace starwright
