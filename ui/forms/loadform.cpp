#include "model/graph.h"
#include "model/tr.h"
#include "ui/forms/fields.h"
#include "ui/forms/mappingeditor.h"
#include "ui/forms/objectforms.h"

namespace starwright {

namespace {

Table tableFilledBy(const Load &load, const FormContext &context)
{
    const Table *table = context.project.table(load.into);
    return table ? *table : Table{.kind = traits(load.pattern).tableKinds.first()};
}

bool fillsKeyedTable(const Load &load, const FormContext &context)
{
    return tableFilledBy(load, context).isKeyed();
}

bool looksUpReferences(const Load &load, const FormContext &context)
{
    return std::ranges::any_of(tableFilledBy(load, context).columns, &Column::isReference);
}

bool needsSnapshotColumn(const Load &load, const FormContext &context)
{
    return tableFilledBy(load, context).hasSnapshotDate() || !load.snapshot.isEmpty();
}

constexpr field::Derived<Load, Name> firstInput{
    [](const Load &load) { return load.input(); },
    [](Load &load, const Name &input) { load.from = Names{input} + load.from.mid(1); }};

Options inputOptions(const Load &load, const FormContext &context)
{
    Names nodes = context.project.nodeNames();
    nodes.removeAll(load.into);
    return optionsOf(context.project, nodes);
}

Options targetOptions(const Load &load, const FormContext &context)
{
    QList<Table> tables = context.project.tables;
    tables.removeIf(
        [&](const Table &table) { return !traits(load.pattern).tableKinds.contains(table.kind); });
    return optionsOf(context.project, namesOf(tables));
}

Options patternOptions(const Load &load, const FormContext &context)
{
    return field::among(offeredPatterns(context.project, load, tableFilledBy(load, context).kind),
                        load.pattern);
}

QString patternLock(const Load &load, const FormContext &context)
{
    const bool isRunnable = patternsFor(tableFilledBy(load, context).kind).contains(load.pattern);
    return load.draft || !isRunnable ? QString()
                                     : Tr::tr("Fixed since the Load was finalized. Add a Load for another.");
}

/// The values that a text has in the project's Loads.
template<QString Load::*member>
Options valuesInUse(const Load &, const FormContext &context)
{
    QStringList values;
    for (const Load &each : context.project.loads)
        values.append(each.*member);
    values.removeAll(QString());
    values.removeDuplicates();
    values.sort(Qt::CaseInsensitive);
    return optionsOf(values);
}

Names inputColumnNames(const Load &load, const FormContext &context)
{
    return namesOf(context.columnsOf(load.input()));
}

Options snapshotOptions(const Load &load, const FormContext &context)
{
    const Names untyped = context.analysis.untypedColumns.value(load.input());
    Options options = {{{}, Tr::tr("None")}};
    for (const Column &column : context.columnsOf(load.input())) {
        if (column.type.isTemporal() || untyped.contains(column.name))
            options.append({column.name.text(), {}, {Token::Muted, "calendar3"}});
    }
    return options;
}

QString snapshotHint(const Load &load)
{
    return load.snapshot.isEmpty() ? Tr::tr("The rows belong to no day.") : Tr::tr("Gives each row its day.");
}

QString orphansHint(const Load &load)
{
    switch (load.orphans) {
    case Orphans::Unknown: return Tr::tr("A row that finds no member points to Unknown.");
    case Orphans::Fail: return Tr::tr("A row that finds no member stops the load.");
    default: return {};
    }
}

} // namespace

QList<FormPage> loadForms()
{
    using namespace field;
    const Form configuration = {
        text(Tr::tr("Name"), "name", &Load::name),
        choice(Tr::tr("Input"), "from", firstInput, inputOptions),
        choice(Tr::tr("Table"), "into", &Load::into, targetOptions),
        suggesting(Tr::tr("Source System"), "sourceSystem", &Load::sourceSystem,
                   valuesInUse<&Load::sourceSystem>)
            .shownIf(fillsKeyedTable),
        choice(Tr::tr("Pattern"), "pattern", &Load::pattern, patternOptions)
            .lockedFor(patternLock)
            .hinting([](const Load &load) { return traits(load.pattern).summary; }),
        oneOf(Tr::tr("Replacement"), "replacement", &Load::replacement, {Replacement::Truncate})
            .shownIf([](const Load &load) { return load.pattern == Pattern::Full; }),
        oneOf(Tr::tr("Orphan Handling"), "orphans", &Load::orphans, {Orphans::Unknown, Orphans::Fail})
            .shownIf(looksUpReferences)
            .hinting(orphansHint)
            .apart(),
        suggesting(Tr::tr("Package"), "package", &Load::package, valuesInUse<&Load::package>).apart(),
        text(Tr::tr("Description"), "description", &Load::description),
    };
    const Form mapping = {
        columns(Tr::tr("Source ID"), "sourceId", &Load::sourceId, inputColumnNames)
            .shownIf(fillsKeyedTable)
            .hinted(Tr::tr("The columns that tell one row from another.")),
        choice(Tr::tr("Snapshot column"), "snapshot", &Load::snapshot, snapshotOptions)
            .shownIf(needsSnapshotColumn)
            .hinting(snapshotHint),
        custom<MappingEditor>(Tr::tr("Columns"), "mapping"),
    };
    return {{Tr::tr("Configuration"), configuration}, {Tr::tr("Mapping"), mapping}};
}

} // namespace starwright
