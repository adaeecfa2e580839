#include "app/commands/outcome.h"

#include "app/commands/terminal.h"
#include "model/choices.h"
#include "model/tr.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace starwright::commands {

namespace {

void printProblem(const Problem &problem)
{
    const QString line = problem.severity == Severity::Error ? Tr::tr("Error: %1") : Tr::tr("Warning: %1");
    printError(line.arg(problem.message));
    if (!problem.file.isEmpty() && !problem.message.contains(problem.file)) {
        const bool hasKey = !problem.field.isEmpty() && problem.field != "sql";
        printError("    "
                   + (hasKey ? Tr::tr("in %1, at \"%2\"").arg(problem.file, problem.field)
                             : Tr::tr("in %1").arg(problem.file)));
    }
    for (const QString &detail : visibleLines(problem.details, "    "))
        printError(detail);
}

QJsonValue textOrNull(const QString &text)
{
    return text.isEmpty() ? QJsonValue() : text;
}

} // namespace

Exit printOutcome(const Outcome &outcome, Format format)
{
    for (const Problem &problem : outcome.problems + outcome.notices)
        printProblem(problem);

    if (format == Format::Json) {
        QJsonArray problems;
        for (const Problem &problem : outcome.problems)
            problems.append(problemJson(problem));
        QJsonObject json = outcome.json;
        json["status"] = statusKey(outcome.status);
        json["problems"] = problems;
        // What JSON leaves raw of the control characters, `printOutput` spells as JSON would.
        printOutput(QString::fromUtf8(QJsonDocument(json).toJson(QJsonDocument::Compact)));
    } else {
        for (const QString &line : outcome.lines)
            printOutput(line);
    }

    if (outcome.status == Status::Refused)
        return Exit::Refused;
    return outcome.status == Status::Succeeded ? Exit::Success : Exit::Failure;
}

QJsonObject problemJson(const Problem &problem)
{
    return {
        {"severity", keyOf(problem.severity)},
        {"kind", keyOf(problem.object.kind)},
        {"object", textOrNull(problem.object.name.text())},
        {"file", textOrNull(problem.file)},
        {"field", textOrNull(problem.field)},
        {"message", problem.message},
        {"details", textOrNull(problem.details)},
    };
}

} // namespace starwright::commands
