#include "engine/run/run.h"

#include "engine/database/writers.h"
#include "engine/deploy/planning.h"
#include "engine/run/locks.h"
#include "engine/run/player.h"
#include "engine/run/preflight.h"
#include "engine/undo/undorecords.h"
#include "model/tr.h"

namespace starwright {
namespace {

/// It is done on a connection of its own, which needs nothing deployed and writes nothing.
Problems errorsBeforeWriting(const Project &project, const QList<Load> &loads, const RunOptions &options,
                             const QDateTime &clock, Job &job)
{
    Workspace space(project, Access::Read);
    const Database::Watch watch(space.database, &job);
    return preflightErrors({space, job, options, 0, clock}, loads);
}

} // namespace

RunReport runLoads(const Project &project, const RunOptions &options, Job &job)
{
    QElapsedTimer timer;
    timer.start();
    RunReport report = startReport(options);
    concludeReport(report, job, [&] {
        if (Problems errors = errorsOutsideDrafts(project); !errors.isEmpty())
            return errors;
        const Selection selection = selectLoads(project, options, Access::Write);
        if (!selection.refusals.isEmpty())
            return selection.refusals;
        job.beginStep(Tr::tr("Checking the project"));
        if (Problems errors =
                errorsBeforeWriting(project, selection.played, options, clockOf(options, report), job);
            !errors.isEmpty())
            return errors;

        Workspace space(project, Access::Write);
        const Database::Watch watch(space.database, &job);
        // On SQLite another program's lock is met as early as at the run log.
        if (!selection.played.isEmpty())
            space.database.limit(*queryLimits(selection.played.first().querySettings));
        std::optional<Lock> warehouseLock = lockWarehouse(space.database, options.patience, job);
        Deployment deployment = planOn(project, space.database);
        if (Problems obstacles = obstaclesToRun(project, deployment); !obstacles.isEmpty())
            return obstacles;
        apply(deployment, project, space.database);
        if (!deployment.refusals.isEmpty())
            return deployment.refusals;

        // The clock is read once the wait for another run is over, so that it is past that run's versions.
        const QDateTime clock = clockOf(options, startReport(options));
        const Lock alive = lockRun(space.database, nextProcessId(space.database));
        RunLog log(space.database, report, clock);
        warehouseLock.reset();
        std::atomic<qint64> undoSteps = 0;
        space.tables.keepUndoRecords(project, report.processId, undoSteps);

        const RunContext run{space, job, options, report.processId, clock};
        const WorkspaceOpener openAnother = [&] {
            auto other = std::make_unique<Workspace>(project, Access::Write);
            other->tables.keepUndoRecords(project, report.processId, undoSteps);
            return other;
        };
        Player(run, selection, report, &log, timer).play(takesManyWriters(project) ? openAnother : nullptr);
        const Database::Watch unwatched(space.database, nullptr);
        log.finish(report);
        report.problems += deployment.warnings;
        // Records that cannot be dropped now are dropped by a later run.
        std::ignore = attempt([&] {
            expireUndoRecords(space.database, project.settings.undoRuns);
            return Done();
        });
        return Problems();
    });
    if (report.loads.isEmpty())
        report.seconds = double(timer.nsecsElapsed()) / 1e9;
    return report;
}

} // namespace starwright
