#include "engine/trace/trace.h"

#include "app/commands/terminal.h"
#include "app/commands/watching.h"
#include "model/tr.h"

#include <QJsonArray>

namespace starwright::commands {

namespace {

QString tracedTime(const QDateTime &moment)
{
    return moment.toUTC().toString("yyyy-MM-dd HH:mm:ss");
}

QStringList tracedEventLines(const TraceEvent &event, bool namesSystem)
{
    QStringList heading = {event.processId == 0 ? Tr::tr("An earlier run")
                                                : Tr::tr("Run %1").arg(event.processId),
                           event.clock.isValid() ? tracedTime(event.clock) + " UTC" : QString(),
                           labelOf(event.kind),
                           listed(event.loads),
                           namesSystem ? event.sourceSystem : QString(),
                           event.day.toString(Qt::ISODate)};
    if (event.validFrom.isValid() && event.validFrom != event.clock)
        heading.append(Tr::tr("valid from %1 UTC").arg(tracedTime(event.validFrom)));
    heading.removeAll(QString());

    const auto text = [](const Cell &cell) {
        return !cell ? QString("NULL") : cell->isEmpty() ? QString("\"\"") : *cell;
    };
    QList<QStringList> rows;
    for (const TraceEvent::Change &change : event.changes) {
        rows.append({"  ", change.column.name.text(),
                     event.hasBefore() && event.hasAfter()
                         ? text(change.before) + " → " + text(change.after)
                         : text(event.hasAfter() ? change.after : change.before)});
    }
    QStringList lines = {"", heading.join("  ")};
    if (const QString remark = remarkOn(event); !remark.isEmpty())
        lines.append("    " + remark);
    return rows.isEmpty() ? lines : lines + alignedRows(rows, 3);
}

QJsonObject tracedEventJson(const TraceEvent &event)
{
    const auto orNull = [](const QString &text) { return text.isEmpty() ? QJsonValue() : text; };
    QJsonObject before;
    QJsonObject after;
    for (const TraceEvent::Change &change : event.changes) {
        before[change.column.name.text()] = change.before ? *change.before : QJsonValue();
        after[change.column.name.text()] = change.after ? *change.after : QJsonValue();
    }
    const bool hasValues = event.evidence != TraceEvent::Evidence::None;
    return {{"event", traceKeyword(event.kind)},
            {"processId", event.processId == 0 ? QJsonValue() : event.processId},
            {"clock", orNull(event.clock.toUTC().toString(Qt::ISODate))},
            {"loads", QJsonArray::fromStringList(texts(event.loads))},
            {"sourceSystem", orNull(event.sourceSystem)},
            {"day", orNull(event.day.toString(Qt::ISODate))},
            {"validFrom", orNull(event.validFrom.toUTC().toString(Qt::ISODate))},
            {"valuesFrom", traceKeyword(event.evidence)},
            {"old", hasValues && event.hasBefore() ? before : QJsonValue()},
            {"new", hasValues && event.hasAfter() ? after : QJsonValue()},
            {"reason", orNull(event.reason)}};
}

Outcome describedTrace(const Trace &trace)
{
    Outcome outcome;
    outcome.lines = {(trace.rows == 0 ? Tr::tr("%1 has no row for %2.")
                                      : Tr::tr("%1 has %n row(s) for %2.", nullptr, int(trace.rows)))
                         .arg(trace.table.text(), trace.key)};
    QJsonArray absences;
    for (const TraceAbsence &absence : trace.absences) {
        outcome.lines.append(absence.sentence);
        absences.append(QJsonObject{{"cause", traceKeyword(absence.cause)},
                                    {"load", absence.load.isEmpty() ? QJsonValue() : absence.load.text()},
                                    {"message", absence.sentence}});
    }
    QJsonArray events;
    for (const TraceEvent &event : trace.events) {
        outcome.lines += tracedEventLines(event, trace.hasSeveralSystems());
        events.append(tracedEventJson(event));
    }
    if (!trace.notes.isEmpty())
        outcome.lines << "" << trace.notes;
    outcome.json = {{"table", trace.table.text()}, {"sourceId", trace.key},
                    {"rows", trace.rows},          {"events", events},
                    {"missing", absences},         {"notes", QJsonArray::fromStringList(trace.notes)}};
    return outcome;
}

Outcome traceIn(const Project &project, const Call &call)
{
    const Name table = call.arguments().at(1);
    if (const std::optional<Problem> refusal = traceRefusal(project, table))
        return {Status::Refused, {*refusal}};
    return watched([&](Job &job) -> Outcome {
        const Result<Trace> trace = traceKey(project, table, call.arguments().at(2), job);
        if (trace)
            return describedTrace(*trace);
        // What names no object is the database's failure.
        return {job.isCancelled()                       ? Status::Cancelled
                : trace.problem().object == ObjectRef() ? Status::Failed
                                                        : Status::Refused,
                {trace.problem()}};
    });
}

} // namespace

Command traceCommand()
{
    return {
        .name = "trace",
        .syntax = "PROJECT TABLE SOURCE_ID",
        .fewestArguments = 3,
        .mostArguments = 3,
        .summary = Tr::tr("Shows what each run did to one key."),
        .explanation = Tr::tr("For a key that the Table lacks, it says why. Join the parts of a key with |, "
                              "and give personal data in clear."),
        .examples = {"shop STAR.DIM_Customer C-1042", "shop STAR.FACT_Sales '10248|2' --json"},
        .perform =
            [](const Call &call) {
                return call.onProject([&](const Project &project) { return traceIn(project, call); });
            },
    };
}

} // namespace starwright::commands
