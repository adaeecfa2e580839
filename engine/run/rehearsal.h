#pragma once

#include "engine/rows/rowset.h"
#include "engine/run/run.h"

namespace starwright {

/// The rows of a Fact's Target Output that have one day and mark.
struct MarkedDay
{
    QDate day;
    /// The day that the table has for them, which differs only where an Update moves them.
    QDate formerDay;
    Mark mark = Mark::Unchanged;
    qint64 rows = 0;
};

/// A Fact's Target Output, counted by day.
struct FactDays
{
    QList<MarkedDay> marked;
    /// Among the rows that were read.
    bool hasSourceIdOnSeveralDays = false;
};

/// A test: the run's own chain, stopped before each write. Each load sees what the earlier ones would
/// have written. The rows stay in scratch space for as long as this or one of its row sets lives.
/// Any thread may call it; calls take turns.
class Rehearsal
{
public:
    virtual ~Rehearsal() = default;

    virtual const RunReport &report() const = 0;
    /// Whether a load got as far as comparing. One that a guard stopped did.
    virtual bool hasRows(const Name &load) const = 0;
    /// How many rows have a mark, whether or not the pattern writes it.
    virtual qint64 markCount(const Name &load, Mark mark) const = 0;

    /// Source Table: the rows that were read, also of a load that failed after reading them.
    /// With `search`, only those in which some value contains it, ignoring case.
    virtual Result<SharedRows> sourceTable(const Name &load, const QString &search, Job &job) = 0;
    /// Target Output: Inserts, Updates, Deletes, then Unchanged rows. The columns are `source_id` (of a
    /// Dimension or Fact), `snapshot_date` if there is one, the mapped ones, and a Dimension's `delete_flag`.
    virtual Result<SharedRows> targetOutput(const Name &load, Marks marks, const QString &search,
                                            Job &job) = 0;
    /// The rows that would be quarantined: the reason, then the input's columns as text.
    virtual Result<SharedRows> quarantined(const Name &load, const QString &search, Job &job) = 0;
    /// The rows that came out of a step which the load has finished, with the Table's mapped columns. From
    /// the Delta on they have their marks; those of the last two steps are the table's, as the test leaves
    /// it.
    virtual Result<SharedRows> stepOutput(const Name &load, ChainStep step, const QString &search,
                                          Job &job) = 0;
    /// The rows that these steps took out, each after its reason.
    virtual Result<SharedRows> setAside(const Name &load, const QList<ChainStep> &steps,
                                        const QString &search, Job &job) = 0;
    /// The rows that failed a check, by its place in `Load::checks`. Also where that failed the load.
    virtual Result<SharedRows> failingRows(const Name &load, qsizetype check, const QString &search,
                                           Job &job) = 0;
    /// For a Load that `hasRows`, of a Fact with a snapshot date.
    virtual Result<FactDays> days(const Name &load, Job &job) = 0;
};

/// Never null; its report tells of a refusal or failure. Drafts are tested only where they are named.
std::shared_ptr<Rehearsal> testLoads(const Project &project, const RunOptions &options, Job &job);
/// A test of a Load as it is being edited, for its `LoadReport::checks` and `failingRows`. No check, bad row
/// or guard stops it, it needs no key for personal data, and it ends after its last check. A condition that
/// cannot run is among the report's problems, at the field `checks[N].condition`.
std::shared_ptr<Rehearsal> tryChecks(const Project &project, const Load &load, Job &job);

} // namespace starwright
