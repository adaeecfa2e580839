#include "wizards/source/sourceplan.h"

#include "model/validation.h"

namespace starwright {

QList<qsizetype> SourcePlan::tickedIndexes() const
{
    QList<qsizetype> indexes;
    for (qsizetype index = 0; index < sources.size(); ++index) {
        if (sources[index].isTicked)
            indexes.append(index);
    }
    return indexes;
}

Objects SourcePlan::objects(const Project &project) const
{
    Objects added;
    Settings settings = project.settings;
    for (const qsizetype index : tickedIndexes()) {
        added.append(sources[index].proposed.source);
        if (!settings.connection(sources[index].connection.name))
            settings.setConnection(sources[index].connection);
    }
    if (settings != project.settings)
        added.append(settings);
    return added;
}

Project SourcePlan::appliedTo(Project project) const
{
    const Objects added = objects(project);
    project.replace(added, added);
    return project;
}

Project SourcePlan::reservingNames(Project project) const
{
    SourcePlan all = *this;
    for (PlannedSource &each : all.sources)
        each.isTicked = true;
    return all.appliedTo(std::move(project));
}

QMap<qsizetype, Problem> SourcePlan::nameProblems(Project project) const
{
    QMap<qsizetype, Problem> problems;
    for (const qsizetype index : tickedIndexes()) {
        const Source &source = sources[index].proposed.source;
        if (const std::optional<Problem> problem = validateNewName(project, source.ref()))
            problems.insert(index, *problem);
        else
            project.put(source);
    }
    return problems;
}

} // namespace starwright
