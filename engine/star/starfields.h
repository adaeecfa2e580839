#pragma once

#include "engine/star/starplan.h"

namespace starwright {

/// Gives a plan that has its links the fields, the amount and the day.
void proposeStarFields(const StarSurvey &survey, const StarChoices &choices, StarPlan &plan);

} // namespace starwright
