#include "engine/deploy/deploy.h"

#include "engine/deploy/planning.h"
#include "engine/run/locks.h"
#include "engine/run/preflight.h"
#include "model/tr.h"

namespace starwright {
namespace {

Result<Plan> planAndApply(const Project &project, Access access, Job &job)
{
    if (Problems errors = errorsOutsideDrafts(project); !errors.isEmpty())
        return Plan{.refusals = std::move(errors)};
    return attempt([&] {
        job.beginStep(Tr::tr("Deploying"));
        const std::unique_ptr<Database> database = openWarehouse(project, access);
        const Database::Watch watch(*database, &job);
        if (access == Access::Read)
            return planOn(project, *database);

        const Lock lock = lockWarehouse(*database, std::chrono::seconds(30), job);
        Plan plan = planOn(project, *database);
        if (plan.refusals.isEmpty())
            applyPlan(plan, *database);
        return plan;
    });
}

} // namespace

Result<Plan> planDeployment(const Project &project, Job &job)
{
    return planAndApply(project, Access::Read, job);
}

Result<Plan> deploy(const Project &project, Job &job)
{
    return planAndApply(project, Access::Write, job);
}

} // namespace starwright
