#include "ui/runs/runscope.h"

#include "model/graph.h"
#include "model/tr.h"

namespace starwright {
namespace {

Names loadsDownstreamOf(const Project &project, Names reached)
{
    QHash<Name, QList<const Load *>> readers;
    for (const Load &load : project.loads) {
        for (const Name &input : load.from + Names{load.deleteDetection.keysFrom}) {
            for (const Name &read : readsOf(project, input))
                readers[read].append(&load);
        }
    }

    Names loads;
    while (!reached.isEmpty()) {
        for (const Load *load : readers.take(reached.takeFirst())) {
            if (!loads.contains(load->name))
                loads.append(load->name);
            reached.append(load->into);
        }
    }
    return loads;
}

} // namespace

RunScope scopeOf(const Project &project, const ObjectRef &object)
{
    const QString subject = object.name.text();
    switch (object.kind) {
    case ObjectKind::Test:
    case ObjectKind::Project: return {{}, namesOf(project.loads)};
    case ObjectKind::Load: return {subject, {object.name}};
    case ObjectKind::Table: return {subject, namesOf(project.loadsInto(object.name))};
    case ObjectKind::Source:
    case ObjectKind::Transformation: return {subject, loadsDownstreamOf(project, {object.name})};
    }
    Q_UNREACHABLE();
}

RunScope scopeOfObjects(const Project &project, const QList<ObjectRef> &objects)
{
    if (objects.size() < 2)
        return scopeOf(project, objects.value(0));
    Names loads;
    Names inputs;
    for (const ObjectRef &object : objects) {
        if (object.kind == ObjectKind::Load || object.kind == ObjectKind::Table)
            loads += scopeOf(project, object).loads;
        else
            inputs.append(object.name);
    }
    loads += loadsDownstreamOf(project, inputs);
    std::ranges::sort(loads, std::less());
    loads.erase(std::unique(loads.begin(), loads.end()), loads.end());
    return {Tr::tr("the selection"), loads};
}

RunScope scopeOfPackage(const Project &project, const QString &package)
{
    RunScope scope = {package};
    for (const Load &load : project.loads) {
        if (Name(load.package) == package)
            scope.loads.append(load.name);
    }
    return scope;
}

Names withUpstream(const Project &project, Names loads)
{
    for (qsizetype next = 0; next < loads.size() && loads.size() < project.loads.size(); ++next) {
        const Load *load = project.load(loads[next]);
        for (const Name &before : load ? prerequisitesOf(project, *load) : Names()) {
            if (!loads.contains(before))
                loads.append(before);
        }
    }
    return loads;
}

Names testedWith(const Project &project, const Names &loads, const QHash<Name, qint64> &rowCounts)
{
    Names tested = withUpstream(project, loads);
    tested.removeIf([&](const Name &name) {
        return !loads.contains(name) && rowCounts.value(project.load(name)->into) > 0;
    });
    return tested;
}

Names unloadedDimensionLoads(const Project &project, const Names &loads, const QHash<Name, qint64> &rowCounts)
{
    Names referenced;
    Names filled;
    for (const Load &load : inRunOrder(project, loads)) {
        filled.append(load.into);
        if (const Table *table = project.table(load.into))
            referenced += referencesOf(project, *table);
    }
    Names unloaded;
    for (const Load &load : project.loads) {
        if (!load.draft && referenced.contains(load.into) && !filled.contains(load.into)
            && rowCounts.value(load.into) == 0)
            unloaded.append(load.name);
    }
    return unloaded;
}

} // namespace starwright
