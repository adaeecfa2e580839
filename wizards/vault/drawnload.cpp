#include "wizards/vault/drawnload.h"

#include "engine/relations/keynames.h"
#include "model/mappedcolumns.h"
#include "model/tr.h"
#include "ui/document/document.h"
#include "ui/forms/form.h"

namespace starwright {

void addVaultLoad(Document &document, const Name &from, const Table &table)
{
    const Project &project = document.project();
    const Names offered = namesOf(FormContext{project, document.analysis()}.columnsOf(from));
    const auto matched = [&](Names wanted) {
        for (Name &name : wanted)
            name = alikeAmong(offered, name);
        return wanted.contains(Name()) ? Names() : wanted;
    };
    const Load sibling = project.loadsInto(table.name).value(0);
    const Source *source = project.source(from);
    Load load{.name = unusedName(table.name.local() + "_load", namesOf(project.loads)),
              .from = {from},
              .into = table.name,
              .package = sibling.package,
              .pattern = Pattern::Vault,
              .sourceSystem = source ? source->connection.text() : sibling.sourceSystem,
              .sourceId = matched(sibling.sourceId)};
    load.draft = true;
    for (const Column &column : mappedColumns(table)) {
        const Names own = matched({column.name});
        const Names columns = own.isEmpty() ? matched(sibling.mappingOf(column.name).columns) : own;
        if (!columns.isEmpty())
            load.setMapping({column.name, columns});
    }
    document.apply(Tr::tr("Add %1").arg(load.name.text()), putting(project, {load}));
    document.showProblem({load.ref(), "mapping"});
}

} // namespace starwright
