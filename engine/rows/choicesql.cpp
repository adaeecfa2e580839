#include "engine/rows/choicesql.h"

#include "engine/values/decimal.h"
#include "model/tr.h"

namespace starwright {
namespace {

bool comparesByValue(Type type)
{
    return type.isNumber() || type.isTemporal();
}

/// SQL that compares and sorts alike on every database.
QString comparable(const Dialect &dialect, const Expression &cell, Type type)
{
    if (comparesByValue(type))
        return cell.text;
    return sql("(%1)%2", dialect.spelled(cell, Spelling::Fixed), dialect.byteOrder());
}

Expression filterConstant(const Dialect &dialect, const Column &column, const QString &typed)
{
    if (!comparesByValue(column.type))
        return {literal(typed), Type()};
    const std::string text = typed.trimmed().toStdString();
    Type type = column.type;
    std::string stored;
    std::optional<Value> value = Conversion{.to = type}(std::string_view(text), stored);
    // A bound may have more decimals than its column.
    if (!value && type.isNumber()) {
        type = {TypeKind::Real};
        value = Conversion{.to = type}(std::string_view(text), stored);
    }
    if (!value) {
        const QString message =
            type.isNumber() ? Tr::tr("%1 cannot be compared with “%2”. Give a number such as 1234.5.")
                            : Tr::tr("%1 cannot be compared with “%2”. Give a date such as 2025-03-31.");
        throw Failure({.message = message.arg(column.name.text(), typed)});
    }
    std::string buffer;
    return {dialect.constant(QString::fromStdString(std::string(spelling(*value, type, buffer))), type),
            type};
}

QString filterCondition(const Dialect &dialect, const Expression &cell, const Column &column,
                        const ColumnFilter &filter)
{
    using Test = ColumnFilter::Test;
    const QString value = comparable(dialect, cell, column.type);
    const auto constant = [&](const QString &text) { return filterConstant(dialect, column, text).text; };
    const auto atMost = [&](const QString &text) {
        // A day without a time takes in all of that day.
        const bool isWholeDay = column.type.isTemporal() && column.type.kind != TypeKind::Date
                                && QDate::fromString(text.trimmed(), "yyyy-MM-dd").isValid();
        return sql("%1 <= %2", value, constant(isWholeDay ? text.trimmed() + " 23:59:59.999999" : text));
    };
    const auto is = [&] {
        // A computed number is what it is shown as, whatever noise its last bits hold.
        if (column.type.kind == TypeKind::Decimal) {
            return sql("%1 = %2", dialect.spelled(cell, Spelling::Fixed),
                       dialect.spelled(filterConstant(dialect, column, filter.value), Spelling::Fixed));
        }
        return allOf({sql("%1 >= %2", value, constant(filter.value)), atMost(filter.value)});
    };
    switch (filter.test) {
    case Test::Contains: return dialect.contains(dialect.spelled(cell, Spelling::Shown), filter.value);
    case Test::Is: return is();
    case Test::IsNot: return sql("(%1 IS NULL OR NOT (%2))", cell.text, is());
    case Test::AtLeast: return sql("%1 >= %2", value, constant(filter.value));
    case Test::AtMost: return atMost(filter.value);
    case Test::Between: return allOf({sql("%1 >= %2", value, constant(filter.value)), atMost(filter.last)});
    case Test::IsNull: return cell.text + " IS NULL";
    case Test::IsNotNull: return cell.text + " IS NOT NULL";
    }
    Q_UNREACHABLE();
}

} // namespace

RowQuery withChoice(RowQuery query, const RowChoice &choice, const Columns &columns, const Dialect &dialect)
{
    QStringList conditions = {query.condition};
    for (const auto &[column, filter] : choice.filters.asKeyValueRange())
        conditions.append(filterCondition(dialect, query.cells[column], columns[column], filter));
    if (!choice.search.isEmpty()) {
        QStringList matches;
        for (const Expression &cell : query.cells + query.oldCells)
            matches.append(dialect.contains(dialect.spelled(cell, Spelling::Shown), choice.search));
        conditions.append(anyOf(matches));
    }
    if (choice.leavesRowsOut()) {
        query.condition = allOf(conditions);
        query.count.reset();
    }
    if (const std::optional<qsizetype> column = choice.sortColumn) {
        const auto key = [&](qsizetype i) { return comparable(dialect, query.cells[i], columns[i].type); };
        query.order =
            sql("%1 %2 NULLS LAST, %3", key(*column), choice.order == Qt::AscendingOrder ? "ASC" : "DESC",
                query.order.isEmpty() ? key(0) : query.order);
    }
    query.isNumbered = query.isNumbered && choice.isEmpty();
    return query;
}

} // namespace starwright
