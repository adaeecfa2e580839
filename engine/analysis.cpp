#include "engine/analysis.h"

#include "engine/deploy/planning.h"
#include "engine/load/conditions.h"
#include "engine/load/loadproblems.h"
#include "engine/run/preflight.h"
#include "engine/sql/workspace.h"
#include "model/graph.h"
#include "model/validation.h"

namespace starwright {
namespace {

void addOnce(Problems &problems, const Problems &more)
{
    for (const Problem &problem : more) {
        if (!problems.contains(problem))
            problems.append(problem);
    }
}

class Analyser
{
public:
    Analyser(const Project &project, Analysis &analysis)
        : m_project(project), m_analysis(analysis),
          m_space(project, openEmptyWarehouse(project), Access::Read)
    {
        for (const Problem &problem : std::as_const(analysis.problems)) {
            if (problem.severity == Severity::Error)
                m_faulty.insert(problem.object);
        }
    }

    void analyse(const Transformation &transformation)
    {
        if (!isSound(transformation.name))
            return;
        const Result<ResultColumns> columns =
            attempt([&] { return m_space.resolver.columns(transformation.name); });
        if (!columns) {
            if (m_project.settings.warehouse().driver == Driver::Sqlite)
                addOnce(m_analysis.problems, {columns.problem()});
            return;
        }
        for (const ResultColumn &column : *columns) {
            m_analysis.columns[transformation.name].append({column.name, column.type.value_or(Type())});
            if (!column.type)
                m_analysis.untypedColumns[transformation.name].append(column.name);
        }
    }

    void analyse(const Load &load)
    {
        const bool hasColumns = std::ranges::all_of(inputsOf(m_project, load), [&](const Name &input) {
            return m_analysis.columns.contains(input) || m_project.declaredColumns(input);
        });
        if (!hasColumns || m_faulty.contains(load.ref()) || !m_project.table(load.into))
            return;
        const Problems problems = inputProblems(m_space, load);
        addOnce(m_analysis.problems, problems);
        const bool hasShape =
            !hasErrors(problems) && (!load.checks.isEmpty() || !load.deleteDetection.indicator.isEmpty())
            && std::ranges::none_of(involvedIn(m_project, {}, {load}),
                                    [&](const ObjectRef &object) { return m_faulty.contains(object); });
        if (hasShape && m_project.settings.warehouse().driver == Driver::Sqlite) {
            // The Load that feeds a referenced Dimension may read SQL that has a problem of its own.
            const Result<Problems> more = attempt([&] { return conditionProblems(m_space, load); });
            addOnce(m_analysis.problems, more ? *more : Problems());
        }
    }

private:
    bool isSound(const Name &node) const
    {
        return m_faulty.isEmpty() || std::ranges::none_of(readsOf(m_project, node), [&](const Name &read) {
                   return m_faulty.contains(*m_project.node(read));
               });
    }

    const Project &m_project;
    Analysis &m_analysis;
    Workspace m_space;
    QSet<ObjectRef> m_faulty;
};

} // namespace

Analysis analyse(const Project &project)
{
    Analysis analysis{.problems = validate(project)};
    const Result<> outcome = attempt([&] {
        Analyser analyser(project, analysis);
        for (const Transformation &transformation : project.transformations)
            analyser.analyse(transformation);
        for (const Load &load : project.loads)
            analyser.analyse(load);
        return Done();
    });
    if (!outcome)
        analysis.problems.append(outcome.problem());
    analysis.problems += unfitNames(project, *warehouseDialect(project));
    return analysis;
}

} // namespace starwright
