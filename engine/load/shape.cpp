#include "engine/load/shape.h"

#include "engine/load/loadinput.h"
#include "engine/load/scd.h"
#include "model/graph.h"
#include "model/personaldata.h"
#include "model/sql/condition.h"

namespace starwright {
namespace {

TypedInput typedInput(Workspace &space, const Load &load, const Name &input)
{
    if (const Column *column = columnTaking(*space.project.table(load.into), load, input))
        return {input, column->type};
    const ResultColumns columns = inputColumnsOf(space, load);
    const ResultColumn *column = findNamed(columns, input);
    return {input, column ? column->definiteType() : std::nullopt};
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

/// Takes the inputs that hold a hub's or link's key off the front of a list.
QList<KeyPart> takeKeyParts(const Project &project, const Table &owner, Names &inputs)
{
    const auto take = [&](const Columns &columns) {
        QList<TypedInput> taken;
        for (const Column &column : columns)
            taken.append({inputs.takeFirst(), column.type, column.pii});
        return taken;
    };
    if (owner.kind == TableKind::Hub)
        return {{&owner, take(owner.columns)}};
    QList<KeyPart> parts;
    for (const Column &column : owner.columns) {
        const Table *hub = column.isReference() ? project.table(column.references) : nullptr;
        parts.append({hub, take(hub ? hub->columns : Columns{column}), !hub || column.required});
    }
    return parts;
}

class ShapeBuilder
{
public:
    ShapeBuilder(Workspace &space, const Load &load)
        : m_space(space), m_project(space.project), m_load(load), m_table(*m_project.table(load.into)),
          m_columns(inputColumnsOf(space, load))
    {}

    Shape build();

private:
    Field &addField(Field::Origin origin, const Column &column);
    TypedInput timeInput(const Name &input) const;
    Reference referenceOf(const Column &column) const;
    void addKeyedFields();
    void addHashKey();
    void addDeclaredFields();
    void addVersions();
    void addNamedValues();

    Workspace &m_space;
    const Project &m_project;
    const Load &m_load;
    const Table &m_table;
    const ResultColumns m_columns;
    Shape m_shape;
};

Field &ShapeBuilder::addField(Field::Origin origin, const Column &column)
{
    const qsizetype number = m_shape.fields.size();
    return m_shape.fields.emplace_back(Field{origin, column, sql("v%1", number), sql("o%1", number)});
}

/// The input's own type if that is a date or time, since the Table's column may keep less of it.
TypedInput ShapeBuilder::timeInput(const Name &input) const
{
    const std::optional<Type> type = findNamed(m_columns, input)->type;
    return type && type->isTemporal() ? TypedInput{input, type} : typedInput(m_space, m_load, input);
}

Reference ShapeBuilder::referenceOf(const Column &column) const
{
    const Mapping mapping = m_load.mappingOf(column.name);
    const qsizetype number = m_shape.fields.size();
    Reference reference{.dimension = m_project.tableBehind(column.references),
                        .sourceSystem = lookupSystem(m_project, m_load, column),
                        .orphans = mapping.orphans.value_or(m_load.orphans),
                        .unmatched = sql("u%1", number),
                        .moment = sql("m%1", number)};
    reference.isToHistory = reference.dimension->name != column.references;
    const Load *feeder = feederOf(m_project, *reference.dimension, reference.sourceSystem);
    for (qsizetype i = 0; i < mapping.columns.size(); ++i) {
        const bool isTyped = feeder && i < feeder->sourceId.size();
        reference.inputs.append(
            {mapping.columns[i],
             isTyped ? typedInput(m_space, *feeder, feeder->sourceId[i]).type : std::nullopt,
             isPersonalKeyPart(m_project, *reference.dimension, reference.sourceSystem, i)});
    }
    if (feeder && feeder->sourceId.size() == 1)
        reference.keyColumn = columnTaking(*reference.dimension, *feeder, feeder->sourceId.first());
    const Name asOf = !mapping.asOf.isEmpty()     ? mapping.asOf
                      : m_table.hasSnapshotDate() ? m_load.snapshot
                                                  : m_load.validFrom;
    if (reference.isToHistory && !asOf.isEmpty())
        reference.asOf = timeInput(asOf);
    return reference;
}

void ShapeBuilder::addKeyedFields()
{
    if (m_table.hasSnapshotDate()) {
        Field &day = addField(Field::Origin::SnapshotDay, {"snapshot_date", {TypeKind::Date}});
        day.input = {m_load.snapshot, day.column.type};
        day.isKey = !m_table.oneRowPerSourceId.value_or(false);
    }
    addField(Field::Origin::SourceId, {"source_id", {TypeKind::Text}}).isKey = true;
    if (m_table.kind == TableKind::Dimension && m_table.keys == Keys::Mapped)
        m_shape.mappedKey = m_load.mappingOf("surrogate_key").columns.value(0);
}

void ShapeBuilder::addHashKey()
{
    const Table &owner = m_table.isHubOrLink() ? m_table : *m_project.parentOf(m_table);
    Names inputs = m_table.isHubOrLink() ? Names() : m_load.sourceId;
    for (const Column &column : m_table.isHubOrLink() ? m_table.columns : Columns())
        inputs += m_load.mappingOf(column.name).columns;
    Field &field = addField(owner.kind == TableKind::Hub ? Field::Origin::HubKey : Field::Origin::LinkKey,
                            {"hash_key", {TypeKind::Text}});
    field.isKey = true;
    field.parts = takeKeyParts(m_project, owner, inputs);
}

void ShapeBuilder::addDeclaredFields()
{
    const Names matching =
        m_table.kind == TableKind::Plain ? matchingInputs(m_load, namesOf(m_columns)) : Names();
    const Columns stored = storedDeclaredColumns(m_table);
    for (qsizetype i = 0; i < stored.size(); ++i) {
        const Column &column = m_table.columns[i];
        const Names inputs = m_load.mappingOf(column.name).columns;
        if (inputs.isEmpty())
            continue;
        if (!column.isReference()) {
            Field &field = addField(Field::Origin::Input, stored[i]);
            field.input = {inputs.first(), column.type, column.pii};
            field.isKey =
                matching.contains(inputs.first()) && columnTaking(m_table, m_load, inputs.first()) == &column;
        } else if (m_table.kind == TableKind::Link) {
            const KeyPart part = m_shape.fields.first().parts[i];
            addField(Field::Origin::HubKey, stored[i]).parts = {part};
        } else {
            const Reference reference = referenceOf(column);
            addField(Field::Origin::Reference, stored[i]).reference = reference;
            m_shape.stagesKeys |= column.references == m_table.name;
        }
    }
    m_shape.stagesKeys |= m_table.kind == TableKind::Dimension && m_table.keys != Keys::Sequence;
}

void ShapeBuilder::addVersions()
{
    std::tie(m_shape.versions, m_shape.validity) = versionsRead(m_project, m_load, namesOf(m_columns));
    if (m_shape.versions != Versions::All)
        return;
    addField(Field::Origin::DeleteFlag, {"delete_flag", {TypeKind::Boolean}});
    for (const Name &input : m_load.from.size() > 1 ? m_load.from : Names())
        m_shape.partColumns.append(namesOf(m_space.resolver.columns(readNameOf(m_project, input))));
}

void ShapeBuilder::addNamedValues()
{
    QString conditions = m_load.deleteDetection.indicator;
    for (const Check &check : m_load.checks) {
        if (check.when == CheckTime::Before)
            conditions += u'\n' + check.condition;
    }
    for (const Name &name : namesInCondition(conditions)) {
        const Field *field = m_shape.field(name);
        if (field && field->origin == Field::Origin::Input)
            m_shape.named.append(
                {field->column.name, {field->input.name, field->input.type}, field->input.type});
        else if (const ResultColumn *column = findNamed(m_columns, name))
            m_shape.named.append({column->name, {column->name}, column->type});
    }
}

Shape ShapeBuilder::build()
{
    m_shape.personal = personalInputs(m_project, m_load);
    m_shape.deduplication = m_load.deduplicate;
    if (m_table.isHubOrLink() && m_load.deduplicate.method == DeduplicationMethod::None)
        m_shape.deduplication.method = DeduplicationMethod::Distinct;
    const bool keepsLatest = m_load.deduplicate.method == DeduplicationMethod::Latest;
    for (const Name &input : keepsLatest ? m_load.deduplicate.by : Names())
        m_shape.latestBy.append(timeInput(input));

    if (m_table.isKeyed())
        addKeyedFields();
    else if (m_table.isVault())
        addHashKey();
    addDeclaredFields();
    for (const Name &input :
         m_table.isKeyed() || (keepsLatest && m_shape.keys().isEmpty()) ? m_load.sourceId : Names()) {
        m_shape.sourceId.append(typedInput(m_space, m_load, input));
        m_shape.sourceId.last().isPersonal = m_shape.personal.contains(input);
    }
    addVersions();
    addNamedValues();

    if (scopeOf(m_load) == Scope::Window)
        m_shape.range = {m_load.snapshot, Type{TypeKind::Date}};
    else if (scopeOf(m_load) == Scope::Watermark)
        m_shape.range = typedInput(m_space, m_load, m_load.incrementalColumn);
    return m_shape;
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
    Names all =
        namesOf(sourceId + latestBy) + Names{mappedKey,     range ? range->name : Name(), validity.begins,
                                             validity.ends, validity.isCurrent,           validity.isDeleted};
    for (const Field &each : fields)
        all += namesOf(inputsOf(each));
    for (const NamedValue &each : named)
        all.append(each.input.name);
    Names result;
    for (const Name &name : all) {
        if (!name.isEmpty() && !result.contains(name))
            result.append(name);
    }
    return result;
}

QList<TypedInput> inputsOf(const Field &field)
{
    QList<TypedInput> inputs = field.reference ? field.reference->inputs : QList<TypedInput>();
    if (field.reference && field.reference->asOf)
        inputs.append(*field.reference->asOf);
    if (!field.input.name.isEmpty())
        inputs.append(field.input);
    for (const KeyPart &part : field.parts)
        inputs += part.inputs;
    return inputs;
}

Names matchingInputs(const Load &load, const Names &inputColumns)
{
    if (load.pattern == Pattern::Full)
        return {};
    if (load.pattern != Pattern::Historical)
        return load.sourceId;
    const Name key = validityOf(inputColumns).versionKey;
    return key.isEmpty() ? Names() : Names{key};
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
    return load.pattern == Pattern::Manual ? Shape() : ShapeBuilder(space, load).build();
}

QStringList stagedNames(const QList<Field> &fields, const QString &prefix)
{
    QStringList names;
    for (const Field &field : fields)
        names.append(prefix + field.staged);
    return names;
}

} // namespace starwright
