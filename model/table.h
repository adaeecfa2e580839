#pragma once

#include "model/column.h"
#include "model/problem.h"

namespace starwright {

enum class TableKind { Plain, Dimension, Fact, Hub, Link, Satellite };
enum class Keys { Sequence, Derived, Mapped };
enum class Snapshot { Day, Month, Year, None };

/// A table of the warehouse.
struct Table
{
    Name name;
    Name id;
    QString description;
    TableKind kind = TableKind::Plain;
    Keys keys = Keys::Sequence;
    bool storeHistory = false;
    Snapshot snapshot = Snapshot::Day;
    std::optional<bool> oneRowPerSourceId;
    Columns columns;

    ObjectRef ref() const { return {ObjectKind::Table, name}; }
    /// Whether its rows have a surrogate key, a Source ID and a source system.
    bool isKeyed() const { return kind == TableKind::Dimension || kind == TableKind::Fact; }
    bool hasSnapshotDate() const { return kind == TableKind::Fact && snapshot != Snapshot::None; }
    bool hasHistory() const { return kind == TableKind::Dimension && storeHistory; }
    Name historyName() const { return name.text() + "_History"; }

    bool operator==(const Table &) const = default;
};

/// The columns that the warehouse holds: the product's keys, the declared ones, then the bookkeeping.
Columns storedColumns(const Table &table);
/// The same for `<Dimension>_History`.
Columns historyColumns(const Table &table);

} // namespace starwright
