#pragma once

#include "model/load.h"

namespace starwright {

/// In the order in which rows pass through them.
enum class ChainStep {
    Source,
    Deduplication,
    ChecksBefore,
    DeleteDetection,
    Scd,
    Versioning,
    RowCondensing,
    Hashing,
    Lookup,
    DuplicateCheck,
    Delta,
    Guards,
    FinalLoader,
    ChecksAfter,
    Result,
};

QList<ChainStep> allChainSteps();
QString labelOf(ChainStep step);

/// What one step of a load did. Each step's `rowsIn` is the `rowsOut` of the one before.
struct StepReport
{
    ChainStep step = ChainStep::Source;
    qint64 rowsIn = 0;
    qint64 rowsOut = 0;
    /// Empty for a step that is part of the Source's statement, and has no time of its own.
    std::optional<double> seconds;
    QStringList statements;
};

/// What one of a Load's checks found.
struct CheckReport
{
    /// Its place in `Load::checks`.
    qsizetype index = 0;
    qint64 judgedRows = 0;
    qint64 failedRows = 0;
    /// Whether its condition is about all rows together, such as `count(*) >= 100`. `failedRows` is then 0.
    bool isAggregate = false;
    bool passed = true;
};

} // namespace starwright
