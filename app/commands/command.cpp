#include "app/commands/command.h"

namespace starwright::commands {

Outcome Call::onProject(const std::function<Outcome(const Project &)> &work) const
{
    const Result<ProjectFolder> folder = ProjectFolder::open(arguments().first());
    if (!folder)
        return {Status::Refused, {folder.problem()}};
    if (hasErrors(folder->problems()))
        return {Status::Refused, folder->problems()};

    const Result<Project> project = folder->project().inEnvironment(value("env"));
    Outcome outcome = project ? work(*project) : Outcome{Status::Refused, {project.problem()}};
    outcome.problems = folder->problems() + withFiles(outcome.problems, *folder);
    return outcome;
}

Problems withFiles(Problems problems, const ProjectFolder &folder)
{
    for (Problem &problem : problems) {
        // One with neither object nor field is about the call, and no file would put it right.
        if (!problem.file.isEmpty() || (problem.object == ObjectRef() && problem.field.isEmpty()))
            continue;
        problem.file = folder.fileOf(problem.object);
        if (problem.field == "sql" && !problem.file.isEmpty())
            problem.file = sqlPathBeside(problem.file);
    }
    return problems;
}

} // namespace starwright::commands
