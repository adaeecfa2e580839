#pragma once

#include "engine/job.h"
#include "engine/sources/rowfilter.h"
#include "model/project.h"

#include <memory>
#include <span>

namespace starwright {

/// The rows of a Source, one after another, in bounded memory.
class RowReader
{
public:
    virtual ~RowReader() = default;

    /// Moves to the next row; false after the last. It throws a `Failure` that names the line, column and
    /// value at a bad row, and throws as well if the read breaks off or the job is cancelled.
    virtual bool next() = 0;
    /// The stored forms of the Source's columns, in its order. They last until `next` is called again.
    virtual std::span<const Value> row() const = 0;
    /// A row that will come soon, if one is at hand, so that what it needs can be fetched from memory.
    virtual std::span<const Value> laterRow() const { return {}; }
    /// The line of the file on which the row starts, or its position in a table. Both count from 1.
    virtual qint64 line() const = 0;
};

/// Starts to read a Source, ahead of the caller on a thread of its own, and reports rows to `job`.
/// It throws a `Failure` if the file, table or a column is missing. Destroying the reader stops the read.
std::unique_ptr<RowReader> openSource(const Project &project, const Source &source, const ValueRules &rules,
                                      Job &job, const std::shared_ptr<RowFilter> &filter = {},
                                      Misfits misfits = Misfits::Fail);

} // namespace starwright
