#include "engine/deploy/plandraft.h"

#include "model/tr.h"

namespace starwright {

qsizetype PlanDraft::add(const Plan::Change &change)
{
    deployment.changes.append(change);
    return deployment.changes.size() - 1;
}

qsizetype PlanDraft::addOnce(const Plan::Change &change)
{
    const auto found = std::ranges::find(deployment.changes, change.summary, &Plan::Change::summary);
    return found == deployment.changes.end() ? add(change) : found - deployment.changes.begin();
}

qsizetype PlanDraft::lastChangeOf(const Names &tables) const
{
    qsizetype index = deployment.changes.size() - 1;
    while (index >= 0 && !tables.contains(deployment.changes[index].table))
        --index;
    return index;
}

void PlanDraft::run(Phase phase, const QStringList &statements, const QList<qsizetype> &changes)
{
    m_steps.append({phase, statements, changes});
}

void PlanDraft::renameColumn(const Name &deployedTable, const Name &from, const Name &to, qsizetype change)
{
    if (dialect.quoted(from) != dialect.quoted(to))
        m_renamings.append({deployedTable, from, to, change});
}

void PlanDraft::renameTable(const Name &from, const Name &to, qsizetype change)
{
    if (dialect.table(from) != dialect.table(to))
        m_renamings.append({{}, from, to, change});
}

void PlanDraft::refuse(const Migration &migration, const QString &field, const QString &message)
{
    const Problem problem{migration.way == Migration::Way::Drop ? ObjectRef() : migration.now.table.ref(),
                          migration.way == Migration::Way::Drop ? QString() : field, message};
    if (!deployment.refusals.contains(problem))
        deployment.refusals.append(problem);
}

/// What has a name that is wanted, as in a swap, goes by way of a name that is free.
void PlanDraft::addRenamings()
{
    qsizetype number = 0;
    for (const Renaming &each : std::as_const(m_renamings)) {
        const bool isColumn = !each.table.isEmpty();
        const bool isInTheWay = std::ranges::any_of(m_renamings, [&](const Renaming &other) {
            return other.table == each.table
                   && (isColumn ? other.to == each.from
                                : Name(dialect.table(other.to)) == dialect.table(each.from));
        });
        const auto statements = [&](const Name &from, const Name &to) {
            if (!isColumn)
                return catalogue.rename(from, to);
            return QStringList{sql("ALTER TABLE %1 RENAME COLUMN %2 TO %3", dialect.table(each.table),
                                   dialect.quoted(from), dialect.quoted(to))};
        };
        Name from = each.from;
        if (isInTheWay || (!isColumn && each.from.schema() != each.to.schema())) {
            from = sql("%1sw_renamed_%2", isColumn ? QString() : each.from.schema() + u'.', ++number);
            run(isColumn ? Phase::ColumnsAside : Phase::TablesAside, statements(each.from, from),
                {each.change});
        }
        run(isColumn ? Phase::RenameColumns : Phase::RenameTables, statements(from, each.to), {each.change});
    }
}

void PlanDraft::refuseObstacles(const QStringList &obstacles)
{
    if (obstacles.isEmpty())
        return;
    deployment.refusals.append(
        {.message = Tr::tr("Deploying would break what was made by hand in the warehouse: %1. Nothing was "
                           "changed. Change or drop that, or take the change to the model back.")
                        .arg(obstacles.join("; "))});
}

Deployment PlanDraft::finish(PlanScope scope)
{
    addRenamings();
    if (scope == PlanScope::Whole && deployment.refusals.isEmpty() && !m_rewritten.isEmpty()) {
        const WarehouseCatalogue::Clearance clearance = catalogue.clear(m_rewritten, ownViews);
        refuseObstacles(clearance.obstacles);
        if (!clearance.lift.isEmpty()) {
            const qsizetype change =
                add({.summary = Tr::tr("Create your own views and triggers again"),
                     .consequence = Tr::tr(
                         "They use columns that are rewritten, and keep their definitions and grants.")});
            run(Phase::Lift, clearance.lift, {change});
            run(Phase::PutBack, clearance.putBack, {change});
        }
    }
    std::ranges::stable_sort(m_steps, {}, &Step::phase);
    for (const Step &step : std::as_const(m_steps)) {
        deployment.script += step.statements;
        for (const qsizetype change : step.changes)
            deployment.changes[change].statements += step.statements;
    }
    std::ranges::stable_sort(deployment.changes, std::greater(), &Plan::Change::risk);
    deployment.disturbsRuns = !disturbed.isEmpty();
    if (scope == PlanScope::Whole && deployment.refusals.isEmpty()
        && (mayBreakViews || deployment.disturbsRuns))
        refuseObstacles(catalogue.brokenBy(deployment.script));
    return deployment;
}

} // namespace starwright
