#pragma once

#include "engine/rows/rowset.h"
#include "engine/sql/workspace.h"

namespace starwright {

/// Rows that one SELECT gives.
struct RowQuery
{
    /// What stands after FROM.
    QString from;
    QString condition = "TRUE";
    /// Empty where the rows are stored in their order.
    QString order;
    QList<Expression> cells;
    QList<Expression> oldCells;
    std::optional<Mark> mark;
    /// SQL for `Row::isIgnored`.
    QString isIgnored = "FALSE";
    /// The number of rows, where it is known.
    std::optional<qint64> count;
    /// Whether `from` is a scratch table that holds just these rows, numbered in `sw_position`.
    bool isNumbered = false;
};

enum class Counting { Now, WhenAsked };

/// The rows of these queries one after another, less those in which no cell contains `search`. The caller
/// holds the workspace's mutex.
SharedRows queryRows(const std::shared_ptr<Workspace> &space, const Columns &columns, QList<RowQuery> queries,
                     const QString &search = {}, Counting counting = Counting::Now);
/// All columns of an input that is not computed, shown as `columns`.
RowQuery wholeInput(const Workspace &space, const Input &input, const Columns &columns);
/// The same, with types that are declared or else suit the first rows.
SharedRows inputRows(const std::shared_ptr<Workspace> &space, const Input &input, const QString &search = {});

/// Runs work on a shared workspace, when its turn has come and for as long as the job is not cancelled.
template<class Work>
auto attemptOn(Workspace &space, Job &job, const Work &work)
{
    const std::scoped_lock lock(space.mutex);
    const Database::Watch watch(space.database, &job);
    return attempt(work);
}

} // namespace starwright
