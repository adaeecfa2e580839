#include "app/commands/loads.h"

#include "app/commands/outcome.h"
#include "app/commands/terminal.h"
#include "app/commands/watching.h"
#include "engine/values/conversion.h"
#include "model/tr.h"
#include "ui/theme/looks.h"

#include <QJsonArray>
#include <QLocale>

namespace starwright::commands {

namespace {

struct CountColumn
{
    const char *key;
    QString heading;
    qint64 Counts::*count;
    /// The others appear in the table only where some load has such rows.
    bool isAlwaysShown = false;
};

QList<CountColumn> countColumns()
{
    return {
        {"read", Tr::tr("Read"), &Counts::read, true},
        {"deduplicated", Tr::tr("Deduplicated"), &Counts::deduplicated},
        {"quarantined", Tr::tr("Quarantined"), &Counts::quarantined},
        {"ignored", Tr::tr("Ignored"), &Counts::ignored},
        {"inserted", Tr::tr("Inserted"), &Counts::inserted, true},
        {"updated", Tr::tr("Updated"), &Counts::updated, true},
        {"unchanged", Tr::tr("Unchanged"), &Counts::unchanged, true},
        {"announced", Tr::tr("Announced"), &Counts::announced},
        {"deleted", Tr::tr("Deleted"), &Counts::deleted, true},
        {"orphans", Tr::tr("Orphans"), &Counts::orphans},
        {"repaired", Tr::tr("Repaired"), &Counts::repaired},
        {"rounded", Tr::tr("Rounded"), &Counts::rounded},
    };
}

QStringList countTable(const RunReport &report)
{
    const QLocale locale;
    QList<QStringList> rows = {{Tr::tr("Load"), Tr::tr("Status")}};
    for (const LoadReport &load : report.loads)
        rows.append({load.name.text(), lookOf(load.status).label});
    QStringList totals = {Tr::tr("Total"), ""};

    for (const CountColumn &column : countColumns()) {
        qint64 total = 0;
        for (const LoadReport &load : report.loads)
            total += load.counts.*column.count;
        if (total == 0 && !column.isAlwaysShown)
            continue;
        rows.first().append(column.heading);
        for (qsizetype index = 0; index < report.loads.size(); ++index)
            rows[index + 1].append(locale.toString(report.loads[index].counts.*column.count));
        totals.append(locale.toString(total));
    }

    rows.first().append(Tr::tr("Seconds"));
    for (qsizetype index = 0; index < report.loads.size(); ++index)
        rows[index + 1].append(locale.toString(report.loads[index].seconds, 'f', 2));
    if (report.loads.size() > 1)
        rows.append(totals << locale.toString(report.seconds, 'f', 2));
    return alignedRows(rows, 2);
}

double toMilliseconds(double seconds)
{
    return std::round(seconds * 1000) / 1000;
}

QJsonObject loadJson(const LoadReport &load)
{
    QJsonObject json = {
        {"name", load.name.text()},
        {"table", load.table.text()},
        {"status", statusKey(load.status)},
        {"seconds", toMilliseconds(load.seconds)},
        {"warnings", QJsonArray::fromStringList(load.warnings)},
        {"error", load.error ? load.error->message : QJsonValue()},
        {"problem", load.error ? problemJson(*load.error) : QJsonValue()},
        {"stoppedByGuard", load.stoppedByGuard},
    };
    for (const CountColumn &column : countColumns())
        json[column.key] = load.counts.*column.count;
    return json;
}

/// A line in a mail from cron must say by itself which load it is about.
Problem aboutLoad(Problem problem, const LoadReport &load)
{
    if (!problem.message.contains(load.name.text()))
        problem.message = Tr::tr("%1: %2").arg(load.name.text(), problem.message);
    return problem;
}

Outcome describedReport(const RunReport &report, const LoadWork &work)
{
    Outcome outcome{report.status, report.problems};
    if (report.status == Status::Refused)
        return outcome;

    QJsonArray loads;
    for (const LoadReport &load : report.loads) {
        loads.append(loadJson(load));
        for (const QString &warning : load.warnings)
            outcome.notices.append(aboutLoad({.message = warning, .severity = Severity::Warning}, load));
        if (load.error)
            outcome.notices.append(aboutLoad(*load.error, load));
        if (load.stoppedByGuard)
            outcome.notices.last().details = Tr::tr("If this is right, repeat with --override-guards.");
    }
    outcome.json = {{"processId", report.processId > 0 ? report.processId : QJsonValue()},
                    {"seconds", toMilliseconds(report.seconds)},
                    {"loads", loads}};
    if (!report.loads.isEmpty())
        outcome.lines = countTable(report) << "" << work.conclusion(report);
    else if (report.status == Status::Succeeded)
        outcome.lines = {Tr::tr("The project has no Loads.")};
    return outcome;
}

Result<QDateTime> clockFrom(const QString &text, const Project &project)
{
    // An unknown zone is a problem of the project, which the engine reports.
    const QTimeZone zone = project.timeZone().isValid() ? project.timeZone() : QTimeZone::utc();
    const std::string typed = text.toStdString();
    std::string buffer;
    const std::optional<Value> moment =
        Conversion{.to = {TypeKind::TimestampTz}, .rules = {zone}}(std::string_view(typed), buffer);
    if (!moment) {
        return Problem{.message =
                           Tr::tr("--now %1 is not a time in the zone %2. Write it like 2025-03-01T02:00:00, "
                                  "perhaps with an offset such as +01:00.")
                               .arg(text, QString::fromUtf8(zone.id()))};
    }
    return QDateTime::fromString(QString::fromUtf8(std::get<std::string_view>(*moment)) + u'Z',
                                 Qt::ISODateWithMs);
}

/// The engine judges whether the values are in range and go together.
std::optional<Problem> readRunParameters(const Call &call, RunOptions &options)
{
    for (const auto &[name, number] : {std::pair{"synchronize-days", &options.synchronizeDays},
                                       {"loop-increment", &options.loopIncrement}}) {
        bool isNumber = true;
        if (call.isSet(name))
            *number = call.value(name).toInt(&isNumber);
        if (!isNumber)
            return Problem{.message =
                               Tr::tr("--%1 takes a whole number, not %2.").arg(name, call.value(name))};
    }
    for (const auto &[name, day] : {std::pair{"from", &options.from}, {"to", &options.to}}) {
        if (!call.isSet(name))
            continue;
        *day = QDate::fromString(call.value(name), "yyyy-MM-dd");
        if (!day->isValid())
            return Problem{
                .message =
                    Tr::tr("--%1 takes a day such as 2025-03-01, not %2.").arg(name, call.value(name))};
    }
    return {};
}

} // namespace

QList<QCommandLineOption> loadOptions()
{
    return {
        {"upstream", Tr::tr("Adds the Loads that the named ones depend on.")},
        {"now", Tr::tr("Sets the run's clock, in the project's time zone unless it has an offset."), "TIME"},
        {"override-guards", Tr::tr("Lets this run delete rows that a guard would protect.")},
        {"synchronize-days", Tr::tr("Sets Synchronize Days of the periodic Loads for this run."), "N"},
        {"loop-increment", Tr::tr("Sets their Loop Increment Value for this run."), "N"},
        {"from", Tr::tr("Sets the first day of their window. Such a run is not counted as a night."), "DAY"},
        {"to", Tr::tr("Sets the last day of that window."), "DAY"},
        {"reread", Tr::tr("Has Incremental Loads read from the start, not from their watermark.")},
    };
}

Outcome loadOutcome(const Call &call, const LoadWork &work)
{
    return call.onProject([&](const Project &project) -> Outcome {
        const QStringList names = call.arguments().mid(1);
        RunOptions options{.names = Names(names.begin(), names.end()),
                           .upstream = call.isSet("upstream"),
                           .overrideGuards = call.isSet("override-guards"),
                           .reread = call.isSet("reread")};
        if (const std::optional<Problem> problem = readRunParameters(call, options))
            return {Status::Refused, {*problem}};
        if (call.isSet("now")) {
            const Result<QDateTime> now = clockFrom(call.value("now"), project);
            if (!now)
                return {Status::Refused, {now.problem()}};
            options.now = *now;
        }
        return watched([&](Job &job) { return describedReport(work.perform(project, options, job), work); });
    });
}

} // namespace starwright::commands
