#include "app/commands/command.h"
#include "engine/analysis.h"
#include "model/tr.h"

namespace starwright::commands {

namespace {

/// Unlike the other commands, it goes on after an error in a file, so that one call lists all problems.
Problems allProblems(const Call &call)
{
    const Result<ProjectFolder> folder = ProjectFolder::open(call.arguments().first());
    if (!folder)
        return {folder.problem()};
    const Result<Project> project = folder->project().inEnvironment(call.value("env"));
    return folder->problems()
           + withFiles(project ? analyse(*project).problems : Problems{project.problem()}, *folder);
}

Outcome validateProject(const Call &call)
{
    const Problems problems = allProblems(call);
    const int errors = std::ranges::count(problems, Severity::Error, &Problem::severity);
    const int warnings = problems.size() - errors;

    QStringList counts;
    if (errors > 0)
        counts.append(Tr::tr("%n error(s)", nullptr, errors));
    if (warnings > 0)
        counts.append(Tr::tr("%n warning(s)", nullptr, warnings));
    return {errors > 0 ? Status::Refused : Status::Succeeded,
            problems,
            {counts.isEmpty() ? Tr::tr("No problems.") : counts.join(", ")}};
}

} // namespace

Command validateCommand()
{
    return {
        .name = "validate",
        .syntax = "PROJECT",
        .summary = Tr::tr("Lists the project's problems."),
        .explanation =
            Tr::tr("It checks the files, names, mappings and SQL. It reads no data and reaches no server."),
        .examples = {"shop", "shop --env prod --json"},
        .perform = validateProject,
    };
}

} // namespace starwright::commands
