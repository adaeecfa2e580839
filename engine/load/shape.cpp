#include "engine/load/shape.h"

#include "engine/sql/workspace.h"
#include "model/graph.h"

namespace starwright {
namespace {

TypedInput typedInput(Workspace &space, const Load &load, const Name &input)
{
    if (const Column *column = columnTaking(*space.project.table(load.into), load, input))
        return {input, column->type};
    const ResultColumns columns = space.resolver.columns(load.input());
    const ResultColumn *column = findNamed(columns, input);
    return {input, column ? column->definiteType() : std::nullopt};
}

/// The input's own type if that is a date or time, since the Table's column may keep less of it.
TypedInput timeInput(Workspace &space, const Load &load, const Name &input)
{
    const ResultColumns columns = space.resolver.columns(load.input());
    const std::optional<Type> type = findNamed(columns, input)->type;
    return type && type->isTemporal() ? TypedInput{input, type} : typedInput(space, load, input);
}

/// The Load that gives a Dimension's Source IDs their types.
const Load *feederOf(const Project &project, const Table &dimension, const QString &system)
{
    const Load *feeder = nullptr;
    for (const Load &load : project.loads) {
        if (load.into == dimension.name && load.sourceSystem == system
            && (!feeder || (feeder->draft && !load.draft)))
            feeder = &load;
    }
    return feeder;
}

Reference referenceOf(Workspace &space, const Load &load, const Column &column, qsizetype number)
{
    const Mapping mapping = load.mappingOf(column.name);
    Reference reference{.dimension = space.project.tableBehind(column.references),
                        .sourceSystem = lookupSystem(space.project, load, column),
                        .orphans = mapping.orphans.value_or(load.orphans),
                        .unmatched = sql("u%1", number),
                        .moment = sql("m%1", number)};
    reference.isToHistory = reference.dimension->name != column.references;
    const Load *feeder = feederOf(space.project, *reference.dimension, reference.sourceSystem);
    for (qsizetype i = 0; i < mapping.columns.size(); ++i) {
        const bool isTyped = feeder && i < feeder->sourceId.size();
        reference.inputs.append(
            {mapping.columns[i],
             isTyped ? typedInput(space, *feeder, feeder->sourceId[i]).type : std::nullopt});
    }
    if (feeder && feeder->sourceId.size() == 1)
        reference.keyColumn = columnTaking(*reference.dimension, *feeder, feeder->sourceId.first());
    const Name asOf = mapping.asOf.isEmpty() && space.project.table(load.into)->hasSnapshotDate()
                          ? load.snapshot
                          : mapping.asOf;
    if (reference.isToHistory && !asOf.isEmpty())
        reference.asOf = timeInput(space, load, asOf);
    return reference;
}

Field &addField(Shape &shape, const Column &column)
{
    const qsizetype number = shape.fields.size();
    return shape.fields.emplace_back(Field{column, sql("v%1", number), sql("o%1", number)});
}

void addKeyedFields(Shape &shape, Workspace &space, const Load &load, const Table &table)
{
    if (table.hasSnapshotDate()) {
        Field &day = addField(shape, {"snapshot_date", {TypeKind::Date}});
        day.input = load.snapshot;
        day.isKey = !table.oneRowPerSourceId.value_or(false);
    }
    addField(shape, {"source_id", {TypeKind::Text}}).isKey = true;
    for (const Name &input : load.sourceId)
        shape.sourceId.append(typedInput(space, load, input));
    if (table.kind == TableKind::Dimension && table.keys == Keys::Mapped)
        shape.mappedKey = load.mappingOf("surrogate_key").columns.value(0);
}

} // namespace

QList<Field> Shape::keys() const
{
    QList<Field> result = fields;
    result.removeIf([](const Field &each) { return !each.isKey; });
    return result;
}

QList<Field> Shape::references() const
{
    QList<Field> result = fields;
    result.removeIf([](const Field &each) { return !each.reference; });
    return result;
}

const Field *Shape::field(const Name &column) const
{
    const auto found = std::ranges::find(fields, column, [](const Field &each) { return each.column.name; });
    return found == fields.end() ? nullptr : &*found;
}

Names Shape::inputs() const
{
    Names all = namesOf(sourceId) << mappedKey << (range ? range->name : Name());
    for (const Field &each : fields) {
        all << each.input;
        if (each.reference)
            all << namesOf(each.reference->inputs)
                << (each.reference->asOf ? each.reference->asOf->name : Name());
    }
    Names result;
    for (const Name &name : all) {
        if (!name.isEmpty() && !result.contains(name))
            result.append(name);
    }
    return result;
}

Names matchingInputs(const Load &load, const Names &inputColumns)
{
    if (load.pattern == Pattern::Full)
        return {};
    if (load.pattern != Pattern::Historical)
        return load.sourceId;
    for (const Names &historized :
         {Names{"SATZ_ID", "DAT_VON_HIST", "DAT_BIS_HIST"}, Names{"version_key", "valid_from", "valid_to"}}) {
        if (std::ranges::all_of(historized, [&](const Name &name) { return inputColumns.contains(name); }))
            return {historized.first()};
    }
    return {};
}

const Column *columnTaking(const Table &table, const Load &load, const Name &input)
{
    for (const Column &column : table.columns) {
        if (!column.isReference() && load.mappingOf(column.name).columns == Names{input})
            return &column;
    }
    return nullptr;
}

Shape shapeOf(Workspace &space, const Load &load)
{
    const Table &table = *space.project.table(load.into);
    Shape shape;
    if (load.pattern == Pattern::Manual)
        return shape;
    if (table.isKeyed())
        addKeyedFields(shape, space, load, table);

    const Names matching =
        table.isKeyed() ? Names() : matchingInputs(load, namesOf(space.resolver.columns(load.input())));
    for (const Column &column : table.columns) {
        const Names inputs = load.mappingOf(column.name).columns;
        if (inputs.isEmpty())
            continue;
        Field &field = addField(shape, column);
        if (column.isReference()) {
            field.reference = referenceOf(space, load, column, shape.fields.size() - 1);
            shape.stagesKeys = shape.stagesKeys || column.references == table.name;
        } else {
            field.input = inputs.first();
            field.isKey = matching.contains(field.input) && columnTaking(table, load, field.input) == &column;
        }
    }
    shape.stagesKeys =
        shape.stagesKeys || (table.kind == TableKind::Dimension && table.keys != Keys::Sequence);

    if (traits(load.pattern).scope == Scope::Window)
        shape.range = {load.snapshot, Type{TypeKind::Date}};
    else if (traits(load.pattern).scope == Scope::Watermark)
        shape.range = typedInput(space, load, load.incrementalColumn);
    return shape;
}

QStringList stagedNames(const QList<Field> &fields, const QString &prefix)
{
    QStringList names;
    for (const Field &field : fields)
        names.append(prefix + field.staged);
    return names;
}

} // namespace starwright
