#include "engine/undo/undo.h"

#include "app/commands/terminal.h"
#include "app/commands/watching.h"
#include "model/tr.h"

#include <QJsonArray>
#include <QLocale>

namespace starwright::commands {

namespace {

QStringList undoPlanLines(const UndoPlan &plan)
{
    const QString run = QString::number(plan.run.processId);
    const QString started = plan.run.startedAt.toUTC().toString("yyyy-MM-dd HH:mm:ss");
    if (plan.tables.isEmpty())
        return {Tr::tr("Run %1, which started at %2 UTC, changed nothing.").arg(run, started)};
    const QLocale locale;
    QList<QStringList> rows = {
        {Tr::tr("Table"), Tr::tr("Remove"), Tr::tr("Change back"), Tr::tr("Bring back")}};
    for (const UndoneTable &table : plan.tables) {
        rows.append({table.label.isEmpty() ? table.name.text() : table.label, locale.toString(table.removed),
                     locale.toString(table.reverted), locale.toString(table.restored)});
    }
    return QStringList{Tr::tr("To undo run %1, which started at %2 UTC:").arg(run, started)}
           + alignedRows(rows, 1);
}

Outcome describedUndo(const Result<UndoPlan> &plan, const Job &job)
{
    if (!plan)
        return {job.isCancelled() ? Status::Cancelled : Status::Failed, {plan.problem()}};
    if (!plan->refusals.isEmpty())
        return {Status::Refused, plan->refusals};
    QJsonArray tables;
    for (const UndoneTable &table : plan->tables) {
        tables.append(QJsonObject{{"name", table.name.text()},
                                  {"removed", table.removed},
                                  {"reverted", table.reverted},
                                  {"restored", table.restored}});
    }
    const bool isDone = plan->processId != 0;
    return {.lines = isDone ? QStringList{Tr::tr("Run %1 is undone. This is logged as run %2.")
                                              .arg(QString::number(plan->run.processId),
                                                   QString::number(plan->processId))}
                            : undoPlanLines(*plan) << Tr::tr("Nothing was changed."),
            .json = {{"processId", isDone ? QJsonValue(plan->processId) : QJsonValue()},
                     {"undoes", plan->run.processId},
                     {"tables", tables},
                     {"seconds", plan->seconds}}};
}

Outcome undoIn(const Project &project, const Call &call)
{
    UndoOptions options{call.value("run").toLongLong()};
    if (call.isSet("run") && options.processId < 1)
        return {Status::Refused,
                {{.message = Tr::tr("--run takes a run's process id, not “%1”.").arg(call.value("run"))}}};
    options.announce = [print = call.isSet("json") ? printError : printOutput](const UndoPlan &plan) {
        showStatusLine({});
        for (const QString &line : undoPlanLines(plan))
            print(line);
    };
    return watched([&](Job &job) {
        return describedUndo(call.isSet("dry-run") ? planUndo(project, job, options.processId)
                                                   : undoRun(project, options, job),
                             job);
    });
}

} // namespace

Command undoCommand()
{
    return {
        .name = "undo",
        .syntax = "PROJECT",
        .summary = Tr::tr("Takes back the latest run."),
        .explanation = Tr::tr("It lists what it will do, and then does all of that or nothing. Called again, "
                              "it takes back the run before."),
        .options = {{"dry-run", Tr::tr("Only lists what it would do.")},
                    {"run",
                     Tr::tr("Refuses unless this is the process id of the run that it would take back."),
                     "N"}},
        .examples = {"shop", "shop --dry-run", "shop --env prod --run 12"},
        .perform =
            [](const Call &call) {
                return call.onProject([&](const Project &project) { return undoIn(project, call); });
            },
    };
}

} // namespace starwright::commands
