#include "wizards/load/loadplan.h"

#include "model/mappedcolumns.h"
#include "model/tr.h"
#include "model/validation.h"
#include "wizards/naming.h"

namespace starwright {

Table LoadPlan::plannedTable() const
{
    Table planned = table;
    for (const PlannedColumn &each : columns) {
        if (each.isNew && each.isTicked)
            planned.columns.append(each.column);
    }
    if (isNewTable && planned.kind == TableKind::Fact && load.snapshot.isEmpty())
        planned.snapshot = Snapshot::None;
    if (isNewTable && !planned.hasSnapshotDate())
        planned.oneRowPerSourceId.reset();
    return planned;
}

Load LoadPlan::plannedLoad() const
{
    Load planned = withoutUnusedSettings(load);
    planned.into = table.name;
    for (const PlannedColumn &each : columns) {
        if (each.isTicked || !each.isNew)
            planned.setMapping({.name = each.column.name, .columns = each.isTicked ? each.from : Names()});
    }
    return planned;
}

Objects LoadPlan::objects() const
{
    Objects planned = {plannedTable(), plannedLoad()};
    for (Load other : otherLoads) {
        const QList<Mapping> before = other.mapping;
        for (const PlannedColumn &each : columns) {
            if (each.isNew && each.isTicked)
                other.setMapping({each.column.name, other.from == load.from ? each.from : Names()});
        }
        if (other.mapping != before)
            planned.append(other);
    }
    return planned;
}

Project LoadPlan::appliedTo(Project project) const
{
    for (const Object &object : objects())
        project.put(object);
    return project;
}

Problems LoadPlan::problems(const Project &project, const Names &inputColumns) const
{
    Problems found;
    LoadPlan finalized = *this;
    finalized.load.draft = false;
    if (const std::optional<Problem> misnamed = validateNewName(project, load.ref())) {
        found.append(*misnamed);
        finalized.load.name = proposeLoadName(project, table);
    }
    for (const PlannedColumn &each : columns) {
        if (each.isTicked && each.from.isEmpty()) {
            found.append({load.ref(), "mapping." + each.column.name.text(),
                          Tr::tr("Choose where %1 comes from, or untick it.").arg(each.column.name.text())});
        }
    }

    const Project planned = finalized.appliedTo(project);
    Problems others = validate(planned, table.ref());
    for (const Problem &earlier : isNewTable ? Problems() : validate(project, table.ref()))
        others.removeAll(earlier);
    others += validate(planned, finalized.load.ref());
    others += validateMapping(planned, finalized.plannedLoad(), inputColumns);
    for (const Problem &problem : std::as_const(others)) {
        if (!found.contains(problem))
            found.append(problem);
    }
    return found;
}

qsizetype LoadPlan::columnOf(const Problem &problem) const
{
    // A mapped key stands before the declared columns.
    qsizetype position = table.columns.size() - mappedColumns(table).size();
    for (qsizetype index = 0; index < columns.size(); ++index) {
        const bool isMapping = Name(problem.field) == Name("mapping." + columns[index].column.name.text());
        if (!columns[index].isTicked && columns[index].isNew)
            continue;
        if (isMapping || problem.field.startsWith(QString("columns[%1]").arg(position++)))
            return index;
    }
    return -1;
}

bool LoadPlan::hasRival() const
{
    return table.isKeyed() && std::ranges::any_of(otherLoads, [this](const Load &other) {
               return other.sourceSystem == load.sourceSystem
                      && traits(other.pattern).writes.testFlags(Mark::Insert | Mark::Delete);
           });
}

void LoadPlan::renameTable(const Project &project, const Name &name)
{
    const bool isLoadNamedAfterIt = load.name == proposeLoadName(project, table);
    for (PlannedColumn &each : columns) {
        if (each.column.references == table.name)
            each.column.references = name;
    }
    table.name = name;
    if (isLoadNamedAfterIt)
        load.name = proposeLoadName(project, table);
}

Load withoutUnusedSettings(Load load)
{
    if (traits(load.pattern).scope != Scope::Window) {
        const Load usual;
        load.synchronizeDays = usual.synchronizeDays;
        load.loopIncrement = usual.loopIncrement;
        load.fullReloadWhenPartitionEmpty = usual.fullReloadWhenPartitionEmpty;
        load.fullReloadStartDate = usual.fullReloadStartDate;
    }
    return load;
}

} // namespace starwright
