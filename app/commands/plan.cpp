#include "app/commands/plans.h"
#include "model/tr.h"

namespace starwright::commands {

Command planCommand()
{
    return {
        .name = "plan",
        .syntax = "PROJECT",
        .summary = Tr::tr("Shows what deploying would change, with its SQL."),
        .explanation = Tr::tr("It changes nothing."),
        .examples = {"shop", "shop --env prod"},
        .perform = [](const Call &call) { return planOutcome(call, planDeployment, Statements::Shown); },
    };
}

} // namespace starwright::commands
