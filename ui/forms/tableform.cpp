#include "model/tr.h"
#include "ui/forms/columnseditor.h"
#include "ui/forms/fields.h"
#include "ui/forms/objectforms.h"

namespace starwright {

QList<FormPage> tableForms()
{
    using namespace field;
    const auto isFact = [](const Table &table) { return table.kind == TableKind::Fact; };
    const auto whileLoaded = [](const Table &table, const FormContext &context) {
        return context.project.loadsInto(table.name).isEmpty()
                   ? QString()
                   : Tr::tr("Fixed while a Load fills this Table.");
    };
    const Form configuration = {
        text(Tr::tr("Name"), "name", &Table::name),
        oneOf(Tr::tr("Kind"), "kind", &Table::kind, {TableKind::Plain, TableKind::Dimension, TableKind::Fact})
            .lockedFor(whileLoaded),
        oneOf(Tr::tr("Snapshot"), "snapshot", &Table::snapshot, {Snapshot::Day, Snapshot::None})
            .shownIf(isFact)
            .hinted(Tr::tr("With Day, each row belongs to a date, which is part of its key.")),
        text(Tr::tr("Description"), "description", &Table::description),
    };
    return {{Tr::tr("Configuration"), configuration},
            {Tr::tr("Columns"), {custom<ColumnsEditor>(Tr::tr("Columns"), "columns")}}};
}

} // namespace starwright
