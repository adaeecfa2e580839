#pragma once

#include "engine/job.h"
#include "model/project.h"

namespace starwright {

/// What it takes to make the warehouse match the model.
struct Plan
{
    struct Change
    {
        Name table;
        /// Translated, such as "Create Dimension DWH.DIM_Customer".
        QString summary;
        QStringList statements;
    };

    QList<Change> changes;
    /// While there are any, nothing is deployed.
    Problems refusals;
};

/// It never writes.
Result<Plan> planDeployment(const Project &project, Job &job);
/// Applies the plan, all or nothing, unless it has refusals, and returns it.
Result<Plan> deploy(const Project &project, Job &job);

} // namespace starwright
