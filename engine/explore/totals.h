#pragma once

#include "engine/explore/questions.h"
#include "engine/rows/rowset.h"

namespace starwright {

/// Some rows of a Fact, and their measure.
struct FactGroup
{
    enum class Kind {
        Member,
        /// The members that are not listed.
        Rest,
        /// The rows whose attribute is NULL.
        Null,
        /// The rows that reference the unknown member.
        Unknown,
        Total,
    };

    Kind kind = Kind::Member;
    /// A member's value, such as `Beverages` or `2025-Q3`; else words that say which rows these are.
    QString label;
    /// Exact for integers and decimals. An average has two decimals more than its column.
    Cell value;
    qint64 rows = 0;
};

/// In each list, every row of the Fact is in exactly one group.
struct FactTotals
{
    /// The periods in their order, or else the largest members first.
    QList<FactGroup> groups;
    /// The same with only as many members as a chart can show.
    QList<FactGroup> charted;
    FactGroup total;
    /// The statement that gave the groups.
    QString sql;
};

/// Has the warehouse group a Fact's rows. It never writes, and a Fact that is not deployed has no rows.
Result<FactTotals> totalFact(const Project &project, const Name &fact, const FactMeasure &measure,
                             const FactAxis &axis, Job &job);

} // namespace starwright
