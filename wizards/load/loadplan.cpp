#include "wizards/load/loadplan.h"

#include "model/tr.h"
#include "model/validation.h"
#include "wizards/naming.h"

#include <QRegularExpression>

namespace starwright {

namespace {

/// `Customer ID`, `customer_id` and `CustomerID` are one name to a reader.
QString comparable(const Name &name)
{
    static const QRegularExpression separators("[\\s_.-]");
    return name.text().toCaseFolded().remove(separators);
}

Name alikeAmong(const Names &names, const Name &wanted)
{
    const auto found =
        std::ranges::find_if(names, [&](const Name &name) { return comparable(name) == comparable(wanted); });
    return found == names.end() ? Name() : *found;
}

/// `Customer` for `CustomerID` or `customer_id`, and empty for a bare `id`. `paid` stays as it is.
QString withoutKeyEnding(const Name &column)
{
    static const QRegularExpression ending(
        "(?i:(^|[\\s_-])(id|key|code|no|nr|number))$|(?<=\\p{Ll})(ID|Id|Key|Code|No|Nr|Number)$");
    return QString(column.text()).remove(ending);
}

/// The input's column that holds a column of a Dimension's Source ID. A bare `id` is the input's own key, so
/// the Dimension's name has to stand before it.
Name columnHolding(const Name &key, const Table &dimension, const Names &columns)
{
    if (!withoutKeyEnding(key).isEmpty())
        return alikeAmong(columns, key);
    const QString subject = subjectOf(dimension.name);
    static const QRegularExpression plural("s$"), pluralOfY("ies$");
    for (const QString &stem :
         {subject, QString(subject).remove(plural), QString(subject).replace(pluralOfY, "y")}) {
        if (Name column = alikeAmong(columns, stem + key.text()); !column.isEmpty())
            return column;
    }
    return {};
}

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

Name proposeSnapshot(const Profile &profile)
{
    for (const Column &column : profile.columns) {
        if (column.type.isTemporal() && !profile.columnsWithNulls.contains(column.name))
            return column.name;
    }
    return {};
}

/// The project's usual one, unless it fills this Table already: two Loads cannot own the same rows.
QString proposeSourceSystem(const Project &project, const Name &input, const Table &table)
{
    const auto keyed = std::ranges::find_if(project.loads, [&](const Load &load) {
        return project.table(load.into) && project.table(load.into)->isKeyed();
    });
    const QString usual = keyed == project.loads.end() ? Load().sourceSystem : keyed->sourceSystem;
    Names taken;
    for (const Load &load : project.loadsInto(table.name))
        taken.append(load.sourceSystem);
    return taken.contains(Name(usual)) ? unusedName(subjectOf(input), taken).text() : usual;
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

QList<PlannedColumn> columnsOfExistingTable(const Project &project, const Table &table, const Names &inputs)
{
    QList<PlannedColumn> columns;
    for (const Column &column : table.columns) {
        Names from;
        if (const Table *dimension = column.isReference() ? project.tableBehind(column.references) : nullptr)
            from = proposeReference(project, *dimension, inputs).from;
        else if (const Name alike = alikeAmong(inputs, column.name); !alike.isEmpty())
            from = {alike};
        columns.append({column, from, !from.isEmpty()});
    }
    return columns;
}

} // namespace

Table LoadPlan::plannedTable() const
{
    Table planned = table;
    if (!isNewTable)
        return planned;
    for (const PlannedColumn &each : columns) {
        if (each.isTicked)
            planned.columns.append(each.column);
    }
    if (planned.kind == TableKind::Fact && load.snapshot.isEmpty())
        planned.snapshot = Snapshot::None;
    return planned;
}

Load LoadPlan::plannedLoad() const
{
    Load planned = load;
    planned.into = table.name;
    for (const PlannedColumn &each : columns) {
        if (each.isTicked || !isNewTable)
            planned.setMapping({.name = each.column.name, .columns = each.isTicked ? each.from : Names()});
    }
    return planned;
}

Objects LoadPlan::objects() const
{
    return isNewTable ? Objects{plannedTable(), plannedLoad()} : Objects{plannedLoad()};
}

Project LoadPlan::appliedTo(Project project) const
{
    for (const Object &object : objects())
        project.put(object);
    return project;
}

Problems LoadPlan::problems(const Project &project, const Names &inputColumns) const
{
    Problems found;
    LoadPlan finalized = *this;
    finalized.load.draft = false;
    if (const std::optional<Problem> misnamed = validateNewName(project, load.ref())) {
        found.append(*misnamed);
        finalized.load.name = proposeLoadName(project, table);
    }
    for (const PlannedColumn &each : columns) {
        if (each.isTicked && each.from.isEmpty()) {
            found.append({load.ref(), "mapping." + each.column.name.text(),
                          Tr::tr("Choose where %1 comes from, or untick it.").arg(each.column.name.text())});
        }
    }

    const Project planned = finalized.appliedTo(project);
    Problems others = isNewTable ? validate(planned, table.ref()) : Problems();
    others += validate(planned, finalized.load.ref());
    others += validateMapping(planned, finalized.plannedLoad(), inputColumns);
    for (const Problem &problem : std::as_const(others)) {
        if (!found.contains(problem))
            found.append(problem);
    }
    return found;
}

qsizetype LoadPlan::columnOf(const Problem &problem) const
{
    qsizetype position = 0;
    for (qsizetype index = 0; index < columns.size(); ++index) {
        const bool isMapping = Name(problem.field) == Name("mapping." + columns[index].column.name.text());
        if (!columns[index].isTicked && isNewTable)
            continue;
        if (isMapping || problem.field.startsWith(QString("columns[%1]").arg(position++)))
            return index;
    }
    return -1;
}

void LoadPlan::renameTable(const Project &project, const Name &name)
{
    const bool isLoadNamedAfterIt = load.name == proposeLoadName(project, table);
    table.name = name;
    if (isLoadNamedAfterIt)
        load.name = proposeLoadName(project, table);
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
            found.append(columnHolding(key, dimension, columns));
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
                 .pattern = patternsFor(plan.table.kind).value(0),
                 .draft = true};
    if (plan.table.isKeyed()) {
        plan.load.sourceSystem = proposeSourceSystem(project, input, plan.table);
        plan.load.sourceId = profile.likelyKey;
    }
    if (plan.table.hasSnapshotDate())
        plan.load.snapshot = proposeSnapshot(profile);
    plan.columns = existing ? columnsOfExistingTable(project, *existing, namesOf(profile.columns))
                            : columnsOfNewTable(project, plan, profile);
    return plan;
}

} // namespace starwright
