#include "model/mappedcolumns.h"
#include "model/rules/review.h"
#include "model/tr.h"

namespace starwright::rules {

namespace {

Problems missingColumns(const Load &load, const QString &field, const Names &wanted, const Names &inputs,
                        const Names &inputColumns)
{
    Problems problems;
    for (const Name &column : wanted) {
        if (column.isEmpty() || inputColumns.contains(column))
            continue;
        const QString message = inputs.size() > 1
                                    ? Tr::tr("Load %1 uses the column %2, which none of %3 has.")
                                    : Tr::tr("Load %1 uses the column %2, which %3 does not have.");
        const QString advice = Tr::tr("Choose one of: %1.").arg(listed(inputColumns));
        problems.append({load.ref(), field,
                         withSuggestion(message.arg(load.name.text(), column.text(), listed(inputs)), column,
                                        inputColumns, advice)});
    }
    return problems;
}

void checkReferenceMapping(Review &review, const Load &load, const Column &column, const Table &dimension)
{
    const Mapping mapping = load.mappingOf(column.name);
    const QString field = mappingField(column.name);
    const QString system = lookupSystem(review.index(), load, column);
    const QString systems = systemsOf(review.index(), dimension.name, load).join(", ");
    if (system.isEmpty() && !systems.isEmpty()) {
        review.error(field,
                     Tr::tr("Load %1 looks %2 up in %3, which has several source systems: %4. Name one as "
                            "the \"sourceSystem\" of this mapping.")
                         .arg(review.name(), column.name.text(), dimension.name.text(), systems));
        return;
    }

    const QList<const Load *> loads = review.index().loadsInto(dimension.name);
    const Load *feeder = nullptr;
    for (const Load *each : loads) {
        if (each->sourceSystem == system && (!feeder || feeder->draft))
            feeder = each;
    }
    if (loads.isEmpty()) {
        review.warning(field,
                       Tr::tr("Load %1 looks %2 up in %3, which no Load fills, so no value will match.")
                           .arg(review.name(), column.name.text(), dimension.name.text()));
    } else if (!feeder) {
        review.error(field,
                     Tr::tr("Load %1 looks %2 up in the source system %3, which does not fill %4. Choose one "
                            "of: %5.")
                         .arg(review.name(), column.name.text(), system, dimension.name.text(), systems));
    } else if (!feeder->sourceId.isEmpty() && feeder->sourceId.size() != mapping.columns.size()) {
        review.error(field,
                     Tr::tr("Load %1 looks %2 up by (%3), but the Source ID of %4 is (%5). Map one column "
                            "for each, in that order.")
                         .arg(review.name(), column.name.text(), listed(mapping.columns),
                              dimension.name.text(), listed(feeder->sourceId)));
    }

    if (dimension.name != column.references && mapping.asOf.isEmpty() && load.snapshot.isEmpty()) {
        review.error(field,
                     Tr::tr("Load %1 looks %2 up in a history, but has no snapshot column. Name the column "
                            "that gives the time as \"asOf\".")
                         .arg(review.name(), column.name.text()));
    }
}

void checkColumnMapping(Review &review, const Load &load, const Column &column)
{
    const Mapping mapping = load.mappingOf(column.name);
    if (mapping.columns.isEmpty()) {
        if (column.required && traits(load.pattern).writes.testFlag(Mark::Insert)) {
            review.error(mappingField(column.name),
                         Tr::tr("Load %1 leaves the required column %2 empty. Map it.")
                             .arg(review.name(), column.name.text()));
        }
    } else if (column.isReference()) {
        const Table *dimension = review.index().tableBehind(column.references);
        if (dimension && dimension->kind == TableKind::Dimension && load.pattern != Pattern::Vault)
            checkReferenceMapping(review, load, column, *dimension);
    } else if (mapping != Mapping{mapping.name, mapping.columns.first(1)}) {
        review.error(mappingField(column.name),
                     Tr::tr("Load %1 maps %2 like a reference, which it is not. Map it to one column.")
                         .arg(review.name(), column.name.text()));
    }
}

} // namespace

void checkLookups(Review &review, const Load &load, const Table &table)
{
    const Columns columns = mappedColumns(table);
    for (const Mapping &mapping : load.mapping) {
        if (findNamed(columns, mapping.name))
            continue;
        const QString message = Tr::tr("Load %1 maps the column %2, which %3 does not have.")
                                    .arg(review.name(), mapping.name.text(), table.name.text());
        review.error(mappingField(mapping.name),
                     withSuggestion(message, mapping.name, namesOf(columns),
                                    Tr::tr("Add the column, or remove the mapping.")));
    }
    for (const qsizetype index : repeatsIn(namesOf(load.mapping))) {
        const Name &name = load.mapping[index].name;
        review.error(mappingField(name),
                     Tr::tr("Load %1 maps the column %2 twice. Remove one.").arg(review.name(), name.text()));
    }
    for (const Column &column : columns)
        checkColumnMapping(review, load, column);
}

Problems mappingProblems(const Load &load, const Table *table, const Names &inputColumns)
{
    if (load.pattern == Pattern::Manual)
        return {};

    Problems problems;
    const auto need = [&](const QString &field, const Names &columns) {
        problems += missingColumns(load, field, columns, load.from, inputColumns);
    };
    need("sourceId", load.sourceId);
    need("snapshot", {load.snapshot});
    need("incrementalColumn", {load.incrementalColumn});
    need("validFrom", {load.validFrom});
    need("deduplicate.by", load.deduplicate.by);

    for (const Column &column : table ? mappedColumns(*table) : Columns()) {
        if (const Mapping *stated = findNamed(load.mapping, column.name)) {
            need(mappingField(column.name), stated->columns + Names{stated->asOf});
            if (stated->columns.contains(Name())) {
                problems.append({load.ref(), mappingField(column.name),
                                 Tr::tr("The mapping of %1 in Load %2 names no column. Choose one.")
                                     .arg(column.name.text(), load.name.text())});
            }
        } else if (!inputColumns.contains(column.name)) {
            problems.append(
                {load.ref(), mappingField(column.name),
                 Tr::tr("Load %1 has no value for the column %2, because %3 has no column of that name. "
                        "Map it to another column, or to null to leave it alone.")
                     .arg(load.name.text(), column.name.text(), listed(load.from))});
        }
    }
    return problems;
}

Problems inputColumnProblems(const Project &project, const Load &load, const ColumnNamesOf &columnsOf)
{
    Problems problems;
    if (const Name &keys = load.deleteDetection.keysFrom; !keys.isEmpty()) {
        if (const std::optional<Names> columns = columnsOf(readNameOf(project, keys)))
            problems += missingColumns(load, "deleteDetection.keysFrom", load.sourceId, {keys}, *columns);
    }
    Names all;
    Problems ofEach;
    for (const Name &input : load.from) {
        const std::optional<Names> columns = columnsOf(readNameOf(project, input));
        if (!columns)
            return problems;
        for (const Name &column : *columns) {
            if (!all.contains(column))
                all.append(column);
        }
        ofEach += missingColumns(load, "sourceId", load.sourceId, {input}, *columns);
        ofEach += missingColumns(load, "validFrom", {load.validFrom}, {input}, *columns);
        if (load.validFrom.isEmpty())
            continue;
        ofEach += missingColumns(load, "incrementalColumn", {load.incrementalColumn}, {input}, *columns);
        if (const Table *table = project.table(load.into); table && table->keys == Keys::Mapped)
            ofEach += missingColumns(load, mappingField("surrogate_key"),
                                     load.mappingOf("surrogate_key").columns, {input}, *columns);
    }
    if (load.from.isEmpty())
        return problems;
    const Problems ofAll = mappingProblems(load, project.table(load.into), all);
    return problems + (ofAll.isEmpty() && load.from.size() > 1 ? ofEach : ofAll);
}

} // namespace starwright::rules
