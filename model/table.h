#pragma once

#include "model/column.h"
#include "model/problem.h"

namespace starwright {

enum class TableKind { Plain, Dimension, Fact, Hub, Link, Satellite };
enum class Keys { Sequence, Derived, Mapped };
enum class Snapshot { Day, Month, Year, None };
enum class HashAlgorithm { Sha256, Md5 };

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
    /// Of a satellite: its hub or link.
    Name parent;
    /// Of a hub or link. A satellite uses its parent's.
    HashAlgorithm hash = HashAlgorithm::Sha256;

    ObjectRef ref() const { return {ObjectKind::Table, name}; }
    /// Whether its rows have a surrogate key, a Source ID and a source system.
    bool isKeyed() const { return kind == TableKind::Dimension || kind == TableKind::Fact; }
    bool isHubOrLink() const { return kind == TableKind::Hub || kind == TableKind::Link; }
    bool isVault() const { return isHubOrLink() || kind == TableKind::Satellite; }
    bool hasSnapshotDate() const { return kind == TableKind::Fact && snapshot != Snapshot::None; }
    bool hasHistory() const { return kind == TableKind::Dimension && storeHistory; }
    Name historyName() const { return name.text() + "_History"; }
    Name resultName() const { return name.text() + "_Result"; }
    Name historyResultName() const { return historyName().text() + "_Result"; }
    /// Its views for consumers: none for a plain table, and a second for a history.
    Names resultNames() const;
    /// All that it can be read by: its own name, its history's and those of its views.
    Names allNames() const;

    bool operator==(const Table &) const = default;
};

/// The declared columns with the types that are stored: text for a token, and for a link's hash keys.
Columns storedDeclaredColumns(const Table &table);
/// The columns that the warehouse holds: the product's keys, the declared ones, then the bookkeeping.
Columns storedColumns(const Table &table);
/// The same for `<Dimension>_History`.
Columns historyColumns(const Table &table);
/// The columns of `<name>_Result`. `parent` is a satellite's, or null.
Columns resultViewColumns(const Table &table, const Table *parent);
/// The same for `<Dimension>_History_Result`.
Columns historyResultColumns(const Table &table);

} // namespace starwright
