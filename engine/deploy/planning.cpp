#include "engine/deploy/planning.h"

#include "engine/database/warehouseformat.h"
#include "engine/deploy/recordchanges.h"
#include "engine/deploy/records.h"
#include "engine/deploy/tablechanges.h"
#include "engine/deploy/views.h"
#include "engine/load/personalkey.h"
#include "engine/load/worktables.h"
#include "engine/run/locks.h"
#include "model/tr.h"

namespace starwright {
namespace {

constexpr auto isPendingWipe = "kind = 'wipe'";

void createMissingRecords(PlanDraft &draft)
{
    const StoredTable format{.name = warehouseFormatTable,
                             .columns = {{.name = "version", .type = {TypeKind::Integer}}},
                             .firstRow = {{"version", QString::number(warehouseFormat)}}};
    for (const StoredTable &records : allRecords() + QList{definitionRecords(), format}) {
        if (!draft.database.exists(records.name))
            draft.run(Phase::Prepare, deployStatements(draft.dialect, records));
    }
}

void refuseTakenNames(PlanDraft &draft)
{
    Names freed = draft.ownViews;
    for (const Migration &migration : draft.migrations.all) {
        for (const Name &name : {migration.table.from, migration.history.from})
            freed.append(draft.dialect.table(name));
    }
    for (const Migration &migration : draft.migrations.all) {
        for (const Name &name : {migration.table.to.name, migration.history.to.name}) {
            if (name.isEmpty() || freed.contains(draft.dialect.table(name)) || !draft.database.exists(name))
                continue;
            draft.refuse(migration, name == migration.name() ? "name" : "storeHistory",
                         Tr::tr("The warehouse already has a table for %1, which Starwright did not create "
                                "and will not take over. Rename one of them.")
                             .arg(name.text()));
        }
    }
}

/// The note outlives a crash, so that the next deploy or run finishes the wipe.
void planWipe(PlanDraft &draft)
{
    const QString records = draft.dialect.table(modelRecords().name);
    const bool isPending =
        draft.database.exists(modelRecords().name) && draft.database.hasRows(records, isPendingWipe);
    draft.deployment.wipes = isPending || std::ranges::any_of(draft.migrations.all, &Migration::tokenises);
    if (!draft.deployment.wipes)
        return;
    const qsizetype change =
        draft.add({.summary = Tr::tr("Wipe old clear values from the warehouse's files"),
                   .consequence = Tr::tr("This follows the other changes, and runs VACUUM.")});
    if (!isPending)
        draft.run(Phase::Records, {sql("INSERT INTO %1 VALUES ('', 'wipe', 0)", records)}, {change});
}

Problems useKeyFor(const Deployment &deployment, const Project &project, Database &database)
{
    if (!deployment.needsKey) {
        // No token is made, but the statements name the key.
        if (deployment.wipes)
            database.useTokenKey(newPersonalKey().toUtf8());
        return {};
    }
    const QByteArray key = findPersonalKey(project, database);
    if (key.isEmpty()) {
        return {
            {.field = personalKeyField,
             .message =
                 Tr::tr("Deploying makes tokens of stored values, and there is no key for them. Set %1, or "
                        "keep the key in the keychain with the designer.")
                     .arg(personalKeyVariable)}};
    }
    database.useTokenKey(key);
    if (const std::optional<QString> objection = objectionToKey(database))
        return {{.field = personalKeyField, .message = *objection}};
    keepKeyInUse(project, database);
    return {};
}

Problems wipeClearValues(const Project &project, Database &database)
{
    const Result<bool> isDone = attempt([&] {
        if (!warehouseCatalogue(project, database)->wipe(namesOf(allRecords())))
            return false;
        database.execute(
            sql("DELETE FROM %1 WHERE %2", database.dialect().table(modelRecords().name), isPendingWipe));
        return true;
    });
    if (isDone && *isDone)
        return {};
    const QString cause = isDone ? Tr::tr("Another program is reading it.") : isDone.problem().message;
    return {{.message = Tr::tr("The changes are deployed, but the warehouse's files may still hold old clear "
                               "values. %1 The "
                               "next deploy or run tries again.")
                            .arg(cause),
             .severity = Severity::Warning}};
}

} // namespace

Problems unfitNames(const Project &project, const Dialect &dialect)
{
    Problems problems;
    const auto check = [&](const ObjectRef &object, const QString &field, const QString &identifier) {
        if (const std::optional<QString> objection = dialect.objectionTo(identifier))
            problems.append({object, field, *objection});
    };
    const auto checkColumns = [&](const auto &object) {
        for (qsizetype i = 0; i < object.columns.size(); ++i)
            check(object.ref(), sql("columns[%1].name", i), object.columns[i].name.text());
    };
    for (const Source &source : project.sources)
        checkColumns(source);
    for (const Table &table : project.tables) {
        check(table.ref(), "name", table.name.schema());
        check(table.ref(), "name", table.allNames().last().local());
        checkColumns(table);
    }
    for (const Transformation &transformation : project.transformations) {
        const Name &name = transformation.name;
        const bool isUnfit = dialect.objectionTo(name.schema()) || dialect.objectionTo(name.local());
        if (isUnfit && isDeployedAsView(project, transformation)) {
            check(transformation.ref(), "name", name.schema());
            check(transformation.ref(), "name", name.local());
        }
    }
    for (const Load &load : project.loads) {
        if (!load.querySettings.emptySourceOutput || !load.querySettings.emptyTargetOutput)
            check(load.ref(), "name", sourceOutputName(load).text());
    }
    return problems;
}

Deployment planOn(const Project &project, Database &database, PlanScope scope)
{
    if (Problems unfit = unfitNames(project, database.dialect()); !unfit.isEmpty())
        return {Plan{.refusals = std::move(unfit)}};
    const std::unique_ptr<WarehouseCatalogue> catalogue = warehouseCatalogue(project, database);
    Migrations migrations =
        migrationsOf(project, modelDefinitions(project), deployedDefinitions(database), database, *catalogue);
    if (scope == PlanScope::Part)
        migrations.all.removeIf([](const Migration &each) { return each.way == Migration::Way::Drop; });

    PlanDraft draft(project, database, *catalogue, migrations);
    createMissingRecords(draft);
    draft.run(Phase::Prepare, migrations.preparations);
    ViewPlanner views(draft);
    views.dropObsolete();
    refuseTakenNames(draft);
    for (const Migration &migration : std::as_const(migrations.all))
        planTable(draft, migration);
    if (draft.deployment.refusals.isEmpty())
        views.addWanted();
    planRecords(draft);
    planWipe(draft);
    return draft.finish(scope);
}

Problem waitingProblem(const Project &project, const Plan::Change &change)
{
    const QString advice =
        change.risk == Plan::Risk::Loss
            ? Tr::tr("Nothing was changed. Take the change back, or allow the loss: with Deploy in the "
                     "designer, or with “deploy --allow-data-loss”.")
            : Tr::tr("Nothing was changed. A run never makes this change: deploy it first.");
    return {project.node(change.table).value_or(ObjectRef()), deployField,
            Tr::tr("Deploying would make this change: %1. %2 %3")
                .arg(change.summary, change.consequence, advice)};
}

Problems obstaclesToRun(const Project &project, const Plan &plan)
{
    Problems problems = plan.refusals;
    for (const Plan::Change &change : problems.isEmpty() ? plan.changes : QList<Plan::Change>()) {
        if (change.risk != Plan::Risk::None)
            problems.append(waitingProblem(project, change));
    }
    return problems;
}

void apply(Deployment &deployment, const Project &project, Database &database)
{
    if (deployment.disturbsRuns && isAnyRunAlive(database)) {
        deployment.refusals = {
            {.message = Tr::tr("A run is under way, and deploying would change tables beneath it. Nothing "
                               "was changed. Try again when it has finished.")}};
        return;
    }
    deployment.refusals = useKeyFor(deployment, project, database);
    if (!deployment.refusals.isEmpty())
        return;
    if (!deployment.script.isEmpty()) {
        Transaction transaction(database);
        database.executeAll(deployment.script);
        transaction.commit();
    }
    if (deployment.wipes)
        deployment.warnings = wipeClearValues(project, database);
}

} // namespace starwright
