#include "model/rules/review.h"
#include "model/tr.h"

#include <QLocale>

namespace starwright::rules {

namespace {

void checkJoin(Review &review, const Transformation &transformation, qsizetype index)
{
    const TransformationInput &input = transformation.inputs[index];
    const QString field = QString("inputs[%1].on").arg(index);
    if (input.on.isEmpty()) {
        review.error(
            field,
            Tr::tr(
                "In %1, the input %2 is not joined. Join one of its columns to a column of an earlier input.")
                .arg(review.name(), input.name.text()));
    }
    for (const JoinCondition &condition : input.on) {
        if (!namesOf(transformation.inputs.first(index)).contains(condition.otherInput)) {
            review.error(field, Tr::tr("In %1, the input %2 is joined to %3, which is no input before it.")
                                    .arg(review.name(), input.name.text(), condition.otherInput.text()));
        }
    }
}

void checkTransformationInputs(Review &review, const Transformation &transformation)
{
    if (transformation.inputs.isEmpty())
        review.error("inputs",
                     Tr::tr("%1 reads nothing. Add a Source, Transformation or Table.").arg(review.name()));
    const QList<qsizetype> repeats = repeatsIn(namesOf(transformation.inputs));
    for (qsizetype index = 0; index < transformation.inputs.size(); ++index) {
        const TransformationInput &input = transformation.inputs[index];
        if (input.name.isEmpty() || repeats.contains(index)) {
            review.error(QString("inputs[%1].name").arg(index),
                         Tr::tr("Input %1 of %2 needs a name that no other input has.")
                             .arg(QString::number(index + 1), review.name()));
        }
        if (!review.index().node(input.from)) {
            review.unknownNode(
                QString("inputs[%1].from").arg(index),
                Tr::tr("%1 reads %2, which the project does not have.").arg(review.name(), input.from.text()),
                input.from);
        }
        if (index > 0 && transformation.type == TransformationType::Regular)
            checkJoin(review, transformation, index);
    }
}

void checkOutputValue(Review &review, const Transformation &transformation, qsizetype index)
{
    const OutputColumn &column = transformation.columns[index];
    const QString what = Tr::tr("The column %1 of %2").arg(column.name.text(), review.name());
    checkCondition(review, columnField(index, "expression"), what, column.expression);
    checkCondition(review, columnField(index, "condition"), what, column.condition);
    checkCondition(review, columnField(index, "ifEmpty"), what, column.ifEmpty);
    if (column.expression.trimmed().isEmpty() && column.column.isEmpty()
        && column.aggregate != Aggregate::Count) {
        review.error(columnField(index, "expression"),
                     Tr::tr("%1 needs a column of an input, or an expression.").arg(what));
    } else if (column.expression.isEmpty() && !column.column.isEmpty()
               && !findNamed(transformation.inputs, column.input)) {
        review.error(
            columnField(index, "input"),
            Tr::tr("%1 comes from %2, which is not one of its inputs.").arg(what, column.input.text()));
    }
    if (!column.condition.isEmpty() && column.aggregate == Aggregate::None) {
        review.error(
            columnField(index, "condition"),
            Tr::tr("%1 has a condition, which only an aggregate can have. Choose one, or use the filter.")
                .arg(what));
    }
}

void checkOutputColumns(Review &review, const Transformation &transformation)
{
    if (transformation.columns.isEmpty())
        review.error("columns", Tr::tr("%1 has no columns. Tick at least one.").arg(review.name()));
    const QList<qsizetype> repeats = repeatsIn(namesOf(transformation.columns));
    for (qsizetype index = 0; index < transformation.columns.size(); ++index) {
        if (transformation.columns[index].name.isEmpty() || repeats.contains(index)) {
            review.error(columnField(index, "name"),
                         Tr::tr("Column %1 of %2 needs a name that no other column has.")
                             .arg(QString::number(index + 1), review.name()));
        }
        if (transformation.type == TransformationType::Regular)
            checkOutputValue(review, transformation, index);
    }
}

void checkCalendar(Review &review, const Calendar &calendar)
{
    constexpr int mostYears = 1000;
    if (calendar.first.isValid() != calendar.last.isValid()
        || (!calendar.first.isValid() && calendar.covers.isEmpty())) {
        review.error(
            "calendar.first",
            Tr::tr("%1 needs a first and a last day, or a column whose dates it covers.").arg(review.name()));
    } else if (calendar.last < calendar.first || calendar.last.year() - calendar.first.year() > mostYears) {
        review.error("calendar.last",
                     Tr::tr("The last day of %1 must be its first, or up to %2 years after it.")
                         .arg(review.name(), QString::number(mostYears)));
    }
    if (calendar.fiscalStartMonth < 1 || calendar.fiscalStartMonth > 12)
        review.error("calendar.fiscalStartMonth",
                     Tr::tr("Set the first fiscal month of %1 to a number from 1 to 12.").arg(review.name()));
    if (QLocale(calendar.language).language() == QLocale::C)
        review.error("calendar.language",
                     Tr::tr("The language of %1 must be a code such as en or de, not %2.")
                         .arg(review.name(), calendar.language));
    for (qsizetype index = 0; index < calendar.covers.size(); ++index) {
        if (const Name &from = calendar.covers[index].from; !review.index().node(from)) {
            review.unknownNode(
                QString("calendar.covers[%1].from").arg(index),
                Tr::tr("%1 reads %2, which the project does not have.").arg(review.name(), from.text()),
                from);
        }
    }
}

} // namespace

void checkGenerated(Review &review, const Transformation &transformation)
{
    if (transformation.type == TransformationType::Calendar) {
        checkCalendar(review, transformation.calendar);
        return;
    }
    checkTransformationInputs(review, transformation);
    checkOutputColumns(review, transformation);
    checkCondition(review, "filter", Tr::tr("The filter of %1").arg(review.name()), transformation.filter);
}

} // namespace starwright::rules
