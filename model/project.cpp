#include "model/project.h"

#include "model/tr.h"

#include <QDir>

namespace starwright {

namespace {

/// Where a project keeps the objects of one type.
template<class T>
auto &storeOf(Project &project)
{
    if constexpr (std::is_same_v<T, Source>)
        return project.sources;
    else if constexpr (std::is_same_v<T, Transformation>)
        return project.transformations;
    else if constexpr (std::is_same_v<T, Table>)
        return project.tables;
    else if constexpr (std::is_same_v<T, Load>)
        return project.loads;
    else if constexpr (std::is_same_v<T, SavedTest>)
        return project.tests;
    else if constexpr (std::is_same_v<T, Settings>)
        return project.settings;
    else
        return project.layout;
}

template<class T>
void takeOut(QList<T> &store, const T &object)
{
    store.removeIf([name = object.name](const T &each) { return each.name == name; });
}

template<class T>
void takeOut(T &store, const T &)
{
    store = {};
}

template<class T>
void putIn(QList<T> &store, const T &object)
{
    const auto place = std::lower_bound(store.begin(), store.end(), object,
                                        [](const T &a, const T &b) { return a.name < b.name; });
    if (place != store.end() && place->name == object.name)
        *place = object;
    else
        store.insert(place, object);
}

template<class T>
void putIn(T &store, const T &object)
{
    store = object;
}

template<class T>
std::optional<Object> objectIfFound(const T *found)
{
    return found ? std::optional<Object>(*found) : std::nullopt;
}

} // namespace

ObjectRef refOf(const Object &object)
{
    return std::visit([](const auto &each) { return each.ref(); }, object);
}

const Table *Project::tableBehind(const Name &name) const
{
    if (const Table *itself = table(name))
        return itself;
    const auto found = std::find_if(tables.begin(), tables.end(), [&](const Table &each) {
        return name.text().startsWith(each.name.text(), Qt::CaseInsensitive)
               && each.allNames().contains(name);
    });
    return found == tables.end() ? nullptr : &*found;
}

const Table *Project::parentOf(const Table &satellite) const
{
    const Table *parent = satellite.kind == TableKind::Satellite ? table(satellite.parent) : nullptr;
    return parent && parent->isHubOrLink() ? parent : nullptr;
}

std::optional<Object> Project::object(const ObjectRef &ref) const
{
    switch (ref.kind) {
    case ObjectKind::Project: return settings;
    case ObjectKind::Source: return objectIfFound(source(ref.name));
    case ObjectKind::Transformation: return objectIfFound(transformation(ref.name));
    case ObjectKind::Table: return objectIfFound(table(ref.name));
    case ObjectKind::Load: return objectIfFound(load(ref.name));
    case ObjectKind::Test: return objectIfFound(findNamed(tests, ref.name));
    }
    return {};
}

Objects Project::objects() const
{
    Objects all = {settings};
    std::copy(sources.begin(), sources.end(), std::back_inserter(all));
    std::copy(transformations.begin(), transformations.end(), std::back_inserter(all));
    std::copy(tables.begin(), tables.end(), std::back_inserter(all));
    std::copy(loads.begin(), loads.end(), std::back_inserter(all));
    all.append(layout);
    std::copy(tests.begin(), tests.end(), std::back_inserter(all));
    return all;
}

std::optional<ObjectRef> Project::node(const Name &name) const
{
    return nodeIn(*this, name);
}

Names Project::nodeNames() const
{
    return namesOf(sources) + namesOf(transformations) + namesOf(tables);
}

std::optional<Columns> Project::declaredColumns(const Name &name) const
{
    if (const Source *found = source(name))
        return found->columns;
    const Table *found = tableBehind(name);
    if (!found)
        return {};
    if (name == found->name)
        return storedColumns(*found);
    if (name == found->resultName())
        return resultViewColumns(*found, parentOf(*found));
    return name == found->historyName() ? historyColumns(*found) : historyResultColumns(*found);
}

QList<Load> Project::loadsInto(const Name &tableName) const
{
    QList<Load> found;
    std::copy_if(loads.begin(), loads.end(), std::back_inserter(found),
                 [&](const Load &each) { return each.into == tableName; });
    return found;
}

QString Project::absolutePath(const QString &path) const
{
    return QDir::cleanPath(QDir(folder).absoluteFilePath(path));
}

Result<Project> Project::inEnvironment(const Name &wanted) const
{
    if (wanted.isEmpty())
        return *this;

    const Environment *found = findNamed(settings.environments, wanted);
    if (!found) {
        const QString known = listed(namesOf(settings.environments));
        return Problem{
            {},
            "environments",
            known.isEmpty()
                ? Tr::tr("There is no environment %1. Add it under \"environments\" in starwright.json.")
                      .arg(wanted.text())
                : Tr::tr("There is no environment %1. Choose one of: %2.").arg(wanted.text(), known)};
    }
    Project project = *this;
    project.environment = found->name;
    for (const Connection &connection : found->connections)
        project.settings.setConnection(connection);
    return project;
}

void Project::replace(const Objects &before, const Objects &after)
{
    for (const Object &each : before)
        std::visit([this]<class T>(const T &gone) { takeOut(storeOf<T>(*this), gone); }, each);
    for (const Object &each : after)
        std::visit([this]<class T>(const T &added) { putIn(storeOf<T>(*this), added); }, each);
}

Name readNameOf(const Project &project, const Name &from)
{
    const Table *table = project.table(from);
    return table && table->isVault() ? table->resultName() : from;
}

} // namespace starwright
