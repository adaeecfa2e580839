#include "wizards/vault/vaultplan.h"

#include "model/tr.h"
#include "wizards/additions.h"

namespace starwright {

TableKind VaultPart::kind() const
{
    return role == Role::Hub ? TableKind::Hub : role == Role::Link ? TableKind::Link : TableKind::Satellite;
}

Name VaultPlan::tableName(qsizetype part) const
{
    return parts[part].isLoaded ? parts[part].name : Name(schema + u'.' + parts[part].name.text());
}

bool VaultPlan::isIncluded(qsizetype part) const
{
    const VaultPart &each = parts[part];
    const auto isThere = [this](qsizetype other) { return other < 0 || isIncluded(other); };
    return each.isTicked && isThere(each.parent)
           && std::ranges::all_of(each.columns, isThere, &VaultPart::Taken::hub);
}

const Table *VaultPlan::sharedHub(const Project &project, qsizetype part) const
{
    const Table *hub = parts[part].role == VaultPart::Role::Hub ? project.table(tableName(part)) : nullptr;
    return hub && hub->kind == TableKind::Hub && hub->columns.size() == parts[part].columns.size() ? hub
                                                                                                   : nullptr;
}

Objects VaultPlan::objects(const Project &project) const
{
    Objects made;
    Names loadNames = namesOf(project.loads);
    for (qsizetype index = 0; index < parts.size(); ++index) {
        const VaultPart &part = parts[index];
        if (part.isLoaded || !isIncluded(index))
            continue;
        const Table *shared = sharedHub(project, index);
        Table table{.name = tableName(index), .kind = part.kind()};
        if (part.parent >= 0)
            table.parent = tableName(part.parent);
        else
            table.hash = hash;
        Load load{.name = unusedName(part.name.text() + "_load", loadNames),
                  .from = {part.source},
                  .into = table.name,
                  .package = "VAULT",
                  .pattern = Pattern::Vault,
                  .sourceSystem = sourceSystem,
                  .sourceId = part.sourceId};
        for (const VaultPart::Taken &taken : part.columns) {
            table.columns.append(shared ? shared->columns[table.columns.size()] : taken.column);
            if (taken.hub >= 0)
                table.columns.last().references = tableName(taken.hub);
            load.setMapping({table.columns.last().name, taken.from});
        }
        if (!shared)
            made.append(table);
        made.append(load);
        loadNames.append(load.name);
    }
    return made;
}

Problems VaultPlan::problems(const Project &project) const
{
    if (schema.isEmpty() || schema.contains(u'.'))
        return {{.message = Tr::tr("Give the vault a schema without a dot, such as DV.")}};
    if (sourceSystem.isEmpty())
        return {{.message = Tr::tr("Name the source system, which each row keeps as its record source.")}};
    const Objects added = objects(project);
    if (added.isEmpty())
        return {{.message = Tr::tr("Tick at least one hub.")}};
    return problemsOfAdding(project, added);
}

const Load *hubLoadOf(const Project &project, const Name &source)
{
    const auto found = std::ranges::find_if(project.loads, [&](const Load &load) {
        const Table *table = load.input() == source ? project.table(load.into) : nullptr;
        return table && table->kind == TableKind::Hub;
    });
    return found == project.loads.end() ? nullptr : &*found;
}

Names businessKeyInputs(const Table &hub, const Load &load)
{
    Names inputs;
    for (const Column &column : hub.columns)
        inputs += load.mappingOf(column.name).columns;
    return inputs;
}

} // namespace starwright
