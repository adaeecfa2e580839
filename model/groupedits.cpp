#include "model/groupedits.h"

#include "model/graph.h"

#include <QSet>

namespace starwright {

namespace {

/// The names that are in use among objects of this kind, a Table's views included.
Names namesBeside(const Project &project, ObjectKind kind)
{
    if (kind == ObjectKind::Load)
        return namesOf(project.loads);
    Names names = project.nodeNames();
    for (const Table &table : project.tables)
        names += table.allNames();
    return names;
}

/// An `id` would have deploying rename the original's table.
Object withoutPast(Object object)
{
    std::visit(
        []<class T>(T &each) {
            if constexpr (requires { each.id; })
                each.id = {};
            if constexpr (std::is_same_v<T, Table>) {
                for (Column &column : each.columns)
                    column.id = {};
            }
            if constexpr (std::is_same_v<T, Load>)
                each.draft = true;
        },
        object);
    return object;
}

/// The names under which renamed objects may still be deployed.
Names formerNames(const Project &project)
{
    Names names;
    const auto add = [&](const auto &objects) {
        for (const auto &each : objects) {
            if (!each.id.isEmpty())
                names.append(each.id);
        }
    };
    add(project.sources);
    add(project.transformations);
    add(project.tables);
    add(project.loads);
    return names;
}

} // namespace

Edit deletingAll(const Project &project, const QList<ObjectRef> &objects)
{
    Edit edit;
    Project rest = project;
    for (const ObjectRef &object : objects) {
        const Edit step = deleting(rest, object);
        rest.replace(step.before, step.after);
        edit.before += step.before;
    }
    edit.before.removeIf([](const Object &each) { return std::holds_alternative<Layout>(each); });
    if (rest.layout != project.layout) {
        edit.before.append(project.layout);
        edit.after.append(rest.layout);
    }
    return edit;
}

QList<ObjectRef> leftDangling(const Project &project, const Edit &deletion)
{
    QSet<ObjectRef> gone;
    for (const Object &object : deletion.before)
        gone.insert(refOf(object));
    QList<ObjectRef> dangling;
    const auto check = [&](const ObjectRef &object, const Names &needed) {
        const auto isGone = [&](const Name &name) { return gone.contains(*project.node(name)); };
        if (!gone.contains(object) && std::ranges::any_of(needed, isGone))
            dangling.append(object);
    };
    for (const Transformation &transformation : project.transformations)
        check(transformation.ref(), inputsOf(project, transformation));
    for (const Table &table : project.tables)
        check(table.ref(), referencesOf(project, table));
    for (const Load &load : project.loads)
        check(load.ref(), inputsOf(project, load));
    return dangling;
}

Objects withLoadsBetween(const Project &project, const QList<ObjectRef> &objects)
{
    const QSet<ObjectRef> chosen(objects.begin(), objects.end());
    const auto isChosen = [&](const Name &name) {
        const std::optional<ObjectRef> node = project.node(name);
        return node && chosen.contains(*node);
    };
    Objects all = project.objects();
    all.removeIf([&](const Object &object) {
        const Load *load = std::get_if<Load>(&object);
        return !chosen.contains(refOf(object))
               && !(load && isChosen(load->into) && std::ranges::all_of(load->from, isChosen));
    });
    return all;
}

Result<Edit> pasting(const Project &project, const Objects &originals)
{
    // Renaming within a project of nothing but the copies rewrites just their references to one another.
    Project copies;
    copies.replace({}, originals);
    const Names former = formerNames(project);
    const Names nodes = namesBeside(project, ObjectKind::Table) + former;
    const Names loads = namesBeside(project, ObjectKind::Load) + former;
    for (const Object &original : originals) {
        const ObjectRef ref = refOf(original);
        const Names &taken = ref.kind == ObjectKind::Load ? loads : nodes;
        if (!taken.contains(ref.name))
            continue;
        const Result<Edit> renamed =
            renaming(copies, ref, unusedName(ref.name, taken + namesBeside(copies, ref.kind)));
        if (!renamed)
            return renamed.problem();
        copies.replace(renamed->before, renamed->after);
    }
    Edit edit;
    for (const Object &copy : copies.objects()) {
        if (refOf(copy).kind != ObjectKind::Project)
            edit.after.append(withoutPast(copy));
    }
    return edit;
}

} // namespace starwright
