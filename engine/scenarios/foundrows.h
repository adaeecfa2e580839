#pragma once

#include "engine/database/database.h"
#include "model/scenario/directive.h"

// What a scenario finds in its warehouse. These functions throw `Failure`.
namespace starwright {

struct FoundRows
{
    ResultColumns columns;
    /// In the fixed spelling of their types.
    QList<ScenarioRow> rows;
};

/// Of anything that can stand after FROM.
FoundRows spelledRows(Database &database, const QString &relation);
/// SQL names tables as `{DWH.DIM_Customer}` or `{sw_runs}`.
FoundRows rowsOfQuery(const Project &project, const QString &select);
/// The same for a statement, as someone might run it by hand.
void runByHand(const Project &project, const QString &statement);
/// Of a Transformation, or of a table or view of the warehouse, without a Dimension's unknown member.
FoundRows rowsOfObject(const Project &project, const Name &object, const Names &heading, Job &job);

/// A cell as a value of this type is spelled, such as `7.9` for `7.90`. It stays if it is no such value.
ScenarioCell inFixedSpelling(const ScenarioCell &cell, std::optional<Type> type);

} // namespace starwright
