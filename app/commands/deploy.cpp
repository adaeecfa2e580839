#include "app/commands/plans.h"
#include "app/commands/watching.h"
#include "model/tr.h"

namespace starwright::commands {

Command deployCommand()
{
    return {
        .name = "deploy",
        .syntax = "PROJECT",
        .summary = Tr::tr("Makes the warehouse match the model."),
        .explanation = Tr::tr("It makes all the changes or none, and loads no rows."),
        .options = {{"allow-data-loss",
                     Tr::tr("Also makes the changes that lose data, which “plan” lists first.")}},
        .examples = {"shop", "shop --env prod", "shop --allow-data-loss"},
        .perform =
            [](const Call &call) {
                return call.onProject([&](const Project &project) {
                    return watched([&](Job &job) {
                        const Result<Plan> plan = deploy(project, job, {call.isSet("allow-data-loss")});
                        Outcome outcome = planOutcome(plan, Statements::Hidden);
                        if (outcome.status == Status::Succeeded && !plan->changes.isEmpty())
                            outcome.lines.append(
                                Tr::tr("Deployed %n change(s).", nullptr, int(plan->changes.size())));
                        return outcome;
                    });
                });
            },
    };
}

} // namespace starwright::commands
