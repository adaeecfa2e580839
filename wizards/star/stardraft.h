#pragma once

#include "engine/star/starplan.h"
#include "ui/forms/editgrid.h"

namespace starwright {

/// What the pages of the Star wizard share.
struct StarDraft
{
    Project project;
    StarSurvey survey;
    StarChoices choices;
    StarPlan plan;
    /// What the survey read, with the connections in force and the keys that were chosen.
    Project surveyed;
    QList<SourceRelation> addedRelations;

    /// Proposes the star anew, after a choice has changed.
    void propose() { plan = proposeStar(project, survey, plan.events, choices); }
};

GridCell starEvidenceCell(const StarEvidence &evidence);

} // namespace starwright
