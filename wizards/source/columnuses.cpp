#include "wizards/source/columnuses.h"

#include "model/graph.h"
#include "model/lineage.h"
#include "model/sql/generated.h"
#include "model/sql/lexer.h"

namespace starwright {

namespace {

bool sharesAny(const Names &some, const Names &others)
{
    return std::ranges::any_of(some, [&](const Name &name) { return others.contains(name); });
}

bool mentionsAny(const QString &sql, const Names &columns)
{
    return std::ranges::any_of(tokenize(sql), [&](const SqlToken &token) {
        return token.isName() && columns.contains(token.value);
    });
}

class UseFinder
{
public:
    UseFinder(const Project &project, const Name &source, const Name &column)
        : m_project(project), m_carried{{source, {column}}}
    {
        for (const ObjectColumn &each : Lineage(project).traceOf({source, column}).columns)
            m_derived[each.object].append(each.column);
    }

    ColumnUses find()
    {
        for (const Transformation &transformation : m_project.transformations)
            carried(transformation.name);
        for (const Load &load : m_project.loads)
            add(load);
        return m_uses;
    }

private:
    /// The columns of an object that depend on the one in question.
    Names carried(const Name &node)
    {
        const Transformation *transformation = m_project.transformation(node);
        if (!transformation || m_carried.contains(node))
            return m_carried.value(node);
        // This ends a cycle.
        m_carried.insert(node, {});
        const Names inputs = inputsOf(m_project, *transformation);
        const Names given = carriedByAll(inputs);
        const Names passed = given.isEmpty() ? Names() : m_derived.value(node);
        // One that only filters or joins by the column breaks without it, and so does all that reads it.
        if (mentionsAny(selectOf(*transformation), given) || sharesAny(inputs, m_naming))
            m_naming.append(node);
        if (!passed.isEmpty() || m_naming.contains(node))
            m_uses.transformations.append(node);
        return m_carried[node] = passed;
    }

    Names carriedByAll(const Names &nodes)
    {
        Names columns;
        for (const Name &node : nodes)
            columns += carried(node);
        return columns;
    }

    void add(const Load &load)
    {
        const Names inputs = inputsOf(m_project, load);
        const Names given = carriedByAll(inputs);
        const Names settings = load.sourceId + load.deduplicate.by
                               + Names{load.snapshot, load.incrementalColumn, load.validFrom};
        bool isUsed = sharesAny(inputs, m_naming) || sharesAny(given, settings)
                      || mentionsAny(load.sql, given) || mentionsAny(load.deleteDetection.indicator, given)
                      || std::ranges::any_of(load.checks, [&](const Check &check) {
                             return mentionsAny(check.condition, given);
                         });
        const Table *table = m_project.table(load.into);
        for (const Column &column : table ? table->columns : Columns()) {
            const Mapping mapping = load.mappingOf(column.name);
            if (!sharesAny(given, mapping.columns + Names{mapping.asOf}))
                continue;
            isUsed = true;
            if (const Name name = QString(table->name.text() + u'.' + column.name.text());
                !m_uses.tableColumns.contains(name))
                m_uses.tableColumns.append(name);
        }
        if (isUsed)
            m_uses.loads.append(load.name);
    }

    const Project &m_project;
    QHash<Name, Names> m_derived;
    QHash<Name, Names> m_carried;
    Names m_naming;
    ColumnUses m_uses;
};

} // namespace

ColumnUses usesOfColumn(Project project, const Name &source, const Name &column)
{
    // One that is about to be added is used wherever it would then arrive.
    if (const Source *known = project.source(source); known && !findNamed(known->columns, column)) {
        Source wider = *known;
        wider.columns.append({column});
        project.put(wider);
    }
    return UseFinder(project, source, column).find();
}

} // namespace starwright
