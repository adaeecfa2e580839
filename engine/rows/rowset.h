#pragma once

#include "engine/job.h"
#include "engine/rows/rowchoice.h"
#include "model/pattern.h"
#include "model/result.h"

#include <memory>
#include <span>
#include <string_view>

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
    /// In a Source's first rows: the cells whose text does not fit their column's type.
    QList<qsizetype> misfits;
};

/// Rows that stay in a database and are fetched as they are scrolled to. It keeps its connection open.
/// Any thread may call it; fetches take turns.
class RowSet
{
public:
    /// A `Cell` in UTF-8, which lasts only as long as the call that it is given to.
    using Text = std::optional<std::string_view>;

    virtual ~RowSet() = default;

    virtual const Columns &columns() const = 0;
    /// Until `isCounted`, only of the first rows, which are at hand.
    virtual qint64 count() const = 0;
    virtual bool isCounted() const = 0;
    /// Rows that sort alike may change places with it.
    virtual Result<> countAll(Job &job) = 0;
    /// Whether it was made from only the first rows of a Source.
    virtual bool isSampled() const = 0;
    virtual Result<QList<Row>> fetch(qint64 first, int count, Job &job) = 0;
    /// Some of these rows, or all in another order. The marks of Target Output stay together.
    virtual Result<std::shared_ptr<RowSet>> chosen(const RowChoice &choice, Job &job) = 0;

    /// The columns, after one for the mark if the rows have any.
    virtual Columns scannedColumns() const = 0;
    /// Goes through all rows in bounded memory. `handle` may throw a `Failure`.
    virtual Result<> scan(const std::function<void(std::span<const Text>)> &handle, Job &job) = 0;
};

using SharedRows = std::shared_ptr<RowSet>;

} // namespace starwright
