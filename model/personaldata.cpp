#include "model/personaldata.h"

#include "model/graph.h"
#include "model/vault.h"

namespace starwright {
namespace {

class MarkFollower
{
public:
    explicit MarkFollower(const Project &project) : m_project(project) {}

    bool isKeyPart(const Table &table, const QString &system, qsizetype place);
    /// Without those that are personal only because another Load of the Table has a token in their place.
    Names inputsOf(const Load &load);

private:
    Names markedInputs(const Load &load) const;
    bool comesAsToken(const Load &load, const Name &input) const;

    const Project &m_project;
    /// Dimensions may reference each other in a circle.
    Names m_open;
};

Names MarkFollower::markedInputs(const Load &load) const
{
    Names inputs;
    const Table *table = m_project.table(load.into);
    for (const Column &column : table ? table->columns : Columns()) {
        if (column.pii)
            inputs += load.mappingOf(column.name).columns;
    }
    return inputs;
}

/// Whether the Load reads this column from a Table that marks it.
bool MarkFollower::comesAsToken(const Load &load, const Name &input) const
{
    return std::ranges::any_of(load.from, [&](const Name &name) {
        const Columns columns = m_project.declaredColumns(readNameOf(m_project, name)).value_or(Columns());
        const Column *column = findNamed(columns, input);
        return m_project.tableBehind(name) && column && column->pii;
    });
}

bool MarkFollower::isKeyPart(const Table &table, const QString &system, qsizetype place)
{
    if (table.isVault())
        return businessKeyOf(m_project, table).value(place).pii;
    QList<Load> loads = m_project.loadsInto(table.name);
    loads.removeIf([&](const Load &load) { return load.sourceSystem != system; });
    if (!std::ranges::all_of(loads, &Load::draft))
        loads.removeIf([](const Load &load) { return load.draft; });
    return std::ranges::any_of(loads, [&](const Load &load) {
        return place < load.sourceId.size()
               && (comesAsToken(load, load.sourceId[place]) || inputsOf(load).contains(load.sourceId[place]));
    });
}

Names MarkFollower::inputsOf(const Load &load)
{
    Names inputs = markedInputs(load);
    const Table *table = m_project.table(load.into);
    if (!table || m_open.contains(load.name))
        return inputs;

    m_open.append(load.name);
    for (const Column &column : table->columns) {
        const Table *referenced = column.isReference() ? m_project.tableBehind(column.references) : nullptr;
        const Names parts = referenced ? load.mappingOf(column.name).columns : Names();
        for (qsizetype i = 0; i < parts.size(); ++i) {
            if (isKeyPart(*referenced, lookupSystem(m_project, load, column), i))
                inputs.append(parts[i]);
        }
    }
    m_open.removeLast();

    for (const Load &sibling : table->isVault() ? QList<Load>() : m_project.loads) {
        for (const Name &input : sibling.input() == load.input() ? markedInputs(sibling) : Names()) {
            if (load.sourceId.contains(input) && !isStoredInClear(*table, load, input))
                inputs.append(input);
        }
    }
    return inputs;
}

} // namespace

bool holdsPersonalData(const Project &project)
{
    return std::ranges::any_of(
        project.tables, [](const Table &table) { return std::ranges::any_of(table.columns, &Column::pii); });
}

bool isPersonalKeyPart(const Project &project, const Table &table, const QString &system, qsizetype place)
{
    return holdsPersonalData(project) && MarkFollower(project).isKeyPart(table, system, place);
}

Names personalInputs(const Project &project, const Load &load)
{
    const Table *table = project.table(load.into);
    if (!table || !holdsPersonalData(project))
        return {};
    MarkFollower follower(project);
    Names inputs = follower.inputsOf(load);
    for (qsizetype i = 0; table->kind != TableKind::Plain && i < load.sourceId.size(); ++i) {
        if (follower.isKeyPart(*table, load.sourceSystem, i))
            inputs.append(load.sourceId[i]);
    }
    return inputs;
}

bool isStoredInClear(const Table &table, const Load &load, const Name &input)
{
    return std::ranges::any_of(table.columns, [&](const Column &column) {
        return !column.pii && !column.isReference() && load.mappingOf(column.name).columns == Names{input};
    });
}

Source withPersonalMarks(const Project &project, Source source)
{
    for (const Load &load : holdsPersonalData(project) ? project.loads : QList<Load>()) {
        for (const Name &input : inputsOf(project, load)) {
            const Names personal =
                readsOf(project, input).contains(source.name) ? personalInputs(project, load) : Names();
            for (Column &column : source.columns)
                column.pii |= !personal.isEmpty();
        }
    }
    return source;
}

} // namespace starwright
