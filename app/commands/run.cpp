#include "app/commands/loads.h"
#include "model/tr.h"

namespace starwright::commands {

namespace {

QString runConclusion(const RunReport &report)
{
    if (report.processId == 0)
        return Tr::tr("The run did not start.");
    if (report.status == Status::Succeeded)
        return Tr::tr("Run %1 succeeded.").arg(report.processId);
    const QString line =
        report.status == Status::Cancelled
            ? Tr::tr("Run %1 was cancelled. Only the Loads that succeeded changed their tables.")
            : Tr::tr("Run %1 failed. Only the Loads that succeeded changed their tables.");
    return line.arg(report.processId);
}

} // namespace

Command runCommand()
{
    return {
        .name = "run",
        .syntax = "PROJECT [NAME…]",
        .mostArguments = std::numeric_limits<qsizetype>::max(),
        .summary = Tr::tr("Deploys, then loads."),
        .explanation = Tr::tr("NAME is a Load, a Table or a package, and none means all. Each Load is all or "
                              "nothing, also when Ctrl-C stops it. Drafts are skipped. If deploying would "
                              "lose data, it does neither."),
        .options = loadOptions(),
        .examples = {"shop", "shop Nightly --env prod --json", "shop DWH.FACT_Sales --upstream",
                     "shop --now 2025-03-01T02:00:00"},
        .perform =
            [](const Call &call) {
                return loadOutcome(call, {runLoads, runConclusion});
            },
    };
}

} // namespace starwright::commands
