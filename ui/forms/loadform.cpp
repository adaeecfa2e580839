#include "model/graph.h"
#include "model/tr.h"
#include "ui/checks/checksfield.h"
#include "ui/forms/fields.h"
#include "ui/forms/loadsections.h"
#include "ui/forms/mappingeditor.h"
#include "ui/forms/objectforms.h"
#include "ui/forms/querysettingseditor.h"
#include "ui/forms/stepsections.h"

namespace starwright {

namespace {

bool recordsSourceSystem(const Load &load, const FormContext &context)
{
    return tableFilledBy(load, context).kind != TableKind::Plain;
}

bool takesSourceId(const Load &load, const FormContext &context)
{
    return needsSourceId(load, tableFilledBy(load, context)) || load.pattern == Pattern::Incremental
           || !load.sourceId.isEmpty();
}

QString sourceIdHint(const Load &load)
{
    return load.pattern == Pattern::Incremental
               ? Tr::tr("Optional. Without one, rows that are read again are matched whole.")
               : Tr::tr("The columns that tell one row from another.");
}

bool isManualLoad(const Load &load)
{
    return load.pattern == Pattern::Manual;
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
    return optionsOf(context.project, readableNames(context.project, load));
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
    return load.draft || !isRunnable || isPersistingLoad(load)
               ? QString()
               : Tr::tr("Fixed since the Load was finalized.");
}

void followPattern(Load &load, const Load &before, const FormContext &context)
{
    const Pattern picked = std::exchange(load.pattern, before.pattern);
    changePattern(load, picked, context.project);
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
    return namesOf(columnsReadBy(load, context));
}

Options snapshotOptions(const Load &load, const FormContext &context)
{
    return Options{{{}, Tr::tr("None")}} + timeColumnOptions(load, context);
}

QString snapshotHint(const Load &load)
{
    return load.snapshot.isEmpty() ? Tr::tr("The rows belong to no day.") : Tr::tr("Gives each row its day.");
}

} // namespace

QList<FormPage> loadForms()
{
    using namespace field;
    Form configuration = {
        text(Tr::tr("Name"), "name", &Load::name),
        choice(Tr::tr("Input"), "from", firstInput, inputOptions),
        choice(Tr::tr("Table"), "into", &Load::into, targetOptions),
        suggesting(Tr::tr("Source System"), "sourceSystem", &Load::sourceSystem,
                   valuesInUse<&Load::sourceSystem>)
            .shownIf(recordsSourceSystem),
        choice(Tr::tr("Pattern"), "pattern", &Load::pattern, patternOptions)
            .relabelled([](const Load &load) { return isPersistingLoad(load) ? Tr::tr("Type") : QString(); })
            .lockedFor(patternLock)
            .unlockedBy(Tr::tr("Open a copy"))
            .hinting([](const Load &load) { return traits(load.pattern).summary; })
            .followedBy(followPattern),
    };
    configuration += persistingSection() + periodicSection() + lookupSection();
    configuration += Form{Of<Load>{checksField()}.apart()} + deduplicationSection() + deleteDetectionSection()
                     + readingSection() + versioningSection();
    configuration += Form{
        Of<Load>{custom<QuerySettingsEditor>(Tr::tr("Query execution settings"), "querySettings")}.apart(),
        suggesting(Tr::tr("Package"), "package", &Load::package, valuesInUse<&Load::package>).apart(),
        paragraph(Tr::tr("Description"), "description", &Load::description),
    };
    const Form mapping = {
        columns(Tr::tr("Source ID"), "sourceId", &Load::sourceId, inputColumnNames)
            .shownIf(takesSourceId)
            .hinting(sourceIdHint),
        choice(Tr::tr("Snapshot column"), "snapshot", &Load::snapshot, snapshotOptions)
            .shownIf(needsSnapshotColumn)
            .hinting(snapshotHint),
        Of<Load>{custom<MappingEditor>(Tr::tr("Columns"), "mapping")}.shownIf(
            [](const Load &load) { return !isManualLoad(load); }),
    };
    const Form procedure = {
        sql(Tr::tr("SQL"), "sql", &Load::sql)
            .shownIf(isManualLoad)
            .hinted(Tr::tr("It runs in one transaction. Name objects as the diagram does.")),
    };
    return {{Tr::tr("Configuration"), configuration},
            {Tr::tr("Mapping"), mapping},
            {Tr::tr("Procedure"), procedure}};
}

} // namespace starwright
