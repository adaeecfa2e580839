#include "app/commands/loads.h"
#include "engine/run/rehearsal.h"
#include "model/tr.h"

namespace starwright::commands {

namespace {

RunReport testReport(const Project &project, const RunOptions &options, Job &job)
{
    return testLoads(project, options, job)->report();
}

QString testConclusion(const RunReport &report)
{
    if (report.status == Status::Succeeded)
        return Tr::tr("The test succeeded. Nothing was written.");
    return report.status == Status::Cancelled ? Tr::tr("The test was cancelled. Nothing was written.")
                                              : Tr::tr("The test failed. Nothing was written.");
}

} // namespace

Command testCommand()
{
    return {
        .name = "test",
        .syntax = "PROJECT [NAME…]",
        .mostArguments = std::numeric_limits<qsizetype>::max(),
        .summary = Tr::tr("Shows what a run would write, and changes nothing."),
        .explanation =
            Tr::tr("NAME is a Load, a Table or a package, and none means all. It gives the run's own "
                   "counts and errors, even before anything is deployed. A draft is tested if it is named."),
        .options = loadOptions(),
        .examples = {"shop", "shop Customers_crm --json"},
        .perform =
            [](const Call &call) {
                return loadOutcome(call, {testReport, testConclusion});
            },
    };
}

} // namespace starwright::commands
