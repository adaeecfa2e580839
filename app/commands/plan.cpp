#include "app/commands/plans.h"
#include "app/commands/watching.h"
#include "model/tr.h"

namespace starwright::commands {

namespace {

Outcome showPlan(const Call &call, const Project &project, Job &job)
{
    const Result<Plan> plan = planDeployment(project, job);
    Outcome outcome = planOutcome(plan, Statements::Shown);
    if (outcome.status != Status::Succeeded)
        return outcome;
    if (plan->endsUndo && !plan->changes.isEmpty())
        outcome.lines += Tr::tr("Afterwards, the runs that loaded these Tables can no longer be undone.");
    if (!plan->losses().isEmpty())
        outcome.lines +=
            Tr::tr("Deploying would lose %1, and needs --allow-data-loss.").arg(plan->lossText());
    if (const Result<> saved = call.isSet("script") ? saveScript(*plan, call.value("script")) : Done();
        !saved)
        return {Status::Failed, {saved.problem()}};
    return outcome;
}

} // namespace

Command planCommand()
{
    return {
        .name = "plan",
        .syntax = "PROJECT",
        .summary = Tr::tr("Shows what deploying would change, with its SQL."),
        .explanation = Tr::tr("Changes that lose data come first, with the number of rows or values at "
                              "stake. It changes nothing."),
        .options = {{"script", Tr::tr("Also saves the plan as an SQL script for review."), "FILE"}},
        .examples = {"shop", "shop --env prod --script plan.sql"},
        .perform =
            [](const Call &call) {
                return call.onProject([&](const Project &project) {
                    return watched([&](Job &job) { return showPlan(call, project, job); });
                });
            },
    };
}

} // namespace starwright::commands
