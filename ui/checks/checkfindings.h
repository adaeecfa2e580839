#pragma once

#include "engine/run/rehearsal.h"

namespace starwright {

/// What real rows say of a Load's checks while they are being edited. Checks are known by their place.
struct CheckFindings
{
    QHash<qsizetype, CheckReport> reports;
    /// Why a condition cannot run.
    QHash<qsizetype, Problem> faults;
    /// Why the rows could not be judged at all.
    std::optional<Problem> obstacle;
    /// Its reports' `index` is the check's place in this.
    std::shared_ptr<Rehearsal> rehearsal;
};

/// Checks without a condition, or with one that cannot run, do not keep the others from being judged.
/// Call it on a worker.
CheckFindings findingsOfChecks(const Project &project, const Load &load, Job &job);

/// The place of the check that a `Problem::field` names, else -1.
qsizetype checkPlaceOf(const QString &field);

} // namespace starwright
