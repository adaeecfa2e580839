#pragma once

#include "engine/rows/rowset.h"
#include "engine/undo/undorecords.h"

namespace starwright {

/// A row as it is or was. One from undo records lacks the columns that were added since.
using RowImage = QMap<Name, Cell>;
using RowImages = QList<RowImage>;

QString textIn(const RowImage &row, const Name &column);
qint64 numberIn(const RowImage &row, const Name &column);
/// Whether they agree in the columns that both have.
bool areAlike(const RowImage &one, const RowImage &other);

/// The rows `t` that meet a condition, as people read them. `order` may be empty.
RowImages rowImages(Database &database, const QString &relation, const ResultColumns &columns,
                    const QString &condition, const QString &order = {});

/// What a run did to some rows of a table, by its undo records.
struct RecordedChange
{
    UndoEntry entry;
    /// Without the rows that cancel out. Where the run replaced the table, `before` is all that it had.
    RowImages before;
    RowImages after;
};

/// Nothing if the records are gone, or are not this role's to read.
std::optional<RecordedChange> recordedChange(Database &database, const UndoEntry &entry,
                                             const QString &condition);

} // namespace starwright
