#include "app/commands/command.h"
#include "app/commands/junit.h"
#include "app/commands/terminal.h"
#include "app/commands/watching.h"
#include "model/tr.h"

#include <QJsonArray>

namespace starwright::commands {

namespace {

QJsonValue scenarioRowJson(const ScenarioRow &row)
{
    QJsonArray cells;
    for (const ScenarioCell &cell : row)
        cells.append(cell ? QJsonValue(*cell) : QJsonValue());
    return row.isEmpty() ? QJsonValue() : cells;
}

QJsonObject findingJson(const ScenarioFinding &finding)
{
    QJsonArray rows;
    for (const RowDifference &row : finding.rows) {
        QJsonArray differing;
        for (const qsizetype cell : row.cells)
            differing.append(finding.heading[cell].text());
        rows.append(QJsonObject{{"line", row.line > 0 ? row.line : QJsonValue()},
                                {"expected", scenarioRowJson(row.expected)},
                                {"found", scenarioRowJson(row.found)},
                                {"differing", differing}});
    }
    return {{"file", finding.file},
            {"line", finding.line > 0 ? finding.line : QJsonValue()},
            {"message", finding.message},
            {"columns", QJsonArray::fromStringList(texts(finding.heading))},
            {"rows", rows}};
}

QString verdictOf(const SavedTestResult &result)
{
    switch (result.status) {
    case Status::Succeeded: return Tr::tr("Passed: %1");
    case Status::Failed: return Tr::tr("Failed: %1");
    case Status::Refused: return Tr::tr("Not played: %1");
    default: return Tr::tr("Cancelled: %1");
    }
}

Outcome describedResults(const QList<SavedTestResult> &results)
{
    Outcome outcome;
    QJsonArray tests;
    for (const SavedTestResult &result : results) {
        outcome.lines.append(verdictOf(result).arg(result.name.text()));
        QJsonArray findings;
        for (const ScenarioFinding &finding : result.findings) {
            findings.append(findingJson(finding));
            QStringList lines = finding.lines();
            outcome.lines.append("  " + finding.place() + ": " + lines.takeFirst());
            for (const QString &line : std::as_const(lines))
                outcome.lines.append("    " + line);
        }
        tests.append(QJsonObject{{"name", result.name.text()},
                                 {"status", statusKey(result.status)},
                                 {"seconds", std::round(result.seconds * 1000) / 1000},
                                 {"findings", findings}});
    }
    const auto countOf = [&](Status status) {
        return std::ranges::count(results, status, &SavedTestResult::status);
    };
    for (const Status status : {Status::Failed, Status::Refused, Status::Cancelled})
        outcome.status = countOf(status) > 0 ? status : outcome.status;
    outcome.json = {{"tests", tests}};
    outcome.lines
        << ""
        << Tr::tr("%1 of %n test(s) passed.", nullptr, int(results.size())).arg(countOf(Status::Succeeded));
    return outcome;
}

/// A test whose file cannot be read must not pass by its absence.
QList<SavedTestResult> unreadTests(const Call &call)
{
    QList<SavedTestResult> results;
    const Result<ProjectFolder> folder = ProjectFolder::open(call.arguments().first());
    for (const Problem &problem : folder ? folder->problems() : Problems()) {
        if (problem.object.kind == ObjectKind::Test) {
            results.append({.name = QFileInfo(problem.file).completeBaseName(),
                            .status = Status::Refused,
                            .findings = {{.file = problem.file, .message = problem.message}}});
        }
    }
    return results;
}

Outcome verifyProject(const Call &call, const Project &project)
{
    const QStringList names = call.arguments().mid(1);
    QList<SavedTest> tests = names.isEmpty() ? project.tests : QList<SavedTest>();
    for (const QString &name : names) {
        const SavedTest *test = findNamed(project.tests, name);
        if (!test && name.endsWith(".scenario"))
            test = findNamed(project.tests, QFileInfo(name).completeBaseName());
        if (!test) {
            const Name nearest = nearestName(name, namesOf(project.tests));
            return {
                Status::Refused,
                {{.message = nearest.isEmpty() ? Tr::tr("The project has no saved test %1.").arg(name)
                                               : Tr::tr("The project has no saved test %1. Did you mean %2?")
                                                     .arg(name, nearest.text())}}};
        }
        tests.append(*test);
    }
    QList<SavedTestResult> results = names.isEmpty() ? unreadTests(call) : QList<SavedTestResult>();
    if (tests.isEmpty() && results.isEmpty()) {
        return {Status::Refused,
                {{.message = Tr::tr("The project has no saved tests. Make one with Save as Test in the "
                                    "designer, or write a .scenario file in its folder tests.")}}};
    }

    const SavedTestOptions options{.onServer = call.isSet("on-server"), .isTrusted = call.isSet("trusted")};
    return watched([&](Job &job) {
        for (const SavedTest &test : std::as_const(tests))
            results.append(job.isCancelled() ? SavedTestResult{test.name, Status::Cancelled}
                                             : playSavedTest(project, test, options, job));
        Outcome outcome = describedResults(results);
        if (const Result<> written = call.isSet("junit")
                                         ? writeJunit(call.value("junit"), project.settings.name, results)
                                         : Done();
            !written) {
            outcome.problems.append(written.problem());
            outcome.status = Status::Refused;
        }
        return outcome;
    });
}

} // namespace

Command verifyCommand()
{
    return {
        .name = "verify",
        .syntax = "PROJECT [TEST…]",
        .mostArguments = std::numeric_limits<qsizetype>::max(),
        .summary = Tr::tr("Plays the project's saved tests."),
        .explanation =
            Tr::tr("Each is played in a throw-away warehouse, with its own rows in place of the Sources'. "
                   "The exit status is 1 if one fails, and 2 if one is malformed or there is none."),
        .options =
            {{"junit", Tr::tr("Writes the results to this file as JUnit XML."), "FILE"},
             {"on-server",
              Tr::tr("Plays each test in a throw-away database on the warehouse's PostgreSQL server.")},
             {"trusted", Tr::tr("Lets tests define objects and run SQL, and so do all that you can.")}},
        .examples = {"shop", "shop --junit results.xml", "shop --env ci --on-server"},
        .perform =
            [](const Call &call) {
                return call.onProject([&](const Project &project) { return verifyProject(call, project); });
            },
    };
}

} // namespace starwright::commands
