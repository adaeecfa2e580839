#include "tests/support/promises.h"

#include "engine/deploy/records.h"
#include "engine/failure.h"
#include "engine/scenarios/scenarioplayer.h"
#include "tests/support/accounts.h"
#include "tests/support/testwarehouse.h"

namespace starwright {
namespace {

void insist(bool holds, const QString &otherwise)
{
    if (!holds)
        throw Failure({.message = otherwise});
}

void insistEqual(const QStringList &actual, const QStringList &expected, const QString &what)
{
    insist(
        actual == expected,
        QString("%1\nexpected:\n  %2\nfound:\n  %3").arg(what, expected.join("\n  "), actual.join("\n  ")));
}

/// All that a run and its test must agree on.
QStringList outcomeOf(const RunReport &report)
{
    QStringList lines = {QString("status %1").arg(int(report.status))};
    for (const LoadReport &load : report.loads) {
        QString line = QString("%1: status %2").arg(load.name.text()).arg(int(load.status));
        for (const auto &[name, count] : labelledCounts(load.counts))
            line += QString(", %1 %2").arg(name).arg(count);
        for (const StepReport &step : load.status == Status::Succeeded ? load.steps : QList<StepReport>()) {
            // Only a test looks for the deletes that a pattern passes over.
            if (step.step != ChainStep::Delta && step.step != ChainStep::Guards)
                line += QString(", %1 %2").arg(labelOf(step.step)).arg(step.rowsOut);
        }
        lines.append(line);
    }
    return lines + labelledMessages(report);
}

} // namespace

RunReport runHeldToPromises(const Project &project, const RunOptions &options, Job &job)
{
    Names tables = namesOf(allRecords());
    for (const Table &table : project.tables)
        tables << table.name << table.historyName();
    const QMap<Name, QStringList> before = dumpTables(project, tables);

    std::shared_ptr<Rehearsal> rehearsal = testLoads(project, options, job);
    insist(dumpTables(project, tables) == before, "The test changed the warehouse.");
    const QStringList flaws = flawsInAccounts(*rehearsal);
    insist(flaws.isEmpty(), flaws.join(u'\n'));
    const QStringList foretold = outcomeOf(rehearsal->report());
    rehearsal.reset();

    RunReport report = runLoads(project, options, job);
    const bool hasManualLoad =
        std::ranges::any_of(project.loads, [](const Load &load) { return load.pattern == Pattern::Manual; });
    if (!hasManualLoad)
        insistEqual(outcomeOf(report), foretold, "The run differs from its test.");
    if (report.status == Status::Refused)
        insist(dumpTables(project, tables) == before, "A refused run changed the warehouse.");
    for (const LoadReport &load : std::as_const(report.loads)) {
        if (load.status != Status::Failed
            || std::ranges::count(report.loads, load.table, &LoadReport::table) > 1)
            continue;
        const auto after = dumpTables(project, {load.table, load.table.text() + "_History"});
        for (const auto &[table, rows] : after.asKeyValueRange()) {
            // The run may have deployed the table, or a column, before the load failed.
            if (before.value(table).value(0) == rows.first())
                insistEqual(rows, before[table], "A failed load changed its table.");
        }
    }
    if (report.status != Status::Succeeded || hasManualLoad)
        return report;
    const RunReport again = testLoads(project, options, job)->report();
    for (const LoadReport &load : again.loads) {
        const Counts &counts = load.counts;
        const bool changes = counts.inserted + counts.updated + counts.deleted + counts.repaired > 0;
        insist(load.status != Status::Failed
                   && (!changes || project.load(load.name)->pattern == Pattern::Full),
               "Running again would not leave things as they are:\n  " + outcomeOf(again).join("\n  "));
    }
    return report;
}

} // namespace starwright
