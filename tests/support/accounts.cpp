#include "tests/support/accounts.h"

namespace starwright {
namespace {

class Audit
{
public:
    Audit(Rehearsal &rehearsal, const LoadReport &load, QStringList &flaws)
        : m_rehearsal(rehearsal), m_load(load), m_flaws(flaws)
    {}

    void checkMarks();
    void checkSteps();

private:
    void compare(qint64 actual, qint64 expected, const QString &what);
    /// Without `count`, the rows only have to be readable.
    void checkRows(const Result<SharedRows> &rows, std::optional<qint64> count, const QString &what);

    Rehearsal &m_rehearsal;
    const LoadReport &m_load;
    QStringList &m_flaws;
    Job m_job;
};

void Audit::compare(qint64 actual, qint64 expected, const QString &what)
{
    if (actual != expected)
        m_flaws.append(
            QString("%1: %2 has %3 rows, not %4").arg(m_load.name.text(), what).arg(actual).arg(expected));
}

void Audit::checkRows(const Result<SharedRows> &rows, std::optional<qint64> count, const QString &what)
{
    const Result<QList<Row>> page = rows ? (*rows)->fetch(0, 10'000, m_job) : rows.problem();
    if (!page) {
        m_flaws.append(what + ": " + page.problem().message + page.problem().details);
        return;
    }
    compare(page->size(), count.value_or(page->size()), what);
    compare((*rows)->count(), page->size(), "The count of " + what);
}

void Audit::checkMarks()
{
    const Name &load = m_load.name;
    const Counts &counts = m_load.counts;
    checkRows(m_rehearsal.sourceTable(load, {}, m_job), counts.read, "Source Table");
    checkRows(m_rehearsal.quarantined(load, {}, m_job), counts.quarantined, "The quarantine");
    checkRows(m_rehearsal.targetOutput(load, Mark::Unchanged, {}, m_job), counts.unchanged, "Unchanged");
    checkRows(m_rehearsal.targetOutput(load, Mark::Insert | Mark::Update, {}, m_job),
              counts.inserted + counts.updated + counts.ignored, "Insert and Update");
    checkRows(m_rehearsal.targetOutput(load, Mark::Delete, {}, m_job),
              m_rehearsal.markCount(load, Mark::Delete), "Delete");
    compare(counts.deduplicated + counts.quarantined + counts.ignored + counts.inserted + counts.updated
                + counts.unchanged + counts.announced,
            counts.read, "The sum of the counts");
}

void Audit::checkSteps()
{
    const Counts &counts = m_load.counts;
    qint64 rows = counts.read;
    for (const StepReport &step : m_load.steps) {
        const QString label = labelOf(step.step);
        compare(step.rowsIn, rows, "The input of " + label);
        rows = step.rowsOut;
        // The last two steps show the whole table.
        checkRows(m_rehearsal.stepOutput(m_load.name, step.step, {}, m_job),
                  step.step < ChainStep::ChecksAfter ? std::optional(rows) : std::nullopt, label);
        if (step.step < ChainStep::Delta) {
            checkRows(m_rehearsal.setAside(m_load.name, {step.step}, {}, m_job), step.rowsIn - rows,
                      "What left at " + label);
        } else if (step.step == ChainStep::Delta) {
            compare(step.rowsIn, counts.read - counts.deduplicated - counts.quarantined - counts.announced,
                    "What is compared");
        }
    }
    for (const CheckReport &check : m_load.checks) {
        if (!check.isAggregate)
            checkRows(m_rehearsal.failingRows(m_load.name, check.index, {}, m_job), check.failedRows,
                      "A check");
    }
}

} // namespace

QStringList flawsInAccounts(Rehearsal &rehearsal)
{
    QStringList flaws;
    for (const LoadReport &load : rehearsal.report().loads) {
        if (load.status != Status::Succeeded || !rehearsal.hasRows(load.name))
            continue;
        Audit audit(rehearsal, load, flaws);
        audit.checkMarks();
        audit.checkSteps();
    }
    return flaws;
}

} // namespace starwright
