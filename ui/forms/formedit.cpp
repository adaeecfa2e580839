#include "ui/forms/forms.h"

#include "model/columnedits.h"
#include "model/mappedcolumns.h"
#include "model/scenario/madeupvalues.h"
#include "model/tr.h"
#include "model/validation.h"

namespace starwright {

namespace {

/// The rows whose column has another name now. A form renames in place, and adds or removes apart from that.
QList<qsizetype> renamedRows(const Columns &before, const Columns &after)
{
    QList<qsizetype> rows;
    for (qsizetype row = 0; before.size() == after.size() && row < before.size(); ++row) {
        if (before[row].name != after[row].name)
            rows.append(row);
    }
    return rows;
}

/// Keeps the Loads that fill a Table valid: a renamed column keeps its input, a removed one loses it.
void followTableColumns(Project &project, const Table &before, const Table &after)
{
    const Columns mappedBefore = mappedColumns(before);
    const Columns mappedAfter = mappedColumns(after);
    for (Load &load : project.loads) {
        if (load.into != before.name)
            continue;
        for (const qsizetype row : renamedRows(before.columns, after.columns)) {
            Mapping mapping = load.mappingOf(before.columns[row].name);
            mapping.name = after.columns[row].name;
            load.setMapping(mapping);
        }
        load.mapping.removeIf([&](const Mapping &mapping) {
            return findNamed(mappedBefore, mapping.name) && !findNamed(mappedAfter, mapping.name);
        });
        if (before.hasSnapshotDate() && !after.hasSnapshotDate())
            load.snapshot = {};
    }
}

/// Puts a Source or Table into the project, and carries its columns' new names to all that names them.
template<class Owner>
Result<> putWithColumns(Project &project, const Owner &before, Owner after)
{
    for (const qsizetype row : renamedRows(before.columns, after.columns)) {
        const Name &old = before.columns[row].name;
        Column &column = after.columns[row];
        if (findNamed(before.columns, column.name)) {
            return Problem{before.ref(), QString("columns[%1].name").arg(row),
                           Tr::tr("%1 has a column named %2 already. Choose another name.")
                               .arg(before.name.text(), column.name.text())};
        }
        column.id = column.id.isEmpty() ? old : column.id == column.name ? Name() : column.id;
        if (const Result<> followed = followColumnRename(project, before.name, old, column.name); !followed)
            return followed.problem();
        if constexpr (std::is_same_v<Owner, Source>) {
            after.key = project.source(before.name)->key;
            after.foreignKeys = project.source(before.name)->foreignKeys;
        }
    }
    if constexpr (std::is_same_v<Owner, Table>)
        followTableColumns(project, before, after);
    project.put(after);
    if (std::ranges::count(after.columns, true, &Column::pii)
        > std::ranges::count(before.columns, true, &Column::pii)) {
        const PersonalCells personal(project);
        for (SavedTest &test : project.tests)
            test = personal.masked(test);
    }
    return Done();
}

Result<> putWithColumns(Project &project, const Transformation &before, const Transformation &after)
{
    for (const auto &[old, name] : renamedResults(before, after)) {
        if (const Result<> followed = followColumnRename(project, before.name, old, name); !followed)
            return followed.problem();
    }
    project.put(after);
    return Done();
}

/// Puts `after` in under the name that `before` has.
Result<> putUnrenamed(Project &project, const Object &before, Object after)
{
    return std::visit(
        [&]<class T>(T &value) -> Result<> {
            if constexpr (requires { value.id; })
                value.name = std::get<T>(before).name;
            if constexpr (requires { value.columns; }) {
                return putWithColumns(project, std::get<T>(before), value);
            } else {
                project.put(value);
                return Done();
            }
        },
        after);
}

/// The edited object, and those that followed it.
Edit differenceOf(const Project &before, const Project &after, const ObjectRef &edited)
{
    Edit edit{{*before.object(edited)}, {*after.object(edited)}};
    const auto compare = [&](const auto &old, const auto &now) {
        for (qsizetype index = 0; index < now.size(); ++index) {
            if (now[index].ref() == edited || (index < old.size() && old[index] == now[index]))
                continue;
            if (const auto *was = findNamed(old, now[index].name); was && *was != now[index]) {
                edit.before.append(*was);
                edit.after.append(now[index]);
            }
        }
    };
    compare(before.sources, after.sources);
    compare(before.transformations, after.transformations);
    compare(before.loads, after.loads);
    compare(before.tests, after.tests);
    return edit;
}

} // namespace

Result<Edit> formEdit(const Project &project, const Object &before, const Object &after)
{
    const ObjectRef ref = refOf(before);
    Project edited = project;
    if (const Result<> put = putUnrenamed(edited, before, after); !put)
        return put.problem();
    Edit edit = differenceOf(project, edited, ref);
    if (refOf(after).name.text() == ref.name.text())
        return edit;

    const Result<Edit> rename = renaming(edited, ref, refOf(after).name);
    if (!rename)
        return rename.problem();
    for (const Object &object : rename->before) {
        const auto isSame = [&](const Object &each) {
            return each.index() == object.index() && refOf(each) == refOf(object);
        };
        if (edit.after.removeIf(isSame) == 0)
            edit.before.append(object);
    }
    edit.after += rename->after;
    return edit;
}

} // namespace starwright
