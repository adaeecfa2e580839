#pragma once

#include "engine/database/rowrecipe.h"

namespace starwright {

/// Sorting and joining in C++, within the memory that `Database::limit` allows and beyond that in scratch
/// space.
///
/// Their results are *packed* scratch tables, whose rows are numbered by `sw_position`. SQL can read them and
/// delete from them, and finds rows quickly by their position or by the columns that they are sorted by.
class NativeOperators
{
public:
    struct Sort
    {
        QString table;
        ResultColumns columns;
        /// Some of those. NULL comes first, except in `nullsLast`.
        QStringList order;
        QString nullsLast;
        /// What to read the input from, and the SELECT of `columns` from any such thing.
        QString input;
        std::function<QString(const QString &input)> select;
        /// The same for ordinary rows, if that is known.
        std::optional<RowRecipe::Program> program;
    };
    struct Sorted
    {
        qint64 rows = 0;
        /// The rows that equal the one before in all of the order.
        qint64 repeats = 0;
    };

    /// A full outer join of a scratch table with other rows, less the pairs that are equal.
    struct Comparison
    {
        /// Each side's columns start with so many that match rows and so many that are compared.
        qsizetype keys = 0;
        qsizetype compared = 0;
        /// No two of its rows have one key.
        QString staged;
        ResultColumns stagedColumns;
        /// With the alias `t`, which the two conditions use.
        QString other;
        ResultColumns otherColumns;
        QString filter;
        /// Only a row for which this holds is equal to its match, or missed if it has none.
        QString isLive;
        bool findsMissing = false;
        /// Whether no index would find the rows of the filter sooner than a scan.
        bool readsMost = true;
        /// The results. All have the other side's columns, and the first two have `sw_row` and the staged
        /// columns too, with `stagedPrefix` before their names.
        QString added;
        QString changed;
        QString missing;
        QString stagedPrefix;
    };

    virtual Sorted sort(const Sort &request) = 0;
    /// Returns the number of live rows, or nothing if the staged keys repeat after all.
    virtual std::optional<qint64> compare(const Comparison &request) = 0;

    /// What to select from to find, without reading all, at least the rows of a sorted table that were not
    /// ordinary, had a value rounded, or reference the unknown member.
    virtual QString notableRows(const QString &table) = 0;
    /// Whether a table is packed and sorted by these columns first.
    virtual bool isSortedBy(const QString &table, const QStringList &columns) = 0;
    /// Makes an ordinary scratch table of a packed one, so that it can be updated and indexed.
    virtual void unpack(const QString &table) = 0;
    /// Gives back the memory of a table that is kept, and all of one that was dropped.
    virtual void shelve(const QString &table) = 0;
    virtual void forget(const QString &table) = 0;

protected:
    ~NativeOperators() = default;
};

} // namespace starwright
