#include "engine/load/stage.h"

#include "engine/database/nativeoperators.h"
#include "engine/load/badrows.h"
#include "engine/load/deletedetection.h"
#include "engine/load/hashing.h"
#include "engine/load/lookup.h"
#include "engine/load/projection.h"
#include "engine/load/quarantinedrows.h"
#include "engine/load/scd.h"
#include "model/sql/condition.h"
#include "model/tr.h"

namespace starwright {
namespace {

constexpr Type textType{TypeKind::Text};
constexpr Type integerType{TypeKind::Integer};

/// Puts the stage's SELECT together.
class StageBuilder
{
public:
    StageBuilder(LoadContext &context, const Input &input)
        : m_context(context), m_dialect(context.dialect), m_shape(context.shape),
          m_layers(m_dialect, input.relation, input.isComputed && !input.isTyped),
          m_values(context, input, &m_layers), m_faults(context, m_values)
    {}

    Stage build();

private:
    void addColumn(const QString &name, const Expression &value)
    {
        m_list.add({name, value.type}, value.text);
    }
    /// The column that holds a value, which is added unless one does.
    Expression staged(const Expression &value) { return {m_list.once(value.type, value.text), value.type}; }
    /// Adds one that is NULL in an ordinary row.
    void addRemark(const QString &name, const Expression &value)
    {
        addColumn(name, {m_layers.recipe.define(value.text, RowRecipe::Constant()), value.type});
    }
    void addReference(const Field &field);
    void addFields();
    void addIdentity();
    void addValuesForLaterSteps();
    QStringList order() const;
    /// Returns how many rows repeat the identity of the one before, where that is found on the way.
    std::optional<qint64> fillTable();
    void judgeRows(std::optional<qint64> repeats);

    LoadContext &m_context;
    const Dialect &m_dialect;
    const Shape &m_shape;
    SelectLayers m_layers;
    InputValues m_values;
    const Faults m_faults;
    Stage m_stage;
    Projection m_list{m_dialect};
    QStringList m_waitsForMember;
};

void StageBuilder::addReference(const Field &field)
{
    constexpr Type momentType{TypeKind::TimestampTz};
    const Reference &reference = *field.reference;
    QList<TypedInput> untyped = reference.inputs;
    for (TypedInput &input : untyped)
        input.type.reset();
    const QString wanted = m_values.sourceId(reference.inputs, Loss::TimeOfDay);
    const QString moment =
        reference.asOf ? m_values.asOf(*reference.asOf) : m_dialect.typed("NULL", momentType);
    const QString found = lookUp(m_context, m_layers, reference, wanted, moment);
    // A value that cannot have the Source ID's type is an orphan as it stands.
    const QString unmatched =
        sql("CASE WHEN %1 IS NULL THEN coalesce(%2, %3) END", found, wanted, m_values.sourceId(untyped));
    addColumn(field.staged,
              {m_layers.recipe.define(sql("coalesce(%1, 0)", found), RowRecipe::OrUnknown(), {found}),
               integerType});
    addRemark(reference.unmatched, {unmatched, textType});
    addRemark(reference.moment, {sql("CASE WHEN %1 IS NULL THEN %2 END", found, moment), momentType});
    if (reference.asOf)
        m_layers.recipe.demand(found, RowRecipe::Demand::IsFilled);
    m_stage.content << reference.unmatched << reference.moment;
    if (reference.orphans == Orphans::Quarantine)
        m_waitsForMember.append(unmatched + " IS NOT NULL");
}

void StageBuilder::addFields()
{
    for (const Field &field : m_shape.fields) {
        if (field.reference)
            addReference(field);
        else
            addColumn(field.staged, {m_values.valueOf(field), field.column.type});
        // A hub's or link's key is the hash of all its columns.
        if (!field.isKey && !m_context.table.isHubOrLink())
            m_stage.content.append(field.staged);
    }
    if (scopeOf(m_context.load) == Scope::Watermark) {
        addColumn("sw_range", {m_values.range(), m_shape.range->type});
        m_stage.content.append("sw_range");
    }
    if (!m_shape.mappedKey.isEmpty()) {
        addColumn("sw_key", m_values.typed({m_shape.mappedKey, integerType}, Loss::None));
        m_stage.content.append("sw_key");
    } else if (m_shape.stagesKeys && m_context.table.keys == Keys::Derived) {
        const QString &system = m_context.load.sourceSystem;
        const QString sourceId = m_values.sourceId(m_shape.sourceId);
        const RowRecipe::Hash hash{RowRecipe::Hash::HashKey, derivedKeyPrefix(system)};
        addColumn(
            "sw_key",
            {m_layers.recipe.define(derivedKey(m_dialect, system, sourceId), hash, {sourceId}), integerType});
    } else if (m_shape.stagesKeys) {
        addColumn("sw_key", {m_dialect.typed("NULL", integerType), integerType});
    }
}

void StageBuilder::addIdentity()
{
    m_stage.identity = stagedNames(m_shape.keys());
    if (m_stage.identity.isEmpty() && !m_shape.sourceId.isEmpty())
        m_stage.identity.append(staged({m_values.sourceId(m_shape.sourceId), textType}).text);
    if (!m_shape.partColumns.isEmpty()) {
        addColumn("sw_input", {m_values.own("sw_input"), integerType});
        m_stage.identity.append("sw_input");
    }
    if (m_shape.versions != Versions::One) {
        addColumn("sw_from", {versionBegin(m_context, m_values), Type{TypeKind::TimestampTz}});
        m_stage.identity.append("sw_from");
    }
    if (m_shape.versions != Versions::One || !m_context.load.deleteDetection.indicator.isEmpty()) {
        addColumn("sw_role", {roleByValidity(m_context, m_values), integerType});
        m_stage.content.append("sw_role");
    }
}

void StageBuilder::addValuesForLaterSteps()
{
    for (const TypedInput &input : m_shape.latestBy)
        m_stage.latestBy.append(staged(m_values.typed(input, Loss::Rounding)).text);
    const Names ofIndicator = namesInCondition(m_context.load.deleteDetection.indicator);
    for (const NamedValue &named : m_shape.named) {
        m_stage.named.append({named.name, staged(m_values.typed(named.input, Loss::Rounding))});
        // The roles that they give are not known until the rows are sorted.
        if (ofIndicator.contains(named.name))
            m_stage.content.append(m_stage.named.last().value.text);
    }
    for (const StagedValue &kept : quarantinedValues(m_context, m_values))
        m_stage.inputRow.append({kept.name, staged(kept.value)});

    for (const Field &field : m_context.isTest() ? m_shape.fields : QList<Field>()) {
        QList<TypedInput> parts =
            field.origin == Field::Origin::SourceId ? m_shape.sourceId : QList{field.input};
        if (std::ranges::none_of(parts, &TypedInput::isPersonal))
            continue;
        for (TypedInput &part : parts)
            part.isPersonal = false;
        m_stage.clear.append(
            {field.column.name, staged({m_values.sourceId(parts, lossOf(field)), textType})});
    }
}

QStringList StageBuilder::order() const
{
    QStringList columns = m_stage.identity + m_stage.latestBy;
    // A row's correction may have its time.
    if (!m_stage.latestBy.isEmpty() && m_context.load.badRows == BadRows::Quarantine)
        columns.append("sw_fault");
    if (m_shape.deduplication.method == DeduplicationMethod::Distinct)
        columns += m_stage.content;
    // Of equal rows, the same one stays on every database.
    if (m_shape.deduplication.method != DeduplicationMethod::None)
        columns.append("sw_line");
    return columns;
}

std::optional<qint64> StageBuilder::fillTable()
{
    const auto select = [this](const QString &input) {
        return m_layers.select({m_list.list()}, "TRUE", input);
    };
    const QString &input = m_values.input().relation;
    QStringList terms = order();
    for (QString &term : terms)
        term += term == "sw_fault" ? " NULLS LAST" : m_stage.latestBy.contains(term) ? " NULLS FIRST" : "";
    NativeOperators *native = m_context.native();
    if (!native) {
        const auto [table, rows] = m_context.materialise("stage", m_stage.columns, select(input), terms);
        m_stage.table = table;
        m_stage.rows = rows;
        return {};
    }
    m_stage.table = m_context.newScratchTable("stage");
    m_context.database.transcribe(select(input)
                                  + (terms.isEmpty() ? QString() : "\nORDER BY " + commas(terms)));
    const NativeOperators::Sorted sorted =
        native->sort({m_stage.table, m_stage.columns, order(), "sw_fault", input, select,
                      m_layers.recipe.programFor(m_list.values())});
    m_stage.rows = sorted.rows;
    m_context.reportScratch(sorted.rows);
    if (m_stage.has("sw_role"))
        m_context.makeWritable(m_stage.table);
    return order() == m_stage.identity ? std::optional(sorted.repeats) : std::nullopt;
}

void StageBuilder::judgeRows(std::optional<qint64> repeats)
{
    m_stage.mayRepeat = true;
    if (m_faults.isEmpty())
        return;
    m_context.job.beginStep(Tr::tr("Checking rows"));
    if (m_stage.has("sw_role"))
        settleRoles(m_context, m_stage);
    if (m_stage.identity.isEmpty())
        repeats = 1;
    const QList<qint64> sums = m_context.database.numbers(
        sql("SELECT count(sw_fault), sum(sw_rounded), %1 FROM %2",
            repeats ? QString::number(*repeats) : m_dialect.repeats(m_stage.identity),
            repeats ? notableRows(m_context, m_stage) : m_stage.table));
    m_stage.badRows = sums[0];
    m_stage.rounded = sums[1];
    m_stage.mayRepeat = sums[2] > 0;
    if (m_stage.badRows > 0 && m_context.load.badRows == BadRows::Fail)
        m_faults.fail(m_stage.table, m_stage.badRows);
}

Stage StageBuilder::build()
{
    m_layers.recipe.define("NULL", RowRecipe::Constant());
    addFields();
    addIdentity();
    addValuesForLaterSteps();
    addRemark("sw_fault", {m_faults.column(), textType});
    addColumn("sw_rounded", {m_faults.roundings(), integerType});
    addRemark("sw_held",
              {m_waitsForMember.isEmpty() ? m_dialect.typed("NULL", textType)
                                          : sql("CASE WHEN %1 THEN '' END", anyOf(m_waitsForMember)),
               textType});
    addColumn("sw_line",
              {m_values.input().hasLines ? m_values.own("sw_line") : m_dialect.typed("NULL", integerType),
               integerType});

    m_stage.columns = m_list.columns();
    judgeRows(fillTable());
    return m_stage;
}

} // namespace

QString Stage::plays(RowRole role, const QString &prefix) const
{
    if (!has("sw_role"))
        return role == RowRole::Ordinary ? "TRUE" : "FALSE";
    return sql("%1sw_role = %2", prefix, int(role));
}

qint64 Stage::count(SetAside::Fate fate) const
{
    qint64 sum = 0;
    for (const SetAside &each : aside)
        sum += each.fate == fate ? each.rows : 0;
    return sum;
}

QString Stage::withAside(const QStringList &list, const std::function<bool(const SetAside &)> &isWanted) const
{
    QStringList selects = {sql("SELECT %1 FROM %2", commas(list), table)};
    for (const SetAside &each : aside) {
        if (!isWanted || isWanted(each))
            selects.append(sql("SELECT %1 FROM %2", commas(list), each.table));
    }
    return u'(' + selects.join(" UNION ALL ") + u')';
}

QString notableRows(const LoadContext &context, const Stage &stage)
{
    return context.native() ? context.native()->notableRows(stage.table) : stage.table;
}

Stage stageRows(LoadContext &context, const Input &input, const StageCondition &condition)
{
    // Rows that are left out are neither typed nor looked up.
    InputValues values(context, input);
    Input read = input;
    const QString where =
        condition(context.shape.range ? values.range() : QString(), values.sourceId(context.shape.sourceId));
    if (where != "TRUE")
        read.relation = sql("(SELECT * FROM %1 AS t WHERE %2)", input.relation, where);
    Stage stage = StageBuilder(context, read).build();
    stage.readRows = read.relation;
    return stage;
}

} // namespace starwright
