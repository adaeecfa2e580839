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
                        return planOutcome(deploy(project, job, {call.isSet("allow-data-loss")}),
                                           Statements::Hidden);
                    });
                });
            },
    };
}

} // namespace starwright::commands
