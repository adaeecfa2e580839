#include "engine/sql/generatedtypes.h"

#include "engine/failure.h"
#include "model/tr.h"

namespace starwright {
namespace {

class ColumnChecker
{
public:
    ColumnChecker(const Transformation &transformation,
                  const std::function<ResultColumns(const Name &)> &columnsOf)
        : m_transformation(transformation), m_columnsOf(columnsOf)
    {}

    ResultColumn find(const QString &field, const Name &object, const Name &column) const
    {
        const ResultColumns columns = m_columnsOf(object);
        if (const ResultColumn *found = findNamed(columns, column))
            return {object.text() + u'.' + found->name.text(), found->type};
        throw Failure({m_transformation.ref(), field,
                       Tr::tr("%1 reads the column %2, which %3 does not have.")
                           .arg(m_transformation.name.text(), column.text(), object.text())});
    }

    ResultColumn findIn(const QString &field, const Name &input, const Name &column) const
    {
        const TransformationInput *found = findNamed(m_transformation.inputs, input);
        return find(field, found ? found->from : input, column);
    }

    void pair(const QString &field, const ResultColumn &one, const ResultColumn &other, bool asText) const
    {
        if (!one.type || !other.type)
            return;
        const auto spellsAlike = [](Type type) {
            return type.kind == TypeKind::Text || type.kind == TypeKind::Integer
                   || type.kind == TypeKind::Date;
        };
        const bool canBeText = spellsAlike(*one.type) && spellsAlike(*other.type);
        if (asText ? canBeText
                   : one.type->kind == other.type->kind || (one.type->isNumber() && other.type->isNumber()))
            return;
        throw Failure({m_transformation.ref(), field,
                       Tr::tr("%1 pairs %2, which is %3, with %4, which is %5.")
                               .arg(m_transformation.name.text(), one.name.text(), one.type->toString(),
                                    other.name.text(), other.type->toString())
                           + u' '
                           + (canBeText ? Tr::tr("Take both as text, or give them one type.")
                                        : Tr::tr("Give them one type."))});
    }

    void checkRegular() const
    {
        for (qsizetype i = 1; i < m_transformation.inputs.size(); ++i) {
            const TransformationInput &input = m_transformation.inputs[i];
            const QString field = sql("inputs[%1].on", i);
            for (const JoinCondition &each : input.on)
                pair(field, find(field, input.from, each.column),
                     findIn(field, each.otherInput, each.otherColumn), each.asText);
        }
        for (qsizetype i = 0; i < m_transformation.columns.size(); ++i) {
            if (const OutputColumn &column = m_transformation.columns[i];
                column.expression.isEmpty() && !column.column.isEmpty())
                findIn(sql("columns[%1].column", i), column.input, column.column);
        }
    }

    void checkUnion() const
    {
        for (const OutputColumn &column : m_transformation.columns) {
            std::optional<ResultColumn> first;
            for (qsizetype i = 0; i < m_transformation.inputs.size(); ++i) {
                const TransformationInput &input = m_transformation.inputs[i];
                const QString field = sql("inputs[%1].mapping.%2", i, column.name.text());
                if (input.columnFor(column.name).isEmpty())
                    continue;
                const ResultColumn own = find(field, input.from, input.columnFor(column.name));
                pair(field, first.value_or(own), own, column.asText);
                first = first && first->type ? first : own;
            }
        }
    }

    void checkCalendar() const
    {
        for (qsizetype i = 0; i < m_transformation.calendar.covers.size(); ++i) {
            const CoveredColumn &covered = m_transformation.calendar.covers[i];
            find(sql("calendar.covers[%1].column", i), covered.from, covered.column);
        }
    }

private:
    const Transformation &m_transformation;
    const std::function<ResultColumns(const Name &)> &m_columnsOf;
};

} // namespace

void checkGeneratedColumns(const Transformation &transformation,
                           const std::function<ResultColumns(const Name &)> &columnsOf)
{
    const ColumnChecker checker(transformation, columnsOf);
    switch (transformation.type) {
    case TransformationType::Manual: break;
    case TransformationType::Regular: checker.checkRegular(); break;
    case TransformationType::Union: checker.checkUnion(); break;
    case TransformationType::Calendar: checker.checkCalendar(); break;
    }
}

} // namespace starwright
