#include "engine/run/preflight.h"

#include "engine/load/conditions.h"
#include "engine/load/loadproblems.h"
#include "engine/load/manual.h"
#include "engine/load/personalkey.h"
#include "engine/load/reach.h"
#include "model/graph.h"
#include "model/personaldata.h"
#include "model/validation.h"

namespace starwright {

Problems errorsOutsideDrafts(const Project &project)
{
    Problems problems = validate(project);
    problems.removeIf([&](const Problem &problem) {
        const Load *load =
            problem.object.kind == ObjectKind::Load ? project.load(problem.object.name) : nullptr;
        return problem.severity != Severity::Error || (load && load->draft);
    });
    return problems;
}

QSet<ObjectRef> involvedIn(const Project &project, const Names &nodes, const QList<Load> &loads)
{
    QSet<ObjectRef> objects = {ObjectRef()};
    Names read = nodes;
    for (const Load &load : loads) {
        objects.insert(load.ref());
        read << inputsOf(project, load) << load.into;
        if (const Table *table = project.table(load.into))
            read << referencesOf(project, *table);
    }
    for (const Name &node : read) {
        for (const Name &name : readsOf(project, node))
            objects.insert(*project.node(name));
    }
    return objects;
}

Problems errorsOf(const Project &project, const QSet<ObjectRef> &objects)
{
    Problems problems = validate(project);
    problems.removeIf([&](const Problem &problem) {
        return problem.severity != Severity::Error || !objects.contains(problem.object);
    });
    return problems;
}

Problems preflightErrors(const RunContext &run, const QList<Load> &loads)
{
    Workspace &space = run.space;
    Problems errors;
    for (const Load &load : loads) {
        const Result<Problems> found = attempt([&] {
            const Problems problems = inputProblems(space, load);
            return hasErrors(problems) ? problems : conditionProblems(space, load);
        });
        if (!found && found.problem().object.kind != ObjectKind::Transformation)
            throw Failure(found.problem());
        for (const Problem &problem : found ? *found : Problems{found.problem()}) {
            if (problem.severity == Severity::Error && !errors.contains(problem))
                errors.append(problem);
        }
    }
    const RunOptions &options = run.options;
    const bool hasParameters = options.from.isValid() || options.synchronizeDays || options.loopIncrement;
    for (const Load &load : errors.isEmpty() ? loads : QList<Load>()) {
        if (load.pattern != Pattern::Manual && !hasParameters
            && personalInputs(space.project, load).isEmpty())
            continue;
        LoadReport unused;
        const LoadContext context(run, load, unused);
        const Result<> outcome = attempt([&] {
            usePersonalKey(context);
            if (load.pattern == Pattern::Manual)
                checkManualSql(context);
            else
                std::ignore = Reach(context);
            return Done();
        });
        if (!outcome && outcome.problem().object == ObjectRef())
            throw Failure(outcome.problem());
        if (!outcome)
            errors.append(outcome.problem());
        // All Loads share the key.
        if (!outcome && outcome.problem().field == personalKeyField)
            break;
    }
    return errors;
}

} // namespace starwright
