#include "ui/forms/stepsections.h"

#include "model/tr.h"
#include "model/vault.h"
#include "ui/forms/fields.h"
#include "ui/forms/loadsections.h"
#include "ui/forms/stepeditors.h"

namespace starwright {
namespace {

bool stagesItsRows(const Load &load)
{
    return load.pattern != Pattern::Manual;
}

bool offersIncrementalColumn(const Load &load, const FormContext &context)
{
    const TableKind kind = tableFilledBy(load, context).kind;
    return kind == TableKind::Dimension || kind == TableKind::Satellite || scopeOf(load) == Scope::Watermark
           || !load.incrementalColumn.isEmpty();
}

Options incrementalOptions(const Load &load, const FormContext &context)
{
    const Names untyped = context.analysis.untypedColumns.value(load.input());
    Options options;
    if (traits(load.pattern).scope != Scope::Watermark)
        options.append({{}, Tr::tr("None")});
    for (const Column &column : columnsReadBy(load, context)) {
        if (column.type.isTemporal())
            options.append({column.name.text(), {}, {Token::Muted, "calendar3"}});
        else if (column.type.isNumber())
            options.append({column.name.text(), {}, {Token::Muted, "123"}});
        else if (untyped.contains(column.name))
            options.append({column.name.text(), {}, {Token::Muted, "calculator"}});
    }
    return options;
}

void followIncrementalColumn(Load &load, const Load &, const FormContext &context)
{
    if (load.incrementalColumn.isEmpty() || !lookBackUnitsOf(load, context).contains(load.lookBack.unit))
        load.lookBack = {};
}

QString badRowsHint(const Load &load)
{
    return load.badRows == BadRows::Fail
               ? Tr::tr("A value that does not fit its column stops the load.")
               : Tr::tr("A row with a value that does not fit is set aside, and the rest load.");
}

constexpr field::Derived<Load, DeduplicationMethod> deduplicationMethod{
    [](const Load &load) { return load.deduplicate.method; },
    [](Load &load, const DeduplicationMethod &method) {
        load.deduplicate = {method, method == DeduplicationMethod::Latest ? load.deduplicate.by : Names()};
    }};

constexpr field::Derived<Load, Names> latestBy{[](const Load &load) { return load.deduplicate.by; },
                                               [](Load &load, const Names &by) { load.deduplicate.by = by; }};

Options deduplicationOptions(const Load &load, const FormContext &context)
{
    QList<DeduplicationMethod> methods = {DeduplicationMethod::None, DeduplicationMethod::Distinct};
    if (!load.sourceId.isEmpty() || tableFilledBy(load, context).isHubOrLink())
        methods.append(DeduplicationMethod::Latest);
    return field::among(methods, load.deduplicate.method);
}

QString deduplicationHint(const Load &load)
{
    switch (load.deduplicate.method) {
    case DeduplicationMethod::None: return Tr::tr("No row is dropped for being a repeat.");
    case DeduplicationMethod::Distinct: return Tr::tr("Of rows that are the same, one is kept.");
    case DeduplicationMethod::Latest: return Tr::tr("Of the rows of one key, the latest is kept.");
    }
    Q_UNREACHABLE();
}

constexpr field::Derived<Load, Names> furtherInputs{
    [](const Load &load) { return load.from.mid(1); },
    [](Load &load, const Names &inputs) { load.from = load.from.mid(0, 1) + inputs; }};

Names furtherInputsOffered(const Load &load, const FormContext &context)
{
    Names names = readableNames(context.project, load);
    names.removeIf([&](const Name &name) {
        return name == load.input()
               || (load.validFrom.isEmpty() && !readsOnlyVault(context.project, {.from = {name}}));
    });
    return names;
}

} // namespace

bool takesDeleteDetection(const Load &load, const Table &table)
{
    return !load.validFrom.isEmpty()
           || (needsSourceId(load, table) && marksOf(load, table).testFlag(Mark::Delete)
               && scopeOf(load) != Scope::Window);
}

bool takesValidFrom(const Load &load, const Table &table)
{
    return table.hasHistory() && (load.pattern == Pattern::FullReload || load.pattern == Pattern::DiffUpsert);
}

Form readingSection()
{
    using namespace field;
    return {
        choice(Tr::tr("Incremental column"), "incrementalColumn", &Load::incrementalColumn,
               incrementalOptions)
            .shownIf(offersIncrementalColumn)
            .hinting([](const Load &load) {
                return load.incrementalColumn.isEmpty() && scopeOf(load) != Scope::Watermark
                           ? Tr::tr("Every run reads all rows.")
                           : Tr::tr(
                               "A number, date or time that only grows. Earlier rows are not read again.");
            })
            .followedBy(followIncrementalColumn),
        Of<Load>{custom<LookBackEditor>(Tr::tr("Look back"), "lookBack")}
            .shownIf([](const Load &load) {
                return !load.incrementalColumn.isEmpty() || load.lookBack.amount != 0;
            })
            .hinted(Tr::tr("Reads this far before the watermark too, for rows that were committed late.")),
        oneOf(Tr::tr("Bad rows"), "badRows", &Load::badRows, {BadRows::Fail, BadRows::Quarantine})
            .shownIf([](const Load &load) { return stagesItsRows(load) || load.badRows != BadRows::Fail; })
            .hinting(badRowsHint),
    };
}

Form deduplicationSection()
{
    using namespace field;
    return {
        choice(Tr::tr("Deduplication"), "deduplicate", deduplicationMethod, deduplicationOptions)
            .shownIf(
                [](const Load &load) { return stagesItsRows(load) || load.deduplicate != Deduplication(); })
            .hinting(deduplicationHint),
        several(Tr::tr("Latest by"), "deduplicate.by", latestBy,
                [](const Load &load, const FormContext &context) {
                    return namesOf(columnsReadBy(load, context));
                },
                {Tr::tr("Choose columns"), "sort-down"})
            .shownIf([](const Load &load) { return load.deduplicate.method == DeduplicationMethod::Latest; })
            .hinted(Tr::tr("The greatest value wins. A tie between different rows stops the load.")),
    };
}

Form deleteDetectionSection()
{
    using namespace field;
    return {Of<Load>{custom<DeleteDetectionEditor>(Tr::tr("Delete detection"), "deleteDetection")}.shownIf(
        [](const Load &load, const FormContext &context) {
            return takesDeleteDetection(load, tableFilledBy(load, context))
                   || load.deleteDetection != DeleteDetection();
        })};
}

Form versioningSection()
{
    using namespace field;
    return {
        choice(Tr::tr("Valid from"), "validFrom", &Load::validFrom,
               [](const Load &load, const FormContext &context) {
                   return Options{{{}, Tr::tr("The time of the run")}} + timeColumnOptions(load, context);
               })
            .shownIf([](const Load &load, const FormContext &context) {
                return takesValidFrom(load, tableFilledBy(load, context)) || !load.validFrom.isEmpty();
            })
            .hinting([](const Load &load) {
                return load.validFrom.isEmpty()
                           ? Tr::tr("Choose a column if the input dates its own versions.")
                           : Tr::tr(
                               "A key may come with several versions, and a late one is put in its place.");
            }),
        several(Tr::tr("Further inputs"), "from[1]", furtherInputs, furtherInputsOffered,
                {Tr::tr("None"), "diagram-2"})
            .shownIf([](const Load &load, const FormContext &context) {
                return !load.validFrom.isEmpty() || load.from.size() > 1
                       || readsOnlyVault(context.project, load);
            })
            .hinted(Tr::tr("Each brings its own columns, and its rows are matched by the Source ID.")),
    };
}

} // namespace starwright
