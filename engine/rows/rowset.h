#pragma once

#include "engine/job.h"
#include "model/pattern.h"
#include "model/result.h"

#include <memory>

namespace starwright {

/// A value as people read it, the same on every database; nothing for NULL. A decimal has its scale.
using Cell = std::optional<QString>;

struct Row
{
    QList<Cell> cells;
    /// In Target Output, of an Update or a flagging Delete: what each cell holds now. Else empty.
    QList<Cell> oldCells;
    /// Only in Target Output.
    std::optional<Mark> mark;
    /// Whether the Load's pattern leaves this mark unwritten.
    bool isIgnored = false;
};

/// Rows that stay in a database and are fetched as they are scrolled to. It keeps its connection open.
/// Any thread may call it; fetches take turns.
class RowSet
{
public:
    virtual ~RowSet() = default;

    virtual const Columns &columns() const = 0;
    virtual qint64 count() const = 0;
    /// Whether it was made from only the first rows of a Source.
    virtual bool isSampled() const = 0;
    virtual Result<QList<Row>> fetch(qint64 first, int count, Job &job) = 0;
};

using SharedRows = std::shared_ptr<RowSet>;

} // namespace starwright
