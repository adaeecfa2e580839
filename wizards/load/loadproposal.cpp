#include "wizards/load/loadproposal.h"

#include "engine/relations/keynames.h"
#include "model/graph.h"
#include "model/mappedcolumns.h"
#include "wizards/naming.h"

#include <QRegularExpression>

namespace starwright {

namespace {

Name proposeSnapshot(const Profile &profile)
{
    for (const Column &column : profile.columns) {
        if (column.type.isTemporal() && !profile.columnsWithNulls.contains(column.name))
            return column.name;
    }
    return {};
}

QSet<Name> sourcesBehind(const Project &project, const Name &node)
{
    QSet<Name> sources;
    for (const Name &read : readsOf(project, node)) {
        if (project.source(read))
            sources.insert(read);
    }
    return sources;
}

QSet<Name> connectionsBehind(const Project &project, const Name &node)
{
    QSet<Name> connections;
    for (const Name &source : sourcesBehind(project, node))
        connections.insert(project.source(source)->connection);
    return connections;
}

/// The input's columns that are called as these are; empty unless it has them all.
Names allAlikeAmong(const Names &inputs, const Names &wanted)
{
    Names found;
    for (const Name &name : wanted)
        found.append(alikeAmong(inputs, name));
    return found.contains(Name()) ? Names() : found;
}

/// The Load whose rows the input has too: one that reads the same objects, or else the same connection by the
/// same key. Null if the rows plainly come from elsewhere.
const Load *kindredLoad(const Project &project, const LoadPlan &plan, const Names &inputs)
{
    const Name input = plan.load.input();
    const auto kinship = [&](const Load &other) {
        if (readsOf(project, input).contains(other.input()))
            return 3;
        if (sourcesBehind(project, input).intersects(sourcesBehind(project, other.input())))
            return 2;
        return int(connectionsBehind(project, input).intersects(connectionsBehind(project, other.input()))
                   && !allAlikeAmong(inputs, other.sourceId).isEmpty());
    };
    const auto closest = std::ranges::max_element(plan.otherLoads, {}, kinship);
    return closest == plan.otherLoads.end() || kinship(*closest) == 0 ? nullptr : &*closest;
}

/// The project's usual one, unless that stands for other rows in this Table.
QString proposeSourceSystem(const Project &project, const LoadPlan &plan)
{
    const auto keyed = std::ranges::find_if(project.loads, [&](const Load &load) {
        return project.table(load.into) && project.table(load.into)->isKeyed();
    });
    const QString usual = keyed == project.loads.end() ? Load().sourceSystem : keyed->sourceSystem;
    Names taken;
    for (const Load &load : plan.otherLoads)
        taken.append(load.sourceSystem);
    return taken.contains(Name(usual)) ? unusedName(subjectOf(plan.load.input()), taken).text() : usual;
}

/// The usual one, unless another Load deletes these rows: each would then delete the other's.
Pattern proposePattern(const LoadPlan &plan)
{
    const QList<Pattern> patterns = patternsFor(plan.table.kind);
    const auto gentle = std::ranges::find_if(
        patterns, [](Pattern each) { return !traits(each).writes.testFlag(Mark::Delete); });
    return plan.hasRival() && gentle != patterns.end() ? *gentle : patterns.value(0);
}

void proposeKeys(const Project &project, LoadPlan &plan, const Profile &profile, const Load *kindred)
{
    Load &load = plan.load;
    const Names inputs = namesOf(profile.columns);
    load.sourceSystem = kindred ? kindred->sourceSystem : proposeSourceSystem(project, plan);
    if (kindred) {
        load.sourceId = allAlikeAmong(inputs, kindred->sourceId);
        load.snapshot = alikeAmong(inputs, kindred->snapshot);
    }
    if (plan.table.hasSnapshotDate() && load.snapshot.isEmpty())
        load.snapshot = proposeSnapshot(profile);
    if (!load.sourceId.isEmpty())
        return;
    load.sourceId = profile.likelyKey;
    // The day is part of a Fact's key anyway. A time of day is not.
    const Column *snapshot = findNamed(profile.columns, load.snapshot);
    if (snapshot && snapshot->type.kind == TypeKind::Date && load.sourceId.size() > 1)
        load.sourceId.removeAll(load.snapshot);
}

QList<PlannedColumn> columnsOfNewTable(const Project &project, const LoadPlan &plan, const Profile &profile)
{
    const bool isFact = plan.table.kind == TableKind::Fact;
    QList<PlannedColumn> columns;
    if (plan.table.isKeyed())
        columns = proposeReferences(project, plan.load.input(), namesOf(profile.columns));
    // A Dimension that shares its key with another is not a member of it.
    if (!isFact)
        columns.removeIf([&](const PlannedColumn &each) { return each.from == plan.load.sourceId; });

    Names lookedUp;
    for (const PlannedColumn &reference : std::as_const(columns))
        lookedUp += reference.from;
    for (const Column &input : profile.columns) {
        const bool isLookedUp = lookedUp.contains(input.name);
        Column column{.name = input.name, .type = input.type};
        if (isFact && !isLookedUp)
            column.measure = proposeMeasure(input, plan.load.sourceId);
        columns.append({column, {input.name}, !(isFact && isLookedUp)});
    }

    Names taken = namesOf(storedColumns(plan.table));
    for (PlannedColumn &each : columns) {
        each.column.name = unusedName(each.column.name, taken);
        taken.append(each.column.name);
    }
    return columns;
}

/// The Table's columns, then the input's further ones, which are added only if they are ticked.
QList<PlannedColumn> columnsOfExistingTable(const Project &project, const LoadPlan &plan,
                                            const Profile &profile, const Load *kindred)
{
    const Names inputs = namesOf(profile.columns);
    QList<PlannedColumn> columns;
    Names used;
    for (const Column &column : mappedColumns(plan.table)) {
        Names from = kindred ? allAlikeAmong(inputs, kindred->mappingOf(column.name).columns) : Names();
        if (from.isEmpty()) {
            const Table *dimension = column.isReference() ? project.tableBehind(column.references) : nullptr;
            from = dimension ? proposeReference(project, *dimension, inputs).from
                             : allAlikeAmong(inputs, {column.name});
        }
        columns.append({.column = column, .from = from, .isTicked = !from.isEmpty(), .isNew = false});
        used += from;
    }
    for (PlannedColumn further : columnsOfNewTable(project, plan, profile)) {
        further.isTicked = false;
        if (!used.contains(further.from.first()))
            columns.append(further);
    }
    return columns;
}

} // namespace

Measure proposeMeasure(const Column &column, const Names &sourceId)
{
    static const QRegularExpression notAQuantity("^(?i:year|month|day|week|quarter|line|position)$");
    static const QRegularExpression notAdditive("price|(^|_)rate$|ratio$|percent|pct|discount$",
                                                QRegularExpression::CaseInsensitiveOption);
    const QString &name = column.name.text();
    if (!column.type.isNumber() || sourceId.contains(column.name) || withoutKeyEnding(name) != name
        || name.contains(notAQuantity)) {
        return Measure::None;
    }
    return name.contains(notAdditive) ? Measure::Average : Measure::Sum;
}

TableKind proposeTableKind(const Project &project, const Name &input, const Columns &columns)
{
    const auto has = [&](const auto &isIt) { return std::ranges::any_of(columns, isIt); };
    const bool hasDatedAmount =
        has([](const Column &column) { return column.type.isTemporal(); }) && has([](const Column &column) {
            return column.type.isNumber() && column.type.kind != TypeKind::Integer;
        });
    const bool hasName = has([](const Column &column) { return comparable(column.name).endsWith("name"); });
    const bool hasReferences = !proposeReferences(project, input, namesOf(columns)).isEmpty();
    const bool isFact = hasReferences ? hasDatedAmount || !hasName : hasDatedAmount && !hasName;
    return isFact ? TableKind::Fact : TableKind::Dimension;
}

PlannedColumn proposeReference(const Project &project, const Table &dimension, const Names &columns)
{
    Names from;
    for (const Load &load : project.loadsInto(dimension.name)) {
        Names found;
        for (const Name &key : load.sourceId)
            found.append(columnHolding(key, subjectOf(dimension.name), columns));
        if (from.isEmpty() && !found.contains(Name()))
            from = found;
    }
    const QString stem = from.size() == 1 ? withoutKeyEnding(from.first()) : subjectOf(dimension.name);
    return {{.name = stem + "_sk", .type = {TypeKind::Integer}, .references = dimension.name}, from};
}

QList<PlannedColumn> proposeReferences(const Project &project, const Name &input, const Names &columns)
{
    QList<PlannedColumn> references;
    for (const Table &table : project.tables) {
        const bool isFilledByInput = std::ranges::any_of(
            project.loadsInto(table.name), [&](const Load &load) { return load.from.contains(input); });
        if (table.kind != TableKind::Dimension || table.name == input || isFilledByInput)
            continue;
        if (const PlannedColumn reference = proposeReference(project, table, columns);
            !reference.from.isEmpty())
            references.append(reference);
    }
    return references;
}

LoadPlan proposeLoad(const Project &project, const Name &input, const Profile &profile, const Table &table)
{
    const Table *existing = project.table(table.name);
    LoadPlan plan{.table = existing ? *existing : table, .isNewTable = !existing};
    plan.load = {.name = proposeLoadName(project, plan.table),
                 .from = {input},
                 .package = proposePackage(project, plan.table.kind),
                 .draft = true};
    plan.otherLoads = project.loadsInto(table.name);
    const Load *kindred = kindredLoad(project, plan, namesOf(profile.columns));
    if (plan.table.isKeyed())
        proposeKeys(project, plan, profile, kindred);
    plan.load.pattern = proposePattern(plan);
    plan.load.fullReloadWhenPartitionEmpty = plan.table.kind == TableKind::Fact;
    plan.columns = existing ? columnsOfExistingTable(project, plan, profile, kindred)
                            : columnsOfNewTable(project, plan, profile);
    return plan;
}

} // namespace starwright
