#include "ui/forms/forms.h"

#include "model/mappedcolumns.h"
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

/// Makes the Loads that read `node` find a column under its new name.
void followInputRename(Project &project, const Name &node, const Name &old, const Name &name)
{
    // A satellite's view has its parent's columns too.
    const auto showsNode = [&](const Name &input) {
        const Table *table = project.tableBehind(input);
        return table ? table->name == node || table->parent == node : input == node;
    };
    for (Load &load : project.loads) {
        if (std::ranges::none_of(load.from, showsNode))
            continue;
        std::ranges::replace(load.sourceId, old, name);
        std::ranges::replace(load.deduplicate.by, old, name);
        for (Name *column : {&load.snapshot, &load.incrementalColumn, &load.validFrom}) {
            if (*column == old)
                *column = name;
        }
        const Table *table = project.table(load.into);
        for (const Column &column : table ? mappedColumns(*table) : Columns()) {
            Mapping mapping = load.mappingOf(column.name);
            std::ranges::replace(mapping.columns, old, name);
            if (mapping.asOf == old)
                mapping.asOf = name;
            if (mapping != load.mappingOf(column.name))
                load.setMapping(mapping);
        }
    }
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

/// Puts a Source or Table into the project, and carries its columns' new names to the Loads.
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
        if constexpr (std::is_same_v<Owner, Table>)
            column.id = column.id.isEmpty() ? old : column.id == column.name ? Name() : column.id;
        followInputRename(project, before.name, old, column.name);
    }
    if constexpr (std::is_same_v<Owner, Table>)
        followTableColumns(project, before, after);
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
            if constexpr (std::is_same_v<T, Source> || std::is_same_v<T, Table>) {
                return putWithColumns(project, std::get<T>(before), value);
            } else {
                project.put(value);
                return Done();
            }
        },
        after);
}

/// The edited object, and the Loads that followed it.
Edit differenceOf(const Project &before, const Project &after, const ObjectRef &edited)
{
    Edit edit{{*before.object(edited)}, {*after.object(edited)}};
    for (const Load &load : after.loads) {
        const Load *old = before.load(load.name);
        if (load.ref() != edited && old && *old != load) {
            edit.before.append(*old);
            edit.after.append(load);
        }
    }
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
