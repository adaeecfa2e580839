#include "engine/load/badrows.h"

#include "engine/load/scd.h"
#include "model/tr.h"

namespace starwright {

Faults::Faults(const LoadContext &context, InputValues &values)
    : m_context(context), m_dialect(context.dialect), m_values(values)
{
    const Shape &shape = context.shape;
    checkMisfits();
    if (shape.range) {
        const QString purpose = scopeOf(context.load) == Scope::Window ? Tr::tr("the snapshot day")
                                                                       : Tr::tr("the incremental column");
        require(shape.range->name, purpose);
        check(*shape.range, rangeLossOf(context.load), purpose);
    }
    for (const TypedInput &input : shape.latestBy)
        check(input, Loss::Rounding, Tr::tr("the order of rows"));
    m_rounded.clear();
    m_scales = {};
    for (const TypedInput &part : shape.sourceId) {
        require(part.name, Tr::tr("the Source ID"));
        check(part, Loss::None, Tr::tr("the Source ID"));
    }
    for (const Field &field : shape.fields)
        checkField(field);
    if (!shape.mappedKey.isEmpty()) {
        require(shape.mappedKey, Tr::tr("the surrogate key"));
        check({shape.mappedKey, Type{TypeKind::Integer}}, Loss::None, Tr::tr("the surrogate key"));
    }
    if (shape.versions != Versions::One) {
        require(shape.validity.begins, Tr::tr("the start of its version"));
        checkMoment(shape.validity.begins, versionBegin(context, values),
                    Tr::tr("That is no date or time in the project's zone at which a version can start."));
    }
}

QString Faults::misfit(const Name &input) const
{
    if (!m_values.input().notesMisfits)
        return "FALSE";
    const QString misfits = m_values.own("sw_misfits");
    return sql("(%1 IS NOT NULL AND %2 IS NOT NULL)", misfits, m_dialect.jsonValue(misfits, input));
}

void Faults::checkMisfits()
{
    const Names used = m_context.shape.inputs();
    if (m_values.input().notesMisfits)
        m_values.recipe().demand(m_values.own("sw_misfits"), RowRecipe::Demand::IsNull);
    for (const ResultColumn &column :
         m_values.input().notesMisfits ? m_values.input().columns : ResultColumns()) {
        if (used.contains(column.name))
            m_faults.append(
                {misfit(column.name), column.name, "''",
                 Tr::tr("It cannot be read as %1.").arg(column.type.value_or(Type()).toString())});
    }
}

void Faults::require(const Name &input, const QString &purpose)
{
    m_values.recipe().demand(m_values.raw(input).text, RowRecipe::Demand::IsFilled);
    QStringList conditions = {m_values.raw(input).text + " IS NULL"};
    if (m_values.input().notesMisfits)
        conditions.append("NOT " + misfit(input));
    if (!m_context.shape.partColumns.isEmpty())
        conditions.append(isOfInputWith(m_context.shape, m_values.own("sw_input"), {input}));
    m_faults.append({allOf(conditions), input, {}, Tr::tr("It must have a value for %1.").arg(purpose)});
}

void Faults::check(const TypedInput &input, Loss loss, const QString &purpose)
{
    const Expression before = m_values.raw(input.name);
    const Expression after = m_values.typed(input, loss);
    if (after.text == before.text)
        return;
    m_values.recipe().demand(after.text, RowRecipe::Demand::Fits);
    QString sentence = Tr::tr("It does not fit %1, whose type is %2.").arg(purpose, input.type->toString());
    if (input.type->kind == TypeKind::Decimal && input.type->precision > 15
        && m_context.database.valueRules().decimals == DecimalForm::Double)
        sentence += u' ' + Tr::tr("On SQLite a decimal has at most 15 significant digits.");
    QString condition = sql("%1 IS NULL AND %2 IS NOT NULL", after.text, before.text);
    if (input.isPersonal)
        condition += " AND NOT " + m_values.isToken(input.name);
    m_faults.append({condition, input.name, m_dialect.spelled(before, Spelling::Fixed), sentence});
    if (loss == Loss::Rounding && input.type->kind == TypeKind::Decimal) {
        m_rounded.append(before);
        m_scales.scales.append(input.type->scale);
    }
}

void Faults::checkMoment(const Name &input, const QString &moment, const QString &sentence)
{
    const Expression value = m_values.raw(input);
    m_values.recipe().demand(moment, RowRecipe::Demand::Fits);
    m_faults.append({sql("%1 IS NULL AND %2 IS NOT NULL", moment, value.text), input,
                     m_dialect.spelled(value, Spelling::Fixed), sentence});
}

void Faults::checkField(const Field &field)
{
    const QString purpose =
        field.origin == Field::Origin::SnapshotDay ? Tr::tr("the snapshot day")
        : field.isKey && !field.parts.isEmpty()
            ? Tr::tr("the key of %1").arg(m_context.table.name.text())
            : Tr::tr("the column %1 of %2").arg(field.column.name.text(), m_context.table.name.text());
    if (field.reference) {
        for (const TypedInput &input : field.column.required ? field.reference->inputs : QList<TypedInput>())
            require(input.name, purpose);
        if (const std::optional<TypedInput> &asOf = field.reference->asOf) {
            checkMoment(
                asOf->name, m_values.asOf(*asOf),
                Tr::tr("That is no date or time in the project's zone, so no version is in force at it."));
        }
    } else if (field.isKey && !field.parts.isEmpty()) {
        for (const KeyPart &part : field.parts) {
            for (const TypedInput &input : part.inputs) {
                if (part.isRequired)
                    require(input.name, purpose);
                check(input, Loss::None, purpose);
            }
        }
    } else if (!field.input.name.isEmpty() && !m_context.table.isHubOrLink()) {
        if (field.origin == Field::Origin::SnapshotDay || field.isKey || field.column.required)
            require(field.input.name, purpose);
        check(field.input, lossOf(field), purpose);
    }
}

QString Faults::column() const
{
    if (m_faults.isEmpty())
        return m_dialect.typed("NULL", {});
    QString first;
    QStringList conditions;
    QStringList reasons;
    for (qsizetype i = 0; i < m_faults.size(); ++i) {
        const Fault &fault = m_faults[i];
        const bool quotesValue = !fault.value.isEmpty() && m_context.shape.personal.isEmpty();
        first +=
            sql(" WHEN %1 THEN '%2:'%3", fault.condition, i, quotesValue ? " || " + fault.value : QString());
        conditions.append(fault.condition);
        reasons.append(sql("CASE WHEN %1 THEN %2 ELSE '' END", fault.condition,
                           literal(Tr::tr("Column %1: %2").arg(fault.input.text(), fault.sentence) + u' ')));
    }
    if (m_context.load.badRows == BadRows::Fail)
        return sql("CASE%1 END", first);
    return sql("CASE WHEN %1 THEN %2 END", anyOf(conditions), reasons.join(" || "));
}

QString Faults::roundings() const
{
    if (m_rounded.isEmpty())
        return m_values.recipe().define("0", RowRecipe::Constant{0});
    QStringList counts;
    QStringList values;
    for (const Expression &value : m_rounded) {
        values.append(value.text);
        counts.append(sql("CASE WHEN %1 THEN 1 ELSE 0 END",
                          m_dialect.hasMoreDecimals(value, m_scales.scales[counts.size()])));
    }
    return m_values.recipe().define(counts.join(" + "), m_scales, values);
}

void Faults::fail(const QString &stage, qint64 count) const
{
    const Record row = m_context.database.records(sql(
        "SELECT %1, sw_fault FROM %2 WHERE sw_fault IS NOT NULL ORDER BY sw_line, sw_fault%3, sw_position "
        "LIMIT 1",
        commas(placeColumns(m_context)), stage, m_dialect.byteOrder()))[0];
    const Fault &fault = m_faults.at(row[3].section(u':', 0, 0).toInt());
    const QString value = fault.value.isEmpty() ? QString("NULL")
                          : !m_context.shape.personal.isEmpty()
                              ? Tr::tr("a value that is withheld as personal data")
                              : quotedValue(row[3].section(u':', 1));
    QStringList sentences = {
        Tr::tr("In %1, column %2 holds %3.")
            .arg(placeOfRow(m_context, row[0], row[1], row[2]), fault.input.text(), value),
        fault.sentence};
    if (!fault.value.isEmpty())
        sentences.append(Tr::tr("Correct the value, or change the type."));
    if (count > 1)
        sentences.append(Tr::tr("There are %1 bad rows in all.").arg(grouped(count)));
    throw m_context.failure("mapping", sentences.join(u' '));
}

QString placeOfRow(const LoadContext &context, const QString &inputNumber, const QString &line,
                   const QString &key)
{
    const QString name = context.load.from.at(inputNumber.toInt()).text();
    const Source *source = context.space.project.source(name);
    if (source && !line.isNull())
        return (source->file.isEmpty() ? Tr::tr("row %1 of %2") : Tr::tr("line %1 of %2")).arg(line, name);
    return key.isNull() ? Tr::tr("a row of %1").arg(name)
                        : Tr::tr("the row of %1 with Source ID %2").arg(name, quotedValue(key));
}

QStringList placeColumns(const LoadContext &context)
{
    return {context.shape.partColumns.isEmpty() ? "0" : "sw_input", "sw_line",
            context.table.isKeyed() ? context.shape.field("source_id")->staged : "NULL"};
}

} // namespace starwright
