#pragma once

#include "engine/load/stage.h"

namespace starwright {

/// The rows that differ between a stage and its table, with their old values. Results, counts, guards,
/// history and publishing all read this.
///
/// Its columns are `sw_position`; `sw_mark`, a `Mark`; `sw_row`, the position in the stage; `sw_key`, the
/// surrogate key; `sw_flagged` and `sw_placeholder`, which say what the old row was; and each field's staged
/// and old value. A Delete's staged values are its old ones.
struct Delta
{
    QString relation;
    /// The scratch table that it reads.
    QString table;
    qint64 inserts = 0;
    qint64 updates = 0;
    qint64 deletes = 0;
    qint64 unchanged = 0;
    /// The live rows that the staged ones replace. Counted only where deletes are looked for.
    qint64 live = 0;
    /// The Updates that fill in a placeholder, which a pattern that only inserts writes too.
    qint64 fills = 0;

    qint64 count(Mark mark) const;
};

/// `isGone` is as in `Absence`.
Delta compare(LoadContext &context, const Stage &stage, const Reach &reach, const QString &isGone);

/// Whether the Load's pattern writes the Delta's row `d`.
QString isWritten(const LoadContext &context);
QString hasMark(Mark mark);

} // namespace starwright
