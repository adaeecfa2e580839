#pragma once

#include "model/pattern.h"

#include <QDate>

namespace starwright {

enum class Replacement { Truncate, PartitionSwitching, Renaming };
enum class Orphans { Unknown, Quarantine, Fail, Infer };
enum class BadRows { Fail, Quarantine };
enum class DeduplicationMethod { None, Distinct, Latest };
enum class CheckTime { Before, After };
enum class CheckAction { Fail, Quarantine, Warn };
enum class Preset { Balanced, Turbo, Eco };
enum class LookBackUnit { OfColumn, Seconds, Minutes, Hours, Days };

/// Where one column of the Table gets its value.
struct Mapping
{
    /// The Table's column.
    Name name;
    /// Columns of the input: one, several for a reference, or none to leave the column alone.
    Names columns;
    /// Of a reference; each is empty where the Load's own applies.
    QString sourceSystem;
    std::optional<Orphans> orphans;
    Name asOf;

    bool operator==(const Mapping &) const = default;
};

struct Deduplication
{
    DeduplicationMethod method = DeduplicationMethod::None;
    Names by;

    bool operator==(const Deduplication &) const = default;
};

struct Check
{
    QString name;
    QString condition;
    CheckTime when = CheckTime::Before;
    CheckAction action = CheckAction::Fail;

    bool operator==(const Check &) const = default;
};

/// With neither set, a key that is missing from the result is a delete.
struct DeleteDetection
{
    QString indicator;
    Name keysFrom;

    bool operator==(const DeleteDetection &) const = default;
};

/// How far before its watermark an incremental load reads.
struct LookBack
{
    double amount = 0;
    LookBackUnit unit = LookBackUnit::OfColumn;

    bool operator==(const LookBack &) const = default;
};

struct QuerySettings
{
    Preset preset = Preset::Balanced;
    QString text;
    bool emptySourceOutput = true;
    bool emptyTargetOutput = true;
    /// Earlier versions of `text`, oldest first.
    QStringList history;

    bool operator==(const QuerySettings &) const = default;
};

/// The edge that fills a Table.
struct Load
{
    Name name;
    Name id;
    QString description;
    /// Several only in a multi-version load, or where all are vault tables.
    Names from;
    Name into;
    QString package;
    Pattern pattern = Pattern::FullReload;
    Replacement replacement = Replacement::Truncate;
    QString sourceSystem = "default";
    Names sourceId;
    Name snapshot;
    Name incrementalColumn;
    Name validFrom;
    /// Only the columns that do not take the input's column of the same name.
    QList<Mapping> mapping;
    Orphans orphans = Orphans::Unknown;
    BadRows badRows = BadRows::Fail;
    Deduplication deduplicate;
    QList<Check> checks;
    DeleteDetection deleteDetection;
    int synchronizeDays = 1;
    int loopIncrement = 1;
    bool fullReloadWhenPartitionEmpty = false;
    QDate fullReloadStartDate;
    bool validateForeignKeys = false;
    LookBack lookBack;
    QuerySettings querySettings;
    bool draft = false;
    /// Of a Manual load.
    QString sql;

    ObjectRef ref() const { return {ObjectKind::Load, name}; }
    Name input() const { return from.value(0); }
    /// The mapping in force for a column of the Table, stated or by default.
    Mapping mappingOf(const Name &column) const;
    /// States a column's mapping, or forgets it if it is the default.
    void setMapping(const Mapping &stated);

    bool operator==(const Load &) const = default;
};

/// The pattern's scope, or the watermark where a Dimension's or satellite's Load has an incremental column.
Scope scopeOf(const Load &load);
/// The marks that a Load writes to its Table. A satellite records each of them as a new row.
Marks marksOf(const Load &load, const Table &table);
/// Hubs and links need none, because their mapping gives their key.
bool needsSourceId(const Load &load, const Table &table);

} // namespace starwright
