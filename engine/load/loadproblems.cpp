#include "engine/load/loadproblems.h"

#include "engine/load/loadinput.h"
#include "model/graph.h"
#include "model/personaldata.h"
#include "model/tr.h"
#include "model/validation.h"

namespace starwright {
namespace {

Problems personalDataProblems(const Project &project, const Load &load)
{
    const Table &table = *project.table(load.into);
    const Names personal = personalInputs(project, load);
    if (load.pattern == Pattern::Manual && !personal.isEmpty()) {
        return {{load.ref(), "pattern",
                 Tr::tr("%1 holds personal data, which the SQL of a Manual load would write in clear. Choose "
                        "another pattern.")
                     .arg(table.name.text())}};
    }
    Problems problems;
    for (const Column &column : table.columns) {
        const Table *referenced = project.tableBehind(column.references);
        const Names parts = referenced ? load.mappingOf(column.name).columns : Names();
        for (qsizetype i = 0; i < parts.size(); ++i) {
            if (personal.contains(parts[i])
                && !isPersonalKeyPart(project, *referenced, lookupSystem(project, load, column), i)) {
                problems.append({load.ref(), "mapping." + column.name.text(),
                                 Tr::tr("%1 takes %2 as personal data, but %3 has it in clear as its key. "
                                        "Mark it there too.")
                                     .arg(load.name.text(), parts[i].text(), referenced->name.text())});
            }
        }
    }
    return problems;
}

Problems columnProblems(const Project &project, const Load &load, const ResultColumns &input)
{
    Problems problems;
    const Table &table = *project.table(load.into);
    const QString from = load.input().text();
    const auto report = [&](const QString &field, const QString &message) {
        problems.append({load.ref(), field, message});
    };
    const Names matching = matchingInputs(load, namesOf(input));
    if (load.pattern == Pattern::Historical && matching.isEmpty()) {
        report("from",
               Tr::tr("Historical needs a historized input, and %1 has neither SATZ_ID, DAT_VON_HIST and "
                      "DAT_BIS_HIST nor version_key, valid_from and valid_to.")
                   .arg(from));
    }
    for (const Name &key : table.kind == TableKind::Plain ? matching : Names()) {
        if (!columnTaking(table, load, key)) {
            report("mapping", Tr::tr("%1 matches rows by %2, so a column of %3 must take it.")
                                  .arg(load.name.text(), key.text(), table.name.text()));
        }
    }
    if (const ResultColumn *column = findNamed(input, load.incrementalColumn)) {
        const Column *taking = columnTaking(table, load, column->name);
        const std::optional<Type> type = taking ? taking->type : column->definiteType();
        if (!taking && matching.isEmpty())
            report("incrementalColumn", Tr::tr("Without a Source ID, a column of %1 must take %2.")
                                            .arg(table.name.text(), column->name.text()));
        else if (!type)
            report("incrementalColumn",
                   Tr::tr("%1 is computed, so a column of %2 must take it and give it a type.")
                       .arg(column->name.text(), table.name.text()));
        else if (!type->isNumber() && !type->isTemporal())
            report("incrementalColumn",
                   Tr::tr("The incremental column must be a number, date or time, and %1 is %2.")
                       .arg(column->name.text(), type->toString()));
        else if (type->isNumber() && load.lookBack.unit != LookBackUnit::OfColumn)
            report("lookBack", Tr::tr("%1 is a number, so the look-back must be a plain number too.")
                                   .arg(column->name.text()));
    }

    bool mapsAny = table.kind != TableKind::Plain;
    for (const Column &column : table.columns) {
        const Mapping mapping = load.mappingOf(column.name);
        mapsAny = mapsAny || !mapping.columns.isEmpty();
        const Table *dimension = project.tableBehind(column.references);
        // A reference changes when its member arrives, and its row would then count as new.
        if (dimension && !mapping.columns.isEmpty() && load.pattern == Pattern::Incremental
            && matching.isEmpty()) {
            report("sourceId",
                   Tr::tr("%1 fills the reference %2, so it needs a Source ID to know a row again.")
                       .arg(load.name.text(), column.name.text()));
        }
        if (!dimension || mapping.columns.isEmpty()
            || mapping.orphans.value_or(load.orphans) != Orphans::Infer)
            continue;
        if (dimension->keys == Keys::Mapped || dimension == &table) {
            report("mapping." + column.name.text(),
                   (dimension == &table ? Tr::tr(
                        "A Load cannot infer members of its own Table, %1. Choose another way with orphans.")
                                        : Tr::tr("The keys of %1 are mapped, so no member can be inferred. "
                                                 "Choose another way with orphans."))
                       .arg(dimension->name.text()));
        }
    }
    if (!mapsAny)
        report("mapping", Tr::tr("%1 maps no column of %2.").arg(load.name.text(), table.name.text()));
    return problems;
}

} // namespace

Problems inputProblems(Workspace &space, const Load &load)
{
    const Project &project = space.project;
    Problems problems = validateInputs(
        project, load, [&](const Name &input) { return namesOf(space.resolver.columns(input)); });
    if (hasErrors(problems))
        return problems;
    problems += personalDataProblems(project, load);
    if (load.pattern != Pattern::Manual)
        problems += columnProblems(project, load, inputColumnsOf(space, load));
    return problems;
}

} // namespace starwright
