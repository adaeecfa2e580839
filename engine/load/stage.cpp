#include "engine/load/stage.h"

#include "engine/load/duplicates.h"
#include "engine/load/lookup.h"
#include "model/tr.h"

namespace starwright {
namespace {

constexpr Type textType{TypeKind::Text};
constexpr Type integerType{TypeKind::Integer};
constexpr Type momentType{TypeKind::TimestampTz};

/// Whether every stored value of one type is, as it stands, a value of the other.
bool alwaysFits(Type from, Type to)
{
    if (from.kind == TypeKind::Decimal && to.kind == TypeKind::Decimal)
        return from.precision > 0 && from.scale == to.scale && from.precision <= to.precision;
    return from == to;
}

Expression inputValue(const LoadContext &context, const Input &input, const Name &name)
{
    const ResultColumn &column = *findNamed(input.columns, name);
    return {"t." + context.dialect.quoted(column.name), column.type};
}

QString convertedValue(const LoadContext &context, const Input &input, Expression value, Type to, Loss loss)
{
    if (input.isTyped && value.type && alwaysFits(*value.type, to))
        return value.text;
    // SQLite forgets the type of a computed value. Among moments, one that has no offset is in UTC.
    if (!value.type && !input.isTyped && input.readsMoments && to == momentType)
        value.type = momentType;
    return context.dialect.converted(value, to, loss);
}

/// Puts the stage's SELECT together.
class StageBuilder
{
public:
    StageBuilder(LoadContext &context, const Input &input)
        : m_context(context), m_dialect(context.dialect), m_input(input),
          m_layers(m_dialect, input.relation, input.isComputed && !input.isTyped)
    {}

    Stage build();

private:
    /// A way in which a row can be bad. The stage's `sw_fault` is its number, a colon, and the value.
    struct Fault
    {
        QString condition;
        QString value;
        Name input;
        /// Translated; the value and the input's column are still to be filled in.
        QString sentence;
    };

    Expression raw(const Name &name);
    Expression typed(const TypedInput &input, Loss loss);
    /// The same, where a value that does not fit makes a bad row. `purpose` says what it is for.
    Expression checked(const TypedInput &input, Loss loss, const QString &purpose);
    void require(const Name &input, const QString &purpose);
    QString sourceId();
    QString valueOf(const Field &field);
    QString momentOf(const TypedInput &asOf);
    void addReference(const Field &field);
    void addColumn(const QString &name, Type type, const QString &value);
    void addSummaryColumns();
    [[noreturn]] void failAtBadRow(const QString &stage, qint64 count);

    LoadContext &m_context;
    const Dialect &m_dialect;
    const Input &m_input;
    SelectLayers m_layers;
    ResultColumns m_columns;
    QStringList m_values;
    QList<Fault> m_faults;
    QStringList m_roundings;
    QStringList m_quarantined;
};

Expression StageBuilder::raw(const Name &name)
{
    const Expression value = inputValue(m_context, m_input, name);
    return {m_layers.add(SelectLayers::Read, value.text), value.type};
}

Expression StageBuilder::typed(const TypedInput &input, Loss loss)
{
    Expression value = raw(input.name);
    if (!input.type)
        return value;
    const QString result = convertedValue(m_context, m_input, value, *input.type, loss);
    return {result == value.text ? result : m_layers.add(SelectLayers::Typed, result), input.type};
}

Expression StageBuilder::checked(const TypedInput &input, Loss loss, const QString &purpose)
{
    const Expression before = raw(input.name);
    Expression after = typed(input, loss);
    if (after.text == before.text)
        return after;
    QString sentence = Tr::tr("It does not fit %1, whose type is %2.").arg(purpose, input.type->toString());
    if (input.type->kind == TypeKind::Decimal && input.type->precision > 15
        && m_context.database.valueRules().decimals == DecimalForm::Double)
        sentence += u' ' + Tr::tr("On SQLite a decimal has at most 15 significant digits.");
    m_faults.append({sql("%1 IS NULL AND %2 IS NOT NULL", after.text, before.text),
                     m_dialect.spelled(before, Spelling::Fixed), input.name,
                     sentence + u' ' + Tr::tr("Correct the value, or change the type.")});
    if (loss == Loss::Rounding && input.type->kind == TypeKind::Decimal)
        m_roundings.append(
            sql("CASE WHEN %1 THEN 1 ELSE 0 END", m_dialect.hasMoreDecimals(before, input.type->scale)));
    return after;
}

void StageBuilder::require(const Name &input, const QString &purpose)
{
    m_faults.append(
        {raw(input).text + " IS NULL", {}, input, Tr::tr("It must have a value for %1.").arg(purpose)});
}

QString StageBuilder::sourceId()
{
    QList<Expression> parts;
    for (const TypedInput &part : m_context.shape.sourceId)
        parts.append(typed(part, Loss::None));
    return parts.isEmpty() ? QString("NULL") : sourceIdOf(m_dialect, parts);
}

QString StageBuilder::valueOf(const Field &field)
{
    const bool isOwn = !findNamed(m_context.table.columns, field.column.name);
    if (isOwn && field.input.isEmpty()) {
        for (const TypedInput &part : m_context.shape.sourceId) {
            require(part.name, Tr::tr("the Source ID"));
            checked(part, Loss::None, Tr::tr("the Source ID"));
        }
        return sourceId();
    }
    const QString purpose =
        isOwn ? Tr::tr("the snapshot day")
              : Tr::tr("the column %1 of %2").arg(field.column.name.text(), m_context.table.name.text());
    if (isOwn || field.isKey || field.column.required)
        require(field.input, purpose);
    const Loss loss = isOwn ? Loss::TimeOfDay : field.isKey ? Loss::None : Loss::Rounding;
    return checked({field.input, field.column.type}, loss, purpose).text;
}

QString StageBuilder::momentOf(const TypedInput &asOf)
{
    const Expression value = raw(asOf.name);
    const auto moment = [&](const Expression &time) {
        return convertedValue(m_context, m_input, time, momentType, Loss::None);
    };
    const QString day = convertedValue(m_context, m_input, value, {TypeKind::Date}, Loss::None);
    const QString dayEnd =
        m_dialect.converted({m_dialect.endOfDay(day), Type{TypeKind::Timestamp}}, momentType, Loss::None);
    QString result = asOf.type == Type{TypeKind::Date} ? dayEnd : moment(value);
    if (!asOf.type || !asOf.type->isTemporal())
        result = sql("CASE WHEN length(%1) = 10 THEN %2 ELSE %3 END",
                     m_dialect.spelled(value, Spelling::Fixed), dayEnd, result);
    result = m_layers.add(SelectLayers::Typed, result);
    m_faults.append(
        {sql("%1 IS NULL AND %2 IS NOT NULL", result, value.text), m_dialect.spelled(value, Spelling::Fixed),
         asOf.name,
         Tr::tr("That is no date or time in the project's zone, so no version is in force at it.")});
    return result;
}

void StageBuilder::addReference(const Field &field)
{
    const Reference &reference = *field.reference;
    QList<Expression> parts;
    QList<Expression> rawParts;
    for (const TypedInput &input : reference.inputs) {
        if (field.column.required)
            require(input.name,
                    Tr::tr("the column %1 of %2").arg(field.column.name.text(), m_context.table.name.text()));
        parts.append(typed(input, Loss::TimeOfDay));
        rawParts.append(raw(input.name));
    }
    const QString wanted = sourceIdOf(m_dialect, parts);
    const QString moment = reference.asOf ? momentOf(*reference.asOf) : m_dialect.typed("NULL", momentType);
    const QString found = lookUp(m_context, m_layers, reference, wanted, moment);
    // A value that cannot have the Source ID's type is an orphan as it stands.
    const QString unmatched =
        sql("CASE WHEN %1 IS NULL THEN coalesce(%2, %3) END", found, wanted, sourceIdOf(m_dialect, rawParts));
    addColumn(field.staged, integerType, sql("coalesce(%1, 0)", found));
    addColumn(reference.unmatched, textType, unmatched);
    addColumn(reference.moment, momentType, sql("CASE WHEN %1 IS NULL THEN %2 END", found, moment));
    if (reference.orphans == Orphans::Quarantine)
        m_quarantined.append(unmatched + " IS NOT NULL");
}

void StageBuilder::addColumn(const QString &name, Type type, const QString &value)
{
    m_columns.append({name, type});
    m_values.append(sql("%1 AS %2", value, name));
}

void StageBuilder::addSummaryColumns()
{
    QString fault;
    for (qsizetype i = 0; i < m_faults.size(); ++i) {
        fault += sql(" WHEN %1 THEN '%2:'%3", m_faults[i].condition, i,
                     m_faults[i].value.isEmpty() ? QString() : " || " + m_faults[i].value);
    }
    QStringList row;
    for (const Name &name : m_quarantined.isEmpty() ? Names() : namesOf(m_input.columns))
        row.append(m_dialect.spelled(raw(name), Spelling::Fixed));

    const QString noText = m_dialect.typed("NULL", textType);
    addColumn("sw_fault", textType, fault.isEmpty() ? noText : sql("CASE%1 END", fault));
    addColumn("sw_rounded", integerType, m_roundings.isEmpty() ? QString("0") : m_roundings.join(" + "));
    addColumn("sw_held", textType,
              row.isEmpty() ? noText
                            : sql("CASE WHEN %1 THEN %2 END", anyOf(m_quarantined),
                                  m_dialect.jsonObject(namesOf(m_input.columns), row)));
    addColumn("sw_line", integerType,
              m_input.hasLines ? m_layers.add(SelectLayers::Read, "t.sw_line")
                               : m_dialect.typed("NULL", integerType));
}

void StageBuilder::failAtBadRow(const QString &stage, qint64 count)
{
    const Field *key = m_context.shape.field("source_id");
    const Record row = m_context.database.records(
        sql("SELECT sw_fault, sw_line, %1 FROM %2 WHERE sw_fault IS NOT NULL ORDER BY sw_line, sw_fault%3, "
            "sw_position LIMIT 1",
            key && m_context.table.isKeyed() ? key->staged : "NULL", stage, m_dialect.byteOrder()))[0];
    const Fault &fault = m_faults.at(row[0].section(u':', 0, 0).toInt());

    const QString name = m_input.name.text();
    const Source *source = m_context.space.project.source(m_input.name);
    QString place = Tr::tr("a row of %1").arg(name);
    if (source && !row[1].isNull())
        place = (source->file.isEmpty() ? Tr::tr("row %1 of %2") : Tr::tr("line %1 of %2")).arg(row[1], name);
    else if (!row[2].isNull())
        place = Tr::tr("the row of %1 with Source ID %2").arg(name, quotedValue(row[2]));
    QStringList sentences = {
        Tr::tr("In %1, column %2 holds %3.")
            .arg(place, fault.input.text(),
                 fault.value.isEmpty() ? QString("NULL") : quotedValue(row[0].section(u':', 1))),
        fault.sentence};
    if (count > 1)
        sentences.append(Tr::tr("There are %1 bad rows in all.").arg(grouped(count)));
    throw m_context.failure("mapping", sentences.join(u' '));
}

Stage StageBuilder::build()
{
    const Shape &shape = m_context.shape;
    if (shape.range) {
        const bool isDay = traits(m_context.load.pattern).scope == Scope::Window;
        const QString purpose = isDay ? Tr::tr("the snapshot day") : Tr::tr("the incremental column");
        require(shape.range->name, purpose);
        const QString range = checked(*shape.range, isDay ? Loss::TimeOfDay : Loss::Rounding, purpose).text;
        m_roundings.clear();
        if (!isDay)
            addColumn("sw_range", *shape.range->type, range);
    }
    for (const Field &field : shape.fields) {
        if (field.reference)
            addReference(field);
        else
            addColumn(field.staged, field.column.type, valueOf(field));
    }
    if (!shape.mappedKey.isEmpty()) {
        require(shape.mappedKey, Tr::tr("the surrogate key"));
        addColumn("sw_key", integerType,
                  checked({shape.mappedKey, integerType}, Loss::None, Tr::tr("the surrogate key")).text);
    } else if (shape.stagesKeys) {
        addColumn("sw_key", integerType,
                  m_context.table.keys == Keys::Derived
                      ? derivedKey(m_dialect, m_context.load.sourceSystem, sourceId())
                      : m_dialect.typed("NULL", integerType));
    }
    addSummaryColumns();

    const QStringList keys = stagedNames(shape.keys());
    const auto [table, rows] =
        m_context.materialise("stage", m_columns, m_layers.select(m_values, "TRUE"), keys);
    if (m_faults.isEmpty())
        return {table, rows};

    m_context.job.beginStep(Tr::tr("Checking rows"));
    const QList<qint64> sums =
        m_context.database.numbers(sql("SELECT count(sw_fault), sum(sw_rounded), %1 FROM %2",
                                       keys.isEmpty() ? QString("0") : m_dialect.repeats(keys), table));
    if (sums[0] > 0)
        failAtBadRow(table, sums[0]);
    if (sums[2] > 0)
        failAtDuplicates(m_context, table);
    return {table, rows, sums[1]};
}

} // namespace

Stage stageRows(LoadContext &context, const Input &input, const StageCondition &condition)
{
    QList<Expression> parts;
    for (const TypedInput &part : context.shape.sourceId) {
        const Expression value = inputValue(context, input, part.name);
        parts.append(
            part.type ? Expression{convertedValue(context, input, value, *part.type, Loss::None), part.type}
                      : value);
    }
    // Rows that are left out are neither typed nor looked up.
    Input read = input;
    const QString where = condition(context.shape.range ? rangeValue(context, input) : QString(),
                                    sourceIdOf(context.dialect, parts));
    if (where != "TRUE")
        read.relation = sql("(SELECT * FROM %1 AS t WHERE %2)", input.relation, where);
    Stage stage = StageBuilder(context, read).build();
    stage.readRows = read.relation;
    return stage;
}

QString rangeValue(const LoadContext &context, const Input &input)
{
    const TypedInput &range = *context.shape.range;
    const bool isDay = traits(context.load.pattern).scope == Scope::Window;
    return convertedValue(context, input, inputValue(context, input, range.name), *range.type,
                          isDay ? Loss::TimeOfDay : Loss::Rounding);
}

} // namespace starwright
