#pragma once

#include "engine/load/delta.h"

namespace starwright {

/// The part of a Delta that one commit writes.
struct Slice
{
    Delta delta;
    /// Of a window that is cut: the first day on which this slice has a change.
    QDate firstDay;
};

/// Oldest first, and without those that hold no change. There is always at least one.
QList<Slice> slicesOf(const LoadContext &context, const Delta &delta, const std::optional<Window> &window);

} // namespace starwright
