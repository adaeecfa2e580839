#pragma once

#include "model/table.h"

#include <QFlags>

namespace starwright {

enum class Pattern {
    FullReload,
    DiffUpsert,
    DiffInsert,
    DiffUpdate,
    DiffDelete,
    TruncateInsertFull,
    TruncateInsertPeriodic,
    TruncateInsertPeriodicLoop,
    DiffInsertPeriodic,
    Full,
    Merge,
    Historical,
    Incremental,
    Manual,
    Vault,
};

/// What comparing a row with its table found: the DML Type.
enum class Mark { Insert = 1, Update = 2, Delete = 4, Unchanged = 8 };
Q_DECLARE_FLAGS(Marks, Mark)
Q_DECLARE_OPERATORS_FOR_FLAGS(Marks)

/// Which rows of its input a load reads.
enum class Scope { All, Window, Watermark };

/// All that the engine, validation and the wizards know about a pattern.
struct PatternTraits
{
    Pattern pattern;
    QString key;
    QString label;
    /// One short sentence on what it does.
    QString summary;
    QList<TableKind> tableKinds;
    Scope scope;
    Marks writes;
    bool needsSourceId;
    /// Whether this version can run it.
    bool isAvailable;
};

const QList<PatternTraits> &allPatterns();
const PatternTraits &traits(Pattern pattern);
/// The patterns that this version can run on a kind of table, the usual one first.
QList<Pattern> patternsFor(TableKind kind);

} // namespace starwright
