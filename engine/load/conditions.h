#pragma once

#include "engine/load/stage.h"

// Users' conditions: checks, and the indicator of deletes.
namespace starwright {

/// A condition as the database needs it, in parentheses, for rows that have these columns. It reads the
/// Sources that its subqueries name.
QString conditionSql(const LoadContext &context, const QString &condition, const Names &columns);
/// What to select the staged rows from for a condition: `sw_position`, and the values under their names.
QString namedRows(const LoadContext &context, const Stage &stage, const QString &filter);
/// The conditions that the database cannot compile, each at its field. It reads no row.
Problems conditionProblems(Workspace &space, const Load &load);

} // namespace starwright
