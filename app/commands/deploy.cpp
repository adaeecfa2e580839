#include "app/commands/plans.h"
#include "model/tr.h"

namespace starwright::commands {

Command deployCommand()
{
    return {
        .name = "deploy",
        .syntax = "PROJECT",
        .summary = Tr::tr("Makes the warehouse match the model."),
        .explanation = Tr::tr("It makes all the changes or none, and loads no rows."),
        .examples = {"shop", "shop --env prod"},
        .perform = [](const Call &call) { return planOutcome(call, deploy, Statements::Hidden); },
    };
}

} // namespace starwright::commands
