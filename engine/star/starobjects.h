#pragma once

#include "engine/star/starplan.h"

namespace starwright {

/// The Transformations, Tables and finalized Loads of a star, with the Fact's Load last. A Calendar that the
/// project has already is among them if it has to cover more columns; all others are new.
Objects starObjects(const Project &project, const StarPlan &plan);
/// What would be wrong with them in the project.
Problems starProblems(const Project &project, const StarPlan &plan);

/// A Calendar Transformation, its Dimension of this name, and the Load between them.
Objects calendarObjects(const Project &project, const Calendar &calendar, const Name &dimension);
Name proposeCalendarName(const Project &project);

/// The schema that the project's Dimensions and Facts are in, or else `STAR`.
QString starSchemaOf(const Project &project);
/// What a Load reads, or the first input of that if it is a Regular Transformation.
Name firstSourceOf(const Project &project, const Load &load);
/// The columns that Starwright itself gives Dimensions and Facts.
Names ownColumnNames();

} // namespace starwright
