#pragma once

#include <QMap>
#include <QString>

#include <optional>

namespace starwright {

/// What a column's value must be like.
struct ColumnFilter
{
    enum class Test { Contains, Is, IsNot, AtLeast, AtMost, Between, IsNull, IsNotNull };

    Test test = Test::Contains;
    /// In the fixed spelling: a decimal point, and ISO dates.
    QString value;
    /// The upper end of `Between`.
    QString last;

    bool operator==(const ColumnFilter &) const = default;
};

/// Which rows of a grid are wanted, and in which order. Columns are given by their place among a row's cells.
struct RowChoice
{
    /// Some value must contain it, ignoring case.
    QString search;
    QMap<qsizetype, ColumnFilter> filters;
    /// NULLs come last either way.
    std::optional<qsizetype> sortColumn;
    Qt::SortOrder order = Qt::AscendingOrder;

    bool leavesRowsOut() const { return !search.isEmpty() || !filters.isEmpty(); }
    bool isEmpty() const { return !leavesRowsOut() && !sortColumn; }
    bool operator==(const RowChoice &) const = default;
};

} // namespace starwright
