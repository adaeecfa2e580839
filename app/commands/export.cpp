#include "engine/export/export.h"

#include "app/commands/watching.h"
#include "model/tr.h"

#include <QElapsedTimer>
#include <QLocale>

namespace starwright::commands {

namespace {

Outcome exportFrom(const Project &project, const Call &call)
{
    const Name node = call.arguments().at(1);
    const ExportTarget target{call.arguments().at(2), node.local(), call.isSet("raw")};
    if (const Problems refusals = exportRefusals(project, node, target.path); !refusals.isEmpty())
        return {Status::Refused, refusals};

    return watched([&](Job &job) -> Outcome {
        QElapsedTimer timer;
        timer.start();
        const Result<qint64> rows = exportObject(project, node, target, job);
        if (!rows)
            return {Status::Failed, {rows.problem()}};
        return {.lines = {Tr::tr("Exported %1 to %2. Rows: %3")
                              .arg(node.text(), target.path, QLocale().toString(*rows))},
                .json = {{"name", node.text()},
                         {"file", QFileInfo(target.path).absoluteFilePath()},
                         {"rows", *rows},
                         {"seconds", double(timer.elapsed()) / 1000}}};
    });
}

} // namespace

Command exportCommand()
{
    return {
        .name = "export",
        .syntax = "PROJECT NAME FILE",
        .fewestArguments = 3,
        .mostArguments = 3,
        .summary = Tr::tr("Writes a Table, Transformation or Source as CSV or xlsx."),
        .explanation =
            Tr::tr("The file's extension chooses the format. A file of that name is replaced only once "
                   "all rows are written."),
        .options = {{"raw",
                     Tr::tr("Puts no apostrophe before text in a CSV file that starts like a formula.")}},
        .examples = {"shop STAR.FACT_Sales sales.xlsx", "shop STAR.DIM_Customer_History customers.csv --raw"},
        .perform =
            [](const Call &call) {
                return call.onProject([&](const Project &project) { return exportFrom(project, call); });
            },
    };
}

} // namespace starwright::commands
