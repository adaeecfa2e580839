#pragma once

#include "engine/load/reach.h"

namespace starwright {

/// The rows that a load has read: mapped, typed, looked up, and numbered in the order of their keys.
///
/// Beside each field's staged column the table has `sw_line`, each reference's unmatched Source ID and
/// moment, `sw_range` and `sw_key` where the shape says so, and `sw_held`, which for a row that is to be
/// quarantined is the input's row as JSON.
struct Stage
{
    QString table;
    qint64 rows = 0;
    /// Values that were rounded to the Table's scale.
    qint64 rounded = 0;
    /// Rows that are to be quarantined.
    qint64 held = 0;
    /// The keys and unmatched values of the rows that reference the unknown member. Empty without references.
    QString zeroRows;
    /// The rows of the input that were staged, if it can be read again.
    QString readRows;
};

/// The Source and Lookup steps. It stages the rows for which `condition` is true: that is
/// given the SQL for a row's value in the range column and for its Source ID. A bad row or a repeated key
/// fails the load.
using StageCondition = std::function<QString(const QString &range, const QString &sourceId)>;
Stage stageRows(LoadContext &context, const Input &input, const StageCondition &condition);

/// SQL for the value that the input's row `t` has in the range column.
QString rangeValue(const LoadContext &context, const Input &input);

} // namespace starwright
