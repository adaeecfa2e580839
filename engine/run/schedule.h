#pragma once

#include "engine/run/selection.h"

namespace starwright {

/// When and where one Load of a run may be taken, if the result is to be that of taking them in turn.
struct LoadSlot
{
    /// The earlier steps that must have ended.
    QList<qsizetype> after;
    /// Steps of one group need the same connection, which holds the rows of the Sources that they share and
    /// knows what they have written. A group goes by its first step.
    qsizetype group = 0;
    /// How many Loads may be running while this one is, itself included.
    int width = 1;
};

/// A slot for each of `selection.all`.
QList<LoadSlot> scheduleOf(const Project &project, const Selection &selection);
/// Its own table, and the Dimensions that it may add placeholders to, in an order that all runs share.
Names tablesWrittenBy(const Project &project, const Load &load);

} // namespace starwright
