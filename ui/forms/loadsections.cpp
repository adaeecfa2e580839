#include "ui/forms/loadsections.h"

#include "engine/load/procedure.h"
#include "engine/load/window.h"
#include "model/tr.h"
#include "ui/forms/fields.h"

#include <QTimeZone>

namespace starwright {

namespace {

bool hasWindow(const Load &load)
{
    return traits(load.pattern).scope == Scope::Window;
}

bool fillsEmptyPartition(const Load &load)
{
    return hasWindow(load) && load.fullReloadWhenPartitionEmpty;
}

bool loopsAlways(const Load &load)
{
    return load.pattern == Pattern::TruncateInsertPeriodicLoop;
}

void resetUnusedLoopIncrement(Load &load, const Load &, const FormContext &)
{
    if (!loopsAlways(load) && !load.fullReloadWhenPartitionEmpty)
        load.loopIncrement = Load().loopIncrement;
}

QString windowHint(const Load &load, const FormContext &context)
{
    const QTimeZone zone(context.project.settings.timeZone.toUtf8());
    const QDate today = QDateTime::currentDateTimeUtc().toTimeZone(zone).date();
    const Result<Window> window = windowOf(load, tableFilledBy(load, context).snapshot, {}, today, {});
    if (!window || !today.isValid())
        return {};
    const QString sentence = traits(load.pattern).writes.testFlag(Mark::Delete)
                                 ? Tr::tr("Replaces %1, if run today.")
                                 : Tr::tr("Adds the new rows of %1, if run today.");
    return sentence.arg(daySpanText(window->first, window->last));
}

bool looksUpReferences(const Load &load, const FormContext &context)
{
    return load.pattern != Pattern::Manual
           && std::ranges::any_of(tableFilledBy(load, context).columns, &Column::isReference);
}

Options orphanOptions(const Load &load)
{
    using enum Orphans;
    return field::among(load.pattern == Pattern::Vault ? QList{Unknown, Fail}
                                                       : QList{Unknown, Quarantine, Fail, Infer},
                        load.orphans);
}

/// SQL that someone wrote is kept while the Load has another Type. What Full started it with is not.
bool isUntouchedManualText(Load load, const Project &project)
{
    load.pattern = Pattern::Full;
    return load.sql == manualStartingText(project, load);
}

} // namespace

Form periodicSection()
{
    using namespace field;
    return {
        number(Tr::tr("Synchronize Days"), "synchronizeDays", &Load::synchronizeDays, 0, 9999)
            .shownIf(hasWindow)
            .hinting(windowHint)
            .apart(),
        onOff(Tr::tr("Full Reload When Partition Empty"), "fullReloadWhenPartitionEmpty",
              &Load::fullReloadWhenPartitionEmpty, Tr::tr("Full reload on empty partition"),
              Tr::tr("Incremental sync only"))
            .shownIf(hasWindow)
            .followedBy(resetUnusedLoopIncrement),
        number(Tr::tr("Loop Increment Value"), "loopIncrement", &Load::loopIncrement, 1,
               std::numeric_limits<int>::max())
            .shownIf([](const Load &load) { return loopsAlways(load) || fillsEmptyPartition(load); })
            .hinting([](const Load &load) {
                return loopsAlways(load) ? Tr::tr("Days per step of the loop.")
                                         : Tr::tr("Days per step while an empty partition is filled.");
            }),
        day(Tr::tr("Full Reload Start Date"), "fullReloadStartDate", &Load::fullReloadStartDate)
            .shownIf(fillsEmptyPartition)
            .badged([](const Load &load) {
                return load.fullReloadStartDate.isValid() ? QString() : Tr::tr("auto");
            })
            .hinting([](const Load &load) {
                return load.fullReloadStartDate.isValid() ? Tr::tr("A full reload leaves out earlier rows.")
                                                          : Tr::tr("Starts at the input’s earliest day.");
            }),
    };
}

Form lookupSection()
{
    using namespace field;
    return {
        choice(Tr::tr("Orphan Handling"), "orphans", &Load::orphans, orphanOptions)
            .shownIf(looksUpReferences)
            .hinting([](const Load &load) {
                return load.pattern == Pattern::Vault && load.orphans == Orphans::Unknown
                           ? Tr::tr("A key that its hub lacks is stored, and joins once the hub has it.")
                           : consequenceOf(load.orphans);
            })
            .apart(),
        onOff(Tr::tr("Validate Foreign Keys"), "validateForeignKeys", &Load::validateForeignKeys,
              Tr::tr("A dangling key fails the load"), Tr::tr("Not checked after the write"))
            .shownIf(looksUpReferences),
    };
}

Form persistingSection()
{
    using namespace field;
    return {
        oneOf(Tr::tr("Replacement"), "replacement", &Load::replacement,
              {Replacement::Truncate, Replacement::PartitionSwitching, Replacement::Renaming})
            .shownIf([](const Load &load) { return load.pattern == Pattern::Full; })
            .hinting([](const Load &load) { return consequenceOf(load.replacement); }),
    };
}

void changePattern(Load &load, Pattern pattern, const Project &project)
{
    if (pattern == load.pattern)
        return;
    if (pattern == Pattern::Manual && load.sql.trimmed().isEmpty())
        load.sql = manualStartingText(project, load);
    else if (load.pattern == Pattern::Manual && isUntouchedManualText(load, project))
        load.sql.clear();
    load.pattern = pattern;
    load.synchronizeDays = Load().synchronizeDays;
    resetUnusedLoopIncrement(load, load, {});
    if (pattern != Pattern::Full)
        load.replacement = Replacement::Truncate;
    if (scopeOf(load) == Scope::Watermark)
        return;
    load.incrementalColumn = {};
    load.lookBack = {};
    if (!traits(pattern).needsSourceId && load.deduplicate.method != DeduplicationMethod::Latest)
        load.sourceId.clear();
}

Table tableFilledBy(const Load &load, const FormContext &context)
{
    const Table *table = context.project.table(load.into);
    return table ? *table : Table{.kind = traits(load.pattern).tableKinds.first()};
}

Columns columnsReadBy(const Load &load, const FormContext &context)
{
    Columns columns;
    for (const Name &input : load.from) {
        for (const Column &column : context.columnsOf(readNameOf(context.project, input))) {
            if (!findNamed(columns, column.name))
                columns.append(column);
        }
    }
    return columns;
}

Names readableNames(const Project &project, const Load &load)
{
    Names names = project.nodeNames();
    names.removeAll(load.into);
    for (const Table &table : project.tables) {
        if (table.hasHistory() && table.name != load.into)
            names.insert(names.indexOf(table.name) + 1, table.historyName());
    }
    return names;
}

Options timeColumnOptions(const Load &load, const FormContext &context)
{
    const Names untyped = context.analysis.untypedColumns.value(load.input());
    Options options;
    for (const Column &column : columnsReadBy(load, context)) {
        if (column.type.isTemporal() || untyped.contains(column.name))
            options.append({column.name.text(), {}, {Token::Muted, "calendar3"}});
    }
    return options;
}

bool isPersistingLoad(const Load &load)
{
    return traits(load.pattern).tableKinds.contains(TableKind::Plain);
}

QString consequenceOf(Replacement replacement)
{
    if (replacement == Replacement::Truncate)
        return Tr::tr("Empties the table and fills it again, in one transaction.");
    const QString swap = replacement == Replacement::Renaming
                             ? Tr::tr("Fills a second table and renames it, with its indexes.")
                             : Tr::tr("Fills a second table and switches it in.");
    return swap + u' ' + Tr::tr("On PostgreSQL, a reader with an older snapshot may see an empty table.");
}

QString consequenceOf(Orphans orphans)
{
    switch (orphans) {
    case Orphans::Unknown:
        return Tr::tr("A row that finds no member points to Unknown until the member arrives.");
    case Orphans::Quarantine:
        return Tr::tr("A row that finds no member is set aside until the member arrives.");
    case Orphans::Fail: return Tr::tr("A row that finds no member stops the load.");
    case Orphans::Infer:
        return Tr::tr(
            "A missing member is added as a placeholder, which the Dimension’s Load fills in later.");
    }
    return {};
}

QString daySpanText(QDate first, QDate last)
{
    const QLocale locale;
    const bool isOneYear = first.year() == last.year();
    const QString format = isOneYear ? Tr::tr("d MMMM") : Tr::tr("d MMMM yyyy");
    if (first == last)
        return locale.toString(last, format);
    const bool isOneMonth = isOneYear && first.month() == last.month();
    return Tr::tr("%1 to %2")
        .arg(locale.toString(first, isOneMonth ? "d" : format), locale.toString(last, format));
}

} // namespace starwright
