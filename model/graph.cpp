#include "model/graph.h"

#include "model/projectindex.h"
#include "model/sql/generated.h"

#include <QSet>

#include <set>

namespace starwright {

namespace {

/// For each name, those that come before it.
using Edges = QHash<Name, Names>;

void appendOnce(Names &names, const Name &name)
{
    if (!names.contains(name))
        names.append(name);
}

/// `finder` is a project or its index.
template<class Finder>
Names nodesNamed(const Finder &finder, const QList<SqlReference> &references)
{
    Names nodes;
    for (const SqlReference &reference : references) {
        if (const std::optional<ObjectRef> node = finder.node(reference.name))
            appendOnce(nodes, node->name);
    }
    return nodes;
}

Names directInputs(const ProjectIndex &index, const Name &node)
{
    const Transformation *transformation = index.transformation(node);
    return transformation ? nodesNamed(index, index.sqlReferencesOf(*transformation)) : Names();
}

Names directInputs(const Project &project, const Name &node)
{
    const Transformation *transformation = project.transformation(node);
    return transformation ? inputsOf(project, *transformation) : Names();
}

template<class Finder>
Names allReads(const Finder &finder, Names pending)
{
    Names reads;
    QSet<Name> seen;
    for (qsizetype next = 0; next < pending.size(); ++next) {
        const std::optional<ObjectRef> node = finder.node(pending[next]);
        if (node && !seen.contains(node->name)) {
            seen.insert(node->name);
            reads.append(node->name);
            pending += directInputs(finder, node->name);
            // A satellite's view joins its parent, and a link's keys are those of its hubs.
            if (const Table *table = finder.table(node->name); table && table->isVault()) {
                pending.append(table->parent);
                for (const Column &column : table->columns)
                    pending.append(column.references);
            }
        }
    }
    return reads;
}

Names statedInputs(const Load &load)
{
    Names inputs = load.from;
    if (!load.deleteDetection.keysFrom.isEmpty())
        inputs.append(load.deleteDetection.keysFrom);
    QList<SqlReference> references =
        sqlReferences(load.pattern == Pattern::Manual ? load.sql : load.deleteDetection.indicator);
    for (const Check &check : load.checks)
        references += sqlReferences(check.condition);
    for (const SqlReference &reference : references) {
        if (!Table{.name = load.into, .kind = TableKind::Dimension, .storeHistory = true}.allNames().contains(
                reference.name))
            appendOnce(inputs, reference.name);
    }
    return inputs;
}

/// Tarjan's strongly connected components: for each name on a cycle, the names that it reaches and that
/// reach it.
class CycleFinder
{
public:
    explicit CycleFinder(const Edges &edges) : m_edges(edges)
    {
        for (auto each = edges.keyBegin(); each != edges.keyEnd(); ++each)
            visit(*each);
    }

    QHash<Name, Names> cycles;

private:
    static constexpr qsizetype finished = std::numeric_limits<qsizetype>::max();

    /// Returns the lowest place on the stack that the name reaches.
    qsizetype visit(const Name &name)
    {
        if (const auto known = m_places.constFind(name); known != m_places.cend())
            return *known;

        const qsizetype place = m_stack.size();
        m_places.insert(name, place);
        m_stack.append(name);
        qsizetype lowest = finished;
        for (const Name &next : m_edges.value(name))
            lowest = std::min(lowest, visit(next));
        if (lowest < place)
            return lowest;

        Names members = m_stack.mid(place);
        m_stack.resize(place);
        std::sort(members.begin(), members.end());
        for (const Name &member : std::as_const(members)) {
            m_places.insert(member, finished);
            if (lowest == place)
                cycles.insert(member, members);
        }
        return finished;
    }

    const Edges &m_edges;
    QHash<Name, qsizetype> m_places;
    Names m_stack;
};

/// On one table, inserting loads go first, then updating, then deleting ones.
int phaseOf(const Load &load)
{
    const Marks writes = traits(load.pattern).writes;
    if (writes.testFlag(Mark::Insert))
        return 0;
    return writes.testFlag(Mark::Update) ? 1 : 2;
}

Names otherLoadsInto(const ProjectIndex &index, const Names &tables, const Load &load)
{
    Names loads;
    for (const Name &table : tables) {
        for (const Load *each : index.loadsInto(table)) {
            if (table != load.into)
                appendOnce(loads, each->name);
        }
    }
    return loads;
}

Names loadsOfInputs(const ProjectIndex &index, const Load &load)
{
    return otherLoadsInto(index, allReads(index, statedInputs(load)), load);
}

Names loadsOfLookups(const ProjectIndex &index, const Load &load)
{
    Names dimensions;
    const Table *table = index.table(load.into);
    for (const Column &column : table ? table->columns : Columns()) {
        const Table *dimension = column.isReference() ? index.tableBehind(column.references) : nullptr;
        if (dimension && !load.mappingOf(column.name).columns.isEmpty())
            dimensions.append(dimension->name);
    }
    if (table && table->kind == TableKind::Satellite)
        dimensions.append(table->parent);
    return otherLoadsInto(index, dimensions, load);
}

/// Lookups that form a cycle put no load before another; repair settles them.
Edges runEdges(const ProjectIndex &index)
{
    Edges firm;
    Edges all;
    for (const Load &load : index.project().loads) {
        Names before = loadsOfInputs(index, load);
        for (const Load *other : index.loadsInto(load.into)) {
            if (phaseOf(*other) < phaseOf(load)
                || (phaseOf(*other) == phaseOf(load) && other->name < load.name))
                before.append(other->name);
        }
        firm.insert(load.name, before);
        all.insert(load.name, before + loadsOfLookups(index, load));
    }

    const QHash<Name, Names> cycles = CycleFinder(all).cycles;
    for (const auto &[name, cycle] : cycles.asKeyValueRange()) {
        for (const Name &member : cycle) {
            if (!firm.value(name).contains(member))
                all[name].removeAll(member);
        }
    }
    return all;
}

/// Each name after those that come before it, ties by name. A cycle is entered at its first name.
Names sortedAlong(const Edges &edges)
{
    Edges followers;
    QHash<Name, qsizetype> waitingFor;
    std::set<Name> ready;
    std::set<Name> waiting;
    for (const auto &[name, before] : edges.asKeyValueRange()) {
        for (const Name &each : before)
            followers[each].append(name);
        waitingFor.insert(name, before.size());
        (before.isEmpty() ? ready : waiting).insert(name);
    }

    Names order;
    while (!ready.empty() || !waiting.empty()) {
        std::set<Name> &from = ready.empty() ? waiting : ready;
        order.append(from.extract(from.begin()).value());
        for (const Name &follower : followers.value(order.last())) {
            if (--waitingFor[follower] == 0)
                ready.insert(waiting.extract(follower));
        }
    }
    return order;
}

} // namespace

Names inputsOf(const Project &project, const Transformation &transformation)
{
    return nodesNamed(project, referencesIn(transformation));
}

Names inputsOf(const Project &project, const Load &load)
{
    Names inputs = statedInputs(load);
    inputs.removeIf([&](const Name &name) { return !project.node(name); });
    return inputs;
}

Names readsOf(const Project &project, const Name &node)
{
    return allReads(project, {node});
}

Names referencesOf(const Project &project, const Table &table)
{
    Names dimensions;
    for (const Column &column : table.columns) {
        if (const Table *dimension = column.isReference() ? project.tableBehind(column.references) : nullptr)
            appendOnce(dimensions, dimension->name);
    }
    if (const Table *parent = project.parentOf(table))
        appendOnce(dimensions, parent->name);
    return dimensions;
}

Names prerequisitesOf(const Project &project, const Load &load)
{
    const ProjectIndex index(project);
    Names loads = loadsOfInputs(index, load);
    for (const Name &each : loadsOfLookups(index, load))
        appendOnce(loads, each);
    for (const Load *other : index.loadsInto(load.into)) {
        if (other->sourceSystem == load.sourceSystem && phaseOf(*other) < phaseOf(load))
            loads.append(other->name);
    }
    return loads;
}

QList<Load> inRunOrder(const Project &project, const Names &loads)
{
    const QSet<Name> wanted(loads.begin(), loads.end());
    QList<Load> ordered;
    for (const Name &name : sortedAlong(runEdges(ProjectIndex(project)))) {
        if (wanted.contains(name))
            ordered.append(*project.load(name));
    }
    return ordered;
}

QHash<Name, Names> cyclesOf(const ProjectIndex &index)
{
    Edges edges;
    for (const Transformation &transformation : index.project().transformations)
        edges.insert(transformation.name, directInputs(index, transformation.name));
    for (const Load &load : index.project().loads) {
        const Table *table = index.table(load.into);
        for (const Name &input : table ? statedInputs(load) : Names()) {
            if (const std::optional<ObjectRef> node = index.node(input))
                edges[table->name].append(node->name);
        }
    }
    return CycleFinder(edges).cycles;
}

Names cycleThrough(const Project &project, const Name &node)
{
    return cyclesOf(ProjectIndex(project)).value(node);
}

QStringList systemsOf(const ProjectIndex &index, const Name &table, const Load &reader)
{
    QStringList finalized;
    QStringList drafts;
    for (const Load *load : index.loadsInto(table))
        (load->draft ? drafts : finalized).append(load->sourceSystem);

    QStringList systems = finalized.isEmpty() ? drafts : finalized;
    if (reader.into == table)
        systems.append(reader.sourceSystem);
    systems.removeDuplicates();
    return systems;
}

QString lookupSystem(const ProjectIndex &index, const Load &load, const Column &reference)
{
    if (const Mapping mapping = load.mappingOf(reference.name); !mapping.sourceSystem.isEmpty())
        return mapping.sourceSystem;

    const Table *dimension = index.tableBehind(reference.references);
    const QStringList systems = dimension ? systemsOf(index, dimension->name, load) : QStringList();
    if (systems.isEmpty() || systems.contains(load.sourceSystem))
        return load.sourceSystem;
    return systems.size() == 1 ? systems.first() : QString();
}

QString lookupSystem(const Project &project, const Load &load, const Column &reference)
{
    return lookupSystem(ProjectIndex(project), load, reference);
}

QList<Pattern> offeredPatterns(const Project &project, const Load &load, TableKind kind)
{
    const bool hasRows = std::ranges::any_of(project.loads, [&](const Load &other) {
        return other.into == load.into && other.name != load.name && other.sourceSystem == load.sourceSystem;
    });
    QList<Pattern> patterns = patternsFor(kind);
    patterns.removeIf([&](Pattern each) {
        const Marks writes = traits(each).writes;
        return !hasRows && (writes == Mark::Update || writes == Mark::Delete);
    });
    return patterns;
}

} // namespace starwright
