#include "engine/load/chain.h"

#include "engine/deploy/resultview.h"
#include "engine/load/deduplication.h"
#include "engine/load/duplicates.h"
#include "engine/load/guards.h"
#include "engine/load/keys.h"
#include "engine/load/manual.h"
#include "engine/load/otherdays.h"
#include "engine/load/personalkey.h"
#include "engine/load/publish.h"
#include "engine/load/quarantine.h"
#include "engine/load/quarantinedrows.h"
#include "engine/load/scd.h"
#include "engine/load/setaside.h"
#include "engine/load/sieve.h"
#include "engine/load/slices.h"
#include "engine/load/splicedhistory.h"
#include "engine/load/vault.h"
#include "engine/load/withinreach.h"
#include "engine/load/worktables.h"
#include "model/tr.h"

#include <QScopeGuard>

namespace starwright {
namespace {

/// What a stage changes.
struct Changes
{
    Delta delta;
    std::optional<Splice> splice;
    OrphanFindings missingParents;
};

class Chain
{
public:
    Chain(LoadContext &context, LoadRows &rows)
        : m_context(context), m_steps(context.steps), m_rows(rows), m_stage(rows.stage), m_reach(context)
    {}

    void run(bool isOnlyReader);

private:
    void read(bool isOnlyReader);
    void sift();
    void lookUpMembers();
    qint64 retry(const Input &waiting);
    Changes findChanges(Stage &stage, const Absence &absence);
    void guard(const Changes &changes);
    void write(const Stage &stage, const Changes &changes);
    bool inputRepeats(const Delta &delta) const;
    void finish(const Changes &changes);
    void accountForRows();

    LoadContext &m_context;
    StepLog &m_steps;
    LoadRows &m_rows;
    Stage &m_stage;
    Reach m_reach;
    Input m_input;
    /// Empty unless unchanged rows were kept out of the stage.
    SievedInput m_sieved;
    Absence m_absence;
    qint64 m_orphans = 0;
    qint64 m_repaired = 0;
};

void Chain::read(bool isOnlyReader)
{
    if (isOnlyReader)
        m_sieved = openSieved(m_context).value_or(SievedInput());
    m_input = m_sieved.rest.relation.isEmpty() ? m_reach.open(m_context, isOnlyReader) : m_sieved.rest;
    if (!m_input.hasLines)
        m_context.job.beginStep(Tr::tr("Reading %1").arg(m_input.name.text()));
    // A test shows the very rows that it has compared.
    if (m_context.isTest())
        m_input = m_context.space.resolver.frozen(m_input);
    m_rows.read = m_input;
    m_stage = stageWithinReach(m_context, m_input, m_reach);
    m_rows.read.relation = m_stage.readRows;
    m_context.report.counts.read = m_stage.rows + m_sieved.unchanged;
    if (m_reach.window())
        warnOfOtherDays(m_context, m_reach, m_input, m_stage.table);
    // A bad row that is its key's latest must keep the older ones from loading, and one that is not is no
    // loss. So only those that `latest` cannot place leave before it.
    if (m_stage.latestBy.isEmpty())
        quarantineBadRows(m_context, m_stage);
    else
        setAsideBadRows(m_context, m_stage, isAnyNull(m_stage.identity + m_stage.latestBy));
}

void Chain::sift()
{
    const Shape &shape = m_context.shape;
    if (shape.deduplication.method != DeduplicationMethod::None)
        m_steps.take(ChainStep::Deduplication, [&] { deduplicate(m_context, m_stage); });
    if (!m_stage.latestBy.isEmpty())
        m_steps.take(ChainStep::Source, [&] { quarantineBadRows(m_context, m_stage); });
    if (hasChecks(m_context.load, CheckTime::Before))
        m_steps.take(ChainStep::ChecksBefore, [&] { checkStagedRows(m_context, m_stage, m_rows.failed); });
    if (m_context.writes(Mark::Delete) || m_stage.has("sw_role"))
        m_steps.take(ChainStep::DeleteDetection, [&] { m_absence = detectDeletes(m_context, m_stage); });
    else
        m_absence = detectDeletes(m_context, m_stage);
    if (m_sieved.unchanged > 0)
        m_absence.isGone += " AND " + m_sieved.isUnmatched;
    if (shape.versions == Versions::Current)
        m_steps.take(ChainStep::Scd, [&] { keepCurrentVersions(m_context, m_stage); });
    if (m_context.table.isVault() || m_context.table.keys == Keys::Derived || !shape.personal.isEmpty())
        m_steps.addFused(ChainStep::Hashing);
}

/// Loads the quarantined rows whose members have arrived, and returns their number.
qint64 Chain::retry(const Input &waiting)
{
    Stage stage =
        stageRows(m_context, waiting, [](const QString &, const QString &) { return QString("TRUE"); });
    // What the model has made a bad row since stays where it is.
    setAsideBadRows(m_context, stage);
    closeGaps(m_context, stage);
    settleOrphans(m_context, stage);
    const qint64 freed = stage.rows - stage.held;
    if (freed > 0) {
        write(stage, findChanges(stage, {}));
        releaseFromQuarantine(m_context, stage);
    }
    return freed;
}

void Chain::lookUpMembers()
{
    m_repaired = repairOrphans(m_context);
    if (const std::optional<Input> waiting =
            reviewQuarantine(m_context, m_input, m_stage, m_reach, m_absence))
        m_repaired += retry(*waiting);
    // A first fill counts its keys by the rows' positions.
    if (m_context.table.isKeyed() && m_context.shape.versions != Versions::All && m_stage.hasGaps
        && !m_context.holdsOwnRows())
        closeGaps(m_context, m_stage);
    const OrphanFindings orphans = settleOrphans(m_context, m_stage);
    m_context.report.warnings += orphans.warnings;
    m_orphans = orphans.count;
}

Changes Chain::findChanges(Stage &stage, const Absence &absence)
{
    Changes changes;
    if (m_context.shape.versions == Versions::All) {
        changes.splice = spliceVersions(m_context, stage, m_reach, absence);
        changes.delta = changes.splice->versions;
    }
    m_steps.take(ChainStep::Delta, [&] {
        if (!changes.splice)
            changes.delta = compare(m_context, stage, m_reach, absence.isGone);
        changes.delta.unchanged += m_sieved.unchanged;
        if (&stage == &m_stage)
            m_rows.delta = changes.delta;
        checkStagedKeys(m_context, stage, changes.splice ? changes.splice->members : changes.delta);
        if (m_context.table.isVault())
            changes.missingParents = judgeMissingParents(m_context, changes.delta);
    });
    return changes;
}

void Chain::guard(const Changes &changes)
{
    const Delta &delta = changes.delta;
    if (m_context.writes(Mark::Insert)
        && m_context.database.hasRows(m_context.target(), m_context.isRealRow()))
        checkSourceId(m_context, m_reach.state().sourceId,
                      changes.splice ? changes.splice->current.rows : m_stage.rows + m_sieved.unchanged,
                      delta.inserts);
    if (!m_context.writes(Mark::Delete))
        return;
    // Without a key, only the number of rows tells what is lost.
    const qint64 lost = changes.splice                     ? lostMembers(m_context, *changes.splice)
                        : m_context.shape.keys().isEmpty() ? delta.deletes - delta.inserts
                                                           : delta.deletes;
    checkGuards(m_context,
                {m_context.shape.keys().isEmpty() ? delta.inserts : m_absence.resultRows, lost, delta.live});
}

void Chain::write(const Stage &stage, const Changes &changes)
{
    if (changes.splice) {
        noteOrphans(m_context, changes.splice->current, changes.splice->members);
        writeVersions(m_context, *changes.splice);
        publish(m_context, changes.splice->members);
        return;
    }
    noteOrphans(m_context, stage, changes.delta);
    if (&stage == &m_stage)
        publishInSlices(m_context, changes.delta, m_reach);
    else
        publish(m_context, changes.delta);
}

/// Whether the input seems to bring its earlier rows again, and not only new ones.
bool Chain::inputRepeats(const Delta &delta) const
{
    if (scopeOf(m_context.load) != Scope::Watermark)
        return delta.unchanged > 0 && delta.unchanged >= delta.inserts + delta.updates;
    const QString &watermark = m_reach.state().watermark;
    return delta.unchanged > 0
           || (!watermark.isEmpty()
               && m_context.database.hasRows(
                   m_stage.withAside({"sw_range"}),
                   "sw_range <= " + m_context.dialect.constant(watermark, *m_context.shape.range->type)));
}

void Chain::finish(const Changes &changes)
{
    const Delta &delta = changes.delta;
    notePersonalKey(m_context);
    putInQuarantine(m_context, m_stage, m_reach, [&] { return inputRepeats(delta); });
    write(m_stage, changes);
    if (const LoadState state = m_reach.stateAfter(m_stage);
        m_context.shape.range || state != m_reach.state())
        writeLoadState(m_context, state);
    keepWorkTables(m_context, m_stage, delta);
}

void Chain::accountForRows()
{
    for (const SetAside &aside : std::as_const(m_stage.aside))
        m_steps.takeOut(aside.step, aside.rows);
    m_steps.takeOut(ChainStep::Lookup, m_stage.held);
    if (m_rows.delta)
        m_steps.setOutput(ChainStep::Delta,
                          m_rows.delta->inserts + m_rows.delta->updates + m_rows.delta->deletes);
    if (m_context.isTest() && !m_stage.table.isEmpty())
        m_rows.quarantined = quarantinedRows(m_context, m_stage);
}

void Chain::run(bool isOnlyReader)
{
    const auto account = qScopeGuard([&] { accountForRows(); });
    m_steps.take(ChainStep::Source, [&] { read(isOnlyReader); });
    sift();
    if (m_context.options.triesChecks && !m_context.takesNoShortcuts
        && !hasChecks(m_context.load, CheckTime::After))
        return;
    if (!m_context.shape.keys().isEmpty())
        m_steps.take(ChainStep::DuplicateCheck, [&] { checkGrain(m_context, m_stage); });
    if (m_context.shape.references().isEmpty()) {
        lookUpMembers();
    } else {
        m_steps.addFused(ChainStep::Lookup);
        m_steps.take(ChainStep::Lookup, [&] { lookUpMembers(); });
    }
    Changes changes = findChanges(m_stage, m_absence);
    m_context.report.warnings += changes.missingParents.warnings;
    if (m_context.writes(Mark::Delete) || !m_context.load.sourceId.isEmpty())
        m_steps.take(ChainStep::Guards, [&] { guard(changes); });
    if (m_context.takesNoShortcuts) {
        Delta &written = changes.splice ? changes.splice->members : changes.delta;
        written.inserts = written.updates = written.deletes = 1;
    }
    m_steps.take(ChainStep::FinalLoader, [&] { finish(changes); });

    Counts counts = countsOf(m_context, changes.delta);
    counts.read = m_context.report.counts.read;
    counts.deduplicated = m_stage.count(SetAside::Fate::Dropped);
    counts.quarantined = m_stage.count(SetAside::Fate::Quarantined) + m_stage.held;
    counts.announced = m_stage.count(SetAside::Fate::Announced);
    counts.rounded = m_stage.rounded;
    counts.orphans = m_orphans + changes.missingParents.count;
    counts.repaired = m_repaired;
    m_context.report.counts = counts;
    // Tonight's later loads should not be planned for the table as it was.
    for (const StoredTable &stored : storedTables(m_context.table)) {
        if (!m_context.isTest() && counts.inserted >= std::max<qint64>(changes.delta.live / 4, 1000))
            m_context.database.executeAll(m_context.dialect.analyse(m_context.dialect.table(stored.name)));
    }
}

} // namespace

void runChain(LoadContext &context, bool isOnlyReader, LoadRows &rows)
{
    StepLog &steps = context.steps;
    if (context.load.pattern == Pattern::Manual) {
        steps.take(ChainStep::FinalLoader, [&] { runManualSql(context); });
        if (context.isTest())
            return;
    } else {
        usePersonalKey(context);
        rows = {.shape = context.shape,
                .isWritten = isWritten(context),
                .awaitedMembers = awaitedMembers(context)};
        Chain(context, rows).run(isOnlyReader);
        if (!rows.delta)
            return;
    }
    const Counts &counts = context.report.counts;
    steps.setOutput(ChainStep::FinalLoader, counts.inserted + counts.updated + counts.deleted);
    if (context.load.validateForeignKeys || hasChecks(context.load, CheckTime::After)) {
        steps.take(ChainStep::ChecksAfter, [&] {
            if (context.load.validateForeignKeys)
                validateForeignKeys(context);
            if (hasChecks(context.load, CheckTime::After))
                checkTable(context, rows.failed);
        });
    }
    if (context.table.kind != TableKind::Plain)
        steps.addView(
            resultViewSelect(context.space.project, context.dialect, context.table.resultName(),
                             [&](const StoredTable &stored) { return context.dialect.table(stored.name); }));
}

} // namespace starwright
