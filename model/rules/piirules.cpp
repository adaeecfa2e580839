#include "model/mappedcolumns.h"
#include "model/rules/review.h"
#include "model/tr.h"
#include "model/vault.h"

namespace starwright::rules {

namespace {

/// The input's columns whose values the Table holds only as tokens, or as hashes of tokens.
Names personalInputs(const Project &project, const Load &load, const Table &table)
{
    Names personal;
    const auto take = [&](const Columns &columns, const Names &inputs) {
        for (qsizetype index = 0; index < std::min(columns.size(), inputs.size()); ++index) {
            if (columns[index].pii)
                personal.append(inputs[index]);
        }
    };
    for (const Column &column : table.columns) {
        const Table *hub =
            table.isVault() && column.isReference() ? project.table(column.references) : nullptr;
        if (hub || column.pii)
            take(hub ? hub->columns : Columns{column}, load.mappingOf(column.name).columns);
    }
    if (table.kind == TableKind::Satellite)
        take(businessKeyOf(project, table), load.sourceId);
    return personal;
}

} // namespace

void checkPersonalData(Review &review, const Table &table)
{
    for (qsizetype index = 0; index < table.columns.size(); ++index) {
        const Column &column = table.columns[index];
        if (!column.pii || (!column.isReference() && column.measure == Measure::None))
            continue;
        const QString message = column.isReference()
                                    ? Tr::tr("Column %1 of %2 is a reference, which holds no personal data. "
                                             "Mark the column in the referenced table instead.")
                                    : Tr::tr("Column %1 of %2 is personal data, and its tokens cannot be a "
                                             "measure. Remove one of the two marks.");
        review.error(columnField(index, "pii"), message.arg(column.name.text(), review.name()));
    }
}

void checkPersonalData(Review &review, const Load &load, const Table &table)
{
    const Names personal = personalInputs(review.project(), load, table);
    const auto refuse = [&](const QString &field, const Name &input, const QString &use) {
        if (!input.isEmpty() && personal.contains(input)) {
            review.error(field, Tr::tr("Load %1 takes %2 as personal data, but %3 would keep its clear "
                                       "value. Use another column there.")
                                    .arg(review.name(), input.text(), use));
        }
    };
    refuse("snapshot", load.snapshot, "\"snapshot\"");
    refuse("incrementalColumn", load.incrementalColumn, "\"incrementalColumn\"");
    refuse("validFrom", load.validFrom, "\"validFrom\"");
    for (const Column &column : personal.isEmpty() ? Columns() : mappedColumns(table)) {
        const Mapping mapping = load.mappingOf(column.name);
        refuse(mappingField(column.name), mapping.asOf, "\"asOf\"");
        if (!column.pii && !column.isReference())
            refuse(mappingField(column.name), mapping.columns.value(0), column.name.text());
    }
}

} // namespace starwright::rules
