#include "engine/undo/undo.h"

#include "engine/deploy/records.h"
#include "engine/run/locks.h"
#include "engine/run/runlog.h"
#include "engine/undo/reversal.h"
#include "model/tr.h"

#include <QElapsedTimer>

namespace starwright {
namespace {

QString labelOfRecords(const Name &table)
{
    const QHash<Name, QString> labels = {
        {stateRecords().name, Tr::tr("Nights and watermarks")},
        {orphanRecords().name, Tr::tr("Orphans that wait for repair")},
        {quarantineRecords().name, Tr::tr("Quarantine")},
        {placeholderRecords().name, Tr::tr("Placeholders")},
        {versionRecords().name, Tr::tr("Versions that were read")},
        {tokenKeyRecords().name, Tr::tr("Key for personal data")},
    };
    return labels.value(table);
}

QString sentenceOn(const UndoEntry &entry)
{
    const QString table = entry.table.text();
    switch (entry.obstacle) {
    case UndoEntry::Obstacle::Manual:
        return Tr::tr("A Manual load wrote to %1, and what its SQL changed is not known.").arg(table);
    case UndoEntry::Obstacle::Truncate:
        return Tr::tr("%1 was truncated, and its rows were not kept.").arg(table);
    case UndoEntry::Obstacle::Deploy:
        return Tr::tr("A deploy has since changed how %1 is stored, so its earlier rows no longer fit.")
            .arg(table);
    case UndoEntry::Obstacle::Expired:
        return Tr::tr("Its records are no longer kept. The project's setting undoRuns says for how many runs "
                      "they are.");
    case UndoEntry::Obstacle::Off:
        return Tr::tr("No records were kept, because the project's setting undoRuns was 0.");
    case UndoEntry::Obstacle::Denied:
        return Tr::tr("No records were kept, because its role lacked CREATE on the schema starwright.");
    case UndoEntry::Obstacle::Inexact:
        return Tr::tr("The database wrote other rows of %1 than the load asked for, as a trigger or policy "
                      "can make it do.")
            .arg(table);
    case UndoEntry::Obstacle::None: break;
    }
    return {};
}

RunReport latestRunInForce(Database &database)
{
    if (!database.exists(runRecords().name))
        return {};
    const qint64 processId = database.number(sql(
        "SELECT max(process_id) FROM %1 WHERE undoes IS NULL AND process_id NOT IN (SELECT undoes FROM %1 "
        "WHERE undoes IS NOT NULL)",
        database.dialect().table(runRecords().name)));
    return processId == 0 ? RunReport()
                          : latestRuns(database, int(nextProcessId(database) - processId)).last();
}

class Undoing
{
public:
    Undoing(const Project &project, Database &database, Job &job)
        : m_project(project), m_database(database), m_job(job)
    {}

    void prepare(qint64 expected, Access access);
    void apply(const QElapsedTimer &timer);

    UndoPlan plan;

private:
    void refuse(const Name &table, const QString &reason);
    void addEffect(UndoneTable effect);

    const Project &m_project;
    Database &m_database;
    Job &m_job;
    QList<UndoEntry> m_entries;
    std::vector<Reversal> m_reversals;
};

void Undoing::refuse(const Name &table, const QString &reason)
{
    const Table *known = m_project.tableBehind(table);
    plan.refusals.append(
        {.object = known ? known->ref() : ObjectRef(),
         .message = Tr::tr("Run %1 cannot be undone.").arg(plan.run.processId) + u' ' + reason});
}

void Undoing::addEffect(UndoneTable effect)
{
    if (effect.removed + effect.reverted + effect.restored == 0)
        return;
    effect.label = labelOfRecords(effect.name);
    if (const qsizetype index = namesOf(plan.tables).indexOf(effect.name); index >= 0) {
        const UndoneTable later = plan.tables.takeAt(index);
        effect.removed += later.removed;
        effect.reverted += later.reverted;
        effect.restored += later.restored;
    }
    plan.tables.prepend(effect);
}

void Undoing::prepare(qint64 expected, Access access)
{
    plan.run = latestRunInForce(m_database);
    if (plan.run.processId == 0) {
        plan.refusals.append({.message = Tr::tr("There is no run to undo.")});
        return;
    }
    if (isAnyRunAlive(m_database))
        return refuse({}, Tr::tr("A run is under way. Try again when that has finished."));
    if (expected != 0 && expected != plan.run.processId) {
        plan.refusals.append(
            {.message = Tr::tr("Run %1 cannot be undone, because the latest run is %2.")
                            .arg(QString::number(expected), QString::number(plan.run.processId))});
        return;
    }

    m_entries = undoEntries(m_database, sql("process_id = %1", plan.run.processId));
    for (const UndoEntry &entry : std::as_const(m_entries)) {
        if (entry.obstacle != UndoEntry::Obstacle::None)
            refuse(entry.table, sentenceOn(entry));
        else if (const std::optional<QString> misfit = lacksShape(m_database, entry))
            refuse(entry.table, *misfit);
    }
    if (!plan.refusals.isEmpty())
        return;

    Names checked;
    for (const UndoEntry &entry : mergedByTable(m_entries)) {
        m_job.beginStep(Tr::tr("Checking %1").arg(entry.table.text()));
        if (access == Access::Write)
            undoStorage(m_project, m_database)->lock(entry.table);
        Reversal &reversal = m_reversals.emplace_back(m_project, m_database, entry);
        addEffect(reversal.effect());
        // An earlier entry of a table is about the rows that the later one has set aside.
        if (const std::optional<QString> edits =
                checked.contains(entry.table) ? std::nullopt : reversal.findEdits())
            refuse(entry.table, *edits + u' ' + Tr::tr("Take that change back first."));
        checked.append(entry.table);
    }
    std::ranges::stable_partition(plan.tables,
                                  [](const UndoneTable &table) { return table.label.isEmpty(); });
}

void Undoing::apply(const QElapsedTimer &timer)
{
    const Dialect &dialect = m_database.dialect();
    RunReport report{.startedAt = QDateTime::currentDateTimeUtc().addMSecs(-timer.elapsed()),
                     .undoes = plan.run.processId};
    RunLog log(m_database, report, report.startedAt);
    for (Reversal &reversal : m_reversals) {
        m_job.beginStep(Tr::tr("Writing %1").arg(reversal.effect().name.text()));
        reversal.apply();
    }
    for (const UndoEntry &entry : std::as_const(m_entries))
        m_database.executeAll(entry.dropStatements(dialect));
    m_database.execute(
        sql("DELETE FROM %1 WHERE process_id = %2", dialect.table(undoRecords().name), report.undoes));

    plan.seconds = report.seconds = double(timer.nsecsElapsed()) / 1e9;
    for (qsizetype i = 0; i < plan.tables.size() && plan.tables[i].label.isEmpty(); ++i) {
        const UndoneTable &table = plan.tables[i];
        log.record(
            i, {.name = undoStepName,
                .table = table.name,
                .status = Status::Succeeded,
                .counts = {.inserted = table.restored, .updated = table.reverted, .deleted = table.removed}});
    }
    report.status = Status::Succeeded;
    log.finish(report);
    plan.processId = report.processId;
}

} // namespace

Result<UndoPlan> planUndo(const Project &project, Job &job, qint64 processId)
{
    return attempt([&] {
        const std::unique_ptr<Database> database = openWarehouse(project, Access::Read);
        const Database::Watch watch(*database, &job);
        Undoing undoing(project, *database, job);
        undoing.prepare(processId, Access::Read);
        return undoing.plan;
    });
}

Result<UndoPlan> undoRun(const Project &project, const UndoOptions &options, Job &job)
{
    return attempt([&] {
        QElapsedTimer timer;
        timer.start();
        // Asking must not create an SQLite file.
        const Access access =
            openWarehouse(project, Access::Read)->exists(runRecords().name) ? Access::Write : Access::Read;
        const std::unique_ptr<Database> database = openWarehouse(project, access);
        const Database::Watch watch(*database, &job);
        Undoing undoing(project, *database, job);
        if (access == Access::Read) {
            undoing.prepare(options.processId, access);
            return undoing.plan;
        }
        // Waiting for a run to end would undo one that the caller has not seen.
        const Lock lock = lockWarehouse(*database, std::chrono::seconds(1), job);
        Transaction transaction(*database);
        undoing.prepare(options.processId, access);
        if (undoing.plan.refusals.isEmpty()) {
            if (options.announce)
                options.announce(undoing.plan);
            undoing.apply(timer);
            job.stopIfCancelled();
            transaction.commit();
        }
        return undoing.plan;
    });
}

} // namespace starwright
