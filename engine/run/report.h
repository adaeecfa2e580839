#pragma once

#include "engine/run/stepreport.h"
#include "model/pattern.h"

#include <QDateTime>

namespace starwright {

/// `Skipped` is only for a load, `Refused` only for a run. `Interrupted` means that its process died.
enum class Status { Running, Succeeded, Failed, Skipped, Cancelled, Interrupted, Refused };

/// As the run log and the command line's JSON spell it.
QString statusKey(Status status);
Status statusOfKey(const QString &key);

/// read = deduplicated + quarantined + ignored + inserted + updated + unchanged + announced.
struct Counts
{
    qint64 read = 0;
    qint64 deduplicated = 0;
    qint64 quarantined = 0;
    qint64 ignored = 0;
    qint64 inserted = 0;
    qint64 updated = 0;
    qint64 deleted = 0;
    qint64 unchanged = 0;
    /// Rows that announce a delete.
    qint64 announced = 0;
    /// References that matched no member.
    qint64 orphans = 0;
    qint64 repaired = 0;
    /// Values that were rounded to a Table's scale.
    qint64 rounded = 0;

    bool operator==(const Counts &) const = default;
};

struct LoadReport
{
    Name name;
    Name table;
    Status status = Status::Running;
    Counts counts;
    /// Seconds from the start of the run.
    double start = 0;
    double seconds = 0;
    /// For a skipped load, why it was skipped.
    QStringList warnings;
    std::optional<Problem> error;
    /// Whether the error is a guard's, which `RunOptions::overrideGuards` gets past.
    bool stoppedByGuard = false;
    /// The steps that were on, in the chain's order, as far as the load got. The run log does not keep them.
    QList<StepReport> steps;
    std::optional<ChainStep> failedStep;
    /// The checks that were judged. The run log does not keep them.
    QList<CheckReport> checks;
};

/// What a run did, or what a test found that it would do.
struct RunReport
{
    Status status = Status::Running;
    /// 0 for a test, and for a run that did not start.
    qint64 processId = 0;
    QDateTime startedAt;
    double seconds = 0;
    bool overrodeGuards = false;
    QList<LoadReport> loads;
    /// Why it was refused, or why it failed outside any load.
    Problems problems;
    /// The run that this one took back, and the one that took this one back; 0 if there is none.
    qint64 undoes = 0;
    qint64 undoneBy = 0;
};

} // namespace starwright
