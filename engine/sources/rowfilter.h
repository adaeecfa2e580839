#pragma once

#include "engine/values/value.h"
#include "model/problem.h"
#include "model/type.h"

#include <functional>

namespace starwright {

/// What a reader does with a value that does not fit its column's type.
enum class Misfits {
    Fail,
    /// It is NULL, and each row has one more value at its end: NULL for a good row, or else the text of a
    /// JSON object from the names of such columns to their raw texts. What puts a whole column in doubt, such
    /// as the order of day and month, fails all the same.
    Noted,
};

/// Picks a Source's rows by one column, before their other values are judged. The reader's thread uses it
/// until the last row has been taken.
struct RowFilter
{
    qsizetype column = 0;
    /// It is given the column's stored form, unless that is NULL or a misfit: such a row is always wanted.
    std::function<bool(const Value &)> wants;

    /// Both ends are in range. They are in the fixed spelling of `type`, and empty where there is none.
    struct Bounds
    {
        Type type;
        QString low;
        QString high;
    };
    /// A database may leave out rows beyond them without asking `wants`, but never one with NULL.
    std::optional<Bounds> bounds;

    /// Whether rows that are not wanted come too, as far as their values fit or their misfits are noted.
    bool keepsOthers = false;
    /// A misfit in one of these is never noted in such a row, which nothing could then identify.
    QList<qsizetype> keyColumns;
    /// Why the first of those that did not fit was left out.
    std::optional<Problem> firstMisfit;
};

} // namespace starwright
