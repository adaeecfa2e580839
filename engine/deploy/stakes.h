#pragma once

#include "engine/deploy/plandraft.h"

// Tries changes on the stored rows, and says what they come to.
namespace starwright {

/// The rows of a deployed Table or history that meet a condition, without the unknown member.
qint64 countOwnRows(PlanDraft &draft, const Migration &migration, const TableMove &move,
                    const QString &condition = "TRUE");
/// The change that drops a deployed column from a Table and its history.
Plan::Change droppedColumnChange(PlanDraft &draft, const Migration &migration, const Name &column);
/// The change that retypes or tokenises a column of the model, or takes its mark away.
Plan::Change rewrittenColumnChange(PlanDraft &draft, const Migration &migration, const ColumnMove &column);
/// The changes to its Source IDs, keys and grain. It refuses those that the rows do not allow.
QList<Plan::Change> keyChanges(PlanDraft &draft, const Migration &migration);

/// Ends a refusal that an empty table would not get.
QString truncationAdvice();
/// A count that may be `%n`.
inline int plural(qint64 count)
{
    return int(std::min<qint64>(count, std::numeric_limits<int>::max()));
}

} // namespace starwright
